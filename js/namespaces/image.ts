// `tf.image`.
export { resize, ResizeMethod } from '../ops/resize.js';
