// Gradients
// A gradient says how fast a result changes as an input does. A tape records ops as they run, and then works backwards through them.
import * as tf from 'tensorscope';

// The line w * x should pass through these points. So far w is wrong.
const x = tf.constant([1, 2, 3], { dtype: tf.float32 });
const y = tf.constant([2, 4, 6], { dtype: tf.float32 });
const w = tf.Variable(0.5, { name: 'w' });

const lossNow = () => tf.reduceSum(tf.square(w.mul(x).sub(y)));

const tape = new tf.GradientTape();
const loss = tape.record(lossNow);
const slope = tape.gradient(loss, w);
console.log('loss ', loss.numpy());
console.log('slope', slope.numpy());

// The slope is negative, so a larger w has a smaller loss. Learning is many such small steps against the gradient. Try a rate of 0.1.
const rate = 0.025;
w.assignSub(slope.mul(rate));
console.log('w is now', w.numpy(), 'with loss', lossNow().numpy());
