// `tf.nn` in the full entry.
export * from '../nn.js';
export * from '../../ops/extra/sampled-losses.js';
export { zeroFraction } from '../../ops/extra/statistics.js';
export {
  atrousConv2d,
  avgPool,
  avgPool3d,
  conv1dTranspose,
  conv3d,
  conv3dTranspose,
  convolution,
  convTranspose,
  localResponseNormalization,
  localResponseNormalization as lrn,
  maxPool,
  maxPool3d,
  pool,
} from '../../ops/extra/windows.js';
export * from '../../ops/extra/losses.js';
export { embeddingLookupSparse, safeEmbeddingLookupSparse } from '../../ops/sparse-extra/compute.js';
