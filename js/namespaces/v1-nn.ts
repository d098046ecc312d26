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
