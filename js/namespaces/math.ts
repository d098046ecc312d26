// `tf.math`.
export { l2Normalize } from '../ops/normalization.js';
export { argmax, argmin, inTopK, topK } from '../ops/ranking.js';
export {
  countNonzero,
  cumprod,
  cumsum,
  reduceAll,
  reduceAny,
  reduceEuclideanNorm,
  reduceLogsumexp,
  reduceMax,
  reduceMean,
  reduceMin,
  reduceProd,
  reduceStd,
  reduceSum,
  reduceVariance,
} from '../ops/reduction.js';
export {
  bincount,
  confusionMatrix,
  segmentMax,
  segmentMean,
  segmentMin,
  segmentProd,
  segmentSum,
  unsortedSegmentMax,
  unsortedSegmentMean,
  unsortedSegmentMin,
  unsortedSegmentProd,
  unsortedSegmentSqrtN,
  unsortedSegmentSum,
} from '../ops/segment.js';
export { invertPermutation } from '../ops/transpose.js';

export * from '../ops/elementwise/arithmetic.js';
export * from '../ops/elementwise/logic.js';
export * from '../ops/elementwise/unary.js';
export { floormod as mod, addN as accumulateN } from '../ops/elementwise/arithmetic.js';
export { softplus, softsign } from '../ops/elementwise/activations.js';
export { logSoftmax, softmax } from '../ops/softmax.js';
