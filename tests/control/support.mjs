import assert from 'node:assert/strict';
import * as tf from 'tensorscope';
import { list } from '../support/expect.mjs';

export const float = (value) => tf.constant(value, tf.float32);
export const variable = (value, options) => tf.Variable(value, { dtype: tf.float32, ...options });

/** The derivative of a function of one tensor. */
export const derivative = (f) => (x) => {
  const tape = new tf.GradientTape();
  const y = tape.record(() => (tape.watch(x), f(x)));
  return tape.gradient(y, x, { unconnectedGradients: 'zero' });
};

export function near(actual, expected, tolerance = 1e-6) {
  const [got, wanted] = [[list(actual)].flat(9), [expected].flat(9)];
  const agree = got.length === wanted.length && got.every((x, i) => Math.abs(x - wanted[i]) <= tolerance);
  assert.ok(agree, `${got} is not ${wanted}`);
}
