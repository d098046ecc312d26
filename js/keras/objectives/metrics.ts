// The metrics that are the mean of a function: accuracies, errors and losses.
import { areCompatible } from '../../base/shape.js';
import { reshape, shape, sizeAlong, squeeze } from '../../ops/array/shape.js';
import { squaredDifference } from '../../ops/elementwise/arithmetic.js';
import { castTo } from '../../ops/elementwise/cast.js';
import { equal, greater } from '../../ops/elementwise/logic.js';
import { sqrt } from '../../ops/elementwise/unary.js';
import { argmax, inTopK } from '../../ops/ranking.js';
import type { Tensor } from '../../tensor/operand.js';
import { withParameters } from '../base/configurable.js';
import { snakeCase } from '../base/names.js';
import { count, real, unsaved, type Parameter } from '../base/parameters.js';
import { publish } from '../base/registry.js';
import { floatx } from '../base/settings.js';
import {
  binaryCrossentropy,
  categoricalCrossentropy,
  sparseCategoricalCrossentropy,
} from './crossentropy.js';
import { compare, metricFunction } from './definition.js';
import {
  categoricalHinge,
  cosineOf,
  hinge,
  klDivergence,
  logCosh,
  meanAbsoluteError,
  meanAbsolutePercentageError,
  meanSquaredError,
  meanSquaredLogarithmicError,
  poisson,
  squaredHinge,
} from './loss-functions.js';
import { AXIS, FROM_LOGITS, IGNORE_CLASS, SMOOTHING } from './losses.js';
import { MeanOfComparison } from './means.js';
import { METRIC_DTYPE, metricName } from './metric.js';
import { meanAlong, refuseLabels, withSameRank } from './weighting.js';

const asScore = (matches: Tensor): Tensor => castTo(matches, floatx());

/** 1 where a prediction equals its label, and 0 elsewhere. */
export const accuracy = metricFunction('accuracy(yTrue, yPred)', (yTrue, yPred) =>
  asScore(equal(...withSameRank(yTrue, yPred))),
);

/** The share of each sample's predictions that are on their label's side of `threshold`. */
export const binaryAccuracy = metricFunction(
  'binaryAccuracy(yTrue, yPred, threshold?)',
  (yTrue, yPred, threshold: number = 0.5) =>
    meanAlong(accuracy(yTrue, castTo(greater(yPred, threshold), yTrue.dtype))),
);

/** Class numbers, without a last axis of size 1. */
const classesIn = (yTrue: Tensor, yPred: Tensor): Tensor =>
  yTrue.ndim === yPred.ndim && yTrue.shape?.at(-1) === 1 ? squeeze(yTrue, -1) : yTrue;

/**
 * 1 for each sample whose largest prediction is at its label, a class number.
 * @example
 * tf.keras.metrics.sparseCategoricalAccuracy([1, 1], [[0.2, 0.8], [0.6, 0.4]]); // [1. 0.]
 */
export const sparseCategoricalAccuracy = metricFunction(
  'sparseCategoricalAccuracy(yTrue, yPred)',
  (yTrue, yPred) => {
    const classes = classesIn(yTrue, yPred);
    if (!areCompatible(classes.shape, yPred.shape?.slice(0, -1) ?? null))
      refuseLabels(yTrue, yPred, "For one-hot labels use 'categorical_accuracy'");
    return asScore(equal(classes, castTo(argmax(yPred, -1, 'int32'), classes.dtype)));
  },
);

/** 1 for each sample whose largest prediction is at its one-hot label. */
export const categoricalAccuracy = metricFunction('categoricalAccuracy(yTrue, yPred)', (yTrue, yPred) =>
  sparseCategoricalAccuracy(argmax(yTrue, -1, 'int32'), yPred),
);

/** 1 for each sample whose label, a class number, is among its `k` largest predictions. */
export const sparseTopKCategoricalAccuracy = metricFunction(
  'sparseTopKCategoricalAccuracy(yTrue, yPred, k?)',
  (yTrue, yPred, k: number = 5) => {
    const classes = castTo(classesIn(yTrue, yPred), 'int32');
    const rows = reshape(castTo(yPred, 'float32'), [-1, sizeAlong(yPred, -1)]);
    return reshape(asScore(inTopK(reshape(classes, [-1]), rows, k)), shape(classes));
  },
);

/** 1 for each sample whose one-hot label is among its `k` largest predictions. */
export const topKCategoricalAccuracy = metricFunction(
  'topKCategoricalAccuracy(yTrue, yPred, k?)',
  (yTrue, yPred, k?: number) => sparseTopKCategoricalAccuracy(argmax(yTrue, -1, 'int32'), yPred, k),
);

function meanOf(comparison: unknown, settings: readonly Parameter[] = []): typeof MeanOfComparison {
  return class extends MeanOfComparison {
    /** @internal */
    measure(yTrue: Tensor, yPred: Tensor): unknown {
      return compare(comparison, yTrue, yPred, this, settings);
    }
  };
}

