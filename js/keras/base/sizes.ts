// Sizes and axes of tensors whose shapes may be partly unknown.
import { InvalidArgumentError } from '../../base/errors.js';
import { shape } from '../../ops/array/shape.js';
import type { Tensor } from '../../tensor/operand.js';

/** A number if it is known already, and else a tensor. */
export const sizeOf = (x: Tensor, axis: number): number | Tensor => x.shape?.at(axis) ?? shape(x).at(axis);

export function rankOf({ shape }: Tensor): number {
  if (shape) return shape.length;
  throw new InvalidArgumentError(
    'the number of axes of its input must be known. State a shape, as with tf.ensureShape',
  );
}

/** 0, 1, and so on up to `count` - 1. */
export const upTo = (count: number): number[] => Array.from({ length: count }, (_, i) => i);
