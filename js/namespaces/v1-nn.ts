// `tf.compat.v1.nn`.
export * from './nn.js';
export { inTopK, moments } from '../v1/reduction.js';

export {
  logSoftmaxV1 as logSoftmax,
  softmaxV1 as softmax,
  softmaxCrossEntropyWithLogitsV1 as softmaxCrossEntropyWithLogits,
  softmaxCrossEntropyWithLogitsV2,
} from '../ops/softmax.js';
export { dropoutV1 as dropout } from '../ops/dropout.js';
export { embeddingLookupV1 as embeddingLookup } from '../ops/embedding.js';
export {
  depthToSpaceV1 as depthToSpace,
  spaceToBatchV1 as spaceToBatch,
  spaceToDepthV1 as spaceToDepth,
} from '../ops/array/reorder.js';
export {
  conv1dV1 as conv1d,
  conv2dV1 as conv2d,
  conv2dTransposeV1 as conv2dTranspose,
  depthwiseConv2dV1 as depthwiseConv2d,
  separableConv2dV1 as separableConv2d,
} from '../ops/window/convolution.js';
export { avgPoolV1 as avgPool, avgPoolV1 as avgPool2d, maxPoolV1 as maxPool } from '../ops/window/pooling.js';
export { maxPool as maxPoolV2, avgPool as avgPoolV2 } from '../ops/window/pooling.js';
