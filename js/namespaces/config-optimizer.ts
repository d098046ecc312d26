// `tf.config.optimizer`
import { onReset } from '../base/reset.js';
import { engine } from '../engine/engine.js';
import { keywords } from '../tensor/keywords.js';

let isDisabled = false;

/**
 * With `disableMetaOptimizer`, sessions and functions run their graphs node by node, with nothing folded or fused.
 * @example
 * tf.config.optimizer.setExperimentalOptions({ disableMetaOptimizer: false });
 */
export const setExperimentalOptions = keywords(
  'setExperimentalOptions(disableMetaOptimizer)',
  (disableMetaOptimizer: boolean) => {
    isDisabled = disableMetaOptimizer;
    engine.usePlans(Number(!isDisabled));
  },
);

onReset(() => {
  setExperimentalOptions(false);
});

/**
 * The options in force.
 * @example
 * tf.config.optimizer.getExperimentalOptions();
 */
export const getExperimentalOptions = (): { disableMetaOptimizer: boolean } => ({
  disableMetaOptimizer: isDisabled,
});
