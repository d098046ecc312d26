// The nests of tensors that go into and come out of functions, branches and loops.
import { blamed } from '../base/blame.js';
import { Composite } from '../tensor/composite.js';
import { context } from '../runtime/context.js';
import { convert } from '../runtime/convert.js';
import { describe } from '../base/describe.js';
import type { DType } from '../base/dtypes.js';
import { InvalidArgumentError } from '../base/errors.js';
import { flattenNest, isPlainObject, mapNest } from '../base/nest.js';
import type { Tensor, TensorLike } from '../tensor/operand.js';
import { Operation } from '../runtime/operation.js';

export const isAbsent = (value: unknown): value is null | undefined => value === null || value === undefined;

/** Maps each leaf that is present, and each component of a composite. */
export const mapParts = (nest: unknown, change: (part: unknown) => unknown): unknown =>
  mapNest(nest, (leaf) =>
    leaf instanceof Composite
      ? leaf.withComponents(leaf.components().map((part) => change(part) as Tensor))
      : isAbsent(leaf)
        ? leaf
        : change(leaf),
  );

/** What mapParts visits. */
export const partsOf = (nest: unknown): unknown[] =>
  flattenNest(nest).flatMap((leaf) =>
    leaf instanceof Composite ? leaf.components() : isAbsent(leaf) ? [] : [leaf],
  );

export function withParts(like: unknown, parts: readonly unknown[]): unknown {
  let next = 0;
  return mapParts(like, () => parts[next++]);
}

const outline = (value: unknown): string =>
  isPlainObject(value) ? `{ ${Object.keys(value).sort().join(', ')} }` : describe(value);

/** What `value` has at each of the parts of `like`. `complaint` starts the message if they nest differently. */
export function partsLike(like: unknown, value: unknown, complaint: string): unknown[] {
  const inner = (item: unknown, key: number | string): unknown[] =>
    partsLike(item, (value as Record<string, unknown>)[key], complaint);
  if (Array.isArray(like)) {
    if (Array.isArray(value) && value.length === like.length) return like.flatMap(inner);
  } else if (isPlainObject(like)) {
    if (outline(like) === outline(value)) return Object.keys(like).flatMap((key) => inner(like[key], key));
  } else if (like instanceof Composite) {
    if (value instanceof like.constructor) return partsLike(partsOf(like), partsOf(value), complaint);
  } else if (isAbsent(like) === isAbsent(value)) {
    return isAbsent(like) ? [] : [value];
  }
  throw new InvalidArgumentError(`${complaint}: ${outline(value)} does not match ${outline(like)}`);
}

/** A tensor for what a callback returned. An op stands for having run. */
export function asResult(owner: string, value: unknown, hint?: DType): Tensor {
  if (value instanceof Operation) context.graph?.controlDependencies([value], () => null);
  try {
    return convert(value instanceof Operation || (value as TensorLike), { hint });
  } catch (error) {
    throw blamed(owner, error);
  }
}
