// Methods that chain, as NumPy's do, and iteration over the first axis.
import type { DType } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { NDArray, type Scalar } from '../../tensor/ndarray.js';
import { defineOperator, Operand, type Tensor, type TensorLike } from '../../tensor/operand.js';
import { expandDims, reshape, squeeze } from '../array/shape.js';
import { cast } from '../elementwise/cast.js';
import { clipByValue } from '../elementwise/clip.js';
import { equal, greater, greaterEqual, less, lessEqual, notEqual } from '../elementwise/logic.js';
import { abs, exp, log, sqrt, square } from '../elementwise/unary.js';
import { argmax, argmin } from '../ranking.js';
import {
  cumsum,
  reduceAll,
  reduceAny,
  reduceMax,
  reduceMean,
  reduceMin,
  reduceProd,
  reduceSum,
} from '../reduction.js';
import { transpose } from '../transpose.js';

type Axes = TensorLike | null;

declare module '../../tensor/operand.js' {
  interface Operand {
    /** The same elements in another shape: `x.reshape([2, 3])` or `x.reshape(2, 3)`. */
    reshape(shape: TensorLike, ...sizes: number[]): Tensor;
    /** The same elements in one axis. */
    flatten(): Tensor;
    /** `tf.reduceSum` of this tensor. */
    sum(axis?: Axes | { axis?: Axes; keepdims?: boolean }, keepdims?: boolean): Tensor;
    /** `tf.reduceMean` of this tensor. */
    mean(axis?: Axes | { axis?: Axes; keepdims?: boolean }, keepdims?: boolean): Tensor;
    /** `tf.reduceProd` of this tensor. */
    prod(axis?: Axes | { axis?: Axes; keepdims?: boolean }, keepdims?: boolean): Tensor;
    /** `tf.reduceMax` of this tensor. */
    max(axis?: Axes | { axis?: Axes; keepdims?: boolean }, keepdims?: boolean): Tensor;
    /** `tf.reduceMin` of this tensor. */
    min(axis?: Axes | { axis?: Axes; keepdims?: boolean }, keepdims?: boolean): Tensor;
    /** `tf.reduceAll` of this tensor. */
    all(axis?: Axes | { axis?: Axes; keepdims?: boolean }, keepdims?: boolean): Tensor;
    /** `tf.reduceAny` of this tensor. */
    any(axis?: Axes | { axis?: Axes; keepdims?: boolean }, keepdims?: boolean): Tensor;
    /** `tf.argmax` of this tensor. */
    argmax(axis?: number | { axis?: number }): Tensor;
    /** `tf.argmin` of this tensor. */
    argmin(axis?: number | { axis?: number }): Tensor;
    /** `tf.cumsum` of this tensor. */
    cumsum(axis?: number | { axis?: number }): Tensor;
    /** `tf.transpose` of this tensor. */
    transpose(perm?: TensorLike): Tensor;
    /** `tf.squeeze` of this tensor. */
    squeeze(axis?: number | readonly number[]): Tensor;
    /** `tf.expandDims` of this tensor. */
    expandDims(axis: number): Tensor;
    /** `tf.cast` of this tensor. */
    cast(dtype: DType): Tensor;
    /** `tf.cast` of this tensor. */
    astype(dtype: DType): Tensor;
    /** `tf.clipByValue` of this tensor. */
    clip(min: TensorLike, max: TensorLike): Tensor;
    /** `tf.abs` of this tensor. */
    abs(): Tensor;
    /** `tf.square` of this tensor. */
    square(): Tensor;
    /** `tf.sqrt` of this tensor. */
    sqrt(): Tensor;
    /** `tf.exp` of this tensor. */
    exp(): Tensor;
    /** `tf.math.log` of this tensor. */
    log(): Tensor;
    /** `tf.equal` of this tensor. */
    equal(other: TensorLike): Tensor;
    /** `tf.notEqual` of this tensor. */
    notEqual(other: TensorLike): Tensor;
    /** `tf.less` of this tensor. */
    less(other: TensorLike): Tensor;
    /** `tf.lessEqual` of this tensor. */
    lessEqual(other: TensorLike): Tensor;
    /** `tf.greater` of this tensor. */
    greater(other: TensorLike): Tensor;
    /** `tf.greaterEqual` of this tensor. */
    greaterEqual(other: TensorLike): Tensor;
    /** The slices along the first axis, whose size must be known. */
    [Symbol.iterator](): IterableIterator<Tensor>;
  }
}

declare module '../../tensor/ndarray.js' {
  interface NDArray {
    /** The elements of a vector, and otherwise the arrays along the first axis. */
    [Symbol.iterator](): IterableIterator<Scalar | NDArray>;
  }
}

const FUNCTIONS = {
  sum: reduceSum,
  mean: reduceMean,
  prod: reduceProd,
  max: reduceMax,
  min: reduceMin,
  all: reduceAll,
  any: reduceAny,
  argmax,
  argmin,
  cumsum,
  transpose,
  squeeze,
  expandDims,
  cast,
  astype: cast,
  clip: clipByValue,
  abs,
  square,
  sqrt,
  exp,
  log,
  equal,
  notEqual,
  less,
  lessEqual,
  greater,
  greaterEqual,
};

for (const [name, method] of Object.entries(FUNCTIONS)) defineOperator(name as keyof Operand, method);

defineOperator('flatten', (self) => reshape(self, [-1]));
defineOperator('reshape', (self, shape: TensorLike, ...sizes: number[]) =>
  reshape(self, typeof shape === 'number' ? [shape, ...sizes] : shape),
);

function lengthOf({ shape }: Operand | NDArray): number {
  const length = shape?.[0];
  if (typeof length === 'number') return length;
  throw new InvalidArgumentError(
    shape?.length === 0
      ? 'Cannot iterate over a scalar. For its value, use numpy().item()'
      : 'Cannot iterate over a tensor whose first size is unknown. Use tf.mapFn or tf.whileLoop',
    { pythonClass: 'TypeError' },
  );
}

defineOperator(Symbol.iterator, function* (self) {
  for (let i = 0, length = lengthOf(self); i < length; i++) yield self.at(i);
});

NDArray.prototype[Symbol.iterator] = function* (this: NDArray) {
  const length = lengthOf(this);
  if (this.ndim === 1) return void (yield* this.tolist<Scalar[]>());
  const step = this.data.length / length;
  for (let i = 0; i < length; i++)
    yield new NDArray(this.dtype, this.shape.slice(1), this.data.slice(i * step, (i + 1) * step));
};
