// Where ops go at this moment.
import type { Graph } from './graph.js';
import type { Session } from './session.js';

export const context = {
  /** The graph that is being built, or null in eager mode. */
  graph: null as Graph | null,
  /** How many `asDefault` calls are open. */
  depth: 0,
  session: null as Session | null,
  /** The name scope of eager mode, where it only prefixes variables' names. Empty, or ends in a slash. */
  eagerScope: '',
};

/** Runs `action` with ops going to `graph`, or running at once if that is null. */
export function within<R>(graph: Graph | null, action: () => R): R {
  const outer = context.graph;
  context.graph = graph;
  context.depth++;
  try {
    return action();
  } finally {
    context.graph = outer;
    context.depth--;
  }
}

/**
 * Whether ops run at once, rather than being added to a graph.
 * @example
 * [tf.executingEagerly(), new tf.Graph().asDefault(tf.executingEagerly)];
 */
export const executingEagerly = (): boolean => !context.graph;
