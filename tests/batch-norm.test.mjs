import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as tf from 'tensorscope';

function fused(x, scale, offset, isTraining) {
  const [y, , , mean, variance] = tf.rawOps.FusedBatchNormV3({
    x,
    scale,
    offset,
    mean: offset,
    variance: tf.square(scale),
    epsilon: 0.001,
    isTraining,
  });
  return [y, mean, variance];
}

function spelt(x, scale, offset, isTraining) {
  const given = [offset, tf.square(scale)].map((t) => tf.stopGradient(t));
  const [mean, variance] = isTraining ? tf.nn.moments(x, [0, 1, 2]) : given;
  return [tf.nn.batchNormalization(x, mean, variance, offset, scale, 0.001), mean, variance];
}

const step =
  (normalise, isTraining) =>
  (dy, ...inputs) => {
    const tape = new tf.GradientTape();
    const results = tape.record(() => (tape.watch(inputs), normalise(...inputs, isTraining)));
    return [...results, ...tape.gradient(results[0], inputs, dy)];
  };

test('a large float32 batch norm and its gradients agree with the formula in float64, far from zero too', () => {
  tf.random.setSeed(1);
  const largestOf = (tensor) => tf.reduceMax(tf.abs(tensor)).numpy();
  for (const shape of [
    [9, 31, 33, 1],
    [5, 37, 41, 3],
    [4, 16, 16, 32],
    [3, 5, 7, 130],
    [2, 3, 1, 1601],
  ]) {
    for (const isTraining of [true, false]) {
      const perChannel = () => tf.random.uniform([shape[3]], 1, 2);
      const args = [tf.random.normal(shape), tf.random.normal(shape, 30), perChannel(), perChannel()];
      const exact = step(spelt, isTraining)(...args.map((t) => tf.cast(t, tf.float64)));
      for (const run of [step(fused, isTraining), tf.function(step(fused, isTraining))]) {
        run(...args).forEach((result, i) => {
          const error = largestOf(tf.cast(result, tf.float64).sub(exact[i]));
          assert.ok(error < 1e-4 * largestOf(exact[i]), `result ${i} of ${shape}, training: ${isTraining}`);
        });
      }
    }
  }
});
