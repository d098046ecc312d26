// Wording that error messages share.
import { isFromAnotherCopy } from './copies.js';

/** A short rendering of any value that a user may have passed. */
export function describe(value: unknown): string {
  if (typeof value === 'string') return `'${value.length > 60 ? `${value.slice(0, 57)}...` : value}'`;
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || !value) return String(value);
  if (isFromAnotherCopy(value))
    return "an object from another copy of the library (import either 'tensorscope' or 'tensorscope/core' throughout)";
  if (!Array.isArray(value)) {
    return `an object of class ${(value as { constructor?: { name: string } }).constructor?.name ?? 'Object'}`;
  }
  const shown = value.slice(0, 8).map((item) => (Array.isArray(item) ? '[...]' : describe(item)));
  return `[${shown.join(', ')}${value.length > 8 ? ', ...' : ''}]`;
}

/** Levenshtein's distance, or more than `limit` as soon as that is certain. */
function editDistance(a: string, b: string, limit: number): number {
  if (Math.abs(a.length - b.length) > limit) return Infinity;
  let row = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    let diagonal = i;
    let left = i;
    row = row.map((above, j) => {
      left = j ? Math.min(above + 1, left + 1, diagonal + Number(a[i] !== b[j - 1])) : i + 1;
      diagonal = above;
      return left;
    });
    if (Math.min(...row) > limit) return Infinity;
  }
  return row[b.length] ?? Infinity;
}

/** Up to three candidates that look like `wanted`: misspelt, in another case, or in another scope. */
export function nearest(wanted: unknown, candidates: Iterable<string>): string[] {
  const target = String(wanted).slice(0, 500).toLowerCase();
  const leaf = target.slice(target.lastIndexOf('/') + 1);
  const limit = Math.min(4, Math.ceil(target.length / 3));
  const found: [distance: number, name: string][] = [];
  for (const name of candidates) {
    const text = name.toLowerCase();
    const distance = Math.min(
      editDistance(target, text, limit),
      text.endsWith(`/${target}`)
        ? 0.5
        : `/${text}`.endsWith(`/${leaf}`) || text.startsWith(`${target}/`)
          ? limit
          : Infinity,
    );
    if (distance <= limit) found.push([distance, name]);
  }
  return found
    .sort((a, b) => a[0] - b[0])
    .slice(0, 3)
    .map(([, name]) => name);
}

/** ` Did you mean 'a' or 'b'?`, or nothing. */
export function didYouMean(names: readonly string[]): string {
  return names.length ? ` Did you mean ${names.map((name) => `'${name}'`).join(' or ')}?` : '';
}
