// `tf.compat.v1.nn`.
export * from './nn.js';
export { inTopK, moments } from '../v1/reduction.js';

export {
  logSoftmaxV1 as logSoftmax,
  softmaxV1 as softmax,
  softmaxCrossEntropyWithLogitsV1 as softmaxCrossEntropyWithLogits,
  softmaxCrossEntropyWithLogitsV2,
  dropoutV1 as dropout,
  embeddingLookupV1 as embeddingLookup,
} from '../v1/nn.js';
export {
  depthToSpaceV1 as depthToSpace,
  spaceToBatchV1 as spaceToBatch,
  spaceToDepthV1 as spaceToDepth,
} from '../v1/array.js';
export {
  conv1dV1 as conv1d,
  conv2dV1 as conv2d,
  conv2dTransposeV1 as conv2dTranspose,
  depthwiseConv2dV1 as depthwiseConv2d,
  separableConv2dV1 as separableConv2d,
  avgPoolV1 as avgPool,
  avgPoolV1 as avgPool2d,
  maxPoolV1 as maxPool,
} from '../v1/window.js';
export { maxPool as maxPoolV2, avgPool as avgPoolV2 } from '../ops/window/pooling.js';
