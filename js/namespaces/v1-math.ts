// `tf.compat.v1.math`.
export * from './math.js';
export {
  argmax,
  argmin,
  confusionMatrix,
  countNonzero,
  inTopK,
  reduceAll,
  reduceAny,
  reduceLogsumexp,
  reduceMax,
  reduceMean,
  reduceMin,
  reduceProd,
  reduceSum,
} from '../v1/reduction.js';
export { logSoftmaxV1 as logSoftmax, softmaxV1 as softmax } from '../v1/nn.js';
