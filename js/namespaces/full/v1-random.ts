// `tf.compat.v1.random` in the full entry.
export * from '../v1-random.js';
export * from '../../ops/extra/distributions.js';
