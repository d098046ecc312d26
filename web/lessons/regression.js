// Linear regression
// Training repeats three things: measure the loss, take its gradient, and let an optimizer move the variables against it.
import * as tf from 'tensorscope';

// Noisy points near the line y = 3x + 2.
tf.random.setSeed(1);
const x = tf.random.uniform([200], -1, 1);
const noise = tf.random.normal([200], { stddev: 0.2 });
const y = x.mul(3).add(2).add(noise);

const slope = tf.Variable(0, { dtype: tf.float32, name: 'slope' });
const offset = tf.Variable(0, { dtype: tf.float32, name: 'offset' });
const variables = [slope, offset];

// Try a rate of 0.02 or of 1.1, or add { momentum: 0.8 }.
const optimizer = new tf.optimizers.SGD(0.1);

for (let step = 0; step < 80; step++) {
  const tape = new tf.GradientTape();
  const loss = tape.record(() => {
    const guess = slope.mul(x).add(offset);
    return tf.reduceMean(tf.square(guess.sub(y)));
  });
  optimizer.apply(tape.gradient(loss, variables), variables);

  // Each name gets a curve.
  tf.summary.scalar('loss', loss, step);
  tf.summary.scalar('slope', slope, step);
  tf.summary.scalar('offset', offset, step);
}

const [m, c] = variables.map((v) => v.numpy().item().toFixed(2));
console.log(`y = ${m}x + ${c}`);
