// `tf.image`.
export { resize, ResizeMethod } from '../ops/resize.js';
export { cropAndResize, nonMaxSuppression, nonMaxSuppressionWithScores } from '../ops/boxes.js';
