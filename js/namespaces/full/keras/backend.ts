export { epsilon, floatx, imageDataFormat, setEpsilon, setFloatx } from '../../../keras/base/settings.js';
export { backend, clearSession, getUid } from '../../../keras/base/session.js';
// Keras 2's names for functions of `keras.ops`.
export {
  argmax,
  cast,
  convertToNumpy as getValue,
  expandDims,
  max,
  mean,
  min,
  onesLike,
  reshape,
  squeeze,
  stack,
  std,
  stopGradient,
  sum,
  zerosLike,
} from '../../../keras/ops/arrays.js';
export {
  absolute as abs,
  clip,
  equal,
  exp,
  log,
  maximum,
  minimum,
  notEqual,
  power as pow,
  sigmoid,
  softmax,
  sqrt,
  square,
  tanh,
} from '../../../keras/ops/elementwise.js';
