// Version 1's default graph, and the switch between eager and graph mode.
import { context } from './context.js';
import { FailedPreconditionError } from '../base/errors.js';
import { onReset } from '../base/reset.js';
import { Graph } from './graph.js';

let globalGraph: Graph | undefined;

onReset(() => {
  globalGraph = undefined;
});

/** The graph that new ops join in graph mode. */
export function getDefaultGraph(): Graph {
  return context.graph ?? (globalGraph ??= new Graph());
}

function requireTopLevel(owner: string): void {
  if (context.depth)
    throw new FailedPreconditionError(`${owner}: call it outside graph.asDefault and traced functions`);
}

/**
 * From here on, calls build the default graph instead of running at once.
 * @example
 * tf.compat.v1.disableEagerExecution();
 * tf.add(1, 2);
 */
export function disableEagerExecution(): void {
  requireTopLevel('disableV2Behavior');
  context.graph = getDefaultGraph();
}

/** From here on, calls run at once again. */
export function enableEagerExecution(): void {
  requireTopLevel('enableV2Behavior');
  context.graph = null;
}

/** Starts a new, empty default graph. The old one lives on for whoever holds its tensors. */
export function resetDefaultGraph(): void {
  requireTopLevel('resetDefaultGraph');
  globalGraph = new Graph();
  context.graph &&= globalGraph;
}
