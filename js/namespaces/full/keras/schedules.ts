import { schedules } from '../../../keras/optimizers/schedules.js';

export {
  LearningRateSchedule,
  CosineDecay,
  CosineDecayRestarts,
  ExponentialDecay,
  InverseTimeDecay,
  PiecewiseConstantDecay,
  PolynomialDecay,
} from '../../../keras/optimizers/schedules.js';

/** The config of one, as Keras's JSON. */
export const serialize = schedules.serialize;
/** The inverse of `serialize`. */
export const deserialize = schedules.deserialize;
