// `tf.compat.v1.nn` in the full entry.
export * from '../v1-nn.js';
export * from '../../ops/extra/sampled-losses.js';
export { zeroFraction } from '../../ops/extra/statistics.js';
export { logUniformCandidateSampler } from '../../ops/extra/distributions.js';
export {
  atrousConv2d,
  avgPool3d,
  conv1dTranspose,
  convTranspose,
  localResponseNormalization,
  localResponseNormalization as lrn,
  maxPool3d,
} from '../../ops/extra/windows.js';
export {
  convolutionV1 as convolution,
  poolV1 as pool,
  conv3dV1 as conv3d,
  conv3dTransposeV1 as conv3dTranspose,
} from '../../v1/further-windows.js';
export * from '../../ops/extra/losses.js';
export * from '../../v1/extra/nn.js';
export * from '../../v1/extra/rnn.js';
export * as rnnCell from './v1-rnn-cell.js';
