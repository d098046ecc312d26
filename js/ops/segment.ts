// Functions that fold rows into the segments or bins that integers name.
import { api } from '../runtime/api.js';
import { convert } from '../runtime/convert.js';
import { describe } from '../base/describe.js';
import { named, op } from '../runtime/dispatch.js';
import type { DType } from '../base/dtypes.js';
import { InvalidArgumentError } from '../base/errors.js';
import type { Tensor, TensorLike } from '../tensor/operand.js';
import { castTo } from './elementwise/cast.js';
import { reduce } from './reduction.js';

const unsorted = <F extends string>(fold: F, divisor?: (counts: Tensor) => Tensor) =>
  api(
    `unsortedSegment${fold}(data, segmentIds, numSegments, name?)`,
    (data: TensorLike, segmentIds: TensorLike, numSegments: TensorLike, name?: string) => {
      if (!divisor) return op(`UnsortedSegment${fold}`, [data, segmentIds, numSegments], undefined, name);
      return named(name, `UnsortedSegment${fold}`, () => {
        const x = convert(data);
        const sum = (rows: Tensor): Tensor => op('UnsortedSegmentSum', [rows, segmentIds, numSegments]);
        return sum(x).div(divisor(op('Maximum', [sum(op('OnesLike', [x])), 1])));
      });
    },
  );

const sorted = <F extends string>(fold: F) =>
  api(`segment${fold}(data, segmentIds, name?)`, (data: TensorLike, segmentIds: TensorLike, name?: string) =>
    op(`Segment${fold}`, [data, segmentIds], undefined, name),
  );

/**
 * Row i of the result is the sum of the rows of `data` whose id is i. A negative id drops its row.
 * @example
 * tf.math.unsortedSegmentSum([1.5, 2, 3], [1, 0, 1], 2);
 */
export const unsortedSegmentSum = unsorted('Sum');

/**
 * As `unsortedSegmentSum`, for products. An empty segment gives 1.
 * @example
 * tf.math.unsortedSegmentProd([1.5, 2, 3], [1, 0, 1], 2);
 */
export const unsortedSegmentProd = unsorted('Prod');

/**
 * As `unsortedSegmentSum`, for maxima. An empty segment gives the dtype's lowest finite value.
 * @example
 * tf.math.unsortedSegmentMax([1.5, 2, 3], [1, 0, 1], 2);
 */
export const unsortedSegmentMax = unsorted('Max');

/**
 * As `unsortedSegmentSum`, for minima. An empty segment gives the dtype's highest finite value.
 * @example
 * tf.math.unsortedSegmentMin([1.5, 2, 3], [1, 0, 1], 2);
 */
export const unsortedSegmentMin = unsorted('Min');

/**
 * As `unsortedSegmentSum`, for means. An empty segment gives 0.
 * @example
 * tf.math.unsortedSegmentMean([1.5, 2, 3], [1, 0, 1], 2);
 */
export const unsortedSegmentMean = unsorted('Mean', (counts) => counts);

/**
 * As `unsortedSegmentSum`, with each sum divided by the square root of its number of terms.
 * @example
 * tf.math.unsortedSegmentSqrtN([1.5, 2, 3], [1, 0, 1], 2);
 */
export const unsortedSegmentSqrtN = unsorted('SqrtN', (counts) => op('Sqrt', [counts]));

/**
 * Sums the rows of `data` that share an id. The ids must be a sorted vector.
 * @example
 * tf.math.segmentSum([1.5, 2, 3], [0, 0, 1]);
 */
export const segmentSum = sorted('Sum');

/**
 * As `segmentSum`, for products. A skipped id gives 1.
 * @example
 * tf.math.segmentProd([1.5, 2, 3], [0, 0, 1]);
 */
export const segmentProd = sorted('Prod');

/**
 * As `segmentSum`, for maxima. A skipped id gives 0.
 * @example
 * tf.math.segmentMax([1.5, 2, 3], [0, 0, 1]);
 */
