// `tf.compat.v1.losses`
import { describe } from '../../base/describe.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { isPlainObject } from '../../base/nest.js';
import { onesLike } from '../../ops/array/creation.js';
import { stopGradient } from '../../ops/array/source.js';
import { addN, divideNoNan, maximum, minimum, subtract } from '../../ops/elementwise/arithmetic.js';
import { notEqual } from '../../ops/elementwise/logic.js';
import { abs, log, square } from '../../ops/elementwise/unary.js';
import { sizeOf } from '../../ops/extra/sizes.js';
import { reduceSum } from '../../ops/reduction.js';
import {
  sigmoidCrossEntropyWithLogits,
  softmaxCrossEntropyWithLogits,
  sparseSoftmaxCrossEntropyWithLogits,
} from '../../ops/softmax.js';
import { GraphKeys } from '../../ops/variables.js';
import { api } from '../../runtime/api.js';
import { context } from '../../runtime/context.js';
import { convert, convertFloat } from '../../runtime/convert.js';
import { named } from '../../runtime/dispatch.js';
import { keywords, labelled } from '../../tensor/keywords.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { settingAs } from '../../train/slots.js';
import { getCollection } from '../collections.js';
import { asFloat, requireSameShape, trimmed, weightsFor } from './weighting.js';

/** How weighted losses become one number. The default is `SUM_BY_NONZERO_WEIGHTS`. */
export const Reduction = Object.freeze({
  NONE: 'none',
  SUM: 'weighted_sum',
  MEAN: 'weighted_mean',
  SUM_OVER_BATCH_SIZE: 'weighted_sum_over_batch_size',
  SUM_BY_NONZERO_WEIGHTS: 'weighted_sum_by_nonzero_weights',
  SUM_OVER_NONZERO_WEIGHTS: 'weighted_sum_by_nonzero_weights',
});

const ENDING = 'scope?, lossCollection?, reduction?';
type Ending = [
  scope?: string,
  lossCollection?: string,
  reduction?: (typeof Reduction)[keyof typeof Reduction],
];

/** As `api`, except that `lossCollection: null` is not the default: it keeps the loss out of every collection. */
const lossApi: typeof api = (signature, run) => {
  const call = api(signature, run) as (...args: unknown[]) => unknown;
  const spelled = (arg: unknown) =>
    isPlainObject(arg) && arg.lossCollection === null ? { ...arg, lossCollection: '' } : arg;
  return labelled((...args: unknown[]) => call(...args.map(spelled)), signature) as never;
};

function reduce(losses: Tensor, weights: Tensor, reduction: string): Tensor {
  const weighted = losses.mul(weights);
  const per = (counted: Tensor): Tensor => divideNoNan(reduceSum(weighted), reduceSum(asFloat(counted)));
  if (reduction === Reduction.NONE) return weighted;
  if (reduction === Reduction.SUM) return reduceSum(weighted);
  if (reduction === Reduction.MEAN) return per(weights);
  if (reduction === Reduction.SUM_OVER_BATCH_SIZE) return per(onesLike(weights));
  if (reduction === Reduction.SUM_BY_NONZERO_WEIGHTS) return per(notEqual(weights, 0));
  throw new InvalidArgumentError(
    `losses: reduction is ${describe(reduction)}, but must be one of losses.Reduction`,
  );
}

function weighted(
  kind: string,
  weights: TensorLike | undefined,
  [scope, collection, reduction]: Ending,
  compute: () => Tensor,
): Tensor {
  return named(scope, kind, () => {
    const losses = compute();
    const values = asFloat(losses);
    const loss = settingAs(
      reduce(values, weightsFor(kind, values, weights), reduction ?? Reduction.SUM_BY_NONZERO_WEIGHTS),
      losses.dtype,
    );
    addLoss(loss, collection);
    return loss;
  });
}

function pair(kind: string, labels: TensorLike, predictions: TensorLike, isFloat32 = true): [Tensor, Tensor] {
  const predicted = isFloat32 ? asFloat(predictions) : convertFloat(predictions);
  const wanted = settingAs(labels, predicted.dtype);
  requireSameShape(kind, wanted, predicted);
  return [wanted, predicted];
}

type Formula = (labels: Tensor, predictions: Tensor, setting: number) => Tensor;

const plain = <S extends string>(
  head: S,
  kind: string,
  formula: (labels: Tensor, predictions: Tensor) => Tensor,
) =>
  lossApi(
    `${head}, weights?, ${ENDING})` as const,
    (labels: TensorLike, predictions: TensorLike, weights?: TensorLike, ...ending: Ending) =>
      weighted(kind, weights, ending, () => formula(...pair(kind, labels, predictions))),
  );

const tunable = <S extends string>(head: S, kind: string, fallback: number, formula: Formula) =>
  lossApi(
    `${head}, ${ENDING})` as const,
    (
      labels: TensorLike,
      predictions: TensorLike,
      weights?: TensorLike,
      setting: number = fallback,
      ...ending: Ending
    ) =>
      weighted(kind, weights, ending, () =>
        formula(...pair(kind, labels, predictions, !kind.includes('entropy')), setting),
      ),
  );

/** Weighs and reduces any losses, and adds the result to the graph's losses. */
export const computeWeightedLoss = lossApi(
  `computeWeightedLoss(losses, weights?, ${ENDING})`,
  (losses: TensorLike, weights?: TensorLike, ...ending: Ending) =>
    weighted('weighted_loss', weights, ending, () => convertFloat(losses)),
);

