// Whether dropped files are a feed, and for which placeholders.
import { describe, isModelName, unreadableFeed } from '../../js/inspect/portable.js';
import { kindOfFile } from '../model/feed-source.js';
import { nodeNameOf } from '../model/graph.js';
import type { Feed } from '../runner/protocol.js';

export const isOnField = (targets: readonly EventTarget[]): boolean =>
  targets.some((target) => target instanceof Element && target.matches('.feed'));

/**
 * One file of data is a feed, and so is whatever is dropped on a field. Anything else is taken for a model, whose
 * loader says what is wrong with it.
 */
export function feedAmong(files: readonly File[], targets: readonly EventTarget[]): File | undefined {
  const only = files.length === 1 ? files[0] : undefined;
  if (!isOnField(targets)) return only && (kindOfFile(only) ?? unreadableFeed(only.name)) ? only : undefined;
  if (only && !isModelName(only.name)) return only;
  throw new Error('A field takes one picture, array or table. To open a model, drop it outside the feeds.');
}

const isFor = (array: string, { name, key }: Feed): boolean => [key, name, nodeNameOf(name)].includes(array);

/** Those that the file's named `arrays` are named after, or else the only one that there is or that has no value. */
export function feedsFor(file: File, feeds: readonly Feed[], arrays: readonly string[]): Feed[] {
  if (!feeds.length)
    throw new Error(`There is no placeholder for '${file.name}' to feed. Open a model first.`);
  const named = feeds.filter((feed) => arrays.some((array) => isFor(array, feed)));
  if (named.length) return named;
  const unfed = feeds.filter(({ fallback }) => feeds.length === 1 || fallback === null);
  // A training graph also takes labels, and settings such as a dropout rate.
  const ofModel = unfed.filter(({ key, isScalar }) => key !== undefined && !isScalar);
  const only = [unfed, ofModel].find(({ length }) => length === 1);
  if (only) return only;
  const held = arrays.length ? `, as none is named after its arrays ${describe(arrays)}` : '';
  throw new Error(
    `It is not clear which placeholder '${file.name}' should feed${held}. Drop it on the field of the one that it is for.`,
  );
}

/** What to tell of an archive of which only some arrays are fed. */
export function unusedArrays(file: File, feeds: readonly Feed[], arrays: readonly string[]): string {
  const unused = arrays.filter((array) => !feeds.some((feed) => isFor(array, feed)));
  if (!unused.length || unused.length === arrays.length) return '';
  return `Not all of '${file.name}' was fed: no placeholder is named after ${describe(unused)}. To feed such an array, drop the file on a field and name it there.`;
}
