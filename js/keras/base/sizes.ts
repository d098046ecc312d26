// Sizes and axes of tensors whose shapes may be partly unknown.
import { InvalidArgumentError } from '../../base/errors.js';
import { sizeOf, type Size } from '../../ops/extra/sizes.js';
import type { Tensor } from '../../tensor/operand.js';

export { sizeOf, type Size };

export function rankOf({ shape }: Tensor): number {
  if (shape) return shape.length;
  throw new InvalidArgumentError(
    'the number of axes of its input must be known. State a shape, as with tf.ensureShape',
  );
}

/** 0, 1, and so on up to `count` - 1. */
export const upTo = (count: number): number[] => Array.from({ length: count }, (_, i) => i);

export const sizesOf = (x: Tensor): Size[] => upTo(rankOf(x)).map((axis) => sizeOf(x, axis));

export function times(a: Size, b: Size): Size {
  if (typeof a !== 'number') return a.mul(b);
  return typeof b === 'number' ? a * b : b.mul(a);
}
