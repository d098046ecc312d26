// `tf.keras.layers`. Each family of layers has a file of its own here.
export { Input, InputLayer } from '../../../keras/engine/input-layer.js';
export { InputSpec } from '../../../keras/engine/input-spec.js';
export { Layer } from '../../../keras/engine/layer.js';
export * from './basic-layers.js';
export * from './normalization-layers.js';
export * from './window-layers.js';
export * from './sequence-layers.js';
export * from './preprocessing-layers.js';
export * from './text-layers.js';
