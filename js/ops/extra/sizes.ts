// Sizes that are numbers when they are known, and scalar tensors in a graph that does not know them.
import { InvalidArgumentError } from '../../base/errors.js';
import { describe } from '../../base/describe.js';
import { shapeText } from '../../base/shape.js';
import { staticValue } from '../../runtime/convert.js';
import { op } from '../../runtime/dispatch.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';

export type Size = number | Tensor;

/** An axis may count from the end. */
export function sizeOf(x: Tensor, axis: number): Size {
  const size = x.shape ? x.shape.at(axis) : null;
  if (size === undefined)
    throw new InvalidArgumentError(`a tensor of shape ${shapeText(x.shape)} has no axis ${axis}`, {
      pythonClass: 'ValueError',
    });
  return size ?? op('Shape', [x]).at(axis);
}

/** A count that decides how a function is built, so a graph must know it too. */
export function knownCount(caller: string, parameter: string, value: TensorLike, least = 1): number {
  const array = staticValue(value);
  const count = array?.size === 1 ? Number(array.item()) : NaN;
  if (Number.isInteger(count) && count >= least) return count;
  throw new InvalidArgumentError(
    `${caller}: ${parameter} must be a constant whole number of at least ${least}, but is ${array?.size === 1 ? count : describe(value)}`,
    { pythonClass: 'ValueError' },
  );
}

/** The shape of `x` with its last `dropped` axes replaced. */
export function withLastSizes(x: Tensor, dropped: number, sizes: readonly Size[]): TensorLike {
  const kept = x.shape?.slice(0, x.shape.length - dropped).map((_, axis) => sizeOf(x, axis));
  return kept ? [...kept, ...sizes] : op('ConcatV2', [[op('Shape', [x]).at(`:${-dropped || ''}`), sizes], 0]);
}
