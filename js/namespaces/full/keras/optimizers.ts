import { optimizers } from '../../../keras/optimizers/optimizer.js';

export * from '../../../keras/optimizers/composed.js';
export * from '../../../keras/optimizers/fused.js';
export { Optimizer } from '../../../keras/optimizers/optimizer.js';
export type { LearningRate } from '../../../train/optimizer.js';
export * as schedules from './schedules.js';

/** The optimizer for a name, a config or a class. */
export const get = optimizers.get;
/** The config of one, as Keras's JSON. */
export const serialize = optimizers.serialize;
/** The inverse of `serialize`. */
export const deserialize = optimizers.deserialize;
