// `tf.random` in the full entry.
export * from '../random.js';
export * from '../../ops/extra/distributions.js';
