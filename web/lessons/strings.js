// Strings
// Each element of a string tensor is a whole text of any length, so the length is no part of the shape.
import * as tf from 'tensorscope';

const lines = tf.constant(['tensors hold text', 'café au lait', 'hi']);
console.log('shape', lines.shape);

// The elements are bytes, and é takes two of them.
const bytes = tf.strings.length(lines);
const letters = tf.strings.length(lines, { unit: 'UTF8_CHAR' });
console.log('bytes  ', bytes);
console.log('letters', letters);

// Splitting gives rows of different lengths: a ragged tensor.
const words = tf.strings.split(lines, ' ');
console.log(words);

// From text to numbers, and back.
const prices = tf.strings.toNumber(['1.5', '20', '0.25']);
const doubled = tf.strings.asString(prices.mul(2), { precision: 2 });
const labels = tf.strings.join(['$', doubled]);
console.log(labels);