/**
 * The mean of the squared errors.
 * @example
 * tf.compat.v1.losses.meanSquaredError([1, 2], [2, 5]); // 5
 */
export const meanSquaredError = plain(
  'meanSquaredError(labels, predictions',
  'mean_squared_error',
  (labels, predictions) => square(predictions.sub(labels)),
);

/** The mean of the absolute errors. */
export const absoluteDifference = plain(
  'absoluteDifference(labels, predictions',
  'absolute_difference',
  (labels, predictions) => abs(predictions.sub(labels)),
);

/** The hinge loss, for labels that are 0 or 1. */
export const hingeLoss = plain('hingeLoss(labels, logits', 'hinge_loss', (labels, logits) =>
  maximum(0, subtract(1, labels.mul(2).sub(1).mul(logits))),
);

/** Quadratic in errors up to `delta`, and linear beyond. */
export const huberLoss = tunable(
  'huberLoss(labels, predictions, weights?, delta?',
  'huber_loss',
  1,
  (labels, predictions, delta) => {
    const error = abs(predictions.sub(labels));
    const near = minimum(error, delta);
    return square(near).mul(0.5).add(error.sub(near).mul(delta));
  },
);

/** Binary cross-entropy of probabilities. */
export const logLoss = tunable(
  'logLoss(labels, predictions, weights?, epsilon?',
  'log_loss',
  1e-7,
  (labels, predictions, epsilon) =>
    labels
      .sub(1)
      .mul(log(subtract(1, predictions).add(epsilon)))
      .sub(labels.mul(log(predictions.add(epsilon)))),
);

/** Binary cross-entropy of logits. */
export const sigmoidCrossEntropy = tunable(
  'sigmoidCrossEntropy(multiClassLabels, logits, weights?, labelSmoothing?',
  'sigmoid_cross_entropy_loss',
  0,
  (labels, logits, smoothing) =>
    sigmoidCrossEntropyWithLogits(labels.mul(1 - smoothing).add(smoothing / 2), logits),
);

/** Cross-entropy of logits, against one-hot labels. */
export const softmaxCrossEntropy = tunable(
  'softmaxCrossEntropy(onehotLabels, logits, weights?, labelSmoothing?',
  'softmax_cross_entropy_loss',
  0,
  (labels, logits, smoothing) => {
    const share = settingAs(smoothing, labels.dtype).div(settingAs(sizeOf(labels, -1), labels.dtype));
    return softmaxCrossEntropyWithLogits(stopGradient(labels.mul(1 - smoothing).add(share)), logits);
  },
);

/** Cross-entropy of logits, against the classes' numbers. */
export const sparseSoftmaxCrossEntropy = lossApi(
  `sparseSoftmaxCrossEntropy(labels, logits, weights?, ${ENDING})`,
  (labels: TensorLike, logits: TensorLike, weights?: TensorLike, ...ending: Ending) =>
    weighted('sparse_softmax_cross_entropy_loss', weights, ending, () => {
      const scores = convertFloat(logits);
      return sparseSoftmaxCrossEntropyWithLogits(
        trimmed(convert(labels), (scores.shape?.length ?? 0) - 1),
        scores,
      );
    }),
);

/** One minus the dot product along `axis`, of vectors that are already of length 1. */
export const cosineDistance = lossApi(
  `cosineDistance(labels, predictions, axis, weights?, ${ENDING})`,
  (labels: TensorLike, predictions: TensorLike, axis: number, weights?: TensorLike, ...ending: Ending) =>
    weighted('cosine_distance_loss', weights, ending, () => {
      const [wanted, predicted] = pair('cosineDistance', labels, predictions);
      return subtract(1, reduceSum(wanted.mul(predicted), axis, true));
    }),
);

/** Adds a loss of your own to those that `getTotalLoss` sums. */
export const addLoss = keywords(
  'addLoss(loss, lossCollection?)',
  (loss: Tensor, collection: string = GraphKeys.LOSSES) => {
    if (collection) context.graph?.addToCollection(collection, loss);
  },
);

/** The losses that were made in the default graph. */
export const getLosses = keywords(
  'getLosses(scope?, lossCollection?)',
  (scope?: string, collection: string = GraphKeys.LOSSES) => getCollection(collection, scope) as Tensor[],
);

/** The penalties of the variables' regularizers. */
export const getRegularizationLosses = keywords('getRegularizationLosses(scope?)', (scope?: string) =>
  getLosses(scope, GraphKeys.REGULARIZATION_LOSSES),
);

/** The sum of the penalties, or 0. */
export const getRegularizationLoss = keywords(
  'getRegularizationLoss(scope?, name?)',
  (scope?: string, name: string = 'total_regularization_loss') => {
    const penalties = getRegularizationLosses(scope);
    return penalties.length ? addN(penalties, name) : asFloat(0);
  },
);

/** The sum of the graph's losses and penalties. */
export const getTotalLoss = keywords(
  'getTotalLoss(addRegularizationLosses?, name?, scope?)',
  (hasPenalties: boolean = true, name: string = 'total_loss', scope?: string) =>
    addN([...getLosses(scope), ...(hasPenalties ? getRegularizationLosses(scope) : [])], name),
);
