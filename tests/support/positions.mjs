// Plain index arithmetic, for tests that work out a tensor's elements by themselves.
import * as tf from '../../dist/node.js';

/** Every position in a tensor of this shape, in row-major order. */
export const positions = (shape) =>
  shape.reduce(
    (heads, size) => heads.flatMap((head) => Array.from({ length: size }, (_, i) => [...head, i])),
    [[]],
  );

export const offsetOf = (position, shape) =>
  position.reduce((offset, i, axis) => offset * shape[axis] + i, 0);

export const numbersOf = (tensor) => Array.from(tensor.numpy().data, Number);

/** Small whole numbers in no obvious order, whose sums are exact in every dtype. */
export function scrambled(shape, dtype, seed = 0) {
  const values = positions(shape).map((_, i) => (((i + seed) ** 2 * 31 + i * 7) % 19) - 9);
  return tf.constant(values, dtype, shape);
}
