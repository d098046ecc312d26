// Creating tensors
// There is no need to type out the elements: describe them instead.
import * as tf from 'tensorscope';

// One value, repeated.
console.log(tf.zeros([2, 3]));
console.log(tf.fill([2, 2], 9));

// Sequences. range stops short of its limit; linspace reaches it.
console.log(tf.range(0, 10, 3));
console.log(tf.linspace(0, 1, 5));

// Random values. With a seed, they are the same at every run.
tf.random.setSeed(1);
console.log(tf.random.uniform([3]));

// A column times a row makes a whole table. Try other functions in place of sin and cos, and watch the heatmap.
const steps = tf.linspace(-6, 6, 48);
const column = tf.reshape(tf.sin(steps), [48, 1]);
const waves = column.mul(tf.cos(steps));
console.log('waves has shape', waves.shape);
