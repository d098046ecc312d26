import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as tf from 'tensorscope';

const [SIDE, DEPTH] = [16, 8];
const SHAPE = [1, SIDE, SIDE, DEPTH];
const convolve = (x, filter) => tf.nn.conv2d(x, filter, 1, 'SAME');
const wide = (tensor) => tf.cast(tensor, tf.float64);

test("Winograd's error is within the documented bound, beside pixels of any size", () => {
  tf.random.setSeed(1);
  const spread = (shape, decades) =>
    tf.random.normal(shape).mul(tf.pow(10.0, tf.random.uniform(shape).mul(decades)));
  for (const decades of [0, 8, 16]) {
    const [x, filter] = [spread(SHAPE, decades), spread([3, 3, DEPTH, DEPTH], decades)];
    const error = tf.abs(wide(convolve(x, filter)).sub(convolve(wide(x), wide(filter))));
    const largest = wide(tf.nn.maxPool2d(tf.abs(x), 3, 1, 'SAME'));
    const size = convolve(largest, tf.reduceSum(tf.abs(wide(filter)), [0, 1], true));
    assert.ok(tf.reduceMax(error.div(size)).numpy() <= (DEPTH + 10) * 2 ** -20);
  }
});

test('disableWinograd keeps the neighbours of a huge pixel: eagerly, in gradients and in existing plans', (t) => {
  t.after(() => tf.config.optimizer.setExperimentalOptions({ disableWinograd: false }));
  const pixels = new Float32Array(SIDE * SIDE * DEPTH).fill(1).fill(1e8, 85 * DEPTH, 86 * DEPTH);
  const x = tf.constant(new tf.NDArray('float32', SHAPE, pixels));
  const identity = tf.pad(
    tf.reshape(tf.eye(DEPTH), [1, 1, DEPTH, DEPTH]),
    [1, 1, 0, 0].map((count) => [count, count]),
  );
  const traced = tf.function((x) => convolve(x, identity));
  const gradient = () => {
    const tape = new tf.GradientTape();
    return tape.gradient(
      tape.record(() => (tape.watch(x), convolve(x, identity))),
      x,
      x,
    );
  };
  const areExact = () =>
    [convolve(x, identity), traced(x), gradient()].map((y) =>
      y.numpy().data.every((v, i) => v === pixels[i]),
    );
  assert.deepEqual(areExact(), [false, false, false]);
  tf.config.optimizer.setExperimentalOptions({ disableWinograd: true });
  tf.config.optimizer.setExperimentalOptions({ disableMetaOptimizer: false });
  assert.equal(tf.config.optimizer.getExperimentalOptions().disableWinograd, true);
  assert.deepEqual(areExact(), [true, true, true]);
});
