// `tf.compat.v1.train` in the full entry.
import '../../v1/extra/sparse-updates.js';

export * from '../../v1/train.js';
export * from '../../v1/extra/optimizers.js';
export * from '../../v1/extra/decays.js';
export { piecewiseConstant as piecewiseConstantDecay } from '../../v1/extra/decays.js';
export { ExponentialMovingAverage } from '../../v1/extra/moving-average.js';
export { getOrCreateGlobalStep as createGlobalStep } from '../../v1/train.js';
export * from './train.js';
export { importMetaGraph, Saver } from '../../io/checkpoints/saver.js';
