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
