// How losses and metrics line up their arguments, and apply sample weights and masks.
import { prefixErrors } from '../../base/blame.js';
import { isFloat, type DType } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { elementCount, isFullyKnown } from '../../base/shape.js';
import { expandDims, size, squeeze } from '../../ops/array/shape.js';
import { divideNoNan } from '../../ops/elementwise/arithmetic.js';
import { castTo } from '../../ops/elementwise/cast.js';
import { reduceMean, reduceSum } from '../../ops/reduction.js';
import { convert } from '../../runtime/convert.js';
import { Operand, type Tensor, type TensorLike } from '../../tensor/operand.js';
import { floatx } from '../base/settings.js';
import { tupleText } from '../engine/keras-tensor.js';

export const REDUCTIONS = ['sum_over_batch_size', 'sum', 'none', 'mean', 'mean_with_sample_weight'] as const;
export type Reduction = (typeof REDUCTIONS)[number];

/** Anything numeric as a tensor of `dtype`. */
export function tensorOf(value: unknown, dtype: DType): Tensor {
  const hint = typeof [value].flat(8)[0] === 'number' ? dtype : undefined;
  const tensor = convert(value as TensorLike, { hint });
  if (tensor.dtype !== 'string') return castTo(tensor, dtype);
  throw new InvalidArgumentError(
    'it takes numbers, not strings. Number the labels with keras.layers.StringLookup',
  );
}

export const optionalTensor = (value: unknown, dtype: DType): Tensor | null =>
  value === null || value === undefined ? null : tensorOf(value, dtype);

/** Predictions as floats, and targets in the same dtype. */
export function floatPair(yTrue: TensorLike, yPred: TensorLike): [yTrue: Tensor, yPred: Tensor] {
  const dtype = yPred instanceof Operand && isFloat(yPred.dtype) ? yPred.dtype : floatx();
  return [tensorOf(yTrue, dtype), tensorOf(yPred, dtype)];
}

export function refuseLabels(yTrue: Tensor, yPred: Tensor, advice: string): never {
  throw new InvalidArgumentError(
    `labels of shape ${tupleText(yTrue.shape)} do not fit predictions of shape ${tupleText(yPred.shape)}. ${advice}`,
  );
}

/** Drops or adds a last axis of size 1, if that gives both the same rank. */
export function withSameRank(a: Tensor, b: Tensor): [Tensor, Tensor] {
  if (!a.shape || !b.shape) return [a, b];
  if (b.shape.length === a.shape.length + 1) return withSameRank(b, a).reverse() as [Tensor, Tensor];
  if (a.shape.length !== b.shape.length + 1 || a.shape.at(-1) !== 1) return [a, b];
  return b.ndim === 1 ? [a, expandDims(b, -1)] : [squeeze(a, -1), b];
}

/** The number of its elements, as a scalar of `dtype`. */
export const countOf = (x: Tensor, dtype: DType): Tensor =>
  tensorOf(isFullyKnown(x.shape) ? elementCount(x.shape) : size(x), dtype);

export function product(a: Tensor, b: Tensor | null): Tensor {
  if (!b) return a;
  const [left, right] = withSameRank(a, b);
  return prefixErrors(
    `values of shape ${tupleText(a.shape)} have weights of shape ${tupleText(b.shape)}`,
    () => left.mul(right),
  );
}

/** Sample weights that are zero where the mask is false. For a mean, the others make up for those. */
export function maskedWeights(
  weights: Tensor | null,
  mask: Tensor | null,
  dtype: DType,
  isForMean = false,
): Tensor | null {
  if (!mask) return weights;
  const kept = castTo(mask, dtype);
  return product(isForMean ? kept.mul(divideNoNan(countOf(kept, dtype), reduceSum(kept))) : kept, weights);
}

export function reduceLosses(
  losses: Tensor,
  sampleWeight: Tensor | null,
  mask: Tensor | null,
  reduction: Reduction | null,
): Tensor {
  const { dtype } = losses;
  const weights = maskedWeights(
    sampleWeight,
    mask,
    dtype,
    reduction === 'mean' || reduction === 'sum_over_batch_size',
  );
  const weighted = product(losses, weights);
  if (!reduction || reduction === 'none' || weighted.ndim === 0) return weighted;
  if (reduction === 'sum') return reduceSum(weighted);
  if (reduction === 'mean_with_sample_weight' && weights)
    return divideNoNan(reduceSum(weighted), reduceSum(weights));
  return weighted.shape?.includes(0) ? reduceSum(weighted) : reduceMean(weighted);
}

/** A scalar is its own mean. */
export const meanAlong = (x: Tensor, axis = -1): Tensor => (x.ndim === 0 ? x : reduceMean(x, axis));
