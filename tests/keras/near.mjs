// Inputs and comparisons for tests that check one layer against another.
import assert from 'node:assert/strict';
import * as tf from 'tensorscope';

/** The same numbers, from -1 to 1, for the same shape. */
export const noise = (shape) => tf.keras.random.uniform(shape, -1, 1, { seed: 1 });

/** Of two tensors, or two lists of them. */
export function assertNear(actual, wanted) {
  if (Array.isArray(actual)) {
    assert.equal(actual.length, wanted.length);
    return actual.forEach((item, i) => assertNear(item, wanted[i]));
  }
  const [a, b] = [actual, wanted].map((x) => tf.convertToTensor(x).numpy());
  assert.deepEqual(a.shape, b.shape);
  b.data.forEach((value, i) => {
    assert.ok(
      Math.abs(a.data[i] - value) <= 1e-4 * (1 + Math.abs(value)),
      `element ${i} is ${a.data[i]}, not ${value}`,
    );
  });
}
