import type { NodeDescription } from '../../model/graph.js';

/** The `detail` of a `nodeselect` event. Both are null when the user clears the selection. */
export interface NodeSelection {
  node: NodeDescription | null;
  /** The chosen output's name. It is null for a node that has none. */
  tensor: string | null;
}

export type Costs = readonly { name: string; milliseconds: number; bytes?: number }[];
export type CostMeasure = 'time' | 'bytes';
