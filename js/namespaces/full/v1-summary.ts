// `tf.compat.v1.summary` in the full entry.
export * from '../../v1/summary.js';
export { FileWriter, histogram, image, merge, mergeAll, scalar, text } from '../../summary/v1.js';