export const segmentMax = sorted('Max');

/**
 * As `segmentSum`, for minima. A skipped id gives 0.
 * @example
 * tf.math.segmentMin([1.5, 2, 3], [0, 0, 1]);
 */
export const segmentMin = sorted('Min');

/**
 * As `segmentSum`, for means. A skipped id gives 0.
 * @example
 * tf.math.segmentMean([1.5, 2, 3], [0, 0, 1]);
 */
export const segmentMean = sorted('Mean');

/** How many of 0, 1, 2... it takes to reach the largest value. */
const classCount = (values: Tensor): Tensor => op('Maximum', [reduce('Max', values), -1]).add(1);

/**
 * How often each of 0, 1, 2... appears, or the sum of its `weights`. With `axis: -1` each row of a matrix is counted
 * separately.
 * @example
 * tf.math.bincount([1, 1, 3], { minlength: 5 });
 */
export const bincount = api(
  'bincount(arr, weights?, minlength?, maxlength?, dtype?, name?, axis?, binaryOutput?)',
  (
    arr: TensorLike,
    weights?: TensorLike,
    minlength?: TensorLike,
    maxlength?: TensorLike,
    dtype: DType = 'int32',
    name?: string,
    axis: number = 0,
    binaryOutput?: boolean,
  ) => {
    if (binaryOutput && weights !== undefined)
      throw new InvalidArgumentError("bincount: give 'weights' or 'binaryOutput', not both");
    if (axis !== 0 && axis !== -1)
      throw new InvalidArgumentError(`bincount: the axis must be 0 or -1, not ${describe(axis)}`);
    return named(name, 'bincount', () => {
      const arranged = (x: Tensor): Tensor => (axis ? x : op('Reshape', [x, [-1]]));
      const wide = (x: TensorLike): Tensor => castTo(convert(x), 'int64');
      const values = wide(arr);
      let size = classCount(values);
      if (minlength !== undefined) size = op('Maximum', [size, wide(minlength)]);
      if (maxlength !== undefined) size = op('Minimum', [size, wide(maxlength)]);
      const amounts = weights === undefined ? convert([], { dtype }) : arranged(convert(weights));
      return op(
        'DenseBincount',
        [arranged(values), size, amounts],
        { binary_output: binaryOutput },
        'Bincount',
      );
    });
  },
);

/** Classes as int64, without a last axis of size 1 that the other tensor lacks. */
function classesOf(x: Tensor, other: Tensor): Tensor {
  const isColumn = x.shape?.at(-1) === 1 && other.ndim === x.shape.length - 1;
  return castTo(isColumn ? op('Squeeze', [x], { squeeze_dims: [-1] }) : x, 'int64');
}

/**
 * A square table whose element (i, j) counts the examples with label i and prediction j.
 * @example
 * tf.math.confusionMatrix([0, 1, 1], [0, 1, 0]);
 */
export const confusionMatrix = api(
  'confusionMatrix(labels, predictions, numClasses?, weights?, dtype?, name?)',
  (
    labels: TensorLike,
    predictions: TensorLike,
    numClasses?: TensorLike,
    weights?: TensorLike,
    dtype: DType = 'int32',
    name?: string,
  ) =>
    named(name, 'confusion_matrix', () => {
      const [actual, guessed] = [
        convert(labels, { name: 'labels' }),
        convert(predictions, { name: 'predictions' }),
      ];
      const rows = classesOf(actual, guessed);
      const cells = op('Pack', [[rows, classesOf(guessed, actual)]], { axis: 1 });
      const size = numClasses ?? classCount(cells);
      const shape = castTo(convert([size, size]), 'int64');
      const amounts = weights === undefined ? op('OnesLike', [rows]) : convert(weights);
      return op('ScatterNd', [cells, castTo(amounts, dtype), shape], undefined, 'SparseTensorDenseAdd');
    }),
);
