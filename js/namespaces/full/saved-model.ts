// `tf.savedModel`
export { load, save } from '../../io/checkpoints/saved-model-api.js';
