// Reshaping, joining and cutting sparse tensors.
import type { DType } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { api } from '../../runtime/api.js';
import { named, op, opAll } from '../../runtime/dispatch.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { ones } from '../array/creation.js';
import { booleanMask } from '../array/mask.js';
import { asSparse, Sparse, type SparseLike } from '../composite/sparse-tensor.js';
import { asIndices, axisOf, guarded, joined, upTo } from '../ragged/rows.js';
import { reorder } from '../sparse.js';

export function sparseRank({ shape }: Sparse): number {
  if (shape) return shape.length;
  throw new InvalidArgumentError('the rank of the sparse tensor must be known');
}

/** 1 at `axis`, and 0 at the others. */
const unitVector = (rank: number, axis: number): Tensor =>
  asIndices(Array.from({ length: rank }, (_, i) => Number(i === axis)));

/**
 * The same elements under another dense shape, in which one size may be -1.
 * @example
 * tf.sparse.reshape(tf.SparseTensor([[1, 2]], [7], [2, 3]), [-1]);
 */
export const reshape = api(
  'reshape(spInput, shape, name?)',
  (spInput: SparseLike, shape: TensorLike, name?: string) => {
    const { indices, values, denseShape } = asSparse(spInput, 'reshape');
    const [moved, sizes] = opAll('SparseReshape', [indices, denseShape, asIndices(shape)], undefined, name);
    return new Sparse([moved, values, sizes] as Tensor[]);
  },
);

/**
 * Adds an axis of size 1, by default at the end.
 * @example
 * tf.sparse.expandDims(tf.SparseTensor([[1]], [7], [3]), 0);
 */
export const expandDims = api(
  'expandDims(spInput, axis?, name?)',
  (spInput: SparseLike, axis: number = -1, name?: string) => {
    const input = asSparse(spInput, 'expandDims');
    const at = axisOf(axis, sparseRank(input) + 1);
    return reshape(input, joined(input.denseShape.at(`:${at}`), [1n], input.denseShape.at(`${at}:`)), name);
  },
);

/**
 * Joins sparse tensors along an axis. Their other sizes must be equal, unless `expandNonconcatDims`.
 * @example
 * tf.sparse.toDense(tf.sparse.concat(1, [tf.sparse.eye(2), tf.sparse.eye(2)]));
 */
export const concat = api(
  'concat(axis, spInputs, expandNonconcatDims?, name?)',
  (axis: number, spInputs: readonly SparseLike[], expandNonconcatDims?: boolean, name?: string) =>
    named(name, 'SparseConcat', () => {
      const parts = spInputs.map((part) => asSparse(part, 'concat'));
      const rank = sparseRank(asSparse(parts[0], 'concat'));
      const shapes = op('Pack', [parts.map((part) => part.denseShape)]);
      const along = shapes.mul(unitVector(rank, axisOf(axis, rank)));
      const across = shapes.sub(along);
      let widest = op('Max', [across, 0]);
      if (!expandNonconcatDims)
        widest = guarded(
          widest,
          op('Equal', [across, widest]),
          `concat: the shapes may differ only along axis ${axis}`,
        );
      const offsets = op('Cumsum', [along, 0], { exclusive: true });
      return reorder(
        new Sparse([
          joined(...parts.map((part, i) => part.indices.add(offsets.at(i)))),
          joined(...parts.map((part) => part.values)),
          widest.add(op('Sum', [along, 0])),
        ]),
      );
    }),
);

/**
 * Keeps the listed elements for which `toRetain` is true.
 * @example
 * tf.sparse.retain(tf.SparseTensor([[0], [2]], [7, 8], [3]), [false, true]);
 */
export const retain = api('retain(spInput, toRetain)', (spInput: SparseLike, toRetain: TensorLike) => {
  const { indices, values, denseShape, shape } = asSparse(spInput, 'retain');
  return new Sparse([booleanMask(indices, toRetain), booleanMask(values, toRetain), denseShape], shape);
});

/**
 * The block of `size` elements from `start`, as far as it lies within the tensor.
 * @example
 * tf.sparse.toDense(tf.sparse.slice(tf.sparse.eye(3), [1, 0], [2, 2]));
 */
