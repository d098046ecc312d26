// Histograms, searches in sorted values, and other small summaries.
import { describe } from '../../base/describe.js';
import type { DType } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { api } from '../../runtime/api.js';
import { convert, convertAlike, staticValue } from '../../runtime/convert.js';
import { named, op } from '../../runtime/dispatch.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { knownRank } from '../array/shape.js';
import { castTo } from '../elementwise/cast.js';
import { reduce } from '../reduction.js';
import { knownCount, sizeOf } from './sizes.js';

function binsOf(caller: string, values: TensorLike, valueRange: TensorLike, nbins: TensorLike): Tensor {
  const count = knownCount(caller, 'nbins', nbins);
  const known = staticValue(valueRange);
  if (known && !(known.size === 2 && Number(known.data[0]) < Number(known.data[1])))
    throw new InvalidArgumentError(
      `${caller}: valueRange is ${String(known)} but must be two ascending numbers`,
    );
  const [x, range] = [values, valueRange].map((value) => castTo(convert(value), 'float64')) as [
    Tensor,
    Tensor,
  ];
  const places = x.sub(range.at(0)).div(range.at(1).sub(range.at(0)).div(count));
  return castTo(op('ClipByValue', [places, 0, count - 1]), 'int32');
}

/**
 * The bin of each value, among `nbins` equal ones over `valueRange`. Values outside it go to the first or the last.
 * As in TensorFlow the result is int32, whatever `dtype` says.
 * @example
 * tf.histogramFixedWidthBins([-1, 0.5, 2.5, 9], [0, 4], 4);
 */
export const histogramFixedWidthBins = api(
  'histogramFixedWidthBins(values, valueRange, nbins?, dtype?, name?)',
  (values: TensorLike, valueRange: TensorLike, nbins: TensorLike = 100, _dtype?: DType, name?: string) =>
    named(name, 'histogram_fixed_width_bins', () =>
      binsOf('histogramFixedWidthBins', values, valueRange, nbins),
    ),
);

/**
 * How many values fall in each of `nbins` equal bins over `valueRange`. Those outside it count for the first or the last.
 * @example
 * tf.histogramFixedWidth([-1, 0.5, 2.5, 9], [0, 4], 4);
 */
export const histogramFixedWidth = api(
  'histogramFixedWidth(values, valueRange, nbins?, dtype?, name?)',
  (
    values: TensorLike,
    valueRange: TensorLike,
    nbins: TensorLike = 100,
    dtype: DType = 'int32',
    name?: string,
  ) =>
    named(name, 'histogram_fixed_width', () => {
      const bins = binsOf('histogramFixedWidth', values, valueRange, nbins);
      return castTo(op('UnsortedSegmentSum', [op('OnesLike', [bins]), bins, nbins]), dtype);
    }),
);

/**
 * Where each value would go in the sorted last axis: before its equals, or with `side: 'right'` after them.
 * @example
 * tf.searchsorted([1, 3, 5], [0, 3, 6]);
 */
export const searchsorted = api(
  'searchsorted(sortedSequence, values, side?, outType?, name?)',
  (
    sortedSequence: TensorLike,
    values: TensorLike,
    side: 'left' | 'right' = 'left',
    outType: DType = 'int32',
    name?: string,
  ) =>
    named(name, 'searchsorted', () => {
      if (!['left', 'right'].includes(side))
        throw new InvalidArgumentError(
          `searchsorted: side is ${describe(side)} but must be 'left' or 'right'`,
        );
      const [sorted, x] = convertAlike([sortedSequence, values], ['sorted_sequence', 'values']) as [
        Tensor,
        Tensor,
      ];
      const attrs = { batch_dims: knownRank(sorted, 'searchsorted', 'sortedSequence') - 1 };
      const size = sizeOf(sorted, -1);
      // A binary search of all the values at once, which settles one bit of their places at each step.
      let places = op('ZerosLike', [castTo(x, 'int32')]);
      for (
        let bit = 2 ** Math.floor(Math.log2(typeof size === 'number' ? size : 2 ** 30));
        bit >= 1;
        bit /= 2
      ) {
        const further = op('Minimum', [places.add(bit), size]);
        const passed = op('GatherV2', [sorted, further.sub(1), -1], attrs);
        places = op('SelectV2', [op(side === 'left' ? 'Less' : 'LessEqual', [passed, x]), further, places]);
      }
      return castTo(places, outType);
    }),
);

/**
 * The polynomial with these coefficients, highest power first, at `x`.
 * @example
 * tf.math.polyval([2, 0, 1], [0, 1, 2]);
 */
export const polyval = api(
  'polyval(coeffs, x, name?)',
  (coeffs: readonly TensorLike[], x: TensorLike, name?: string) =>
    named(name, 'polyval', () => {
      if (!Array.isArray(coeffs))
        throw new InvalidArgumentError(`polyval: coeffs must be an array, but is ${describe(coeffs)}`);
      const [point, ...terms] = convertAlike([x, ...(coeffs as TensorLike[])]) as [Tensor, ...Tensor[]];
      return terms.length ? terms.reduce((sum, term) => sum.mul(point).add(term)) : op('ZerosLike', [point]);
    }),
);

/**
 * The fraction of the elements that are zero, as float32.
 * @example
 * tf.math.zeroFraction([0, 1, 0, 2]);
 */
export const zeroFraction = api('zeroFraction(value, name?)', (value: TensorLike, name?: string) =>
  named(name, 'zero_fraction', () => reduce('Mean', castTo(op('Equal', [value, 0]), 'float32'))),
);

const isOrdered = (comparison: string, scope: string) => (x: TensorLike, name?: string) =>
  named(name, scope, () => {
    const flat = op('Reshape', [x, [-1]]);
    return reduce('All', op(comparison, [flat.at(':-1'), flat.at('1:')]));
  });

/**
 * Whether no element, in row-major order, is less than the one before it.
 * @example
 * tf.math.isNonDecreasing([1, 1, 3]);
 */
export const isNonDecreasing = api('isNonDecreasing(x, name?)', isOrdered('LessEqual', 'is_non_decreasing'));

/**
 * Whether each element, in row-major order, is greater than the one before it.
 * @example
 * tf.math.isStrictlyIncreasing([1, 1, 3]);
 */
export const isStrictlyIncreasing = api(
  'isStrictlyIncreasing(x, name?)',
  isOrdered('Less', 'is_strictly_increasing'),
);
