// `tf.ragged`.
import '../../ops/ragged/methods.js';

export * from '../../ops/ragged/functions.js';
