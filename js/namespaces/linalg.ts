// `tf.linalg`.
export { matmul } from '../ops/matmul.js';
