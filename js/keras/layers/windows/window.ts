// What convolution and pooling layers share. They compute with the channels last, where the kernels are fastest.
import { describe } from '../../../base/describe.js';
import { InvalidArgumentError } from '../../../base/errors.js';
import type { Tensor } from '../../../tensor/operand.js';
import { choice, integers, REQUIRED } from '../../base/parameters.js';

export type ChannelOrder = 'channels_last' | 'channels_first';

export const PADDING = choice('padding', 'valid', ['valid', 'same']);

/** A size from 1 up for each of `rank` spatial axes. */
export const perAxis = <Name extends string>(
  name: Name,
  rank: number,
  fallback: number | typeof REQUIRED = REQUIRED,
) => integers(name, fallback, { length: rank, least: 1 });

export const opPadding = (padding: string): 'SAME' | 'VALID' => (padding === 'same' ? 'SAME' : 'VALID');

/** Refuses an input, with its channels last, that an unpadded window of these sizes overhangs. */
export function requireRoom(x: Tensor, window: readonly number[]): void {
  const sizes = x.shape?.slice(-window.length - 1, -1) ?? [];
  if (sizes.some((size, axis) => (size ?? Infinity) < (window[axis] as number)))
    throw new InvalidArgumentError(
      `its window spans ${describe(window)}, but its input only ${describe(sizes)}. Use padding 'same', a larger input, or fewer layers that shrink it`,
      { pythonClass: 'ValueError' },
    );
}
