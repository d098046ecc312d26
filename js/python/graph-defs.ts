// GraphDefs for Python. They stay in JavaScript, since the JSON between the two would not keep their bytes.
import * as tf from '../index.js';
import { exportGraph, PRODUCER } from '../io/graph/export-graph.js';
import type { GraphDef, NodeDef } from '../io/graph/graph-def.js';
import { readBinary } from '../io/readers/binary.js';
import { graphText } from './additions/graph-text.js';

/** Not a plain object, so it crosses as a handle. */
class HeldGraphDef {
  constructor(readonly def: GraphDef) {}
}

const { convertVariablesToConstants, extractSubGraph } = tf.compat.v1.graphUtil;

/** Only what the named ops need, so that a summary or a print elsewhere in the graph is no obstacle. */
function partOf(graph: tf.Graph, names: string[]): HeldGraphDef {
  const needed = new Set(names.map((name) => graph.getOperationByName(name)));
  for (const { inputs, controlInputs } of needed) {
    for (const op of [...inputs.map((input) => input.op), ...controlInputs]) needed.add(op);
  }
  return new HeldGraphDef(
    exportGraph(
      graph,
      graph.getOperations().filter((op) => needed.has(op)),
    ),
  );
}

export const graphDefs = {
  partOf,
  producer: () => PRODUCER,
  of: (graph: tf.Graph | null) => new HeldGraphDef(graph?.asGraphDef() ?? { node: [] }),
  parse: ({ data }: tf.NDArray) => new HeldGraphDef(readBinary(data as Uint8Array)),
  serialize: ({ def }: HeldGraphDef) => tf.io.encodeGraph(def),
  nodes: ({ def }: HeldGraphDef) => (def.node ?? []).map(({ name, op, input }) => [name, op, input ?? []]),
  text: ({ def }: HeldGraphDef) => graphText.ofGraph(def),
  textOfOp: graphText.ofOp,
  textOfNode: ({ def }: HeldGraphDef, index: number) => graphText.ofNode(def.node?.[index] as NodeDef),
  importInto: ({ def }: HeldGraphDef, ...rest: unknown[]): unknown =>
    Reflect.apply(tf.importGraphDef, null, [def, ...rest]),
  extract: ({ def }: HeldGraphDef, names: string[]) => new HeldGraphDef(extractSubGraph(def, names)),
  freeze: ({ def }: HeldGraphDef, names: string[], session: unknown, ...rest: unknown[]) =>
    new HeldGraphDef(
      Reflect.apply(convertVariablesToConstants, null, [session, def, names, ...rest]) as GraphDef,
    ),
};
