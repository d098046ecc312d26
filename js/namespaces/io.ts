// `tf.io`
export * from '../io/tensor-files.js';
