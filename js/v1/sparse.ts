// The sparse ops that only version 1 has, or that it spells differently.
import { api } from '../runtime/api.js';
import { convert } from '../runtime/convert.js';
import { op } from '../runtime/dispatch.js';
import type { DType } from '../base/dtypes.js';
import { renamed } from '../tensor/keywords.js';
import type { Tensor, TensorLike } from '../tensor/operand.js';
import { asPartialShape, isFullyKnown, type PartialShape } from '../base/shape.js';
import { placeholder, placeholderWithDefault } from '../ops/array/source.js';
import { Sparse, type SparseLike } from '../ops/composite/sparse-tensor.js';
import { reduceSum } from '../ops/sparse.js';

/** As `tf.sparse.toDense`, from the parts. The indices may also be a vector or a scalar, and the values one scalar. */
export const sparseToDense = api(
  'sparseToDense(sparseIndices, outputShape, sparseValues, defaultValue?, validateIndices?, name?)',
  (
    sparseIndices: TensorLike,
    outputShape: TensorLike,
    sparseValues: TensorLike,
    defaultValue: TensorLike = 0,
    validateIndices?: boolean,
    name?: string,
  ) =>
    op(
      'SparseToDense',
      [sparseIndices, outputShape, sparseValues, defaultValue],
      { validate_indices: validateIndices },
      name,
    ),
);

/** As `tf.sparse.reduceSum`, with version 1's keywords. */
export const reduceSumV1 = api(
  'reduceSum(spInput, axis?, keepdims?, reductionAxes?, keepDims?)',
  (
    spInput: SparseLike,
    axis?: TensorLike,
    keepdims?: boolean,
    reductionAxes?: TensorLike,
    keepDims?: boolean,
  ) =>
    reduceSum(
      spInput,
      renamed('axis', axis, 'reductionAxes', reductionAxes),
      renamed('keepdims', keepdims, 'keepDims', keepDims),
    ) as Tensor,
);

/** A sparse tensor of a graph that is fed, at each run, a SparseTensorValue or `[indices, values, denseShape]`. */
export const sparsePlaceholder = api(
  'sparsePlaceholder(dtype, shape?, name?)',
  (dtype: DType, shape?: PartialShape, name?: string) => {
    const sizes = asPartialShape(
      Array.isArray(shape) ? shape.map((size: unknown) => (size === -1 ? null : size)) : shape,
    );
    const rank = sizes?.length ?? null;
    const partName = (part: string): string | undefined => name && `${name}/${part}`;
    const denseShape = isFullyKnown(sizes)
      ? placeholderWithDefault(
          convert(sizes, { dtype: 'int64', name: partName('shape_default') }),
          [rank],
          partName('shape'),
        )
      : placeholder('int64', [rank], partName('shape'));
    const values = placeholder(dtype, [null], partName('values'));
    return new Sparse([placeholder('int64', [null, rank], partName('indices')), values, denseShape], sizes);
  },
);
