// A graph's nodes and their outputs. There is one object for each, so they can be compared and used as keys.
import { readAttr } from '../tensor/attrs.js';
import { context } from './context.js';
import { didYouMean, nearest } from '../base/describe.js';
import type { DType } from '../base/dtypes.js';
import { checked, engine, readArray, readList, readText, u32, type Pointer } from '../engine/engine.js';
import { FailedPreconditionError, InvalidArgumentError } from '../base/errors.js';
import type { Graph } from './graph.js';
import { keywords } from '../tensor/keywords.js';
import { ATTR, NODE, TENSOR } from '../engine/layout.js';
import { INSPECT, type NDArray } from '../tensor/ndarray.js';
import { attrNameAt, opSpecAt, type OpSpec } from '../engine/op-table.js';
import { Tensor } from '../tensor/operand.js';
import type { FeedDict, Session } from './session.js';
import { asPartialShape, shapeText, type PartialShape, type TensorSizes } from '../base/shape.js';
import { staged, stageDoubles } from '../engine/stage.js';
import { dtypeAt, shapeAt } from '../engine/transfer.js';

/** Runs one fetch for `eval` or `run`. A session is also understood in first place, where learners often put it. */
export const runFetch = keywords(
  'eval(feedDict*?, session?)',
  function (this: Tensor | Operation, feedDict?: FeedDict | Session, session?: Session): unknown {
    const isSession = (value: unknown): value is Session =>
      typeof (value as Session | undefined)?.run === 'function';
    const chosen = isSession(feedDict) ? feedDict : (session ?? context.session);
    if (isSession(chosen))
      return chosen.run(this, { feedDict: isSession(feedDict) ? null : (feedDict ?? null) });
    throw new InvalidArgumentError(
      'there is no default session. Pass { session }, or call this inside sess.asDefault(...)',
    );
  },
);
export type RunArguments = [
  feedDict?: FeedDict | Session | null | { feedDict?: FeedDict; session?: Session },
  session?: Session,
];

/** A node of a graph. */
export class Operation {
  readonly name: string;
  /** @internal */
  readonly spec: OpSpec;
  #outputs: readonly GraphTensor[] | undefined;
  readonly #node: Pointer;
  #standIn: { type: string; reason: string; attrs: Map<string, () => unknown> } | undefined;

  /** @internal */
  constructor(
    readonly graph: Graph,
    node: Pointer,
  ) {
    this.#node = node;
    this.spec = opSpecAt(u32(node + NODE.op));
    this.name = readText(u32(node + NODE.name));
  }

  /** @internal */
  get pointer(): Pointer {
    return this.graph.pointer && this.#node;
  }

  /** TensorFlow's name for the kind of op, such as `MatMul`. */
  get type(): string {
    return (this.#standIn ?? this.spec).type;
  }

  /** Why this imported node cannot run, or null if it can. Its outputs can still be fed. */
  get unsupported(): string | null {
    return this.#standIn?.reason ?? null;
  }

  /** @internal Makes a stand-in look like the node in the file. */
  standInFor(type: string, reason: string, attrs: Map<string, () => unknown>): void {
    this.#standIn = { type, reason, attrs };
  }

  get inputs(): GraphTensor[] {
    const node = this.pointer;
    return readArray(u32(node + NODE.inputs), u32(node + NODE.inputCount), 4, (at) =>
      this.graph.tensorAt(u32(at)),
    );
  }

  get outputs(): readonly GraphTensor[] {
    const node = this.pointer;
    return (this.#outputs ??= Object.freeze(
      readArray(
        u32(node + NODE.outputs),
        u32(node + NODE.outputCount),
        4,
        (at) => new GraphTensor(this, u32(at)),
      ),
    ));
  }

  /** The ops that must run before this one. */
  get controlInputs(): Operation[] {
    return readList(this.pointer + NODE.controls, 4, (at) => this.graph.operationAt(u32(at)));
  }

