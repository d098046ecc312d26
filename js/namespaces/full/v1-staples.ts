// What the full entry adds to `tf.compat.v1` for programs written for version 1.
export * as losses from '../../v1/extra/losses.js';
export * as metrics from '../../v1/extra/metrics.js';
export * from '../../v1/extra/staples.js';
export { movingAverageVariables } from '../../v1/extra/moving-average.js';
export {
  globalVariables as allVariables,
  globalVariablesInitializer as initializeAllVariables,
  localVariablesInitializer as initializeLocalVariables,
  variablesInitializer as initializeVariables,
} from '../../v1/collections.js';
export { argmax as argMax, argmin as argMin } from '../../v1/reduction.js';
export { split as sparseSplit } from '../../ops/sparse-extra/arrange.js';
export {
  maximum as sparseMaximum,
  minimum as sparseMinimum,
  softmax as sparseSoftmax,
  toIndicator as sparseToIndicator,
} from '../../ops/sparse-extra/compute.js';
export * as logging from '../../v1/extra/logging.js';
