// `tensorscope/elements`. Importing it defines the elements; each loads the rest of its code when first used.
import './views/define.js';

export { describeGraph, type GraphDescription, type NodeDescription } from './model/graph.js';
export type { NoValue, Reading, TensorValue, ValueSource } from './model/value.js';
export { GraphView, type NodeSelection } from './views/graph-view.js';
export { TensorView } from './views/tensor-view.js';
