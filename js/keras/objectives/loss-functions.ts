// The losses other than cross-entropies, as functions. Each gives one value for each sample.
import { where } from '../../ops/array/mask.js';
import { softplus } from '../../ops/elementwise/activations.js';
import { maximum } from '../../ops/elementwise/arithmetic.js';
import { clipByValue } from '../../ops/elementwise/clip.js';
import { equal, lessEqual, logicalOr } from '../../ops/elementwise/logic.js';
import { abs, log, square } from '../../ops/elementwise/unary.js';
import { l2Normalize } from '../../ops/normalization.js';
import { reduceAll, reduceMax, reduceSum } from '../../ops/reduction.js';
import type { Tensor } from '../../tensor/operand.js';
import { epsilon } from '../base/settings.js';
import { complement } from './crossentropy.js';
import { lossFunction } from './definition.js';
import { meanAlong, refuseLabels, withSameRank } from './weighting.js';

/**
 * The mean of the squared errors along the last axis.
 * @example
 * tf.keras.losses.meanSquaredError([[0, 1]], [[1, 3]]); // [2.5]
 */
export const meanSquaredError = lossFunction(
  'meanSquaredError(yTrue, yPred)',
  (yTrue, yPred) => meanAlong(square(errorOf(yTrue, yPred))),
  'mse',
);

function errorOf(yTrue: Tensor, yPred: Tensor): Tensor {
  const [target, prediction] = withSameRank(yTrue, yPred);
  const [given, wanted] = [target, prediction].map(({ shape }) => shape?.at(-1) ?? 1);
  if (given !== wanted && given !== 1 && wanted !== 1)
    refuseLabels(yTrue, yPred, 'The last layer needs one unit for each column of the labels');
  return prediction.sub(target);
}

/** The mean of the absolute errors along the last axis. */
export const meanAbsoluteError = lossFunction(
  'meanAbsoluteError(yTrue, yPred)',
  (yTrue, yPred) => meanAlong(abs(errorOf(yTrue, yPred))),
  'mae',
);

/** The mean of the absolute errors, each in percent of its target. */
export const meanAbsolutePercentageError = lossFunction(
  'meanAbsolutePercentageError(yTrue, yPred)',
  (yTrue, yPred) => {
    const [target, prediction] = withSameRank(yTrue, yPred);
    return meanAlong(abs(target.sub(prediction).div(maximum(abs(target), epsilon())))).mul(100);
  },
  'mape',
);

const logOfOneMore = (x: Tensor): Tensor => log(maximum(x, epsilon()).add(1));

/** The mean squared error of `log(1 + y)`. */
export const meanSquaredLogarithmicError = lossFunction(
  'meanSquaredLogarithmicError(yTrue, yPred)',
  (yTrue, yPred) => meanSquaredError(logOfOneMore(yTrue), logOfOneMore(yPred)),
  'msle',
);

/** Half the squared error up to `delta`, and a straight line beyond it. */
export const huber = lossFunction('huber(yTrue, yPred, delta?)', (yTrue, yPred, delta: number = 1) => {
  const error = abs(errorOf(yTrue, yPred));
  return meanAlong(where(lessEqual(error, delta), square(error).mul(0.5), error.sub(delta / 2).mul(delta)));
});

/** The mean of `log(cosh(error))`. */
export const logCosh = lossFunction(
  'logCosh(yTrue, yPred)',
  (yTrue, yPred) => {
    const error = errorOf(yTrue, yPred);
    return meanAlong(error.add(softplus(error.mul(-2))).sub(Math.LN2));
  },
  'logcosh',
);

export function cosineOf(yTrue: Tensor, yPred: Tensor, axis = -1): Tensor {
  const [a, b] = withSameRank(yTrue, yPred).map((x) => l2Normalize(x, axis, epsilon() ** 2)) as [
    Tensor,
    Tensor,
  ];
  return reduceSum(a.mul(b), axis);
}

/** The negative of the cosine between targets and predictions, so that -1 is best. */
export const cosineSimilarity = lossFunction(
  'cosineSimilarity(yTrue, yPred, axis?)',
  (yTrue, yPred, axis?: number) => cosineOf(yTrue, yPred, axis).neg(),
);

/** Labels that are all 0 or 1 stand for -1 and 1. */
function shortfall(yTrue: Tensor, yPred: Tensor): Tensor {
  const areBinary = reduceAll(logicalOr(equal(yTrue, 0), equal(yTrue, 1)));
  return maximum(complement(where(areBinary, yTrue.mul(2).sub(1), yTrue).mul(yPred)), 0);
}

/** The mean of `max(1 - yTrue * yPred, 0)`, for labels of -1 and 1, or 0 and 1. */
export const hinge = lossFunction('hinge(yTrue, yPred)', (yTrue, yPred) =>
  meanAlong(shortfall(yTrue, yPred)),
);

/** As `hinge`, with each term squared. */
export const squaredHinge = lossFunction('squaredHinge(yTrue, yPred)', (yTrue, yPred) =>
  meanAlong(square(shortfall(yTrue, yPred))),
);

/** How far the right class is from leading the others by 1, for one-hot labels. */
export const categoricalHinge = lossFunction('categoricalHinge(yTrue, yPred)', (yTrue, yPred) =>
  maximum(
    reduceMax(complement(yTrue).mul(yPred), -1)
      .sub(reduceSum(yTrue.mul(yPred), -1))
      .add(1),
    0,
  ),
);

/** The Kullback-Leibler divergence of the predicted distribution from the true one. */
export const klDivergence = lossFunction(
  'klDivergence(yTrue, yPred)',
  (yTrue, yPred) => {
    const [p, q] = [yTrue, yPred].map((x) => clipByValue(x, epsilon(), 1)) as [Tensor, Tensor];
    return reduceSum(p.mul(log(p.div(q))), -1);
  },
  'kld',
  'kullback_leibler_divergence',
);

/** The mean of `yPred - yTrue * log(yPred)`, for counts. */
export const poisson = lossFunction('poisson(yTrue, yPred)', (yTrue, yPred) =>
  meanAlong(yPred.sub(yTrue.mul(log(yPred.add(epsilon()))))),
);

/** One minus the Dice coefficient of two masks. */
export const dice = lossFunction('dice(yTrue, yPred, axis?)', (yTrue, yPred, axis?: number | number[]) =>
  complement(
    reduceSum(yTrue.mul(yPred), axis)
      .mul(2)
      .div(reduceSum(yTrue.add(yPred), axis).add(epsilon())),
  ),
);

/** As `dice`, with `alpha` and `beta` weighing the two kinds of mistake. */
export const tversky = lossFunction(
  'tversky(yTrue, yPred, alpha?, beta?, axis?)',
  (yTrue, yPred, alpha: number = 0.5, beta: number = 0.5, axis?: number | number[]) => {
    const overlap = (a: Tensor, b: Tensor): Tensor => reduceSum(a.mul(b), axis);
    const hits = overlap(yTrue, yPred);
    const mistakes = overlap(yTrue, complement(yPred))
      .mul(alpha)
      .add(overlap(complement(yTrue), yPred).mul(beta));
    return complement(hits.div(hits.add(mistakes).add(epsilon())));
  },
);
