// `tf.compat.v1.linalg` in the full entry.
export * from '../v1-linalg.js';
export * from '../../ops/extra/decompositions.js';
