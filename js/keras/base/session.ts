// Starting afresh.
import { context } from '../../runtime/context.js';
import { resetDefaultGraph } from '../../runtime/default-graph.js';
import { keywords } from '../../tensor/keywords.js';
import { nextCount, resetNames } from './names.js';

/**
 * Starts the automatic names of layers again, and version 1's default graph. `freeMemory` is accepted and ignored.
 * @example
 * tf.keras.layers.Dense(1);
 * tf.keras.backend.clearSession();
 * tf.keras.layers.Dense(1).name; // 'dense'
 */
export const clearSession = keywords('clearSession(freeMemory?)', (_freeMemory?: boolean): void => {
  resetNames();
  if (!context.depth) resetDefaultGraph();
});

/** 1 at the first call with this prefix, then 2, and so on. */
export const getUid = keywords('getUid(prefix?)', (prefix: string = ''): number => nextCount(prefix) + 1);

/** The name of what computes, which for Keras's purposes is `'tensorflow'`. */
export const backend = keywords('backend()', (): string => 'tensorflow');
