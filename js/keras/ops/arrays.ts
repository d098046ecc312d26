// The functions of `keras.ops` that make, rearrange or reduce tensors.
import { isFloat, type DType } from '../../base/dtypes.js';
import * as creation from '../../ops/array/creation.js';
import { gather } from '../../ops/array/gather.js';
import * as join from '../../ops/array/join.js';
import * as masks from '../../ops/array/mask.js';
import * as repeats from '../../ops/array/repeat.js';
import * as shapes from '../../ops/array/shape.js';
import * as source from '../../ops/array/source.js';
import { castValue, castTo } from '../../ops/elementwise/cast.js';
import { matmul as product } from '../../ops/matmul.js';
import * as ranking from '../../ops/ranking.js';
import * as reduction from '../../ops/reduction.js';
import { transpose as permute } from '../../ops/transpose.js';
import { api } from '../../runtime/api.js';
import { convert } from '../../runtime/convert.js';
import { keywords } from '../../tensor/keywords.js';
import type { NDArray } from '../../tensor/ndarray.js';
import { Operand, type Tensor, type TensorLike } from '../../tensor/operand.js';
import { withTemporaries } from '../../tensor/ownership.js';
import { floatx } from '../base/settings.js';
import { rankOf, sizeOf, upTo } from '../base/sizes.js';
import { isSymbolic } from '../engine/keras-tensor.js';
import { operationsOf, promoted } from './operation.js';

const numpy = operationsOf('keras.src.ops.numpy');
const core = operationsOf('keras.src.ops.core');
const nn = operationsOf('keras.src.ops.nn');

type Axes = number | readonly number[];

function reducing<Name extends string>(
  name: Name,
  run: (x: Tensor, axis?: Axes, keepdims?: boolean) => Tensor,
) {
  return numpy(`${name}(x, axis?, keepdims?)` as const, (x: TensorLike, axis?: Axes, keepdims?: boolean) =>
    run(convert(x), axis, keepdims),
  );
}

const asFloat = (x: Tensor): Tensor => (isFloat(x.dtype) ? x : castTo(x, floatx()));

/** The sum along some axes, or all. */
export const sum = reducing('sum', reduction.reduceSum);
/** The product along some axes, or all. */
export const prod = reducing('prod', reduction.reduceProd);
/** The mean along some axes, or all. */
export const mean = reducing('mean', (x, axis, keepdims) => reduction.reduceMean(asFloat(x), axis, keepdims));
/** The standard deviation along some axes, or all. */
export const std = reducing('std', (x, axis, keepdims) => reduction.reduceStd(asFloat(x), axis, keepdims));
/** The largest element along some axes, or all. */
export const max = reducing('max', reduction.reduceMax);
/** The smallest element along some axes, or all. */
export const min = reducing('min', reduction.reduceMin);
/** Whether any element is true or not 0, along some axes or all. */
export const any = reducing('any', (x, axis, keepdims) =>
  reduction.reduceAny(castTo(x, 'bool'), axis, keepdims),
);
/** Whether every element is true or not 0, along some axes or all. */
export const all = reducing('all', (x, axis, keepdims) =>
  reduction.reduceAll(castTo(x, 'bool'), axis, keepdims),
);

const locating = <Name extends string>(
  name: Name,
  run: (x: TensorLike, axis: number, dtype: DType) => Tensor,
) =>
  reducing(name, (x, axis, keepdims) => {
    const found =
      axis === undefined ? run(shapes.reshape(x, [-1]), 0, 'int32') : run(x, axis as number, 'int32');
    if (!keepdims) return found;
    return axis === undefined
      ? shapes.reshape(found, upTo(rankOf(x)).fill(1))
      : shapes.expandDims(found, axis as number);
  });

/** The index of the largest element along an axis, or in the flattened tensor. */
export const argmax = locating('argmax', ranking.argmax);
/** The index of the smallest element along an axis, or in the flattened tensor. */
export const argmin = locating('argmin', ranking.argmin);

/**
 * The matrix product. A vector stands for a row on the left, and for a column on the right.
 * @example
 * tf.keras.ops.matmul([[1, 2], [3, 4]], [1, 1]); // [3, 7]
 */
export const matmul = numpy(
  'matmul(x1, x2)',
  (x1: TensorLike, x2: TensorLike): Tensor => {
    const [a, b] = promoted(convert(x1), convert(x2)) as [Tensor, Tensor];
    const result = product(
      a.ndim === 1 ? shapes.expandDims(a, 0) : a,
      b.ndim === 1 ? shapes.expandDims(b, 1) : b,
    );
    const added = [...(a.ndim === 1 ? [-2] : []), ...(b.ndim === 1 ? [-1] : [])];
    return added.length ? shapes.squeeze(result, added) : result;
  },
  2,
);

