// A plan's rewrites may change rounding and nothing else, whatever the size of the values.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import * as tf from 'tensorscope';
import { inGraph } from '../support/expect.mjs';
import { noise, programs, withVariables } from '../support/random-graphs.mjs';

const f32 = (values) => tf.constant(values, { dtype: tf.float32 });
const valuesOf = (tensor) => [...tensor.numpy().data];
const magnitudes = fc
  .oneof(fc.integer({ min: -20, max: 20 }), fc.integer({ min: -2, max: 2 }))
  .map((n) => 10 ** n);

/** What `f` gives through a plan, and eagerly. */
function bothWays(f, x) {
  const traced = tf.function(f);
  return [valuesOf(traced(x)), valuesOf(f(x))];
}

/** Tells -0 from 0. */
function assertAsEager(f, x) {
  assert.deepEqual(...bothWays(f, f32(x)));
}

test('with nothing to fold, random programs give exactly the eager values, from 1e-20 to 1e20', () => {
  const check = (program, size, weightSizes) =>
    void tf.tidy(() => {
      const x = tf.constant(noise([2, program.side, program.side, program.depth], 0)).mul(size);
      const [planned, eager] = bothWays(withVariables(program, weightSizes), x);
      const wrong = eager.findIndex((value, i) => value !== planned[i] && !Object.is(value, planned[i]));
      assert.equal(wrong, -1, `${planned[wrong]} for ${eager[wrong]}`);
    });
  const weightSizes = fc.array(fc.oneof(fc.constant(1), magnitudes), { minLength: 1 });
  fc.assert(fc.property(programs, magnitudes, weightSizes, check), { seed: 7, numRuns: 100 });
});

const DEPTH = 4;
const HEADS = {
  matmul: [[5, DEPTH], [DEPTH, DEPTH], (x, w) => tf.matmul(x, w)],
  conv: [[1, 3, 3, DEPTH], [2, 2, DEPTH, DEPTH], (x, w) => tf.nn.conv2d(x, w, 1, 'SAME')],
  depthwise: [
    [1, 3, 3, DEPTH],
    [3, 3, DEPTH, 1],
    (x, w) => tf.nn.depthwiseConv2d(x, w, [1, 1, 1, 1], 'SAME'),
  ],
};

/** Each has its op, and what it does to the size that rounding errors are relative to. */
const STEPS = {
  add: [(y, c) => y.add(c), (size, c) => size + c],
  subtract: [(y, c) => y.sub(c), (size, c) => size + c],
  subtractFrom: [(y, c) => c.sub(y), (size, c) => size + c],
  multiply: [(y, c) => y.mul(c), (size, c) => size * c],
  divide: [(y, c) => y.div(c), (size, c) => size / c],
};

const layers = fc.record({
  head: fc.constantFrom(...Object.keys(HEADS)),
  inputSize: magnitudes,
  weightSize: magnitudes,
  steps: fc.array(
    fc.record({
      name: fc.constantFrom(...Object.keys(STEPS)),
      size: magnitudes,
      count: fc.constantFrom(1, DEPTH),
    }),
    { minLength: 1, maxLength: 4 },
  ),
});

function scaledNoise(shape, seed, size, dtype = 'float32') {
  const values = [...noise(shape, seed).data].map((value) => value * size);
  return tf.reshape(tf.constant(values, { dtype }), shape);
}

test('folded scales and shifts stay within rounding of the eager values, from 1e-20 to 1e20', () => {
  let compared = 0;
  const check = ({ head, inputSize, weightSize, steps }) =>
    void tf.tidy(() => {
      const [inputShape, weightShape, apply] = HEADS[head];
      const input = (dtype) => scaledNoise(inputShape, 1, inputSize, dtype);
      const weights = (dtype) => scaledNoise(weightShape, 2, weightSize, dtype);
      const operand = (i) => scaledNoise([steps[i].count], 3 + i, steps[i].size);
      const layer = (x) =>
        steps.reduce((y, { name }, i) => STEPS[name][0](y, operand(i)), apply(x, weights()));
      const [planned, eager] = bothWays(layer, input());
      const operands = steps.map((_, i) => valuesOf(operand(i)).map(Math.abs));
      valuesOf(apply(tf.abs(input('float64')), tf.abs(weights('float64')))).forEach((first, at) => {
        const sizes = [first];
        steps.forEach(({ name, count }, i) => sizes.push(STEPS[name][1](sizes[i], operands[i][at % count])));
        // There the eager ops themselves overflow or underflow.
        if (sizes.some((size) => size < 1e-37 || size > 1e38)) return;
        compared++;
        assert.ok(
          Math.abs(planned[at] - eager[at]) <= 2e-6 * sizes.at(-1),
          `${planned[at]} for ${eager[at]}`,
        );
      });
    });
  fc.assert(fc.property(layers, check), { seed: 8, numRuns: 600 });
  assert.ok(compared > 10_000, `${compared} values`);
});

const through = (x) => x.matmul(tf.eye(2));
const pair = (value) => f32([value, value]);