export const slice = api(
  'slice(spInput, start, size, name?)',
  (spInput: SparseLike, start: TensorLike, size: TensorLike, name?: string) =>
    named(name, 'SparseSlice', () => {
      const { indices, values, denseShape } = asSparse(spInput, 'slice');
      const sizes = op('Maximum', [op('Minimum', [asIndices(size), denseShape.sub(asIndices(start))]), 0]);
      const moved = indices.sub(asIndices(start));
      const isInside = op('LogicalAnd', [op('GreaterEqual', [moved, 0]), op('Less', [moved, sizes])]);
      return retain(new Sparse([moved, values, sizes]), op('All', [isInside, 1]));
    }),
);

/**
 * Cuts it into `numSplit` parts along an axis. If they cannot be equal, the first ones are one longer.
 * @example
 * tf.sparse.split(tf.sparse.eye(3), 2, 0).map((part) => part.shape);
 */
export const split = api(
  'split(spInput, numSplit, axis, name?)',
  (spInput: SparseLike, numSplit: number, axis: number, name?: string) => {
    const input = asSparse(spInput, 'split');
    if (!Number.isInteger(numSplit) || numSplit < 1 || numSplit > (input.shape?.at(axis) ?? Infinity))
      throw new InvalidArgumentError(
        `split: numSplit is ${numSplit}, but must be from 1 to the size of the axis`,
      );
    const unit = unitVector(sparseRank(input), axisOf(axis, sparseRank(input)));
    const along = input.denseShape.mul(unit);
    const startOf = (i: number): Tensor =>
      op('FloorDiv', [along, numSplit])
        .mul(i)
        .add(op('Minimum', [op('FloorMod', [along, numSplit]), i]));
    return Array.from({ length: numSplit }, (_, i) =>
      slice(input, startOf(i), input.denseShape.sub(along).add(startOf(i + 1).sub(startOf(i))), name),
    );
  },
);

/**
 * The same elements in a dense shape that is at least as large, or by default in the smallest that holds them.
 * @example
 * tf.sparse.resetShape(tf.SparseTensor([[0, 1]], [7], [5, 5])).shape;
 */
export const resetShape = api(
  'resetShape(spInput, newShape?)',
  (spInput: SparseLike, newShape?: TensorLike) => {
    const { indices, values, denseShape } = asSparse(spInput, 'resetShape');
    if (newShape === undefined)
      return new Sparse([indices, values, op('Maximum', [op('Max', [indices, 0]), -1]).add(1)]);
    const sizes = asIndices(newShape);
    return new Sparse([
      indices,
      values,
      guarded(sizes, op('LessEqual', [denseShape, sizes]), 'resetShape: no size may shrink'),
    ]);
  },
);

/**
 * Puts `defaultValue` at the start of each row that has no element. It also gives which rows were empty.
 * @example
 * tf.sparse.fillEmptyRows(tf.SparseTensor([[0, 1]], [7], [2, 2]), -1);
 */
export const fillEmptyRows = api(
  'fillEmptyRows(spInput, defaultValue, name?)',
  (spInput: SparseLike, defaultValue: TensorLike, name?: string): [Sparse, Tensor] => {
    const input = asSparse(spInput, 'fillEmptyRows');
    const [indices, values, wasEmpty] = opAll(
      'SparseFillEmptyRows',
      [...input.components(), defaultValue],
      undefined,
      name,
    );
    return [new Sparse([indices, values, input.denseShape] as Tensor[], input.shape), wasEmpty as Tensor];
  },
);

/**
 * A sparse matrix with ones on its diagonal.
 * @example
 * tf.sparse.eye(2);
 */
export const eye = api(
  'eye(numRows, numColumns?, dtype?, name?)',
  (numRows: TensorLike, numColumns: TensorLike = numRows, dtype?: DType, name?: string) =>
    named(name, 'eye', () => {
      const sizes = op('Pack', [[asIndices(numRows), asIndices(numColumns)]]);
      const count = op('Min', [sizes, 0]);
      return new Sparse([op('Pack', [[upTo(count), upTo(count)]], { axis: 1 }), ones([count], dtype), sizes]);
    }),
);
