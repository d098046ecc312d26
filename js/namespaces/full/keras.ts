// `tf.keras` in the full entry.
export * from '../keras.js';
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
