// A user's function of elements. As in TensorFlow it is traced once, when the dataset is made.
import { blamed } from '../base/blame.js';
import { runBody } from '../base/contexts.js';
import { describe } from '../base/describe.js';
import type { DType } from '../base/dtypes.js';
import { InvalidArgumentError } from '../base/errors.js';
import { mapNest } from '../base/nest.js';
import { Body, callFunction, makeFunction } from '../control/body.js';
import { asResult } from '../control/structure.js';
import type { Spec } from '../control/tensor-spec.js';
import { engine, u32 } from '../engine/engine.js';
import { TENSOR } from '../engine/layout.js';
import { readRaw } from '../engine/transfer.js';
import { hostCall, tensorOf } from '../io/common/host-call.js';
import { eagerly, snapshot } from '../io/common/snapshot.js';
import { Handle } from '../memory/handle.js';
import { withPinned } from '../memory/pin.js';
import { within } from '../runtime/context.js';
import { op } from '../runtime/dispatch.js';
import { GraphTensor } from '../runtime/operation.js';
import { Composite } from '../tensor/composite.js';
import type { Operand, Tensor } from '../tensor/operand.js';
import { callUser } from '../tensor/ownership.js';
import { Layout, takeApart } from './layouts.js';
import {
  endPass,
  newPass,
  valueIn,
  withValues,
  type Capture,
  type Element,
  type Part,
  type Pass,
  type Pipeline,
} from './pipeline.js';
import type { Stored } from './stored.js';
import { assemble, datasets, DatasetSpec, leavesOf } from './structure.js';

/** The values of the function that is running, for the datasets that its body reads. */
let runningValues: Pass['values'] = new Map();

/** A tuple's items are passed as separate arguments. */
export const asArguments = (structure: unknown): unknown[] =>
  Array.isArray(structure) ? structure : [structure];

function standIn({ structure }: DatasetSpec): Pipeline {
  const capture = {};
  const open = (pass: Pass) => (valueIn(pass, capture) as Pipeline).open(pass);
  return { kind: '_VariantDataset', structure, size: NaN, captures: [capture], open };
}

export class ElementFunction {
  /** Of its result. */
  readonly structure: unknown;
  /** What it needs from the graph or the function around it. */
  readonly captures: Capture[] = [];
  readonly #owner: string;
  readonly #body = new Body();
  readonly #function: Handle;
  /** For each part of an element, what its value is bound to. */
  readonly #arguments: Capture[] = [];
  /** For each of the function's parameters, a capture to look up or a tensor to pass as it is. */
  readonly #inputs: { capture?: Capture; fixed?: Operand }[];
  readonly #results: (Tensor | Pipeline)[] = [];
  readonly #outputs: Tensor[];

