// A graph as plain data, which can cross to and from a worker. Nothing here loads the engine.
import type { Graph, PartialShape } from '../../js/inspect/portable.js';

export type NodeKind = 'constant' | 'variable' | 'placeholder' | 'op';

export interface OutputDescription {
  dtype: string;
  shape: PartialShape;
}

export interface NodeDescription {
  /** Unique in its graph. Slashes part its scopes. */
  name: string;
  /** The op type, such as `MatMul`. */
  type: string;
  kind: NodeKind;
  /** Tensor names, such as `outer/add:0`. */
  inputs: string[];
  /** Node names. */
  controlInputs: string[];
  outputs: OutputDescription[];
  /** The line of the program that made it, from 1. */
  line?: number;
  /** A sentence for the reader, such as why it was renamed. */
  note?: string;
  /** Why it cannot run. */
  problem?: string;
}

export interface LayerDescription {
  name: string;
  /** With its last slash. */
  scope: string;
  /** The name of the node that gives its output. */
  output: string;
}

export interface GraphDescription {
  /** In the order they were made. */
  nodes: NodeDescription[];
  /** Its outermost scopes tell its story, as a model's layers do, so they start folded. */
  isOutline?: boolean;
  /** The scopes that are a model's layers. Selecting one selects its output. */
  layers?: LayerDescription[];
}

const KINDS = new Map<string, NodeKind>([
  ['Const', 'constant'],
  ['Variable', 'variable'],
  ['VariableV2', 'variable'],
  ['VarHandleOp', 'variable'],
  ['Placeholder', 'placeholder'],
  ['PlaceholderWithDefault', 'placeholder'],
]);

export const kindOf = (type: string): NodeKind => KINDS.get(type) ?? 'op';

/** The node of a tensor name. A node's own name is given back as it is. */
export const nodeNameOf = (tensorName: string): string => tensorName.replace(/:\d+$/, '');

export const tensorNamesOf = ({ name, outputs }: NodeDescription): string[] =>
  outputs.map((_, i) => `${name}:${i}`);

export const outputIndexOf = (tensorName: string): number => Number(/:(\d+)$/.exec(tensorName)?.[1] ?? 0);

/** A graph's nodes as plain data, for `<graph-view>`'s `description`. */
export function describeGraph(graph: Graph): GraphDescription {
  const nodes = graph.getOperations().map((op): NodeDescription => ({
    name: op.name,
    type: op.type,
    kind: kindOf(op.type),
    inputs: op.inputs.map((input) => input.name),
    controlInputs: op.controlInputs.map((control) => control.name),
    outputs: op.outputs.map(({ dtype, shape }) => ({ dtype, shape })),
    ...(op.unsupported ? { problem: op.unsupported } : {}),
  }));
  return { nodes };
}
