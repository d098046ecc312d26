// `tf.nn`.
export { batchNormalization, l2Loss, l2Normalize, moments } from '../ops/normalization.js';
export { inTopK, topK } from '../ops/ranking.js';

export * from '../ops/elementwise/activations.js';
export { silu as swish } from '../ops/elementwise/activations.js';
export { sigmoid, tanh } from '../ops/elementwise/unary.js';
export {
  logSoftmax,
  sigmoidCrossEntropyWithLogits,
  softmax,
  softmaxCrossEntropyWithLogits,
  sparseSoftmaxCrossEntropyWithLogits,
  weightedCrossEntropyWithLogits,
} from '../ops/softmax.js';
export { dropout } from '../ops/dropout.js';
export { embeddingLookup } from '../ops/embedding.js';
export { depthToSpace, spaceToBatch, spaceToDepth } from '../ops/array/reorder.js';
export {
  conv1d,
  conv2d,
  conv2dTranspose,
  depthwiseConv2d,
  separableConv2d,
} from '../ops/window/convolution.js';
export { avgPool, avgPool1d, avgPool2d, maxPool, maxPool1d, maxPool2d } from '../ops/window/pooling.js';
