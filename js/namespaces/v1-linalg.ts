// `tf.compat.v1.linalg`.
export * from './linalg.js';
export { norm } from '../v1/reduction.js';
