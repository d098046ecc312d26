// Variables: an eager one holds its value, and a graph's has one in each session.
import { context, within } from './context.js';
import { convert } from './convert.js';
import { op, opNode } from './dispatch.js';
import type { DType } from '../base/dtypes.js';
import { onOwnLine } from '../tensor/eager-tensor.js';
import { engine, type Pointer } from '../engine/engine.js';
import { InvalidArgumentError } from '../base/errors.js';
import type { Graph } from './graph.js';
import { ParkingHandle } from '../memory/handle.js';
import { keywords } from '../tensor/keywords.js';
import { NDArray } from '../tensor/ndarray.js';
import { Operand, type Tensor, type TensorLike } from '../tensor/operand.js';
import type { GraphTensor, Operation, RunArguments } from './operation.js';
import {
  areCompatible,
  isFullyKnown,
  shapeText,
  type PartialShape,
  type TensorSizes,
} from '../base/shape.js';
import { watching } from './observer.js';
import { noteVariableRead } from './variable-reads.js';
import { withTemporaries } from '../tensor/ownership.js';
import { textAt } from '../engine/transfer.js';
import { withPinned } from '../memory/pin.js';

export type Update = 'Assign' | 'AssignAdd' | 'AssignSub';
type UpdateArguments = [value: TensorLike, useLocking?: boolean | null | { name?: string }, name?: string];

const updater = (type: Update, signature: string) =>
  keywords(
    `${signature}, useLocking?, name?, readValue?)`,
    function (this: Variable, value: TensorLike, _useLocking?: boolean, name?: string) {
      return this.update(type, value, name);
    },
  );
const assign = updater('Assign', 'assign(value');
const assignAdd = updater('AssignAdd', 'assignAdd(delta');
const assignSub = updater('AssignSub', 'assignSub(delta');

/** A value that can be changed. Its dtype and shape are fixed when it is made. */
export abstract class Variable extends Operand {
  abstract readonly name: string;
  /** Whether tapes watch it and optimizers change it by default. */
  abstract readonly trainable: boolean;
  /** @internal */
  abstract update(type: Update, value: TensorLike, name: string | undefined): Operand;

  /** Replaces the value. In a graph it gives the tensor that does so when it is run. */
  assign(...args: UpdateArguments): Operand {
    return Reflect.apply(assign, this, args) as Operand;
  }

  /** Adds to the value, as `assign` replaces it. */
  assignAdd(...args: UpdateArguments): Operand {
    return Reflect.apply(assignAdd, this, args) as Operand;
  }

  /** Subtracts from the value, as `assign` replaces it. */
  assignSub(...args: UpdateArguments): Operand {
    return Reflect.apply(assignSub, this, args) as Operand;
  }

  /** The value, as a snapshot that later assignments do not change. */
  readValue(): Tensor {
    return this.asTensor();
  }

  /** The same as `readValue`, but in a graph it adds no op. */
  value(): Tensor {
    return this.asTensor();
  }
}

export class EagerVariable extends Variable {
  readonly dtype: DType;
  readonly #handle: ParkingHandle;
  /** As declared: sizes left unknown may change with an assignment. */
  readonly shape: TensorSizes;

  /** @internal */
  constructor(
    value: Tensor,
    readonly name: string,
    readonly trainable: boolean,
    shape: PartialShape = value.shape,
  ) {
    super();
    this.dtype = value.dtype;
    this.shape = shape;
    const whenGone = `the variable '${name}' was disposed. Dispose of it later, or not at all`;
    this.#handle = new ParkingHandle(withPinned(value, engine.makeVariable), whenGone, itself);
    this.#handle.admit();
    watching.observer?.madeVariable(this);
  }

  /** @internal */
  pin(): Pointer {
    return this.#handle.pin();
  }

  /** @internal */
  override unpin(): void {
    this.#handle.unpin();
  }

  /** @internal */
  asTensor(): Tensor {
    noteVariableRead(this);
    return op('ReadVariableOp', [this]);
  }