  /** Every attribute by TensorFlow's name, with those that the inputs determine and those left at their defaults. */
  get attributes(): Record<string, unknown> {
    return Object.fromEntries(Array.from(this.#attrReaders(), ([name, read]) => [name, read()]));
  }

  /** One of its attributes, by TensorFlow's name, such as `transpose_a`. */
  getAttr(name: string): unknown {
    const readers = this.#attrReaders();
    const read = readers.get(name);
    if (read) return read();
    throw new InvalidArgumentError(
      `the op '${this.name}' has no attribute '${name}'.${didYouMean(nearest(name, readers.keys()))}`,
    );
  }

  /** Values are read on demand, since a constant's may be large. */
  #attrReaders(): Map<string, () => unknown> {
    if (this.#standIn) return this.#standIn.attrs;
    const { attrs, inputs: parameters } = this.spec;
    const readers = new Map<string, () => unknown>();
    for (const [name, { fallback }] of attrs) if (fallback) readers.set(name, () => readAttr(fallback));
    const dtypes = this.inputs.map((input) => input.dtype);
    const lists = parameters.filter((parameter) => parameter.isList).length;
    const listLength = (dtypes.length - parameters.length) / lists + 1;
    for (const { isList, typeAttr, countAttr, dtype } of parameters) {
      const own = dtypes.splice(0, isList ? listLength : 1);
      if (countAttr) readers.set(countAttr, () => own.length);
      if (!dtype) readers.set(typeAttr, () => (isList && !countAttr ? own : own[0]));
    }
    readList(this.pointer + NODE.attrs, ATTR.size, (at) => {
      const name = attrNameAt(at);
      return readers.set(name, () => readAttr(at, attrs.get(name)?.kind));
    });
    return readers;
  }

  /** Runs the op for its effect, in the given or the default session. */
  run(...args: RunArguments): void {
    Reflect.apply(runFetch, this, args);
  }

  toString(): string {
    return `<tf.Operation '${this.name}' type=${this.type}>`;
  }

  [INSPECT](): string {
    return this.toString();
  }
}

/** An output of a node. It has a name, a dtype and a shape; a session gives it a value. */
export class GraphTensor extends Tensor {
  readonly dtype: DType;
  /** Which of its op's outputs it is. */
  readonly valueIndex: number;
  /** @internal All that is fed when it is, if other tensors hold the same value in another form. */
  declare feedsFor?: (value: Tensor) => [GraphTensor, Tensor][];
  readonly #tensor: Pointer;

  /** @internal */
  constructor(
    readonly op: Operation,
    tensor: Pointer,
  ) {
    super();
    this.#tensor = tensor;
    this.dtype = dtypeAt(tensor);
    this.valueIndex = u32(tensor + TENSOR.outputIndex);
  }

  /** @internal */
  get pointer(): Pointer {
    return this.op.graph.pointer && this.#tensor;
  }

  /** @internal */
  pin(): Pointer {
    return this.pointer;
  }

  get name(): string {
    return `${this.op.name}:${this.valueIndex}`;
  }

  get graph(): Graph {
    return this.op.graph;
  }

  get shape(): TensorSizes {
    return shapeAt(this.pointer);
  }

  /** Tells the graph more about the static shape. */
  setShape(shape: PartialShape): void {
    const sizes = asPartialShape(shape)?.map((size) => size ?? -1);
    if (!sizes) return;
    staged(() => {
      engine.refineShape(this.pointer, stageDoubles(sizes), sizes.length);
    });
    checked(0);
  }

  /** The ops that take it as an input. */
  consumers(): Operation[] {
    return this.graph.getOperations().filter((op) => op.inputs.includes(this));
  }

  /** Its value in the given or the default session. */
  eval(...args: RunArguments): NDArray {
    return Reflect.apply(runFetch, this, args) as NDArray;
  }

  numpy(): never {
    throw new FailedPreconditionError(
      this.graph.buildingFunction
        ? `'${this.name}' is being traced, and has a value only when the function runs: return it, show it with tf.print, or branch on it with tf.cond`
        : `'${this.name}' is part of a graph, and has a value only during a run: use sess.run(tensor) or tensor.eval()`,
    );
  }

  dispose(): void {
    // It belongs to its graph.
  }

  /** @internal The dtype as version 1 prints it. */
  get dtypeText(): string {
    return u32(this.pointer + TENSOR.isVariable) ? `${this.dtype}_ref` : this.dtype;
  }

  toString(): string {
    const { shape } = this;
    return `Tensor("${this.name}", ${shape ? `shape=${shapeText(shape)}, ` : ''}dtype=${this.dtypeText})`;
  }
}
