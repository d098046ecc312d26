// Version 1's signatures of the functions that work along axes.
import type { DType } from '../base/dtypes.js';
import { keywords, renamed } from '../tensor/keywords.js';
import type { Tensor, TensorLike } from '../tensor/operand.js';
import * as normalization from '../ops/normalization.js';
import * as ranking from '../ops/ranking.js';
import * as reduction from '../ops/reduction.js';
import * as segment from '../ops/segment.js';
import * as transposition from '../ops/transpose.js';

const keeping = (keepdims?: boolean, keepDims?: boolean) =>
  renamed('keepdims', keepdims, 'keepDims', keepDims);

const reducer = (reduce: (x: TensorLike, axis?: TensorLike, keepdims?: boolean, name?: string) => Tensor) =>
  keywords(
    `${reduce.name}(inputTensor, axis?, keepdims?, name?, reductionIndices?, keepDims?)`,
    (
      x: TensorLike,
      axis?: TensorLike,
      keepdims?: boolean,
      name?: string,
      reductionIndices?: TensorLike,
      keepDims?: boolean,
    ) =>
      reduce(
        x,
        renamed('axis', axis, 'reductionIndices', reductionIndices),
        keeping(keepdims, keepDims),
        name,
      ),
  );

/** As `tf.reduceSum`, also taking `reductionIndices` and `keepDims`. */
export const reduceSum = reducer(reduction.reduceSum);
/** As `tf.reduceMean`, also taking `reductionIndices` and `keepDims`. */
export const reduceMean = reducer(reduction.reduceMean);
/** As `tf.reduceProd`, also taking `reductionIndices` and `keepDims`. */
export const reduceProd = reducer(reduction.reduceProd);
/** As `tf.reduceMax`, also taking `reductionIndices` and `keepDims`. */
export const reduceMax = reducer(reduction.reduceMax);
/** As `tf.reduceMin`, also taking `reductionIndices` and `keepDims`. */
export const reduceMin = reducer(reduction.reduceMin);
/** As `tf.reduceAll`, also taking `reductionIndices` and `keepDims`. */
export const reduceAll = reducer(reduction.reduceAll);
/** As `tf.reduceAny`, also taking `reductionIndices` and `keepDims`. */
export const reduceAny = reducer(reduction.reduceAny);
/** As `tf.reduceLogsumexp`, also taking `reductionIndices` and `keepDims`. */
export const reduceLogsumexp = reducer(reduction.reduceLogsumexp);

/** As `tf.math.countNonzero`, also taking `inputTensor`, `reductionIndices` and `keepDims`. */
export const countNonzero = keywords(
  'countNonzero(inputTensor?, axis?, keepdims?, dtype?, name?, reductionIndices?, keepDims?, input?)',
  (
    inputTensor?: TensorLike,
    axis?: TensorLike,
    keepdims?: boolean,
    dtype?: DType,
    name?: string,
    reductionIndices?: TensorLike,
    keepDims?: boolean,
    input?: TensorLike,
  ) =>
    reduction.countNonzero(
      renamed('input', input, 'inputTensor', inputTensor) as TensorLike,
      renamed('axis', axis, 'reductionIndices', reductionIndices),
      keeping(keepdims, keepDims),
      dtype,
      name,
    ),
);

const position = (find: (x: TensorLike, axis?: TensorLike, outputType?: DType, name?: string) => Tensor) =>
  keywords(
    `${find.name}(input, axis?, name?, dimension?, outputType?)`,
    (input: TensorLike, axis?: TensorLike, name?: string, dimension?: TensorLike, outputType?: DType) =>
      find(input, renamed('axis', axis, 'dimension', dimension), outputType, name),
  );

/** As `tf.argmax`, with `name` third. */
export const argmax = position(ranking.argmax);
/** As `tf.argmin`, with `name` third. */
export const argmin = position(ranking.argmin);

/** As `tf.math.inTopK`, with the predictions first. */
export const inTopK = keywords(
  'inTopK(predictions, targets, k, name?)',
  (predictions: TensorLike, targets: TensorLike, k: TensorLike, name?: string) =>
    ranking.inTopK(targets, predictions, k, name),
);

/** As `tf.transpose`, with `name` third. */
export const transpose = keywords(
  'transpose(a, perm?, name?, conjugate?)',
  (a: TensorLike, perm?: TensorLike, name?: string, conjugate?: boolean) =>
    transposition.transpose(a, perm, conjugate, name),
);

/** As `tf.math.confusionMatrix`, with `weights` last. */
export const confusionMatrix = keywords(
  'confusionMatrix(labels, predictions, numClasses?, dtype?, name?, weights?)',
  (
    labels: TensorLike,
    predictions: TensorLike,
    numClasses?: TensorLike,
    dtype?: DType,
    name?: string,
    weights?: TensorLike,
  ) => segment.confusionMatrix(labels, predictions, numClasses, weights, dtype, name),
);

/** As `tf.norm`, also taking `keepDims`. */
export const norm = keywords(
  'norm(tensor, ord?, axis?, keepdims?, name?, keepDims?)',
  (
    tensor: TensorLike,
    ord?: normalization.NormOrder,
    axis?: number | readonly number[],
    keepdims?: boolean,
    name?: string,
    keepDims?: boolean,
  ) => normalization.norm(tensor, ord, axis, keeping(keepdims, keepDims), name),
);

/** As `tf.nn.moments`, with `name` fourth. */
export const moments = keywords(
  'moments(x, axes, shift?, name?, keepDims?, keepdims?)',
  (
    x: TensorLike,
    axes: TensorLike | undefined,
    shift?: TensorLike,
    name?: string,
    keepDims?: boolean,
    keepdims?: boolean,
  ) => normalization.moments(x, axes ?? null, shift, keeping(keepdims, keepDims), name),
);
