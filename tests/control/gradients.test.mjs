import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as tf from 'tensorscope';
import { inGraph, list, refuses } from '../support/expect.mjs';
import { derivative, float, near, variable } from './support.mjs';

const inBranch = (f) => (x) =>
  tf.cond(
    true,
    () => f(x),
    () => x,
  );
const wrappers = {
  eagerly: (f) => derivative(f),
  'through a function': (f) => derivative(tf.function(f)),
  'inside a function': (f) => tf.function(derivative(f)),
  'through a branch': (f) => tf.function(derivative(inBranch(f))),
};

for (const [mode, gradientOf] of Object.entries(wrappers)) {
  test(`a custom gradient replaces the true one ${mode}`, () => {
    const log1pexp = tf.customGradient((x) => {
      const e = tf.exp(x);
      return [tf.math.log(e.add(1)), (dy) => dy.mul(float(1).sub(float(1).div(e.add(1))))];
    });
    assert.equal(list(gradientOf(log1pexp)(float(100))), 1);
    near(derivative(gradientOf(log1pexp))(float(0)), 0.25);
    const pair = tf.customGradient((a, k, b) => [[a.mul(k), b], (da, db) => [da.add(db).mul(7), null, null]]);
    assert.equal(list(gradientOf((x) => pair(x, 2, x)[0])(float(1))), 7);
    const w = variable(3);
    const scaled = tf.customGradient((x) => [x.mul(w), (dy) => [dy.mul(w).mul(2), [dy]]]);
    assert.equal(list(gradientOf(scaled)(float(1))), 6);
    const forgetful = tf.customGradient((x) => [x.mul(w), (dy) => dy]);
    refuses(() => gradientOf(forgetful)(float(1)), /reads Variable:0.*variables/);
  });

  test(`a missing gradient names the op ${mode}`, () => {
    refuses(
      () => gradientOf((x) => tf.random.shuffle(x))(float([1, 2])),
      /gradient of RandomShuffle/,
      'UnimplementedError',
    );
  });
}

test('a custom gradient gives variables theirs, and may throw', () => {
  const w = variable(3);
  const f = tf.customGradient((x) => [x.mul(w), (dy, { variables }) => [dy, variables.map(() => dy.mul(5))]]);
  for (const g of [f, tf.function(f)]) {
    const tape = new tf.GradientTape();
    assert.equal(
      list(
        tape.gradient(
          tape.record(() => g(float(1))),
          w,
        ),
      ),
      5,
    );
  }
  const broken = tf.customGradient((x) => [x, () => assert.fail('mine')]);
  assert.throws(() => derivative(broken)(float(1)), /mine/);
  refuses(() => derivative(tf.customGradient((x) => [x, () => float([1, 2])]))(float(1)), /does not fit/);
  const endless = tf.customGradient((x) => [x, (dy) => derivative(endless)(dy)]);
  refuses(() => derivative(endless)(float(1)), /nest at most/, 'ResourceExhaustedError');
  assert.equal(list(derivative((x) => x.mul(x))(float(2))), 4);
});

test("Jacobians are TensorFlow's, eagerly and in a function", () => {
  const both = (x) => {
    const tape = new tf.GradientTape({ persistent: true });
    const y = tape.record(
      () => (
        tape.watch(x),
        x.mul(x).matmul([
          [1, 2, 3],
          [4, 5, 6],
        ])
      ),
    );
    return [tape.batchJacobian(y, x), tape.jacobian(y, { x }).x, tape.jacobian(y, float(1))];
  };
  const blocks = [
    [
      [2, 16],
      [4, 20],
      [6, 24],
    ],
    [
      [6, 32],
      [12, 40],
      [18, 48],
    ],
  ];
  for (const f of [both, tf.function(both)]) {
    const [batch, whole, none] = f(
      float([
        [1, 2],
        [3, 4],
      ]),
    );
    assert.deepEqual([list(batch), none], [blocks, null]);
    assert.deepEqual(list(whole), [
      blocks[0].map((row) => [row, [0, 0]]),
      blocks[1].map((row) => [[0, 0], row]),
    ]);
  }
  const [v, tape] = [variable([1, 2]), new tf.GradientTape({ persistent: true })];
  const [empty, sum] = tape.record(() => [v.at('0:0'), tf.reduceSum(v)]);
  assert.deepEqual(
    [tape.jacobian(empty, v).shape, list(tape.jacobian(sum, v))],
    [
      [0, 2],
      [1, 1],
    ],
  );
  refuses(() => tape.batchJacobian(sum, v), /two or more axes/);
});

test(
  'hessians',
  inGraph((sess) => {
    const x = float([1, 2]);
    const [hessian] = tf.hessians(x.at(0).mul(x.at(1)).mul(x.at(1)), [x]);
    assert.deepEqual(list(sess.run(hessian)), [
      [0, 4],
      [4, 2],
    ]);
  }),
);
