// `tf.keras` in the full entry.
export { Input } from '../../keras/engine/input-layer.js';
export { InputSpec } from '../../keras/engine/input-spec.js';
export { KerasTensor, type LayerShape } from '../../keras/engine/keras-tensor.js';
export { Layer, type CallOptions } from '../../keras/engine/layer.js';
export type { LayerOptions } from '../../keras/engine/layer-state.js';
export type { Weight } from '../../keras/engine/weight.js';
export { Model } from '../../keras/models/model.js';
export { Sequential } from '../../keras/models/sequential.js';

export * as activations from './keras/activations.js';
export * as backend from './keras/backend.js';
export * as constraints from './keras/constraints.js';
export * as initializers from './keras/initializers.js';
export * as layers from './keras/layers.js';
export * as models from './keras/models.js';
export * as regularizers from './keras/regularizers.js';
export * as saving from './keras/saving.js';
export * as ops from './keras/ops.js';
export * as random from './keras/random.js';
export * as callbacks from './keras/callbacks.js';
export * as losses from './keras/losses.js';
export * as metrics from './keras/metrics.js';
export * as optimizers from './keras/optimizers.js';
export * as utils from './keras/utils.js';
export { Loss } from '../../keras/objectives/loss.js';
export { Metric } from '../../keras/objectives/metric.js';
export { Optimizer } from '../../keras/optimizers/optimizer.js';
