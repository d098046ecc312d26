// One trace of a JavaScript function, for one signature.
import { runBody } from '../base/contexts.js';
import { context, within } from '../runtime/context.js';
import { convert } from '../runtime/convert.js';
import { describe } from '../base/describe.js';
import { named, op } from '../runtime/dispatch.js';
import { engine } from '../engine/engine.js';
import { InvalidArgumentError } from '../base/errors.js';
import { Handle } from '../memory/handle.js';
import { keepWithGraph } from '../runtime/host.js';
import { watching } from '../runtime/observer.js';
import { NDArray } from '../tensor/ndarray.js';
import { Tensor } from '../tensor/operand.js';
import { Operation } from '../runtime/operation.js';
import { areCompatible, typeText } from '../base/shape.js';
import { noteVariableRead } from '../runtime/variable-reads.js';
import { seedEpoch } from '../runtime/seeds.js';
import { Body, callFunction, flowOp, makeFunction } from './body.js';
import { asResult, mapParts, partsLike, partsOf, withParts } from './structure.js';
import { Spec } from './tensor-spec.js';
import { callUser } from '../tensor/ownership.js';

/** An argument that becomes a parameter. Any other is fixed in the trace. */
export const isData = (value: unknown): value is Tensor | NDArray =>
  value instanceof Tensor || value instanceof NDArray || ArrayBuffer.isView(value);

/** The tensors among `args`, which must fit `signature`: specs or tensors, and the values that are fixed. */
export function fitArguments(
  name: string,
  signature: readonly unknown[],
  args: readonly unknown[],
): Tensor[] {
  const complaint = `${name}: the arguments do not fit the signature`;
  const given = partsLike(signature, args, complaint);
  return partsOf(signature).flatMap((wanted, i) => {
    if (!(wanted instanceof Spec || wanted instanceof Tensor)) {
      if (Object.is(wanted, given[i])) return [];
      throw new InvalidArgumentError(
        `${complaint}: it was traced for ${describe(wanted)}, not ${describe(given[i])}`,
        { reason: 'bad-call' },
      );
    }
    const tensor = asResult(complaint, given[i], wanted.dtype);
    if (tensor.dtype === wanted.dtype && areCompatible(tensor.shape, wanted.shape)) return [tensor];
    throw new InvalidArgumentError(
      `${complaint}: one is ${typeText(tensor)} where ${typeText(wanted)} is wanted`,
      { reason: 'bad-call' },
    );
  });
}

export class Trace {
  readonly body = new Body();
  /** The arguments and the result, as the function saw and gave them. */
  readonly signature: unknown[];
  readonly outputs: unknown;
  /** Of the parameters. */
  readonly specs: Spec[] = [];
  /** Whether a user may hold it, so that the cache must not dispose of it. */
  isShared = false;
  readonly #function: Handle;
  readonly #captures: Tensor[];
  #session: Handle | undefined;
  #epoch = -1;

  /** `givens` has a tensor for each spec and tensor of `args`, or is empty. */
  constructor(
    readonly name: string,
    run: (...args: unknown[]) => unknown,
    args: readonly unknown[],
    givens: readonly Tensor[],
  ) {
    const { body } = this;
    this.signature = mapParts(args, (arg) => {
      if (!(arg instanceof Spec || isData(arg))) return arg;
      const { dtype, shape } = arg instanceof Spec ? arg : convert(arg);
      const label = (arg instanceof Spec && arg.name) || `args_${body.parameters.length}`;
      this.specs.push(new Spec(shape, dtype, null));
      return body.addParameter(dtype, shape, label, givens[body.parameters.length]);
    }) as unknown[];
    const copies = mapParts(this.signature, (arg) => arg) as unknown[];
    this.outputs = within(body, () =>
      mapParts(
        callUser(() => runBody(name, run, ...copies)),
        (result) =>
          result instanceof Operation ? null : op('Identity', [asResult(`${name}: its result`, result)]),
      ),
    );
    body.givens.length = 0;
    this.#captures = body.captures;
    const parameters = [...body.parameters, ...this.#captures];
    this.#function = makeFunction(body, name, parameters, partsOf(this.outputs) as Tensor[]);
  }

  /** Random streams start again after each setSeed, and they live in the session. */
  #currentSession(): Handle {
    if (!this.#session || this.#epoch !== seedEpoch()) {
      this.#session?.release();
      this.#session = new Handle(engine.makeSession(this.body.pointer), '');
      this.#epoch = seedEpoch();
    }
    return this.#session;
  }

  call(tensors: readonly Tensor[]): unknown {
    const { graph } = context;
    const callee = this.#function;
    const inputs = callee.pointer ? [...tensors, ...this.#captures] : [];
    graph?.noteUse?.([...this.body.variables]);
    for (const variable of this.body.variables) noteVariableRead(variable);
    if (!graph)
      return withParts(this.outputs, callFunction(callee, this.#currentSession().pointer, inputs, this.body));
    keepWithGraph(this);
    // A plain graph runs only what a fetch needs, so there the body stays in one piece with its effects.
    const results = graph.buildingFunction
      ? named(undefined, this.name, (scope) => {
          const copied = callFunction(callee, 0, inputs, this.body);
          watching.observer?.inlined(this.body, graph, scope ?? '');
          return copied;
        })
      : flowOp(
          ['PartitionedCall', 'StatefulPartitionedCall'],
          [inputs],
          [this.body],
          { f: callee },
          partsOf(this.outputs) as Tensor[],
          undefined,
        );
    return withParts(this.outputs, results);
  }

  dispose(): void {
    this.#session?.release();
    this.#function.release();
    this.body.dispose();
  }
}
