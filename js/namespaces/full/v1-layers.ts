// `tf.compat.v1.layers` in the full entry.
export * from '../layers.js';
export * from '../../v1/extra/layers.js';
