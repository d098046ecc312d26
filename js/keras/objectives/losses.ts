// The losses as classes.
import { withParameters } from '../base/configurable.js';
import { snakeCase } from '../base/names.js';
import {
  anything,
  flag,
  integer,
  nullable,
  real,
  text,
  unsaved,
  type Parameter,
} from '../base/parameters.js';
import { publish } from '../base/registry.js';
import {
  binaryCrossentropy,
  binaryFocalCrossentropy,
  categoricalCrossentropy,
  categoricalFocalCrossentropy,
  sparseCategoricalCrossentropy,
} from './crossentropy.js';
import {
  categoricalHinge,
  cosineSimilarity,
  dice,
  hinge,
  huber,
  klDivergence,
  logCosh,
  meanAbsoluteError,
  meanAbsolutePercentageError,
  meanSquaredError,
  meanSquaredLogarithmicError,
  poisson,
  squaredHinge,
  tversky,
} from './loss-functions.js';
import { lossCalling, REDUCTION } from './loss.js';

function lossClass<const Settings extends readonly Parameter[]>(
  name: string,
  comparison: { name: string },
  ...settings: Settings
) {
  const parameters = [...settings, REDUCTION, nullable(text('name', snakeCase(comparison.name)))] as const;
  return publish(name, withParameters(lossCalling(comparison, settings), parameters));
}

export const FROM_LOGITS = flag('fromLogits', false);
export const SMOOTHING = real('labelSmoothing', 0, 0, 1);
export const AXIS = integer('axis', -1);
export const IGNORE_CLASS = nullable(integer('ignoreClass'));
const GAMMA = real('gamma', 2);
const AXES = anything('axis', null as number | number[] | null);

/**
 * The mean of the squared errors. Like every loss class it takes `reduction`, `name` and `dtype`.
 * @example
 * tf.keras.losses.MeanSquaredError()([[0], [1]], [[1], [3]], { sampleWeight: [1, 0.5] }); // 1.5
 */
export const MeanSquaredError = lossClass('MeanSquaredError', meanSquaredError);
/** The mean of the absolute errors. */
export const MeanAbsoluteError = lossClass('MeanAbsoluteError', meanAbsoluteError);
/** The mean of the absolute errors, each in percent of its target. */
export const MeanAbsolutePercentageError = lossClass(
  'MeanAbsolutePercentageError',
  meanAbsolutePercentageError,
);
/** The mean squared error of `log(1 + y)`. */
export const MeanSquaredLogarithmicError = lossClass(
  'MeanSquaredLogarithmicError',
  meanSquaredLogarithmicError,
);
/** The negative of the cosine between targets and predictions. */
export const CosineSimilarity = lossClass('CosineSimilarity', cosineSimilarity, unsaved(AXIS));
/** Half the squared error up to `delta`, and a straight line beyond it. */
export const Huber = publish(
  'Huber',
  withParameters(lossCalling(huber, [real('delta')]), [
    real('delta', 1),
    REDUCTION,
    nullable(text('name', 'huber_loss')),
  ]),
);
/** The mean of `log(cosh(error))`. */
export const LogCosh = lossClass('LogCosh', logCosh);
/** The mean of `max(1 - yTrue * yPred, 0)`. */
export const Hinge = lossClass('Hinge', hinge);
/** As `Hinge`, with each term squared. */
export const SquaredHinge = lossClass('SquaredHinge', squaredHinge);
/** The hinge loss for one-hot labels. */
export const CategoricalHinge = lossClass('CategoricalHinge', categoricalHinge);
/** The Kullback-Leibler divergence. */
export const KLDivergence = lossClass('KLDivergence', klDivergence);
/** The loss for counts. */
export const Poisson = lossClass('Poisson', poisson);
/** One minus the Dice coefficient. */
export const Dice = lossClass('Dice', dice, AXES);
/** One minus the Tversky index. */
export const Tversky = lossClass('Tversky', tversky, real('alpha', 0.5), real('beta', 0.5), AXES);
/** Cross-entropy for labels that are 0 or 1. */
export const BinaryCrossentropy = lossClass(
  'BinaryCrossentropy',
  binaryCrossentropy,
  FROM_LOGITS,
  SMOOTHING,
  AXIS,
);
/** Binary cross-entropy that dwells on the hard samples. */
export const BinaryFocalCrossentropy = lossClass(
  'BinaryFocalCrossentropy',
  binaryFocalCrossentropy,
  flag('applyClassBalancing', false),
  real('alpha', 0.25),
  GAMMA,
  FROM_LOGITS,
  SMOOTHING,
  AXIS,
);
/** Cross-entropy for one-hot labels. */
export const CategoricalCrossentropy = lossClass(
  'CategoricalCrossentropy',
  categoricalCrossentropy,
  FROM_LOGITS,
  SMOOTHING,
  AXIS,
);
/** Categorical cross-entropy that dwells on the hard samples. */
export const CategoricalFocalCrossentropy = lossClass(
  'CategoricalFocalCrossentropy',
  categoricalFocalCrossentropy,
  anything<'alpha', number | number[]>('alpha', 0.25),
  GAMMA,
  FROM_LOGITS,
  SMOOTHING,
  AXIS,
);
/**
 * Cross-entropy for labels that are class numbers.
 * @example
 * tf.keras.losses.SparseCategoricalCrossentropy({ fromLogits: true })([1], [[0, 0]]); // 0.6931472
 */
export const SparseCategoricalCrossentropy = publish(
  'SparseCategoricalCrossentropy',
  withParameters(lossCalling(sparseCategoricalCrossentropy, [FROM_LOGITS, IGNORE_CLASS, AXIS]), [
    FROM_LOGITS,
    IGNORE_CLASS,
    REDUCTION,
    unsaved(AXIS),
    nullable(text('name', 'sparse_categorical_crossentropy')),
  ]),
);
