// Keras's automatic names, and the spellings of its configs.
import { onReset } from '../../base/reset.js';

const counts = new Map<string, number>();

/** Starts every automatic name afresh. */
export function resetNames(): void {
  counts.clear();
}
onReset(resetNames);

/** As Keras spells a class in a name: `Conv2DTranspose` gives `conv2d_transpose`. */
export const snakeCase = (name: string): string =>
  name
    .replace(/\W+/g, '')
    .replace(/(.)([A-Z][a-z]+)/g, '$1_$2')
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .toLowerCase();

export const camelCase = (name: string): string =>
  name.replace(/(?<=[^_])_([a-z\d])/g, (_, letter: string) => letter.toUpperCase());

export const withKeys = <T>(record: Record<string, T>, spell: (key: string) => string): Record<string, T> =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [spell(key), value]));

/** How many times this prefix has been asked for before. */
export function nextCount(prefix: string): number {
  const count = counts.get(prefix) ?? 0;
  counts.set(prefix, count + 1);
  return count;
}

/** `dense`, then `dense_1`, and so on. */
export function autoName(className: string): string {
  const prefix = snakeCase(className);
  const count = nextCount(prefix);
  return count ? `${prefix}_${count}` : prefix;
}
