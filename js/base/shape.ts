import { LIMIT } from '../../build/generated/boundary.js';
import { describe } from './describe.js';
import { InvalidArgumentError } from './errors.js';

/** The sizes of a value's axes. */
export type Shape = readonly number[];
/** In a graph a size may be unknown, and so may the rank. */
export type PartialShape = readonly (number | null)[] | null;

export const MAX_RANK: number = LIMIT.rank;

export const elementCount = (shape: Shape): number => shape.reduce((count, size) => count * size, 1);

export const isFullyKnown = (shape: PartialShape): shape is Shape => !!shape && !shape.includes(null);

export function areCompatible(a: PartialShape, b: PartialShape): boolean {
  return (
    !a || !b || (a.length === b.length && a.every((size, i) => size === (b[i] ?? size) || size === null))
  );
}

/** As Python prints it: `(2, ?)`, `(3,)`. */
export function shapeText(shape: PartialShape): string {
  return shape
    ? `(${shape.map((size) => size ?? '?').join(', ')}${shape.length === 1 ? ',' : ''})`
    : '<unknown>';
}

/** Such as `float32 (2, ?)`. */
export const typeText = ({ dtype, shape }: { dtype: string; shape: PartialShape }): string =>
  `${dtype} ${shapeText(shape)}`;

/** Checks a shape that a user wrote. A lone number is a vector's. */
export function asPartialShape(value: unknown): PartialShape {
  if (value === null || value === undefined) return null;
  const sizes = Array.isArray(value) || ArrayBuffer.isView(value) ? Array.from(value as unknown[]) : [value];
  return sizes.map((given) => {
    const size = typeof given === 'bigint' ? Number(given) : (given ?? null);
    if (size === null || (Number.isSafeInteger(size) && (size as number) >= 0)) return size as number | null;
    throw new InvalidArgumentError(
      `${describe(value)} is not a shape: each size is a whole number from 0 up, or null where a graph leaves it unknown`,
    );
  });
}

export function asShape(value: unknown): Shape {
  const shape = asPartialShape(value);
  if (isFullyKnown(shape)) return shape;
  throw new InvalidArgumentError(`the shape must be fully known here, but is ${shapeText(shape)}`);
}

/** The published declarations leave out its member. */
interface InsideLibrary {
  /** @internal */
  isInside: true;
}

/**
 * The type of a tensor's `shape`. Programs see numbers, which is what an eager tensor has, so that `x.shape[0]` needs no
 * cast. The library's own code must allow for the nulls of a graph.
 */
export type TensorSizes = 'isInside' extends keyof InsideLibrary ? PartialShape : Shape;