test('nothing is moved ahead of a large shift', () => {
  for (const shift of [100, 1e4, 1e7]) {
    const x = [0, 1, 2].map((i) => [shift + i, shift - i]);
    for (const constant of [f32, pair]) {
      assertAsEager((x) => through(x).sub(constant(shift)).div(constant(3)), x);
      assertAsEager(
        (x) =>
          through(x)
            .sub(constant(shift))
            .mul(constant(0.1 / shift)),
        x,
      );
      assertAsEager((x) => through(x).sub(constant(shift)).add(constant(0.3)), x);
      assertAsEager((x) => through(x.div(7)).add(constant(shift)).sub(constant(shift)), x);
    }
  }
  assertAsEager((x) => f32(1).sub(through(x)).add(1e-10), [[1, 0.5]]);
});

test('large weights do not excuse a large shift', () => {
  const shiftAndScale = (weights, shift) => (x) => x.matmul(f32(weights)).sub(f32(shift)).div(pair(3));
  assertAsEager(shiftAndScale([[1e7, 1e7 + 1]], 1e7), [[1]]);
  assertAsEager(shiftAndScale([[1e6, 1]], [0, 1e7]), [[1e7], [1e7 + 1]]);
});

test('a scale survives beside a large shift', () => {
  assertAsEager((x) => f32(1e20).sub(through(x)), [[5e19, 1]]);
});

test('weights are not scaled out of range', () => {
  assertAsEager((x) => x.matmul(f32([[1e-20]])).mul(1e-30), [[1e30]]);
  assertAsEager((x) => x.matmul(f32([[1e-36]])).mul(1e-6), [[1e30]]);
  assertAsEager((x) => x.matmul(f32([[1e36]])).mul(1e6), [[1e-30]]);
  assertAsEager((x) => x.matmul(f32([[1e20]])).mul(1e-20), [[1e20], [1]]);
  assertAsEager((x) => x.matmul(f32([[1e17], [1e17]])).mul(1e4), [[2 ** 66, -(2 ** 66)]]);
});

test('infinities, NaN and the signs of zeros are those of the eager ops', () => {
  const x = [0, 1, 3e38, Infinity, NaN].map((value) => [value, -value]);
  const sum = (x) => x.matmul(f32([[2], [1]]));
  for (const c of [0, -0, -1, Infinity, -Infinity, NaN]) {
    for (const [apply] of Object.values(STEPS)) {
      assertAsEager((x) => apply(sum(x), f32(c)), x);
      assertAsEager((x) => tf.nn.relu(apply(sum(x).add(1), f32(c))), x);
    }
  }
});

test('a depthwise convolution adds its bias last, and multiplies its padding', () => {
  const depthwise = (x, taps) =>
    tf.nn.depthwiseConv2d(
      x,
      tf.tile(tf.reshape(f32(taps), [2, 1, 1, 1]), [1, 1, 4, 1]),
      [1, 1, 1, 1],
      'VALID',
    );
  const image = tf.fill([1, 2, 1, 4], f32(1e8));
  assertAsEager((x) => depthwise(x, [1, -1]).add(0.5), image);
  const above = [0, 1, 0, 0].map((count) => [count, 0]);
  assertAsEager((x) => depthwise(tf.pad(x, above), [Infinity, 1]), image);
});

test(
  'a batch norm after a bias is folded, unless its mean is far beyond its deviation',
  inGraph((sess) => {
    const x = tf.compat.v1.placeholder(tf.float32, [1, 3, 3, 2]);
    const feeds = [[x, noise([1, 3, 3, 2], 1)]];
    const conv = () => tf.nn.conv2d(x, noise([2, 2, 2, 2], 2), 1, 'SAME').add([0.1, -0.2]);
    const [scale, offset, variance] = [f32([1.5, -0.5]), f32([0.25, 1]), f32([2, 0.01])];
    const whole = (y, mean) =>
      tf.rawOps.FusedBatchNormV3({ x: y, scale, offset, mean, variance, isTraining: false })[0];
    const inParts = (y, mean) => tf.nn.batchNormalization(y, mean, variance, offset, scale, 1e-4);
    for (const norm of [whole, inParts]) {
      const before = conv();
      const y = tf.nn.relu(norm(before, f32([0.5, -1])));
      assert.equal(sess.profile(y, feeds).length, 1);
      const [unfolded] = sess.run([y, before], feeds);
      sess.run(y, feeds).data.forEach((value, i) => assert.ok(Math.abs(value - unfolded.data[i]) < 1e-5));
    }
    assert.equal(sess.profile(whole(conv(), f32([0.5, 1e7])), feeds).length, 2);
  }),
);

test(
  'a batch norm with dead channels is folded',
  inGraph((sess) => {
    const x = tf.compat.v1.placeholder(tf.float32, [1, 2]);
    const feeds = [[x, [[2, 3]]]];
    const weights = f32([
      [1, 1e-38, 0.5],
      [1e-40, 1e-36, 1],
    ]);
    const [scale, offset] = [f32([2, 1e-30, 0]), f32([0.5, -0.25, 0.125])];
    const y = tf.nn.batchNormalization(x.matmul(weights), tf.zeros([3]), tf.ones([3]), offset, scale, 0);
    assert.deepEqual(sess.run(y, feeds).tolist(), [[4.5, -0.25, 0.125]]);
    assert.equal(sess.profile(y, feeds).length, 1);
  }),
);
