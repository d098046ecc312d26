// Merging and splitting
// concat joins tensors along an axis that they have, and stack along a new one. split and unstack undo them.
import * as tf from 'tensorscope';

const a = tf.reshape(tf.range(6), [2, 3]);
const b = a.add(10);

const tall = tf.concat([a, b], 0);
const wide = tf.concat([a, b], 1);
console.log('tall', tall.shape, 'wide', wide.shape);
console.log(wide.numpy());

// Try axis -1, which pairs each element of a with that of b.
const pile = tf.stack([a, b], { axis: 0 });
console.log('pile', pile.shape);

// split takes a number of equal parts, or sizes. -1 takes the rest.
const [left, right] = tf.split(wide, [1, -1], { axis: 1 });
console.log('left', left.shape, 'right', right.shape);

// unstack gives one tensor for each index, and the axis is gone.
const columns = tf.unstack(a, { axis: 1 });
console.log(columns.map((column) => column.numpy()).join(' '));
