// Values and dtypes
// A tensor is a grid of values that all have one dtype. Its shape says how long each axis is. Click a printed tensor to look inside.
import * as tf from 'tensorscope';

const scalar = tf.constant(7);
const vector = tf.constant([0.5, 1.5, 2.5]);
const matrix = tf.constant([
  [1, -2, 3],
  [-4, 5, -6],
]);
console.log(scalar);
console.log(vector);
console.log('shape', matrix.shape, 'dtype', matrix.dtype);

// Not only numbers: truth values and text are tensors too.
const positive = tf.greater(matrix, 0);
console.log(positive);
console.log(tf.constant('hello'));

// JavaScript cannot tell 1.0 from 1, so whole numbers become int32 unless you ask for something else.
console.log(tf.constant([1, 2], { dtype: tf.float64 }));

// Dtypes never mix silently. Remove the cast and read the error.
const scaled = tf.cast(matrix, tf.float32).mul(vector);
console.log(scaled);
