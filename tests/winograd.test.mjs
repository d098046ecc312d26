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

const largestOf = (tensor) => tf.reduceMax(tf.abs(tensor)).numpy();

/** What `forward` gives, and the gradients of its product with `dy`. */
const trainingStep =
  (forward) =>
  (dy, ...inputs) => {
    const tape = new tf.GradientTape();
    const y = tape.record(() => (tape.watch(inputs), forward(...inputs)));
    return [y, ...tape.gradient(y, inputs, dy)];
  };

test("a training step with large tiles is within the documented error of float64's", () => {
  tf.random.setSeed(2);
  const normalised = (x, filter, bias) => {
    const ones = tf.onesLike(bias);
    const y = tf.nn.biasAdd(convolve(x, filter), bias);
    return tf.rawOps.FusedBatchNormV3({ x: y, scale: ones, offset: ones, mean: ones, variance: ones })[0];
  };
  for (const [rows, columns, channels, filters] of [
    [3, 3, 16, 24],
    [5, 5, 9, 13],
    [1, 3, 50, 45],
    [4, 2, 8, 8],
  ]) {
    const shapes = [
      [3, 21, 18, filters],
      [3, 21, 18, channels],
      [rows, columns, channels, filters],
      [filters],
    ];
    const args = shapes.map((shape) => tf.random.normal(shape));
    const [planned, exact] = [
      tf.function(trainingStep(normalised))(...args),
      trainingStep(normalised)(...args.map(wide)),
    ];
    for (const i of [0, 1, 2])
      assert.ok(
        largestOf(wide(planned[i]).sub(exact[i])) < 2e-5 * largestOf(exact[i]),
        `result ${i} of ${shapes[2]}`,
      );
  }
});

test('large tiles leave zeros exact before an activation, in a saliency map and in a transposed convolution', () => {
  tf.random.setSeed(3);
  const shape = [4, SIDE, SIDE, DEPTH];
  const spot = tf.pad(tf.random.normal([4, 1, 1, DEPTH]), [
    [0, 0],
    [5, 10],
    [5, 10],
    [0, 0],
  ]);
  const filter = tf.random.normal([3, 3, DEPTH, DEPTH]);
  const transposed = (x, filter) => tf.negative(tf.nn.conv2dTranspose(x, filter, shape, 1, 'SAME'));
  const results = [
    tf.function(trainingStep(convolve))(spot, spot, filter)[0],
    tf.function(trainingStep((x) => convolve(x, filter)))(spot, spot)[1],
    tf.function(trainingStep(transposed))(tf.ones(shape), spot, filter)[0],
  ];
  for (const result of results) assert.equal(Number(tf.math.countNonzero(result).numpy()), 4 * 9 * DEPTH);
});

test('an infinity reaches only the gradients that it belongs to', () => {
  const shape = [4, SIDE, SIDE, DEPTH];
  const dy = tf.tensorScatterNdUpdate(tf.ones(shape), [[1, 5, 5, 2]], [Infinity]);
  const [, dx, dw] = tf.function(trainingStep(convolve))(dy, tf.ones(shape), tf.ones([3, 3, DEPTH, DEPTH]));
  for (const gradient of [dx, dw]) {
    assert.deepEqual(
      gradient.numpy().data.filter((v) => !Number.isFinite(v)),
      new Float32Array(9 * DEPTH).fill(Infinity),
    );
  }
});
