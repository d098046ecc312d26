// `tf.compat.v1.savedModel`
export { load as loadV2, loadIntoSession as load, save } from '../../io/checkpoints/saved-model-api.js';
