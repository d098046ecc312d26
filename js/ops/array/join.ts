// Joining tensors, and taking them apart.
import { api } from '../../runtime/api.js';
import { convert, firstOperand } from '../../runtime/convert.js';
import { named, op, opAll } from '../../runtime/dispatch.js';
import { InvalidArgumentError } from '../../base/errors.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { shapeText } from '../../base/shape.js';

/**
 * Joins tensors along an axis that they have.
 * @example
 * tf.concat([[[1], [2]], [[3], [4]]], 1);
 */
export const concat = api(
  'concat(values, axis, name?)',
  (values: TensorLike, axis: TensorLike, name?: string) => {
    const parts: readonly TensorLike[] = Array.isArray(values) ? values : [values];
    return parts.length === 1
      ? op('Identity', parts, undefined, name ?? 'concat')
      : op('ConcatV2', [parts, axis], undefined, name ?? 'concat');
  },
);

/**
 * The slices along an axis, each without that axis.
 * @example
 * tf.unstack([[1, 2], [3, 4]], { axis: 1 });
 */
export const unstack = api(
  'unstack(value, num?, axis?, name?)',
  (value: TensorLike, num?: number, axis: number = 0, name?: string) =>
    named(name, 'unstack', (scope) => {
      const x = convert(value, { name: 'value' });
      const count = num ?? (x.shape && x.shape.at(axis));
      if (count === null) {
        throw new InvalidArgumentError(
          `unstack: shape ${shapeText(x.shape)} does not tell the size of axis ${axis}; pass it as num`,
        );
      }
      if (count === undefined)
        throw new InvalidArgumentError(
          `unstack: axis ${axis} is out of range for shape ${shapeText(x.shape)}`,
        );
      return opAll('Unpack', [x], { num: count, axis }, scope);
    }),
);

/**
 * Joins tensors of one shape along a new axis.
 * @example
 * tf.stack([[1, 2], [3, 4]], 1);
 */
export const stack = api(
  'stack(values, axis?, name?)',
  (values: TensorLike, axis: number = 0, name: string = 'stack'): Tensor => {
    const isList = Array.isArray(values);
    if (axis === 0 && !(isList && firstOperand(values))) return convert(values, { name });
    return op('Pack', [isList ? values : unstack(values)], { axis }, name);
  },
);

/**
 * Cuts a tensor along an axis: into a number of equal parts, or into parts of given sizes, one of which may be -1.
 * @example
 * tf.split(tf.range(6), [1, -1, 2]);
 */
export const split = api(
  'split(value, numOrSizeSplits, axis?, num?, name?)',
  (value: TensorLike, numOrSizeSplits: TensorLike, axis: TensorLike = 0, num?: number, name?: string) =>
    named(name, 'split', (scope) => {
      if (typeof numOrSizeSplits === 'number')
        return opAll('Split', [axis, value], { num_split: numOrSizeSplits }, scope);
      const sizes = convert(numOrSizeSplits, { name: 'size_splits' });
      const count = num ?? sizes.shape?.[0] ?? undefined;
      if (count === undefined) {
        throw new InvalidArgumentError(
          `split: sizes of shape ${shapeText(sizes.shape)} do not tell the number of parts. Pass a plain number, or a vector of sizes and its length as num`,
        );
      }
      return opAll('SplitV', [value, sizes, axis], { num_split: count }, scope);
    }),
);

/**
 * Splits the rows of `data` into several tensors. `partitions` has the index of each row's output.
 * @example
 * tf.dynamicPartition([10, 20, 30], [1, 0, 1], 2);
 */
export const dynamicPartition = api(
  'dynamicPartition(data, partitions, numPartitions, name?)',
  (data: TensorLike, partitions: TensorLike, numPartitions: number, name?: string) =>
    opAll('DynamicPartition', [data, partitions], { num_partitions: numPartitions }, name),
);

/**
 * Merges the rows of several tensors into one, each at its index.
 * @example
 * tf.dynamicStitch([[1], [0, 2]], [[20], [10, 30]]);
 */
export const dynamicStitch = api(
  'dynamicStitch(indices, data, name?)',
  (indices: readonly TensorLike[], data: readonly TensorLike[], name?: string) => {
    if (indices.length !== data.length) {
      throw new InvalidArgumentError(
        `dynamicStitch: 'indices' and 'data' must be arrays of one length, not ${indices.length} and ${data.length}`,
      );
    }
    return op('DynamicStitch', [indices, data], undefined, name);
  },
);
