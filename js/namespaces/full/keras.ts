// `tf.keras` in the full entry.
export * from '../keras.js';
