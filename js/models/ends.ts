// What goes into a graph and what comes out, for the command and the playground.
import type { Graph } from '../runtime/graph.js';
import type { GraphTensor, Operation } from '../runtime/operation.js';

/** Freezing leaves the first kind where a loop or a branch took a variable, and a Saver the second. */
const NOT_AN_INPUT =
  /(^|\/)unused_control_flow_input(_\d+)?$|^saver_filename$|(^|\/)save(_\d+)?\/(Const|filename|Placeholder(_\d+)?)$/;

/** Whether a placeholder is only there so that a sparse gradient can be fed. */
export const holdsGradientRows = (op: Operation): boolean =>
  /(^|\/)sparse_gradient_rows(_\d+)?$/.test(op.name);

const isInput = (op: Operation): boolean =>
  op.type.startsWith('Placeholder') && !NOT_AN_INPUT.test(op.name) && !holdsGradientRows(op);

export const inputsOf = (graph: Graph): GraphTensor[] =>
  graph.getOperations().flatMap((op) => (isInput(op) ? op.outputs : []));

/** Files are littered with these where a converter removed what used them. */
const LEFTOVER = /^(Const|Placeholder.*|Variable.*|Assign.*|Switch|Exit|NextIteration)$/;

/** The results of the ops that nothing else uses. */
export function outputsOf(graph: Graph): GraphTensor[] {
  const ops = graph.getOperations();
  const used = new Set<Operation>(
    ops.flatMap((op) => [...op.inputs.map((input) => input.op), ...op.controlInputs]),
  );
  const unused = ops.filter((op) => !used.has(op));
  const results = unused.filter((op) => !LEFTOVER.test(op.type)).flatMap((op) => op.outputs);
  return results.length ? results : unused.flatMap((op) => op.outputs);
}

/** The nodes that cannot run, by op type. */
export function unsupportedOf(graph: Graph): Map<string, Operation[]> {
  const byType = new Map<string, Operation[]>();
  for (const op of graph.getOperations()) {
    if (op.unsupported === null) continue;
    if (!byType.has(op.type)) byType.set(op.type, []);
    byType.get(op.type)?.push(op);
  }
  return byType;
}
