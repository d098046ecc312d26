import { GraphView } from './graph-view.js';
import type { NodeSelection } from './graph/types.js';
import { TensorView } from './tensor-view.js';

declare global {
  interface HTMLElementTagNameMap {
    'graph-view': GraphView;
    'tensor-view': TensorView;
  }
  interface HTMLElementEventMap {
    nodeselect: CustomEvent<NodeSelection>;
  }
}

// A page may hold two copies of this script.
if (!customElements.get('tensor-view')) customElements.define('tensor-view', TensorView);
if (!customElements.get('graph-view')) customElements.define('graph-view', GraphView);
