// tf.function: which trace a call gets.
import { Composite } from '../tensor/composite.js';
import { context } from '../runtime/context.js';
import { convert } from '../runtime/convert.js';
import { describe } from '../base/describe.js';
import { EagerTensor } from '../tensor/eager-tensor.js';
import { InvalidArgumentError } from '../base/errors.js';
import { onReset } from '../base/reset.js';
import type { Graph } from '../runtime/graph.js';
import { watching } from '../runtime/observer.js';
import { CallSignature, labelled } from '../tensor/keywords.js';
import { flattenNest, mapNest, type Nest } from '../base/nest.js';
import type { Operand, Tensor, TensorLike } from '../tensor/operand.js';
import type { GraphTensor } from '../runtime/operation.js';
import { withTemporaries } from '../tensor/ownership.js';
import type { Variable } from '../runtime/variable.js';
import { partsOf, withParts } from './structure.js';
import { Spec } from './tensor-spec.js';
import { fitArguments, isData, Trace } from './trace.js';

const MAX_TRACES = 64;
/** Warns when this many calls in a row have each needed a trace. */
const RETRACES_TO_WARN = 5;

let runsEagerly = false;

onReset(() => {
  runsEagerly = false;
});

/**
 * Makes every `tf.function` call its JavaScript each time, for debugging.
 * @example
 * tf.config.runFunctionsEagerly(false);
 */
export function runFunctionsEagerly(runEagerly: boolean): void {
  runsEagerly = runEagerly;
}

/**
 * What `runFunctionsEagerly` was last given.
 * @example
 * tf.config.functionsRunEagerly(); // false
 */
export const functionsRunEagerly = (): boolean => runsEagerly;

/** Numbers, variables and the like come back from a trace as tensors. */
export type Traced<R> = R extends Operand | number | bigint | boolean | string
  ? Tensor
  : R extends Composite
    ? R
    : { [K in keyof R]: Traced<R[K]> };
type Loose<A extends unknown[]> = { [I in keyof A]: A[I] extends Tensor ? TensorLike : A[I] };

/** One trace of a `tf.function`. It accepts only arguments that match its signature. */
export interface ConcreteFunction<A extends unknown[], R> {
  (...args: Loose<A>): Traced<R>;
  readonly graph: Graph;
  readonly inputs: GraphTensor[];
  readonly outputs: GraphTensor[];
  readonly structuredOutputs: Traced<R>;
  readonly variables: Variable[];
}

export interface TracedFunction<A extends unknown[], R> {
  (...args: Loose<A>): Traced<R>;
  /** The trace for these arguments, of which any tensor may be a TensorSpec. */
  getConcreteFunction(...args: unknown[]): ConcreteFunction<A, R>;
  experimentalGetTracingCount(): number;
  /** Frees its traces now. This is never required. */
  dispose(): void;
}

export interface FunctionOptions {
  inputSignature?: readonly Nest<Spec>[] | null;
  /** Accepted and ignored. */
  autograph?: boolean;
  /** Accepted and ignored. */
  jitCompile?: boolean;
}

const identities = new WeakMap<object, number>();
let identityCount = 0;

/** Zero for what is not an object. */
function identityOf(value: unknown): number {
  if (Object(value) !== value) return 0;
  let identity = identities.get(value as object);
  if (!identity) identities.set(value as object, (identity = ++identityCount));
  return identity;
}

function keyOf(leaf: unknown): unknown {
  if (leaf instanceof Composite) return `${leaf.constructor.name}(${leaf.components().map(keyOf).join()})`;
  if (leaf instanceof Spec || isData(leaf))
    return `${leaf.dtype}[${leaf.shape?.join() ?? '*'}]${leaf.shape?.length}`;
  if (Object(leaf) === leaf) return identityOf(leaf);
  return `${typeof leaf} ${Object.is(leaf, -0) ? '-0' : String(leaf)}`;
}

/** What the full entry adds to concrete and traced functions. */
export const extensions: {
  concrete?: (trace: Trace, func: object) => object;
  traced?: (traces: ReadonlyMap<string, Trace>, func: object, signature: unknown) => object;
} = {};

const concreteOf = (trace: Trace, func: object): object =>
  Object.assign(
    (...args: unknown[]) =>
      withTemporaries(() => trace.call(fitArguments(trace.name, trace.signature, args))),
    {
      graph: trace.body,
      inputs: [...trace.body.parameters],
      outputs: partsOf(trace.outputs),
      structuredOutputs: trace.outputs,
      variables: [...trace.body.variables],
    },
    extensions.concrete?.(trace, func),
  );

const areLike = (args: unknown[], specs: readonly Spec[]): args is EagerTensor[] =>
  args.length === specs.length &&
  args.every((arg, i) => arg instanceof EagerTensor && specs[i]?.isCompatibleWith(arg));

class Tracer {
  count = 0;
  readonly #name: string;
  /** In order of use. */
  readonly traces = new Map<string, Trace>();
  #missesInARow = 0;
  /** The latest eager call's, if it took only tensors. Most calls are like the one before. */
  #latest: { self: number; trace: Trace } | undefined;

  constructor(
    readonly run: (...args: unknown[]) => unknown,
    readonly signature: readonly unknown[] | undefined,
    readonly owner: object,
  ) {
    this.#name = /^[a-z]\w*$/i.test(run.name) ? run.name : 'function';
  }

