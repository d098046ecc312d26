import { group } from '../ops/graph-control.js';
import type { Operation } from '../runtime/operation.js';
import { labelled } from '../tensor/keywords.js';
import { getCollection } from './collections.js';

export * from '../ops/summary.js';

/**
 * One op that reports all the default graph's summaries, or null if it has none.
 * @example
 * new tf.Graph().asDefault(() => {
 *   tf.summary.scalar('half', 0.5);
 *   new tf.compat.v1.Session().run(tf.compat.v1.summary.mergeAll());
 * });
 */
export const mergeAll = labelled((): Operation | null => {
  const summaries = getCollection('summaries') as Operation[];
  return summaries.length ? group(summaries, { name: 'Merge/MergeSummary' }) : null;
}, 'mergeAll()');
