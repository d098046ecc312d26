// `tensorscope/elements`. Importing it defines the elements; each loads the rest of its code when first used.
import { TensorDemo } from './demo/tensor-demo.js';
import { defineElement } from './ui/custom-element.js';
import './views/define.js';

declare global {
  interface HTMLElementTagNameMap {
    'tensor-demo': TensorDemo;
  }
}

defineElement('tensor-demo', TensorDemo);

export { describeGraph, type GraphDescription, type NodeDescription } from './model/graph.js';
export type { NoValue, Reading, TensorValue, ValueSource } from './model/value.js';
export { GraphView } from './views/graph-view.js';
export type { CostMeasure, Costs, NodeSelection } from './views/graph/types.js';
export { TensorView } from './views/tensor-view.js';
export { TensorDemo };
