// Where ops go at this moment.
import type { Entered } from '../base/contexts.js';
import { onReset } from '../base/reset.js';
import type { Graph } from './graph.js';
import type { Session } from './session.js';

export const context = {
  /** The graph that is being built, or null in eager mode. */
  graph: null as Graph | null,
  /** How many graphs have been entered and not left. */
  depth: 0,
  session: null as Session | null,
  /** The name scope of eager mode, where it only prefixes variables' names. Empty, or ends in a slash. */
  eagerScope: '',
};

onReset(() => {
  context.graph = null;
  context.session = null;
});

/** Sends ops to `graph`, or runs them at once if that is null. */
export function enterGraph<G extends Graph | null>(graph: G): Entered<G> {
  const outer = context.graph;
  context.graph = graph;
  context.depth++;
  return {
    value: graph,
    undo() {
      context.graph = outer;
      context.depth--;
    },
  };
}

/** Runs the library's own `action` with ops going to `graph`, or running at once if that is null. */
export function within<R>(graph: Graph | null, action: () => R): R {
  const entered = enterGraph(graph);
  try {
    return action();
  } finally {
    entered.undo();
  }
}

/**
 * Whether ops run at once, rather than being added to a graph.
 * @example
 * [tf.executingEagerly(), new tf.Graph().asDefault(tf.executingEagerly)];
 */
export const executingEagerly = (): boolean => !context.graph;
