import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import * as tf from 'tensorscope';
import { inGraph, list, refuses } from '../support/expect.mjs';
import { noise, programs, runProgram } from '../support/random-graphs.mjs';

const v1 = tf.compat.v1;
const namesRun = (sess, ...args) =>
  sess
    .profile(...args)
    .map(({ name }) => name)
    .sort();

function withoutPlans(action) {
  tf.config.optimizer.setExperimentalOptions({ disableMetaOptimizer: true });
  try {
    return action();
  } finally {
    tf.config.optimizer.setExperimentalOptions({ disableMetaOptimizer: false });
  }
}

test('random graphs give the same values with and without plans', () => {
  fc.assert(
    fc.property(programs, (program) => {
      const planned = runProgram(program);
      withoutPlans(() => runProgram(program)).forEach(({ shape, data }, i) => {
        assert.deepEqual(planned[i].shape, shape);
        const scale = data.reduce((most, value) => Math.max(most, Math.abs(value)), 1);
        const wrong = data.findIndex((value, at) => !(Math.abs(value - planned[i].data[at]) <= 2e-5 * scale));
        assert.equal(wrong, -1, `result ${i} has ${planned[i].data[wrong]} for ${data[wrong]}`);
      });
    }),
    { seed: 6, numRuns: 300 },
  );
});

test(
  'padding, batch norm, a residual and an activation become part of the convolution',
  inGraph((sess) => {
    const x = v1.placeholder(tf.float32, [1, 4, 4, 2]);
    const padded = tf.pad(x, [
      [0, 0],
      [1, 1],
      [1, 1],
      [0, 0],
    ]);
    const conv = tf.nn.conv2d(padded, tf.ones([3, 3, 2, 2]), 1, 'VALID', { name: 'conv' });
    const y = tf.nn.relu(tf.nn.batchNormalization(conv, [1, 2], [3, 4], [5, 6], [7, 8], 1e-3).add(x));
    const feeds = [[x, new tf.NDArray('float32', [1, 4, 4, 2], new Float32Array(32))]];
    assert.deepEqual(namesRun(sess, y, feeds), ['conv']);
    assert.ok(namesRun(sess, [y, conv], feeds).length > 1);
    assert.ok(withoutPlans(() => namesRun(sess, y, feeds)).length > 10);
  }),
);

test(
  'constants are folded and twins run once, but random ops stay apart',
  inGraph((sess) => {
    const x = v1.placeholder(tf.float32, [2]);
    const y = x.mul(tf.exp(2)).add(x.mul(tf.exp(2)));
    assert.deepEqual(namesRun(sess, y, [[x, [1, 2]]]), ['add', 'mul']);
    assert.deepEqual(
      sess.profile(y, [[x, [1, 2]]]).map(({ bytes }) => bytes),
      [8, 8],
    );
    const draws = [tf.random.uniform([4]), tf.random.uniform([4])];
    assert.equal(new Set([...sess.run(draws), ...sess.run(draws)].map(String)).size, 4);
  }),
);

test(
  'sizes that are fed are checked at every run',
  inGraph((sess) => {
    const begin = v1.placeholder(tf.int32, [1]);
    const part = tf.slice(tf.range(5), begin, [2]);
    assert.deepEqual(list(sess.run(part, [[begin, [3]]])), [3, 4]);
    refuses(() => sess.run(part, [[begin, [4]]]), /Slice/);
    const zeros = tf.zeros(begin).add(1);
    assert.deepEqual(
      [1, 3].map((size) => list(sess.run(zeros, [[begin, [size]]]))),
      [[1], [1, 1, 1]],
    );
  }),
);

test(
  'a variable may change shape between runs',
  inGraph((sess) => {
    const v = v1.Variable([1.5]);
    const doubled = v.mul(2);
    sess.run(v.initializer);
    assert.deepEqual(list(sess.run(doubled)), [3]);
    sess.run(v1.assign(v, [1, 2, 3], { validateShape: false }));
    assert.deepEqual(list(sess.run(doubled)), [2, 4, 6]);
  }),
);

test(
  'a value that is assigned outlives the run that made it',
  inGraph((sess) => {
    const x = v1.placeholder(tf.float32, [4]);
    const v = v1.Variable(tf.zeros([2, 2]));
    sess.run(v.assign(tf.reshape(x.add(1), [2, 2])), [[x, [1, 2, 3, 4]]]);
    sess.run(x.mul(7).add(1).mul(x), [[x, [9, 9, 9, 9]]]);
    assert.deepEqual(list(sess.run(v)), [
      [2, 3],
      [4, 5],
    ]);
  }),
);

test('a bias, a residual and an activation become part of a matmul over a batch of sequences', () => {
  const size = fc.integer({ min: 1, max: 19 });
  const property = fc.property(fc.array(size, { minLength: 2, maxLength: 3 }), size, size, (batch, k, n) =>
    inGraph((sess) => {
      const [x, skip] = [k, n].map((width) => v1.placeholder(tf.float32, [...batch, width]));
      const y = tf.nn.relu(
        tf
          .matmul(x, noise([k, n], 1))
          .add(noise([n], 2))
          .add(skip),
      );
      const feeds = [x, skip].map((input) => [input, noise(input.shape, 3)]);
      assert.equal(sess.profile(y, feeds).length, 1);
      assert.deepEqual(
        sess.run(y, feeds),
        withoutPlans(() => sess.run(y, feeds)),
      );
    })(),
  );
  fc.assert(property, { seed: 7, numRuns: 30 });
});

test('an elementwise op that writes over its input gives what it gives eagerly', () => {
  const special = [0, -0, 1e-40, 1e6, -1e30, 89, -104, Infinity, -Infinity, NaN];
  const flip = (x) => tf.reverse(x, [0]);
  const x = tf.concat([tf.multiply(noise([27], 1), 4), tf.constant(special)], 0);
  const unary = 'exp expm1 log log1p sin cos tan tanh atan sinh asinh erf erfc lgamma sigmoid softplus';
  const formulas = [
    ...unary.split(' ').map((name) => tf.math[name]),
    ...['pow', 'atan2', 'floormod', 'xlogy'].flatMap((name) =>
      [flip(x), 0.5, 3].flatMap((y) => [(x) => tf.math[name](x, y), (x) => tf.math[name](y, x)]),
    ),
  ];
  formulas.forEach((f, i) => {
    // The flips make both the op's input and its result values of the arena.
    const flipped = (x) => flip(f(flip(x)));
    assert.deepEqual(list(tf.function(flipped)(x)), list(flipped(x)), `formula ${i}`);
  });
});

test(
  'gradients through broadcasts of unknown sizes follow the shapes that are fed',
  inGraph((sess) => {
    const [a, b] = [0, 1].map(() => v1.placeholder(tf.float32, [null, null]));
    const gradients = tf.gradients(a.mul(b).add(a).square(), [a, b]);
    const isStretched = fc.tuple(fc.boolean(), fc.boolean());
    const property = fc.property(
      fc.tuple(fc.nat(3), fc.nat(3)),
      isStretched,
      isStretched,
      (sizes, ...ones) => {
        const shapes = ones.map((isOne) => sizes.map((size, axis) => (isOne[axis] ? 1 : size)));
        const feeds = [a, b].map((input, i) => [input, noise(shapes[i], i)]);
        assert.deepEqual(
          sess.run(gradients, feeds),
          withoutPlans(() => sess.run(gradients, feeds)),
        );
      },
    );
    fc.assert(property, { seed: 8, numRuns: 100 });
  }),
);
