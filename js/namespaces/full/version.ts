// `tf.version`

/** The version of TensorFlow whose answers this library gives. */
export const VERSION = '2.19.0';
