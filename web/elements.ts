// `tensorscope/elements`. Importing it defines the elements; each loads the rest of its code when first used.
import { TensorDemo } from './demo/tensor-demo.js';
import './views/define.js';

declare global {
  interface HTMLElementTagNameMap {
    'tensor-demo': TensorDemo;
  }
}

if (!customElements.get('tensor-demo')) customElements.define('tensor-demo', TensorDemo);

export { describeGraph, type GraphDescription, type NodeDescription } from './model/graph.js';
export type { NoValue, Reading, TensorValue, ValueSource } from './model/value.js';
export { GraphView } from './views/graph-view.js';
export type { CostMeasure, Costs, NodeSelection } from './views/graph/types.js';
export { TensorView } from './views/tensor-view.js';
export { TensorDemo };
