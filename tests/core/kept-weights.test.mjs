// Eager products and convolutions keep rearranged weights that they meet twice.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import * as tf from 'tensorscope';

const bytesOf = (tensor) => Buffer.from(tensor.numpy().data.buffer);
const copyOf = (weights) => tf.constant(weights.numpy());

/** `uses` take the weights. Whatever came before, each must give what it gives for a new copy. */
function assertForgets(shape, uses) {
  const actions = fc.array(fc.tuple(fc.nat(uses.length), fc.integer({ min: 1, max: 3 })), { minLength: 4 });
  const check = (list) =>
    void tf.tidy(() => {
      const weights = tf.Variable(tf.random.normal(shape));
      for (const [which, times] of list) {
        if (which === uses.length) weights.assignAdd(tf.random.normal(shape));
        const use = uses[which % uses.length];
        const expected = bytesOf(use(copyOf(weights)));
        for (let i = 0; i < times; i++) assert.ok(bytesOf(use(weights)).equals(expected));
      }
    });
  fc.assert(fc.property(actions, check), { seed: 5, numRuns: 12 });
}

tf.random.setSeed(2);

test('a product gives the same bits each time, whatever else its matrix was used for', () => {
  for (const size of [100, 604]) {
    const inputs = [4, 13, 40].map((rows) => tf.random.normal([rows, size]));
    const uses = inputs.flatMap((x) => [false, true].map((flips) => (w) => tf.matmul(x, w, false, flips)));
    const half = tf.random.normal([20, size / 2]);
    assertForgets([size, size], [...uses, (w) => tf.matmul(half, tf.reshape(w, [size / 2, -1]))]);
  }
});

test('so do a convolution and its transpose', () => {
  const images = tf.random.normal([1, 16, 16, 32]);
  const halved = tf.random.normal([1, 8, 8, 32]);
  assertForgets(
    [3, 3, 32, 32],
    [
      (w) => tf.nn.conv2d(images, w, 1, 'SAME'),
      (w) => tf.nn.conv2d(images, w, 2, 'SAME'),
      (w) => tf.nn.conv2dTranspose(images, w, images.shape, 1),
      (w) => tf.nn.conv2dTranspose(halved, w, images.shape, 2),
    ],
  );
});
