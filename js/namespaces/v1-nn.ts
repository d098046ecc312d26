// `tf.compat.v1.nn`.
export * from './nn.js';
export { inTopK, moments } from '../v1/reduction.js';
