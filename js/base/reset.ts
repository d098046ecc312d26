import { leaveAll } from './contexts.js';

const steps: (() => void)[] = [];

/** Each module with state that a program can change says here how to restore it. */
export function onReset(step: () => void): void {
  steps.push(step);
}

/**
 * Returns the library to the state that it has on import: eager mode, no open context, an empty default graph, no
 * default session, no seed, and the default options. Tensors, variables and graphs that you hold stay usable, and
 * the number of threads and the listeners of summaries stay as they are.
 * @example
 * tf.compat.v1.disableV2Behavior();
 * tf.reset();
 * tf.executingEagerly(); // true
 */
export function reset(): void {
  leaveAll('reset');
  for (const step of steps) step();
}
