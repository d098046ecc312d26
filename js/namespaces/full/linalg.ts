// `tf.linalg` in the full entry.
export * from '../linalg.js';
export * from '../../ops/extra/decompositions.js';