/** One whose own parameters come after `name` and `dtype`, as most do in Keras. */
function metricClass<const Settings extends readonly Parameter[]>(
  name: string,
  comparison: { name: string },
  ...settings: Settings
) {
  const parameters = [metricName(snakeCase(comparison.name)), METRIC_DTYPE, ...settings] as const;
  return publish(name, withParameters(meanOf(comparison, settings), parameters));
}

const K = count('k', 5);

/** How often predictions equal labels. */
export const Accuracy = metricClass('Accuracy', accuracy);
/** How often predictions are on their label's side of `threshold`. */
export const BinaryAccuracy = metricClass('BinaryAccuracy', binaryAccuracy, real('threshold', 0.5));
/** How often the largest prediction is at the one-hot label. */
export const CategoricalAccuracy = metricClass('CategoricalAccuracy', categoricalAccuracy);
/**
 * How often the largest prediction is at the label, a class number.
 * @example
 * const accuracy = tf.keras.metrics.SparseCategoricalAccuracy();
 * accuracy.updateState([1, 1], [[0.2, 0.8], [0.6, 0.4]]);
 * accuracy.result(); // 0.5
 */
export const SparseCategoricalAccuracy = metricClass('SparseCategoricalAccuracy', sparseCategoricalAccuracy);
/** How often the one-hot label is among the `k` largest predictions. */
export const TopKCategoricalAccuracy = publish(
  'TopKCategoricalAccuracy',
  withParameters(meanOf(topKCategoricalAccuracy, [K]), [K, metricName('top_k_categorical_accuracy')]),
);
/** How often the label, a class number, is among the `k` largest predictions. */
export const SparseTopKCategoricalAccuracy = publish(
  'SparseTopKCategoricalAccuracy',
  withParameters(meanOf(sparseTopKCategoricalAccuracy, [K]), [
    K,
    metricName('sparse_top_k_categorical_accuracy'),
  ]),
);

/** The mean of the squared errors. */
export const MeanSquaredError = metricClass('MeanSquaredError', meanSquaredError);
/** The mean of the absolute errors. */
export const MeanAbsoluteError = metricClass('MeanAbsoluteError', meanAbsoluteError);
/** The mean of the absolute errors, each in percent of its target. */
export const MeanAbsolutePercentageError = metricClass(
  'MeanAbsolutePercentageError',
  meanAbsolutePercentageError,
);
/** The mean squared error of `log(1 + y)`. */
export const MeanSquaredLogarithmicError = metricClass(
  'MeanSquaredLogarithmicError',
  meanSquaredLogarithmicError,
);
/** The mean of `log(cosh(error))`. */
export const LogCoshError = publish('LogCoshError', withParameters(meanOf(logCosh), [metricName('logcosh')]));
/** The mean hinge loss. */
export const Hinge = metricClass('Hinge', hinge);
/** The mean squared hinge loss. */
export const SquaredHinge = metricClass('SquaredHinge', squaredHinge);
/** The mean hinge loss for one-hot labels. */
export const CategoricalHinge = metricClass('CategoricalHinge', categoricalHinge);
/** The mean Kullback-Leibler divergence. */
export const KLDivergence = metricClass('KLDivergence', klDivergence);
/** The mean Poisson loss. */
export const Poisson = metricClass('Poisson', poisson);
/** The mean cross-entropy for labels that are 0 or 1. */
export const BinaryCrossentropy = metricClass(
  'BinaryCrossentropy',
  binaryCrossentropy,
  FROM_LOGITS,
  SMOOTHING,
);
/** The mean cross-entropy for one-hot labels. */
export const CategoricalCrossentropy = metricClass(
  'CategoricalCrossentropy',
  categoricalCrossentropy,
  FROM_LOGITS,
  SMOOTHING,
  AXIS,
);
/** The mean cross-entropy for labels that are class numbers. */
export const SparseCategoricalCrossentropy = metricClass(
  'SparseCategoricalCrossentropy',
  sparseCategoricalCrossentropy,
  FROM_LOGITS,
  IGNORE_CLASS,
  AXIS,
);

class CosineMetric extends MeanOfComparison {
  declare axis: number;

  /** @internal */
  measure(yTrue: Tensor, yPred: Tensor): Tensor {
    return cosineOf(yTrue, yPred, this.axis);
  }
}

/** The mean cosine between targets and predictions, so that 1 is best. */
export const CosineSimilarity = publish(
  'CosineSimilarity',
  withParameters(CosineMetric, [metricName('cosine_similarity'), METRIC_DTYPE, unsaved(AXIS)]),
);

class RootMetric extends MeanOfComparison {
  /** @internal */
  measure(yTrue: Tensor, yPred: Tensor): Tensor {
    return squaredDifference(...withSameRank(yTrue, yPred));
  }

  /** @internal */
  override value(): Tensor {
    return sqrt(super.value());
  }
}

/** The root of the mean of the squared errors. */
export const RootMeanSquaredError = publish(
  'RootMeanSquaredError',
  withParameters(RootMetric, [metricName('root_mean_squared_error')]),
);
