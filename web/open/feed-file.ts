// Whether dropped files are a feed, and for which placeholders.
import { describe, isModelName, unreadableFeed } from '../../js/inspect/portable.js';
import { kindOfFile } from '../model/feed-source.js';
import { nodeNameOf } from '../model/graph.js';
import type { Feed } from '../runner/protocol.js';

/**
 * One file of data is a feed, and so is whatever is dropped on a field. Anything else is taken for a model, whose
 * loader says what is wrong with it.
 */
export function feedAmong(files: readonly File[], targets: readonly EventTarget[]): File | undefined {
  const only = files.length === 1 ? files[0] : undefined;
  const isOnField = targets.some((target) => target instanceof Element && target.matches('.feed'));
  if (!isOnField) return only && (kindOfFile(only) ?? unreadableFeed(only.name)) ? only : undefined;
  if (only && !isModelName(only.name)) return only;
  throw new Error('A field takes one picture, array or table. To open a model, drop it outside the feeds.');
}

/** Those that its arrays are named after, or else the only one that there is or that has no value. */
export async function feedsFor(
  file: File,
  feeds: readonly Feed[],
  arraysIn: () => Promise<string[]> | undefined,
): Promise<Feed[]> {
  if (!feeds.length)
    throw new Error(`There is no placeholder for '${file.name}' to feed. Open a model first.`);
  const keys = (kindOfFile(file) === 'named arrays' && (await arraysIn())) || [];
  const named = feeds.filter(({ name }) => keys.includes(name) || keys.includes(nodeNameOf(name)));
  if (named.length) return named;
  const unfed = feeds.filter(({ fallback }) => feeds.length === 1 || fallback === null);
  if (unfed.length === 1) return unfed;
  const held = keys.length ? `, as none is named after its arrays ${describe(keys)}` : '';
  throw new Error(
    `It is not clear which placeholder '${file.name}' should feed${held}. Drop it on the field of the one that it is for.`,
  );
}
