// Constants and variables
// A constant never changes: each op on it makes a new tensor. A variable keeps its name, dtype and shape while its value changes.
import * as tf from 'tensorscope';

const start = tf.constant([1, 2, 3]);
const doubled = start.mul(2);
console.log('start is still', start);
console.log('doubled is', doubled);

const score = tf.Variable(start, { name: 'score' });
const before = score.readValue(); // a snapshot, which stays as it is
score.assignAdd([10, 10, 10]);
console.log(score);
console.log('the snapshot is', before);

// A value of another shape is refused, and the variable stays whole.
try {
  score.assign([1, 2]);
} catch (error) {
  console.log(error.message);
}

// A variable can stand wherever a tensor is wanted.
const total = tf.reduceSum(score);
console.log('total', total);
