import { defineElement } from '../ui/custom-element.js';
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

defineElement('tensor-view', TensorView);
defineElement('graph-view', GraphView);
