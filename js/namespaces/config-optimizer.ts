// `tf.config.optimizer`
import { onReset } from '../base/reset.js';
import { engine } from '../engine/engine.js';
import { keywords } from '../tensor/keywords.js';

interface OptimizerOptions {
  disableMetaOptimizer: boolean;
  disableWinograd: boolean;
}

const options: OptimizerOptions = { disableMetaOptimizer: false, disableWinograd: false };

/**
 * With `disableMetaOptimizer`, sessions and functions run their graphs node by node, with nothing folded or fused.
 * With `disableWinograd`, 3×3 convolutions and their gradients sum their terms directly, eagerly and in graphs:
 * slower, but more accurate where neighbouring pixels differ hugely in size. An option that is left out stays as it is.
 * @example
 * tf.config.optimizer.setExperimentalOptions({ disableMetaOptimizer: false, disableWinograd: false });
 */
export const setExperimentalOptions = keywords(
  'setExperimentalOptions(disableMetaOptimizer?, disableWinograd?)',
  (disableMetaOptimizer?: boolean, disableWinograd?: boolean) => {
    options.disableMetaOptimizer = disableMetaOptimizer ?? options.disableMetaOptimizer;
    options.disableWinograd = disableWinograd ?? options.disableWinograd;
    engine.usePlans(Number(!options.disableMetaOptimizer));
    engine.useWinograd(Number(!options.disableWinograd));
  },
);

onReset(() => {
  setExperimentalOptions(false, false);
});

/**
 * The options in force.
 * @example
 * tf.config.optimizer.getExperimentalOptions();
 */
export const getExperimentalOptions = (): OptimizerOptions => ({ ...options });
