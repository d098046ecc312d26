// `tf.nn`.
export { batchNormalization, l2Loss, l2Normalize, moments } from '../ops/normalization.js';
export { inTopK, topK } from '../ops/ranking.js';
