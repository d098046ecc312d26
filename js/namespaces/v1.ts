// `tf.compat.v1`: a whole `tf`, with version 1's additions. A name exported here hides the common one.
export * from './common.js';

export {
  disableEagerExecution,
  disableEagerExecution as disableV2Behavior,
  enableEagerExecution,
  enableEagerExecution as enableV2Behavior,
  getDefaultGraph,
  resetDefaultGraph,
} from '../core/default-graph.js';
export { getDefaultSession, InteractiveSession, Session } from '../core/session.js';
export { gradientsV1 as gradients, nameScopeV1 as nameScope } from '../ops/graph-control.js';
export { constantV1 as constant, placeholder, placeholderWithDefault } from '../ops/source.js';
export {
  assign,
  assignAdd,
  assignSub,
  GraphKeys,
  isVariableInitialized,
  VariableV1 as Variable,
} from '../ops/variables.js';
