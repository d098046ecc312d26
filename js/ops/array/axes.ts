// For composites that must know their axes while a graph is being built.
import { staticValue } from '../../runtime/convert.js';
import { describe } from '../../base/describe.js';
import { isInteger } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import type { TensorLike } from '../../tensor/operand.js';

/** One axis or several, as an array of numbers. */
export function constantAxes(caller: string, axes: TensorLike): number[] {
  const known = staticValue(axes);
  if (known && known.ndim < 2 && isInteger(known.dtype))
    return Array.from(known.data as Iterable<number | bigint>, Number);
  throw new InvalidArgumentError(
    `${caller}: axes must be whole numbers that are known without a session, not ${describe(axes)}`,
  );
}

/** Counts `axis` from the start. */
export function resolveAxis(caller: string, axis: number, rank: number): number {
  if (axis >= -rank && axis < rank) return axis < 0 ? axis + rank : axis;
  throw new InvalidArgumentError(`${caller}: a tensor of rank ${rank} has no axis ${axis}`);
}