  /** `hint` gives the dtype for a plain number at each leaf of the result. */
  constructor(
    owner: string,
    run: unknown,
    parameters: unknown[],
    hint?: (leaf: number) => DType | undefined,
  ) {
    if (typeof run !== 'function')
      throw new InvalidArgumentError(`${owner}: pass a function, not ${describe(run)}`, {
        reason: 'bad-call',
      });
    this.#owner = owner;
    const body = this.#body;
    const parts = leavesOf(parameters).flatMap<Tensor | Pipeline>((leaf) =>
      leaf instanceof Layout
        ? leaf.parts.map(({ dtype, shape }) =>
            body.addParameter(dtype, shape, `args_${body.parameters.length}`),
          )
        : standIn(leaf),
    );
    for (const part of parts) this.#arguments.push('open' in part ? (part.captures[0] as Capture) : part);
    this.structure = within(body, () => {
      const args = assemble(parameters, parts) as unknown[];
      const result = callUser(() => runBody(owner, run as (...args: unknown[]) => unknown, ...args));
      let count = 0;
      return mapNest(result, (leaf) => this.#addResult(leaf, hint?.(count++)));
    });

    const needed = new Set(this.#results.flatMap((result) => ('open' in result ? result.captures : result)));
    const isOwn = (capture: Capture): capture is Tensor =>
      capture instanceof GraphTensor && capture.graph === body;
    this.#outputs = [...needed].filter(isOwn);
    this.captures.push(...[...needed].filter((item) => !isOwn(item) && !this.#arguments.includes(item)));
    const results = within(body, () => this.#outputs.map((output) => op('Identity', [output])));
    const { captures } = body;
    this.#function = makeFunction(body, owner, [...body.parameters, ...captures], results);
    this.#inputs = body.parameters.map((capture) => ({ capture }));
    for (const fixed of captures) {
      const capture = u32(fixed.pointer + TENSOR.producer) ? op('Identity', [fixed]) : undefined;
      if (capture) this.captures.push(capture);
      this.#inputs.push(capture ? { capture } : { fixed });
    }
  }

  #addResult(leaf: unknown, hint: DType | undefined): Layout | DatasetSpec {
    const pipeline = datasets.unwrap(leaf);
    if (pipeline) {
      this.#results.push(pipeline);
      return new DatasetSpec(pipeline.structure);
    }
    const value =
      leaf instanceof Composite ? leaf : asResult(`${this.#owner}: its function's result`, leaf, hint);
    const [layout, parts] = takeApart(value as Tensor);
    this.#results.push(...parts.map((part) => op('Identity', [part])));
    return layout;
  }

  #run(values: Pass['values'], sessions: Pass['sessions']): Stored[] {
    let session = sessions.get(this);
    if (!session) sessions.set(this, (session = new Handle(engine.makeSession(this.#body.pointer), '')));
    const inputs = this.#inputs.map(
      ({ capture, fixed }) => fixed ?? tensorOf(valueIn({ values, sessions }, capture as Capture) as Stored),
    );
    return callFunction(this.#function, session.pointer, inputs, this.#body).map((tensor) => {
      const result = { dtype: tensor.dtype, shape: tensor.shape, raw: withPinned(tensor, readRaw) };
      tensor.dispose();
      return result as Stored;
    });
  }

  call(element: Element, pass: Pass): Element {
    const values = new Map(pass.values);
    this.#arguments.forEach((argument, i) => values.set(argument, element[i] as Part));
    const outer = runningValues;
    runningValues = values;
    try {
      const outputs = eagerly(() => this.#run(values, pass.sessions));
      this.#outputs.forEach((output, i) => values.set(output, outputs[i] as Stored));
    } catch (error) {
      throw blamed(this.#owner, error);
    } finally {
      runningValues = outer;
    }
    return this.#results.map((result) =>
      'open' in result
        ? { ...result, captures: [], open: (inner: Pass) => result.open(withValues(inner, values)) }
        : (values.get(result) as Stored),
    );
  }
}

/** A function that must give one scalar of the dtype. */
export function scalarFunction(
  owner: string,
  run: unknown,
  parameters: unknown[],
  wanted: RegExp,
  noun: string,
) {
  const traced = new ElementFunction(owner, run, parameters);
  const { structure } = traced;
  if (structure instanceof Layout && wanted.test(structure.dtype) && !structure.shape?.length) return traced;
  throw new InvalidArgumentError(`${owner}: the function must return a scalar ${noun} tensor`);
}

/** The graph's tensors among the captures, and how to start a pass once they have values. */
export function graphInputs(captures: readonly Capture[]): [Tensor[], (values: Operand[]) => Pass] {
  const tensors = captures.filter((capture) => capture instanceof GraphTensor);
  const start = (values: Operand[]): Pass =>
    withValues(newPass(), [
      ...runningValues,
      ...values.map((value, i) => [tensors[i] as Capture, snapshot(value)] as const),
    ]);
  return [tensors, start];
}

/** Tensors that take a whole pass to compute: now, or in a graph when they are needed. */
export function consume(
  captures: readonly Capture[],
  outputs: Spec[],
  compute: (pass: Pass) => Element,
): Tensor[] {
  const [inputs, start] = graphInputs(captures);
  return hostCall(inputs, outputs, (values) => {
    const pass = start(values);
    try {
      return compute(pass) as Stored[];
    } finally {
      endPass(pass);
    }
  });
}