/** The same elements in another shape. */
export const reshape = numpy('reshape(x, newshape)', (x: TensorLike, newshape: TensorLike) =>
  shapes.reshape(x, newshape),
);
/** Reorders the axes, by default into reverse order. */
export const transpose = numpy('transpose(x, axes?)', (x: TensorLike, axes?: readonly number[]) =>
  permute(x, axes),
);
/** Adds an axis of size 1. */
export const expandDims = numpy('expandDims(x, axis)', (x: TensorLike, axis: number) =>
  shapes.expandDims(x, axis),
);
/** Removes axes of size 1. */
export const squeeze = numpy('squeeze(x, axis?)', (x: TensorLike, axis?: Axes) => shapes.squeeze(x, axis));
/** Joins tensors along one of their axes. */
export const concatenate = numpy('concatenate(xs, axis?)', (xs: readonly TensorLike[], axis: number = 0) =>
  join.concat(promoted(...xs), axis),
);
/** Joins tensors along a new axis. */
export const stack = numpy('stack(x, axis?)', (x: readonly TensorLike[], axis: number = 0) =>
  join.stack(promoted(...x), axis),
);
/** Repeats the whole tensor along each axis. */
export const tile = numpy('tile(x, repeats)', (x: TensorLike, counts: TensorLike) => repeats.tile(x, counts));
/** Repeats each element, along an axis or in the flattened tensor. */
export const repeat = numpy('repeat(x, repeats, axis?)', (x: TensorLike, counts: TensorLike, axis?: number) =>
  repeats.repeat(x, counts, axis),
);
/** Repeats along axes of size 1, up to a shape. */
export const broadcastTo = numpy('broadcastTo(x, shape)', (x: TensorLike, sizes: TensorLike) =>
  repeats.broadcastTo(x, sizes),
);
/** The slices at some indices of an axis, or the elements of the flattened tensor. */
export const take = numpy(
  'take(x, indices, axis?)',
  (x: TensorLike, indices: TensorLike, axis?: number) =>
    gather(axis === undefined ? shapes.reshape(x, [-1]) : x, indices, { axis: axis ?? 0 }),
  2,
);
/** For each index, a vector that is 1 there and 0 elsewhere. */
export const oneHot = nn(
  'oneHot(x, numClasses, axis?, dtype?)',
  (x: TensorLike, numClasses: number, axis?: number, dtype: DType = floatx()) =>
    masks.oneHot(castValue(x, 'int32'), numClasses, { axis, dtype }),
);
/** Converts to another dtype. */
export const cast = core('cast(x, dtype)', (x: TensorLike, dtype: DType) => castValue(x, dtype));
/** The same value, through which no gradient flows. */
export const stopGradient = core('stopGradient(variable)', (variable: TensorLike) =>
  source.stopGradient(variable),
);
/** Zeros in the shape of a tensor. */
export const zerosLike = numpy('zerosLike(x, dtype?)', (x: TensorLike, dtype?: DType) =>
  creation.zerosLike(x, dtype),
);
/** Ones in the shape of a tensor. */
export const onesLike = numpy('onesLike(x, dtype?)', (x: TensorLike, dtype?: DType) =>
  creation.onesLike(x, dtype),
);

/** Zeros in a shape. */
export const zeros = api('zeros(shape, dtype?)', (sizes: TensorLike, dtype: DType = floatx()) =>
  creation.zeros(sizes, dtype),
);
/** Ones in a shape. */
export const ones = api('ones(shape, dtype?)', (sizes: TensorLike, dtype: DType = floatx()) =>
  creation.ones(sizes, dtype),
);
/** Evenly spaced numbers from `start` up to `stop`, or from 0 up to `start`. */
export const arange = api(
  'arange(start, stop?, step?, dtype?)',
  (start: TensorLike, stop?: TensorLike, step?: TensorLike, dtype?: DType) =>
    creation.range(start, stop, step, dtype),
);
/** A tensor of a value, cast to `dtype` if that is given. */
export const convertToTensor = api('convertToTensor(x, dtype?)', (x: TensorLike, dtype?: DType): Tensor =>
  dtype ? castTo(convert(x, { hint: dtype }), dtype) : convert(x),
);
/** A copy of a tensor's elements. */
export const convertToNumpy = keywords('convertToNumpy(x)', (x: TensorLike): NDArray =>
  withTemporaries(() => (x instanceof Operand ? x : convert(x)).numpy()),
);

/** Each size: a number if it is known already, and else a tensor, or null for a symbolic tensor. */
export const shape = keywords('shape(x)', (x: TensorLike): readonly (number | Tensor | null)[] =>
  withTemporaries(() => {
    const tensor = convert(x);
    return upTo(rankOf(tensor)).map((axis) =>
      isSymbolic(tensor) ? (tensor.shape?.[axis] ?? null) : sizeOf(tensor, axis),
    );
  }),
);
