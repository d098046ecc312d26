// Functions of sparse tensors.
import { api } from '../runtime/api.js';
import { convert, staticValue } from '../runtime/convert.js';
import { describe } from '../base/describe.js';
import { named, op, opAll } from '../runtime/dispatch.js';
import { InvalidArgumentError } from '../base/errors.js';
import type { Tensor, TensorLike } from '../tensor/operand.js';
import { GraphTensor } from '../runtime/operation.js';
import type { PartialShape } from '../base/shape.js';
import { asSparse, isSparse, Sparse, type SparseLike } from './composite/sparse-tensor.js';

/**
 * The dense form, with `defaultValue` (or zero) wherever no value is listed. The indices must be in row-major
 * order, without repeats, unless `validateIndices` is false.
 * @example
 * tf.sparse.toDense(tf.SparseTensor([[0, 0], [1, 2]], [1, 2], [2, 3]));
 */
export const toDense = api(
  'toDense(spInput, defaultValue?, validateIndices?, name?)',
  (spInput: SparseLike, defaultValue?: TensorLike, validateIndices?: boolean, name?: string) => {
    const { indices, denseShape, values, dtype, shape } = asSparse(spInput, 'toDense');
    const dense = op(
      'SparseToDense',
      [indices, denseShape, values, defaultValue ?? (dtype === 'string' ? '' : 0)],
      { validate_indices: validateIndices },
      name,
    );
    if (dense instanceof GraphTensor) dense.setShape(shape);
    return dense;
  },
);

/**
 * A sparse tensor of the elements that are not zero.
 * @example
 * tf.sparse.fromDense([[0, 5], [7, 0]]);
 */
export const fromDense = api('fromDense(tensor, name?)', (tensor: TensorLike, name?: string) =>
  named(name, 'dense_to_sparse', () => {
    const dense = convert(tensor);
    const indices = op('Where', [op('NotEqual', [dense, op('ZerosLike', [dense])])]);
    return new Sparse(
      [indices, op('GatherNd', [dense, indices]), op('Shape', [dense], { out_type: 'int64' })],
      dense.shape,
    );
  }),
);

function sorted(parts: Tensor[], shape: PartialShape | undefined, name?: string): Sparse {
  return new Sparse([...opAll('SparseReorder', parts, undefined, name), ...parts.slice(2)], shape);
}

/**
 * The same elements, listed in row-major order.
 * @example
 * tf.sparse.reorder(tf.SparseTensor([[1, 0], [0, 1]], [7, 5], [2, 2]));
 */
export const reorder = api('reorder(spInput, name?)', (spInput: SparseLike, name?: string) => {
  const input = asSparse(spInput, 'reorder');
  return sorted(input.components(), input.shape, name);
});

/** 0, 1, 2... for each axis. */
const allAxes = ({ shape, denseShape }: Sparse): TensorLike =>
  shape?.map((_, axis) => axis) ?? op('Range', [0, op('Size', [denseShape]), 1]);

/**
 * Reorders the axes, by default into their reverse.
 * @example
 * tf.sparse.transpose(tf.SparseTensor([[0, 2]], [7], [2, 3]));
 */
export const transpose = api(
  'transpose(spInput, perm?, name?)',
  (spInput: SparseLike, perm?: TensorLike, name?: string) =>
    named(name, 'SparseTranspose', () => {
      const input = asSparse(spInput, 'transpose');
      const { shape } = input;
      const order = perm ?? op('ReverseV2', [convert(allAxes(input), { hint: 'int32' }), [0]]);
      const known = staticValue(order);
      const axes = known && Array.from(known.data as Iterable<unknown>, Number);
      if (axes && shape && (axes.length !== shape.length || shape.some((_, axis) => !axes.includes(axis)))) {
        throw new InvalidArgumentError(
          `transpose: perm is ${describe(axes)} but must list each axis from 0 to ${shape.length - 1} once`,
        );
      }
      const parts = [
        op('GatherV2', [input.indices, order, 1]),
        input.values,
        op('GatherV2', [input.denseShape, order, 0]),
      ];
      return sorted(parts, shape && axes?.map((axis) => shape[axis] ?? null));
    }),
);

/**
 * The sum of two tensors of one shape: sparse if both are, else dense. Where both have a value, a sum of magnitude
 * below `threshold` is left out.
 * @example
 * tf.sparse.add(tf.SparseTensor([[0]], [1], [3]), tf.SparseTensor([[2]], [5], [3]));
 */
export const add = api(
  'add(a, b, threshold?)',
  (a: SparseLike | TensorLike, b: SparseLike | TensorLike, threshold: TensorLike = 0): Sparse | Tensor => {
    const [first, second] = isSparse(a) ? [a, b] : [b, a];
    const sparse = asSparse(first, 'add');
    if (!isSparse(second)) return op('SparseTensorDenseAdd', [...sparse.components(), second]);
    const inputs = [
      ...sparse.components(),
      ...asSparse(second, 'add').components(),
      convert(threshold, { dtype: sparse.dtype, name: 'threshold' }),
    ];
    return new Sparse(opAll('SparseAdd', inputs), sparse.shape);
  },
);

/**
 * Sums over the given axes, or over all. The result is dense unless `outputIsSparse`.
 * @example
 * tf.sparse.reduceSum(tf.SparseTensor([[0, 0], [0, 2]], [1, 2], [2, 3]), 1);
 */
export const reduceSum = api(
  'reduceSum(spInput, axis?, keepdims?, outputIsSparse?, name?)',
  (
    spInput: SparseLike,
    axis?: TensorLike,
    keepdims?: boolean,
    outputIsSparse?: boolean,
    name?: string,
  ): Sparse | Tensor => {
    const input = asSparse(spInput, 'reduceSum');
    const inputs = [...input.components(), axis ?? allAxes(input)];
    const attrs = { keep_dims: keepdims };
    return outputIsSparse
      ? new Sparse(opAll('SparseReduceSumSparse', inputs, attrs, name))
      : op('SparseReduceSum', inputs, attrs, name);
  },
);

function product(
  a: unknown,
  b: TensorLike,
  adjointA: boolean,
  adjointB: boolean,
  name: string | undefined,
): Tensor {
  const parts = asSparse(a, 'sparseDenseMatmul').components();
  return named(name, 'SparseTensorDenseMatMul', () =>
    op('SparseTensorDenseMatMul', [...parts, b], { adjoint_a: adjointA, adjoint_b: adjointB }),
  );
}

/**
 * Matmul of a sparse and a dense matrix, with a dense result. `adjointA` and `adjointB` transpose them first.
 * @example
 * tf.sparse.sparseDenseMatmul(tf.SparseTensor([[0, 1]], [2], [2, 2]), [[1, 2], [3, 4]]);
 */
export const sparseDenseMatmul = api(
  'sparseDenseMatmul(spA, b, adjointA?, adjointB?, name?)',
  (
    spA: SparseLike | TensorLike,
    b: SparseLike | TensorLike,
    adjointA: boolean = false,
    adjointB: boolean = false,
    name?: string,
  ) => {
    if (!isSparse(b)) return product(spA, b, adjointA, adjointB, name);
    if (isSparse(spA))
      throw new InvalidArgumentError(
        'sparseDenseMatmul: both matrices are sparse; convert one with tf.sparse.toDense',
      );
    return op('Transpose', [product(b, spA, !adjointB, !adjointA, name), [1, 0]], undefined, 'transpose');
  },
);
