import type { DType } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import type { TensorSizes } from '../../base/shape.js';
import type { Pointer } from '../../engine/engine.js';
import { within } from '../../runtime/context.js';
import { convert, staticValue } from '../../runtime/convert.js';
import { op, opNode } from '../../runtime/dispatch.js';
import type { GraphTensor, Operation } from '../../runtime/operation.js';
import { EagerTensor } from '../../tensor/eager-tensor.js';
import { CallSignature } from '../../tensor/keywords.js';
import type { NDArray } from '../../tensor/ndarray.js';
import { Tensor, type Operand, type TensorLike } from '../../tensor/operand.js';
import { withTemporaries } from '../../tensor/ownership.js';

const CONSTRUCTOR = new CallSignature('IndexedSlices(values, indices, denseShape?)');

function ownTensor(value: unknown): Tensor {
  const tensor = convert(value as TensorLike);
  return tensor === value && tensor instanceof EagerTensor ? tensor.alias() : tensor;
}

/**
 * Some rows of a tensor that is otherwise zero. Rows with the same index add up. It is the gradient of a
 * variable that was only gathered from. Wherever a tensor is wanted, it is the dense one.
 * @example
 * const table = tf.Variable(tf.ones([1000, 2]));
 * const tape = new tf.GradientTape();
 * const rows = tape.record(() => tf.gather(table, [7, 3]));
 * tape.gradient(rows, table).indices;
 */
export class IndexedSlices extends Tensor {
  readonly dtype: DType;
  readonly shape: TensorSizes;
  readonly values: Tensor;
  /** For each row of `values`, its place in the dense tensor. */
  readonly indices: Tensor;
  readonly denseShape: Tensor | null;
  /** @internal */
  override readonly parts: Tensor[];
  #dense: Tensor | undefined;

  constructor(
    values: TensorLike,
    indices: TensorLike,
    denseShape?: TensorLike | null | { denseShape: TensorLike },
  );
  constructor(keywords: { values: TensorLike; indices: TensorLike; denseShape?: TensorLike });
  constructor(...args: unknown[]) {
    super();
    const [values, indices, denseShape] = CONSTRUCTOR.bind(args);
    this.values = ownTensor(values);
    this.indices = ownTensor(indices);
    this.denseShape = denseShape === undefined ? null : ownTensor(denseShape);
    this.parts = [this.values, this.indices, ...(this.denseShape ? [this.denseShape] : [])];
    this.dtype = this.values.dtype;
    const sizes = this.denseShape && staticValue(this.denseShape);
    this.shape = sizes && Array.from<unknown, number>(sizes.data, Number);
  }

  #densify(): Tensor {
    const { values, indices, denseShape } = this;
    if (!denseShape)
      throw new InvalidArgumentError('IndexedSlices: to be used as a tensor, it needs a denseShape');
    const dense = within((values as Partial<GraphTensor>).graph ?? null, () =>
      withTemporaries(() => op('UnsortedSegmentSum', [values, indices, op('Gather', [denseShape, 0])])),
    );
    // It lives as long as the rows do, whichever call first needed it.
    if (dense instanceof EagerTensor && values instanceof EagerTensor) {
      dense.madeAt = values.madeAt;
      dense.madeAtDepth = values.madeAtDepth;
    }
    this.parts.push(dense);
    return dense;
  }

  /** @internal */
  override asTensor(): this {
    if (!this.#dense || (this.#dense as Partial<EagerTensor>).isDisposed) this.#dense = this.#densify();
    return this.#dense as this;
  }

  /** @internal */
  pin(): Pointer {
    return this.asTensor().pin();
  }

  /** @internal */
  override unpin(): void {
    this.#dense?.unpin();
  }

  /** @internal */
  withValues(values: Tensor): IndexedSlices {
    return new IndexedSlices(values, this.indices, this.denseShape);
  }

  /** @internal */
  descend(variable: Operand, rate: TensorLike): Operation | null {
    const positions = op('ExpandDims', [this.indices, -1]);
    const type = 'ref' in variable ? 'ScatterNdSub' : 'ResourceScatterNdSub';
    return opNode(type, [variable, positions, op('Mul', [this.values, rate])]);
  }

  /** The elements of the dense tensor. */
  numpy(): NDArray {
    return this.asTensor().numpy();
  }

  /** Whether its tensors have been freed. */
  get isDisposed(): boolean {
    return this.values instanceof EagerTensor && this.values.isDisposed;
  }

  /** Frees its tensors now. This is never required. */
  dispose(): void {
    for (const part of this.parts) part.dispose();
  }

  toString(): string {
    const shape = this.denseShape ? `, dense_shape=${this.denseShape.toString()}` : '';
    return `IndexedSlices(indices=${this.indices.toString()}, values=${this.values.toString()}${shape})`;
  }

  toJSON(): unknown {
    return this.numpy().tolist();
  }
}
