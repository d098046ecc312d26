// A dataset
// A dataset gives its elements one at a time. Each method makes a new dataset, and nothing is computed until a loop asks.
import * as tf from 'tensorscope';

const { Dataset } = tf.data;
const numbers = Dataset.range(10);

// map and filter trace their function once, as tf.function does.
const squares = numbers
  .filter((n) => tf.equal(tf.math.floormod(n, 2), 0))
  .map((n) => n.mul(n));
for (const batch of squares.batch(2)) tf.print('squares', batch);

// Slices of several tensors stay together when they are shuffled.
const sizes = tf.constant([0.5, 1.5, 2.5, 3.5]);
const names = tf.constant(['ant', 'bee', 'cat', 'dog']);
const pairs = Dataset.fromTensorSlices([sizes, names]);
// Try batch before shuffle.
for (const [size, name] of pairs.shuffle(4, { seed: 1 }).batch(2))
  tf.print(name, size);

// Overlapping windows cut a series into examples.
const windows = numbers
  .window(4, { shift: 2, dropRemainder: true })
  .flatMap((part) => part.batch(4));
const examples = windows.batch(4).iterator().getNext();
tf.print(examples);
