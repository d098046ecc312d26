// `tf.optimizers`, with the arithmetic and defaults of Keras 3.
import { add, pow } from '../ops/elementwise/arithmetic.js';
import { checkRange, Optimizer, type CommonArguments, type LearningRate, type Rule } from './optimizer.js';
import { settingAs, subclasser } from './slots.js';

export { Optimizer, type LearningRate };

const COMMON = 'weightDecay?, clipnorm?, clipvalue?, globalClipnorm?, name?';

const optimizerClass = subclasser(Optimizer);

/**
 * Gradient descent, with or without momentum.
 * @example
 * const w = tf.Variable([1.5, -2]);
 * new tf.optimizers.SGD({ learningRate: 0.1, momentum: 0.9 }).applyGradients([[[1, 1], w]]);
 * w.numpy();
 */
export const SGD = optimizerClass(
  `SGD(learningRate?, momentum?, nesterov?, ${COMMON})`,
  (
    learningRate: LearningRate = 0.01,
    momentum: number = 0,
    nesterov?: boolean,
    ...common: CommonArguments
  ) => {
    checkRange('SGD', { momentum }, 1);
    const rule: Rule = momentum
      ? {
          name: 'SGD',
          type: 'KerasMomentum',
          slots: ['momentum'],
          nesterov,
          inputs: (rate) => [rate, null, momentum],
        }
      : { name: 'SGD', type: 'GradientDescent', slots: [], inputs: (rate) => [rate, null] };
    return [rule, learningRate, common];
  },
);

/**
 * RMSprop: divides each gradient by the root of a moving average of its square or, when `centered`, of its variance.
 * @example
 * const w = tf.Variable([1.5, -2]);
 * new tf.optimizers.RMSprop(0.01).applyGradients([[[1, 100], w]]);
 * w.numpy();
 */
export const RMSprop = optimizerClass(
  `RMSprop(learningRate?, rho?, momentum?, epsilon?, centered?, ${COMMON})`,
  (
    learningRate: LearningRate = 0.001,
    rho: number = 0.9,
    momentum: number = 0,
    epsilon: number = 1e-7,
    centered?: boolean,
    ...common: CommonArguments
  ) => {
    checkRange('RMSprop', { rho, momentum }, 1);
    checkRange('RMSprop', { epsilon });
    const rule: Rule = {
      name: 'rmsprop',
      type: centered ? 'CenteredRMSProp' : 'RMSProp',
      slots: ['average_gradient', 'velocity', 'momentum'].slice(centered ? 0 : 1),
      inputs: (rate) => [rate, rho, momentum, epsilon, null],
    };
    return [rule, learningRate, common];
  },
);

function adam(name: string, beta1: number, beta2: number, epsilon: number, amsgrad?: boolean): Rule {
  checkRange(name, { beta1, beta2 }, 1);
  checkRange(name, { epsilon });
  return {
    name: name.toLowerCase(),
    type: amsgrad ? 'AdamWithAmsgrad' : 'Adam',
    slots: ['momentum', 'velocity', 'velocity_hat'].slice(0, amsgrad ? 3 : 2),
    inputs(rate, stepsTaken) {
      const step = add(settingAs(stepsTaken, rate.dtype), 1);
      return [pow(beta1, step), pow(beta2, step), rate, beta1, beta2, epsilon, null];
    },
  };
}

/**
 * Adam: steps by a moving average of each gradient, divided by the root of a moving average of its square.
 * @example
 * const w = tf.Variable([1.5, -2]);
 * new tf.optimizers.Adam({ learningRate: 0.1, clipnorm: 1 }).applyGradients([[[1, 100], w]]);
 * w.numpy();
 */
export const Adam = optimizerClass(
  `Adam(learningRate?, beta1?, beta2?, epsilon?, amsgrad?, ${COMMON})`,
  (
    rate: LearningRate = 0.001,
    beta1: number = 0.9,
    beta2: number = 0.999,
    epsilon: number = 1e-7,
    amsgrad?: boolean,
    ...common: CommonArguments
  ) => [adam('Adam', beta1, beta2, epsilon, amsgrad), rate, common],
);

/**
 * Adam with a weight decay of 0.004, unless another is given.
 * @example
 * const w = tf.Variable([1.5, -2]);
 * new tf.optimizers.AdamW(0.1, 0.5).applyGradients([[[0, 0], w]]);
 * w.numpy();
 */
export const AdamW = optimizerClass(
  'AdamW(learningRate?, weightDecay?, beta1?, beta2?, epsilon?, amsgrad?, clipnorm?, clipvalue?, globalClipnorm?, name?)',
  (
    rate: LearningRate = 0.001,
    weightDecay: number = 0.004,
    beta1: number = 0.9,
    beta2: number = 0.999,
    epsilon: number = 1e-7,
    amsgrad?: boolean,
    ...rest: [clipnorm?: number, clipvalue?: number, globalClipnorm?: number, name?: string]
  ) => [adam('AdamW', beta1, beta2, epsilon, amsgrad), rate, [weightDecay, ...rest]],
);
