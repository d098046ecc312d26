// Packed and folded weights are cached with their buffer, for eager calls, plans and traces alike.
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

test('a matmul gives the same bits each time, whatever else its matrix was used for', () => {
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

const MB = 2 ** 20;
const SIDE = 512; // of a float32 matrix of 1 MB

/** A function that gives the megabytes that the engine's buffers have grown by. */
function watchGrowth() {
  const before = tf.memory().totalBytes;
  return () => Math.round((tf.memory().totalBytes - before) / MB) + 0;
}

test('traces and eager calls share one packed copy, which goes when the weights are written', () => {
  const weights = tf.tidy(() => tf.Variable(tf.random.normal([SIDE, SIDE])));
  const gradient = tf.ones([SIDE, SIDE]);
  const growth = watchGrowth();
  const multiply = (x) => x.matmul(weights);
  const traced = tf.function(multiply);
  for (let rows = 4; rows < 24; rows++)
    for (const f of [traced, traced, multiply, multiply]) tf.tidy(() => void f(tf.ones([rows, SIDE])));
  assert.equal(growth(), 1);
  new tf.optimizers.SGD(0.1).applyGradients([[gradient, weights]]);
  assert.equal(growth(), 0);
});

test('the packed copy goes when the weights are freed', () => {
  const growth = watchGrowth();
  const weights = tf.ones([SIDE, SIDE]);
  for (let run = 0; run < 2; run++) tf.tidy(() => void tf.ones([4, SIDE]).matmul(weights));
  assert.equal(growth(), 2);
  weights.dispose();
  assert.equal(growth(), 0);
});

/** The most megabytes that a session holds while it runs `build`'s result at 40 batch sizes. */
function heldBySession(build) {
  return new tf.Graph().asDefault((graph) => {
    const x = tf.compat.v1.placeholder(tf.float32, [null, SIDE]);
    const y = build(x);
    const [sess, growth] = [new tf.compat.v1.Session(), watchGrowth()];
    let most = 0;
    for (let rows = 4; rows < 44; rows++) {
      const feeds = [[x, new tf.NDArray('float32', [rows, SIDE], new Float32Array(rows * SIDE))]];
      for (let run = 0; run < 2; run++) sess.run(y, feeds);
      most = Math.max(most, growth());
    }
    sess.close();
    graph.dispose();
    return most;
  });
}

test('plans share weights that are transposed, scaled and packed', () => {
  const weights = tf.random.normal([SIDE, SIDE]).numpy();
  assert.equal(
    heldBySession((x) => x.matmul(tf.transpose(weights)).mul(3)),
    3,
  );
});

test('constants that differ from plan to plan are bounded', () => {
  const table = new tf.NDArray('float32', [4 * MB], new Float32Array(4 * MB));
  const most = heldBySession((x) => {
    const rows = tf.shape(x).at(0);
    return tf.gather(tf.add(table, tf.cast(rows, tf.float32)), tf.cast(x.at(0, 0), tf.int32));
  });
  assert.ok(most > 64 && most <= 128 + 16, `${most} MB`);
});
