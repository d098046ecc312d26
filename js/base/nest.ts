// Arrays and plain objects, nested to any depth, as TensorFlow takes lists and dicts.
import { InvalidArgumentError } from './errors.js';

export type Nest<T> = T | readonly Nest<T>[] | { readonly [key: string]: Nest<T> };

/** A nest of the same form as `N` with `To` for each `Leaf`. */
export type Mapped<N, Leaf, To> = N extends Leaf ? To : { -readonly [K in keyof N]: Mapped<N[K], Leaf, To> };

const MAX_DEPTH = 100;
const fieldNames = new WeakMap<object, string[]>();

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || !value) return false;
  const prototype = Object.getPrototypeOf(value) as object | null;
  return !prototype || !Object.getPrototypeOf(prototype);
}

/** An object of the same keys. */
export const mapValues = <T, R>(
  record: Readonly<Record<string, T>>,
  change: (value: T, key: string) => R,
): Record<string, R> =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));

export function mapNest(nest: unknown, convert: (leaf: unknown) => unknown, depth = 0): unknown {
  if (depth > MAX_DEPTH) {
    throw new InvalidArgumentError(
      `arrays and objects nest at most ${MAX_DEPTH} deep. Does this one hold itself?`,
    );
  }
  if (Array.isArray(nest)) {
    const items = nest.map((item) => mapNest(item, convert, depth + 1));
    const names = fieldNames.get(nest);
    return names ? withFields(items, ...names) : items;
  }
  if (!isPlainObject(nest)) return convert(nest);
  return mapValues(nest, (item) => mapNest(item, convert, depth + 1));
}

export function flattenNest(nest: unknown): unknown[] {
  const leaves: unknown[] = [];
  mapNest(nest, (leaf) => leaves.push(leaf));
  return leaves;
}

/** The inverse of flattenNest. */
export function packNest(like: unknown, leaves: readonly unknown[]): unknown {
  let next = 0;
  return mapNest(like, () => leaves[next++]);
}

/** Python's named tuple: an array whose items are also properties. */
export function withFields<T, const N extends string[]>(
  items: T[],
  ...names: N
): Omit<{ [I in keyof N]: T }, N[number]> & Record<N[number], T> {
  names.forEach((name, i) => Object.defineProperty(items, name, { value: items[i] }));
  fieldNames.set(items, names);
  return items as never;
}

/** The names that `withFields` gave it. A tuple of Python's has an empty list, and any other array none. */
export const fieldsOf = (items: unknown[]): string[] | undefined => fieldNames.get(items);
