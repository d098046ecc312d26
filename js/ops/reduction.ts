// Functions that fold elements together along axes.
import { api } from '../runtime/api.js';
import { convert, convertFloat } from '../runtime/convert.js';
import { named, op } from '../runtime/dispatch.js';
import { isComplex, isFloat, type DType } from '../base/dtypes.js';
import { InvalidArgumentError } from '../base/errors.js';
import type { Tensor, TensorLike } from '../tensor/operand.js';
import { castTo } from './elementwise/cast.js';
import { abs } from './elementwise/unary.js';

/** Applies a reducing op, over every axis if none is given. */
export function reduce(
  type: string,
  input: TensorLike,
  axis?: TensorLike,
  keepdims = false,
  name?: string,
): Tensor {
  const attrs = keepdims ? { keep_dims: true } : undefined;
  if (axis !== undefined) return op(type, [input, axis], attrs, name);
  const x = convert(input, { hint: type === 'All' || type === 'Any' ? 'bool' : undefined });
  // Flattening lets a graph know that the result is a scalar.
  if (!x.shape && !keepdims) return op(type, [op('Reshape', [x, [-1]]), 0], attrs, name);
  const axes = x.shape ? convert(Int32Array.from(x.shape.keys())) : op('Range', [0, op('Rank', [x]), 1]);
  return op(type, [x, axes], attrs, name);
}

const reduction = <N extends string>(
  name: N,
  run: (x: TensorLike, axis?: TensorLike, keepdims?: boolean, name?: string) => Tensor,
) => api(`${name}(inputTensor, axis?, keepdims?, name?)`, run);

/**
 * The sum along `axis` (one, an array, or by default all). With `keepdims` those axes stay, with size 1.
 * @example
 * tf.reduceSum([[1, 2], [3, 4]], 0);
 */
export const reduceSum = reduction('reduceSum', (...args) => reduce('Sum', ...args));

/**
 * The mean along `axis`. The mean of integers is truncated towards zero.
 * @example
 * tf.reduceMean([[1, 2.5], [3, 4]], { axis: 1 });
 */
export const reduceMean = reduction('reduceMean', (...args) => reduce('Mean', ...args));

/**
 * The product along `axis`.
 * @example
 * tf.reduceProd([2, 3, 4]);
 */
export const reduceProd = reduction('reduceProd', (...args) => reduce('Prod', ...args));

/**
 * The largest element along `axis`, or NaN if there is one. Ties share the gradient.
 * @example
 * tf.reduceMax([[1, 5], [3, 4]], 1);
 */
export const reduceMax = reduction('reduceMax', (...args) => reduce('Max', ...args));

/**
 * The smallest element along `axis`, or NaN if there is one. Ties share the gradient.
 * @example
 * tf.reduceMin([[1, 5], [3, 4]], 1);
 */
export const reduceMin = reduction('reduceMin', (...args) => reduce('Min', ...args));

/**
 * Whether every element along `axis` is true.
 * @example
 * tf.reduceAll([true, false]);
 */
export const reduceAll = reduction('reduceAll', (...args) => reduce('All', ...args));

/**
 * Whether any element along `axis` is true.
 * @example
 * tf.reduceAny([true, false]);
 */
export const reduceAny = reduction('reduceAny', (...args) => reduce('Any', ...args));

/**
 * The logarithm of the sum of exponentials along `axis`, without overflow.
 * @example
 * tf.reduceLogsumexp([1000, 1000]);
 */
export const reduceLogsumexp = reduction('reduceLogsumexp', (input, axis, keepdims, name) =>
  named(name, 'ReduceLogSumExp', () => {
    const x = convertFloat(input);
    const largest = reduce('Max', op('StopGradient', [x]), axis, true);
    const shift = op('SelectV2', [op('IsFinite', [largest]), largest, 0]);
    const shifted = op('Log', [reduce('Sum', op('Exp', [op('Sub', [x, shift])]), axis, keepdims)]);
    // Summing over axes of size 1 drops them, and keeps what a graph knows of the other sizes.
    return op('Add', [shifted, keepdims ? shift : reduce('Sum', shift, axis)]);
  }),
);

function variance(input: TensorLike, axis?: TensorLike, keepdims?: boolean, name?: string): Tensor {
  return named(name, 'reduce_variance', () => {
    const x = convertFloat(input);
    if (!isFloat(x.dtype))
      throw new InvalidArgumentError(
        `a variance needs floats, but the tensor is ${x.dtype}; convert it with tf.cast`,
      );
    return reduce('Mean', op('SquaredDifference', [x, reduce('Mean', x, axis, true)]), axis, keepdims);
  });
}

/**
 * The variance along `axis`: the mean squared deviation from the mean.
 * @example
 * tf.math.reduceVariance([1, 2, 3, 4]);
 */
export const reduceVariance = reduction('reduceVariance', variance);

/**
 * The standard deviation along `axis`: the square root of `reduceVariance`.
 * @example
 * tf.math.reduceStd([1, 2, 3, 4]);
 */
export const reduceStd = reduction('reduceStd', (x, axis, keepdims, name) =>
  named(name, 'reduce_std', () => op('Sqrt', [variance(x, axis, keepdims)])),
);

/**
 * The square root of the sum of squares along `axis`.
 * @example
 * tf.math.reduceEuclideanNorm([3, 4]);
 */
export const reduceEuclideanNorm = reduction('reduceEuclideanNorm', (input, axis, keepdims, name) =>
  named(name, 'EuclideanNorm', (scope) => {
    const x = convert(input);
    const squares = reduce('Sum', op('Square', [isComplex(x.dtype) ? abs(x) : x]), axis, keepdims);
    if (isFloat(x.dtype)) return op('Sqrt', [squares], undefined, scope);
    return op('Cast', [op('Sqrt', [castTo(squares, 'float64')])], { DstT: x.dtype }, scope);
  }),
);

/**
 * How many elements along `axis` are not 0, false or the empty string.
 * @example
 * tf.math.countNonzero([[0, 1], [2, 3]], 1);
 */
export const countNonzero = api(
  'countNonzero(input, axis?, keepdims?, dtype?, name?)',
  (input: TensorLike, axis?: TensorLike, keepdims?: boolean, dtype: DType = 'int64', name?: string) =>
    named(name, 'count_nonzero', () => {
      const x = convert(input, { name: 'input' });
      const isSet = x.dtype === 'bool' ? x : op('NotEqual', [x, x.dtype === 'string' ? '' : 0]);
      return castTo(reduce('Sum', castTo(isSet, 'int64'), axis, keepdims), dtype);
    }),
);

const scan = <N extends string>(name: N, type: string) =>
  api(
    `${name}(x, axis?, exclusive?, reverse?, name?)`,
    (x: TensorLike, axis: TensorLike = 0, exclusive?: boolean, reverse?: boolean, name?: string) =>
      op(type, [x, axis], { exclusive, reverse }, name),
  );

/**
 * Cumulative sums along `axis`. With `exclusive` each leaves out its own element; with `reverse` they run from the end.
 * @example
 * tf.cumsum([1, 2, 3], { exclusive: true });
 */
export const cumsum = scan('cumsum', 'Cumsum');

/**
 * Cumulative products along `axis`, with the options of `cumsum`.
 * @example
 * tf.math.cumprod([1, 2, 3, 4]);
 */
export const cumprod = scan('cumprod', 'Cumprod');
