// Broadcasting
// Two shapes are lined up from the right. Where one has a 1, or no axis at all, its values are repeated to match the other.
import * as tf from 'tensorscope';

// (3, 1) with (4,) gives (3, 4): every pair meets.
const column = tf.constant([[1], [2], [3]]);
const row = tf.constant([1, 10, 100, 1000]);
const table = column.mul(row);
console.log(table.numpy());

// broadcastTo shows the repetition, which arithmetic never stores.
const stretched = tf.broadcastTo(column, [3, 4]);
console.log(stretched.numpy());

// To centre each row, keep the reduced axis so that the shapes line up.
const marks = tf.constant([
  [1.5, 2.5, 5],
  [10, 20, 60],
]);
const means = tf.reduceMean(marks, { axis: 1, keepdims: true });
const centred = marks.sub(means);
console.log(centred.numpy());

// Without keepdims the means are (2,), and 2 does not match 3.
try {
  marks.sub(tf.reduceMean(marks, { axis: 1 }));
} catch (error) {
  console.log(error.message);
}
