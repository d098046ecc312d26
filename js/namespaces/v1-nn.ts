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
export { embeddingLookupV1 as embeddingLookup } from '../ops/array/gather.js';
export {
  depthToSpaceV1 as depthToSpace,
  spaceToBatchV1 as spaceToBatch,
  spaceToDepthV1 as spaceToDepth,
} from '../ops/array/reorder.js';
