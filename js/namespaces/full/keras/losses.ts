import { serializeObjective } from '../../../keras/objectives/definition.js';
import { losses } from '../../../keras/objectives/loss.js';

export * from './loss-functions.js';
export { Loss } from '../../../keras/objectives/loss.js';
export { cosineSimilarity, dice, tversky } from '../../../keras/objectives/loss-functions.js';
export {
  BinaryCrossentropy,
  BinaryFocalCrossentropy,
  CategoricalCrossentropy,
  CategoricalFocalCrossentropy,
  CategoricalHinge,
  CosineSimilarity,
  Dice,
  Hinge,
  Huber,
  KLDivergence,
  LogCosh,
  MeanAbsoluteError,
  MeanAbsolutePercentageError,
  MeanSquaredError,
  MeanSquaredLogarithmicError,
  Poisson,
  SparseCategoricalCrossentropy,
  SquaredHinge,
  Tversky,
} from '../../../keras/objectives/losses.js';

/** The values of a loss's `reduction`. */
export const Reduction = {
  AUTO: 'sum_over_batch_size',
  NONE: 'none',
  SUM: 'sum',
  SUM_OVER_BATCH_SIZE: 'sum_over_batch_size',
} as const;

/** The loss for a name, a config, a class or a function. */
export const get = losses.get;
/** The config of one, as Keras's JSON. */
export const serialize = serializeObjective;
/** The inverse of `serialize`. */
export const deserialize = losses.deserialize;