  /** @internal */
  update(type: Update, value: TensorLike, name: string | undefined): this {
    withTemporaries(() => {
      const tensor = convert(value, value instanceof Operand ? {} : { dtype: this.dtype });
      if (!areCompatible(this.shape, tensor.shape)) {
        throw new InvalidArgumentError(
          `${type}: the variable '${this.name}' has shape ${shapeText(this.shape)} but the value has shape ${shapeText(tensor.shape)}; they must be equal`,
          { pythonClass: type === 'Assign' || context.graph ? 'ValueError' : 'InvalidArgumentError' },
        );
      }
      const attrs = type === 'Assign' ? { validate_shape: isFullyKnown(this.shape) } : undefined;
      opNode(`${type}VariableOp`, [this, tensor], attrs, name);
    });
    if (!isFullyKnown(this.shape) || this.dtype === 'string') this.#handle.admit();
    return this;
  }

  numpy(): NDArray {
    return withPinned(this, (tensor) => NDArray.from(tensor));
  }

  dispose(): void {
    this.#handle.release();
  }

  toString(): string {
    const value = onOwnLine(withPinned(this, (tensor) => textAt(tensor, 'repr')));
    return `<tf.Variable '${this.name}' shape=${shapeText(this.shape).replaceAll('?', 'None')} dtype=${this.dtype}, numpy=${value}>`;
  }
}

const itself = (variable: Pointer): Pointer[] => [variable];

/** A reference variable, as version 1 has them: the nodes `w`, `w/Assign` and `w/read`. */
export class GraphVariable extends Variable {
  readonly dtype: DType;
  /** @internal The output of its node. */
  readonly ref: GraphTensor;
  /** The op that gives it its initial value. */
  readonly initializer: Operation;
  readonly #read: Tensor;

  /** @internal Made inside the variable's own name scope, unless its nodes were `imported`. */
  constructor(
    readonly initialValue: Tensor,
    scope: string,
    readonly trainable: boolean,
    shape: PartialShape,
    imported?: [ref: GraphTensor, initializer: Operation, read: Tensor],
  ) {
    super();
    this.dtype = initialValue.dtype;
    if (imported) {
      [this.ref, this.initializer, this.#read] = imported;
      return;
    }
    this.ref = op('VariableV2', [], { shape, dtype: this.dtype }, scope) as GraphTensor;
    this.initializer = (
      op('Assign', [this.ref, initialValue], { validate_shape: shape !== null }) as GraphTensor
    ).op;
    this.#read = op('Identity', [this.ref], undefined, 'read');
  }

  get name(): string {
    return this.ref.name;
  }

  get op(): Operation {
    return this.ref.op;
  }

  get graph(): Graph {
    return this.ref.graph;
  }

  get shape(): TensorSizes {
    return this.ref.shape;
  }

  /** @internal */
  pin(): Pointer {
    return this.ref.pointer;
  }

  /** Runs `build` in the variable's graph, or in the body of a function that is being built. */
  #building<R>(build: () => R): R {
    return context.graph?.buildingFunction ? build() : within(this.graph, build);
  }

  /** @internal */
  asTensor(): Tensor {
    noteVariableRead(this);
    return context.graph?.buildingFunction ? op('ReadVariableOp', [this]) : this.#read;
  }

  override readValue(): Tensor {
    return this.#building(() => op('Identity', [this], undefined, 'read'));
  }

  /** For another variable's initial value. Initializers run in the order they were made, so this one's is first. */
  initializedValue(): Tensor {
    return this.asTensor();
  }

  /** @internal */
  update(type: Update, value: TensorLike, name: string | undefined): Tensor {
    return this.#building(() => op(type, [this, value], undefined, name));
  }

  /** Its value in the given or the default session. */
  eval(...args: RunArguments): NDArray {
    return this.ref.eval(...args);
  }

  numpy(): never {
    return this.ref.numpy();
  }

  dispose(): void {
    // It belongs to its graph.
  }

  toString(): string {
    return `<tf.Variable '${this.name}' shape=${shapeText(this.shape)} dtype=${this.ref.dtypeText}>`;
  }
}