  #trace(receiver: unknown, args: readonly unknown[], givens: Tensor[], isRepeat = false): Trace {
    this.count++;
    const trace = new Trace(this.#name, this.run.bind(receiver), args, givens);
    if (!trace.body.madeVariables) {
      watching.observer?.traced(trace.body, this.owner, this.run.name);
      return trace;
    }
    // Only a second trace can tell whether variables are made once or at every call.
    trace.dispose();
    if (!isRepeat) return this.#trace(receiver, args, givens, true);
    throw new InvalidArgumentError(
      `${this.#name}: a tf.function may make each variable only once. Make it outside, or keep it: v ??= tf.Variable(...)`,
    );
  }

  find(receiver: unknown, args: readonly unknown[], givens: Tensor[]): Trace {
    const outermost = context.graph?.outermost;
    const home = outermost?.buildingFunction ? undefined : outermost;
    this.#latest = undefined;
    const key = JSON.stringify([
      identityOf(receiver),
      identityOf(home),
      this.signature ? 0 : mapNest(args, keyOf),
    ]);
    const { traces } = this;
    let trace = traces.get(key);
    this.#missesInARow = trace ? 0 : this.#missesInARow + 1;
    if (this.#missesInARow === RETRACES_TO_WARN) {
      console.warn(
        `${this.#name}: ${RETRACES_TO_WARN} calls in a row were each traced anew, which is slow. Pass tensors instead of JavaScript numbers and arrays, and give an inputSignature if shapes vary.`,
      );
    }
    trace ??= this.#trace(receiver, this.signature ?? args, givens);
    traces.delete(key);
    traces.set(key, trace);
    if (traces.size > MAX_TRACES) this.trim(MAX_TRACES);
    return trace;
  }

  trim(size: number): void {
    this.#latest = undefined;
    for (const [key, trace] of this.traces) {
      if (this.traces.size <= size) return;
      this.traces.delete(key);
      if (!trace.isShared) trace.dispose();
    }
  }

  call(receiver: unknown, given: unknown[]): unknown {
    const latest = this.#latest;
    if (
      !runsEagerly &&
      !context.graph &&
      latest?.self === identityOf(receiver) &&
      areLike(given, latest.trace.specs)
    ) {
      this.#missesInARow = 0;
      return latest.trace.call(given);
    }
    return runsEagerly
      ? this.#dispatch(receiver, given)
      : withTemporaries(() => this.#dispatch(receiver, given));
  }

  #dispatch(receiver: unknown, given: unknown[]): unknown {
    const { signature } = this;
    const fitted = signature && fitArguments(this.#name, signature, given);
    const args = fitted ? (withParts(signature, fitted) as unknown[]) : withTensors(given);
    if (runsEagerly && !context.graph) return this.run.apply(receiver, args);
    const tensors = fitted ?? (partsOf(args).filter(isData) as Tensor[]);
    const trace = this.find(receiver, args, tensors);
    if (
      !context.graph &&
      areLike(args, trace.specs) &&
      flattenNest(trace.outputs).every((leaf) => !(leaf instanceof Composite))
    )
      this.#latest = { self: identityOf(receiver), trace };
    return trace.call(tensors);
  }
}

const withTensors = (args: unknown[]): unknown[] =>
  mapNest(args, (leaf) => (isData(leaf) ? convert(leaf) : leaf)) as unknown[];

const SIGNATURE = new CallSignature('function(func, inputSignature?, autograph?, jitCompile?)');

/**
 * Traces `func` into a graph once for each signature of its arguments, and from then on runs the graph.
 * @example
 * const double = tf.function((x) => x.mul(2));
 * double(tf.constant([1, 2]));
 */
export const tracedFunction = labelled(
  <A extends unknown[], R>(
    ...given: [func: (...args: A) => R, inputSignature?: FunctionOptions['inputSignature'] | FunctionOptions]
  ): TracedFunction<A, R> => {
    const [func, signature] = SIGNATURE.bind(given);
    if (typeof func !== 'function' || Symbol.toStringTag in func)
      throw new InvalidArgumentError(`function: pass a function that is not async, not ${describe(func)}`);
    if (
      signature &&
      !(Array.isArray(signature) && flattenNest(signature).every((leaf) => leaf instanceof Spec))
    ) {
      throw new InvalidArgumentError(
        `function: inputSignature must be an array with a tf.TensorSpec for each argument, not ${describe(signature)}`,
      );
    }
    const tracer = new Tracer(func as () => unknown, signature as unknown[] | undefined, traced);
    function traced(this: unknown, ...args: unknown[]): unknown {
      return tracer.call(this, args);
    }
    return Object.assign(traced, extensions.traced?.(tracer.traces, func, signature), {
      getConcreteFunction(this: unknown, ...loose: unknown[]): object {
        const args = withTensors(loose);
        const parts = partsOf(args);
        const givens = parts.some((part) => part instanceof Spec) ? [] : parts.filter(isData);
        const trace = tracer.find(this === traced ? undefined : this, args, givens as Tensor[]);
        trace.isShared = true;
        return concreteOf(trace, func);
      },
      experimentalGetTracingCount: () => tracer.count,
      dispose() {
        tracer.trim(0);
      },
    }) as never;
  },
  SIGNATURE.text,
);
