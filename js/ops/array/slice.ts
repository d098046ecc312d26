// Cutting blocks out of tensors, and putting borders around them.
import { api } from '../../runtime/api.js';
import { op } from '../../runtime/dispatch.js';
import { describe } from '../../base/describe.js';
import { InvalidArgumentError } from '../../base/errors.js';
import type { TensorLike } from '../../tensor/operand.js';
import { onesLike } from './creation.js';

/**
 * The block of `size` that starts at `begin`. A size of -1 takes the rest of its axis.
 * @example
 * tf.slice([[1, 2, 3], [4, 5, 6]], [0, 1], [-1, 2]);
 */
export const slice = api(
  'slice(input, begin, size, name?)',
  (input: TensorLike, begin: TensorLike, size: TensorLike, name?: string) =>
    op('Slice', [input, begin, size], undefined, name),
);

/**
 * The op behind `x.at`, whose bounds may be tensors. Bit i of each mask is about entry i.
 * @example
 * tf.stridedSlice(tf.range(10), [8], [0], [-3], { endMask: 1 });
 */
export const stridedSlice = api(
  'stridedSlice(input, begin, end, strides?, beginMask?, endMask?, ellipsisMask?, newAxisMask?, shrinkAxisMask?, var?, name?)',
  (
    input: TensorLike,
    begin: TensorLike,
    end: TensorLike,
    strides?: TensorLike,
    beginMask?: number,
    endMask?: number,
    ellipsisMask?: number,
    newAxisMask?: number,
    shrinkAxisMask?: number,
    _variable?: unknown,
    name?: string,
  ) => {
    const masks = {
      begin_mask: beginMask,
      end_mask: endMask,
      ellipsis_mask: ellipsisMask,
      new_axis_mask: newAxisMask,
      shrink_axis_mask: shrinkAxisMask,
    };
    const steps = strides ?? (Array.isArray(begin) ? begin.map(() => 1) : onesLike(begin));
    return op('StridedSlice', [input, begin, end, steps], masks, name);
  },
);

/**
 * Adds `[before, after]` elements to each axis: a constant, or a mirror image without the edge (`'REFLECT'`) or
 * with it (`'SYMMETRIC'`).
 * @example
 * tf.pad([1, 2, 3], [[2, 1]], 'REFLECT');
 */
export const pad = api(
  'pad(tensor, paddings, mode?, constantValues?, name?)',
  (
    tensor: TensorLike,
    paddings: TensorLike,
    mode: string = 'CONSTANT',
    constantValues: TensorLike = 0,
    name?: string,
  ) => {
    if (!/^(constant|reflect|symmetric)$/i.test(mode)) {
      throw new InvalidArgumentError(
        `pad: mode is ${describe(mode)} but must be CONSTANT, REFLECT or SYMMETRIC`,
      );
    }
    const upper = mode.toUpperCase();
    if (upper !== 'CONSTANT') return op('MirrorPad', [tensor, paddings], { mode: upper }, name);
    return constantValues === 0
      ? op('Pad', [tensor, paddings], undefined, name)
      : op('PadV2', [tensor, paddings, constantValues], undefined, name);
  },
);
