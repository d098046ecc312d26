// Functions that compare the elements of one tensor with each other.
import { api } from '../runtime/api.js';
import { convert } from '../runtime/convert.js';
import { describe } from '../base/describe.js';
import { named, op, opAll } from '../runtime/dispatch.js';
import { isInteger, type DType } from '../base/dtypes.js';
import { InvalidArgumentError } from '../base/errors.js';
import { withFields } from '../base/nest.js';
import type { Tensor, TensorLike } from '../tensor/operand.js';
import { constantAxes, resolveAxis } from './array/axes.js';
import { transpose } from './transpose.js';

const position = <N extends string>(name: N, type: string) =>
  api(
    `${name}(input, axis?, outputType?, name?)`,
    (input: TensorLike, axis: TensorLike = 0, outputType?: DType, name?: string) =>
      op(type, [input, axis], { output_type: outputType }, name),
  );

/**
 * The position of the first largest element along `axis`, which is 0 by default. NaN is ignored.
 * @example
 * tf.argmax([[1, 9, 2], [7, 3, 7]], 1);
 */
export const argmax = position('argmax', 'ArgMax');

/**
 * The position of the first smallest element along `axis`, which is 0 by default. NaN is ignored.
 * @example
 * tf.argmin([4, 1, 1]);
 */
export const argmin = position('argmin', 'ArgMin');

/**
 * The `k` largest elements along the last axis, largest first, and their positions. Ties keep their order, and NaN
 * comes last.
 * @example
 * const { values, indices } = tf.math.topK([1, 9, 2, 7], 2);
 */
export const topK = api(
  'topK(input, k?, sorted?, indexType?, name?)',
  (input: TensorLike, k: TensorLike = 1, sorted?: boolean, indexType?: DType, name?: string) =>
    withFields(opAll('TopKV2', [input, k], { sorted, index_type: indexType }, name), 'values', 'indices'),
);

/**
 * Whether each row's target is among its `k` highest predictions. A tie at the boundary counts as among them.
 * @example
 * tf.math.inTopK([0, 2], [[0.7, 0.2, 0.1], [0.5, 0.4, 0.1]], 2);
 */
export const inTopK = api(
  'inTopK(targets, predictions, k, name?)',
  (targets: TensorLike, predictions: TensorLike, k: TensorLike, name?: string) =>
    named(name, 'in_top_k', () => op('InTopKV2', [predictions, targets, k])),
);

type Direction = 'ASCENDING' | 'DESCENDING';

/** The permutation that swaps `axis` with the last one; none if it is the last. */
function swapWithLast(caller: string, x: Tensor, axis: number): TensorLike | undefined {
  if (x.shape) {
    const last = x.shape.length - 1;
    const other = resolveAxis(caller, axis, x.shape.length);
    return other === last ? undefined : x.shape.map((_, i) => (i === other ? last : i === last ? other : i));
  }
  if (axis === -1) return undefined;
  const rank = op('Rank', [x]);
  const axes = op('Range', [0, rank, 1]);
  const [other, last] = [axis < 0 ? rank.add(axis) : axis, rank.sub(1)];
  return op('SelectV2', [
    op('Equal', [axes, last]),
    other,
    op('SelectV2', [op('Equal', [axes, other]), last, axes]),
  ]);
}

function sorted(
  caller: 'sort' | 'argsort',
  values: TensorLike,
  axis: TensorLike = -1,
  direction = 'ASCENDING',
  name?: string,
): Tensor {
  if (direction !== 'ASCENDING' && direction !== 'DESCENDING') {
    throw new InvalidArgumentError(
      `${caller}: the direction must be 'ASCENDING' or 'DESCENDING', not ${describe(direction)}`,
    );
  }
  const [along, ...others] = constantAxes(caller, axis);
  if (along === undefined || others.length)
    throw new InvalidArgumentError(`${caller}: give one axis, not ${describe(axis)}`);
  // Inverting an integer's bits reverses the order with no overflow.
  const turn = (x: Tensor): Tensor =>
    direction === 'DESCENDING' ? x : op(isInteger(x.dtype) ? 'Invert' : 'Neg', [x], undefined, 'Neg');
  return named(name, caller, () => {
    const x = turn(convert(values, { name: 'values' }));
    const perm = swapWithLast(caller, x, along);
    const swap = (value: Tensor): Tensor => (perm ? transpose(value, perm) : value);
    const rows = swap(x);
    const top = topK(
      rows,
      rows.shape?.at(-1) ?? op('GatherV2', [op('Shape', [rows]), op('Rank', [rows]).sub(1), 0]),
    );
    return caller === 'sort' ? turn(swap(top.values)) : swap(top.indices);
  });
}

/**
 * Sorts along `axis`, which is the last by default. NaN goes last in either direction.
 * @example
 * tf.sort([3, 1, 2], { direction: 'DESCENDING' });
 */
export const sort = api(
  'sort(values, axis?, direction?, name?)',
  (values: TensorLike, axis?: TensorLike, direction?: Direction, name?: string) =>
    sorted('sort', values, axis, direction, name),
);

/**
 * The positions that would sort along `axis`. Equal elements always keep their order.
 * @example
 * tf.argsort([30, 10, 20]);
 */
export const argsort = api(
  'argsort(values, axis?, direction?, stable?, name?)',
  (values: TensorLike, axis?: TensorLike, direction?: Direction, _stable?: boolean, name?: string) =>
    sorted('argsort', values, axis, direction, name),
);

/**
 * A vector's distinct elements `y`, in the order of their first appearance, and for each element its place in `y`.
 * @example
 * const { y, idx } = tf.unique([7, 7, 2, 7, 5]);
 */
export const unique = api('unique(x, outIdx?, name?)', (x: TensorLike, outIdx?: DType, name?: string) =>
  withFields(opAll('Unique', [x], { out_idx: outIdx }, name), 'y', 'idx'),
);

/**
 * As `unique`, and how often each distinct element appears.
 * @example
 * const { y, count } = tf.uniqueWithCounts(['a', 'b', 'a']);
 */
export const uniqueWithCounts = api(
  'uniqueWithCounts(x, outIdx?, name?)',
  (x: TensorLike, outIdx?: DType, name?: string) =>
    withFields(opAll('UniqueWithCounts', [x], { out_idx: outIdx }, name), 'y', 'idx', 'count'),
);
