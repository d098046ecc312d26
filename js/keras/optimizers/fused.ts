// The optimizers whose update is one kernel.
import { IndexedSlices } from '../../autodiff/extra/indexed-slices.js';
import { gather } from '../../ops/array/gather.js';
import type { Variable } from '../../runtime/variable.js';
import type { Tensor } from '../../tensor/operand.js';
import type { CommonArguments, LearningRate, Optimizer as Stepper } from '../../train/optimizer.js';
import { withParameters } from '../base/configurable.js';
import { anything, flag } from '../base/parameters.js';
import { publish } from '../base/registry.js';
import { learningRateOf, Optimizer, setting } from './optimizer.js';
import * as steppers from '../../train/optimizers.js';

/** The stepper checks it. */
const number = <Name extends string>(name: Name, fallback: number) => setting(anything(name, fallback));

const EPSILON = number('epsilon', 1e-7);
const MOMENTS = [number('beta1', 0.9), number('beta2', 0.999), EPSILON, flag('amsgrad', false)] as const;

/** Those of these names, one name after the other. */
const slotsNamed = (slots: Variable[], ...names: string[]): Variable[] =>
  names.flatMap((name) => slots.filter((slot) => new RegExp(`_${name}(_\\d+)?:0$`).test(slot.name)));

/**
 * Keras squares each use of a row in a sparse gradient, where the kernels square the sum of the uses. This puts the
 * difference into the moving average of squares beforehand, scaled up by the `decay` that the kernel will apply.
 */
function squareEachUse(optimizer: Optimizer, pairs: [Tensor, Variable][], decay: number): void {
  // Clipping comes later, and changes the uses.
  if (!decay || [optimizer.clipnorm, optimizer.clipvalue, optimizer.globalClipnorm].some(Boolean)) return;
  let averages: Variable[] | undefined;
  for (const [gradient, variable] of pairs) {
    if (!(gradient instanceof IndexedSlices)) continue;
    const { values, indices } = gradient;
    averages ??= slotsNamed(optimizer.variables, 'velocity');
    const average = averages[optimizer.getVariableIndex(variable)];
    const otherUses = gather(gradient.asTensor(), indices).sub(values);
    if (average) new IndexedSlices(values.mul(otherUses), indices).descend(average, (1 - decay) / decay);
  }
}

class Descent extends withParameters(Optimizer, [
  learningRateOf(0.01),
  number('momentum', 0),
  flag('nesterov', false),
]) {
  /** @internal */
  override makeStepper(rate: LearningRate, common: CommonArguments): Stepper {
    return new steppers.SGD(rate, this.momentum, this.nesterov, ...common);
  }
}

/**
 * Gradient descent, with or without momentum.
 * @example
 * const w = tf.Variable([1.5, -2]);
 * new tf.optimizers.SGD({ learningRate: 0.1, momentum: 0.9 }).applyGradients([[[1, 1], w]]);
 * w.numpy();
 */
export const SGD = publish('SGD', Descent);

class RootMeanSquare extends withParameters(Optimizer, [
  learningRateOf(0.001),
  number('rho', 0.9),
  number('momentum', 0),
  EPSILON,
  flag('centered', false),
]) {
  /** @internal */
  override makeStepper(rate: LearningRate, common: CommonArguments): Stepper {
    return new steppers.RMSprop(rate, this.rho, this.momentum, this.epsilon, this.centered, ...common);
  }

  /** @internal When `centered`, Keras's way can make the variance negative, and the step NaN. */
  override beforeStep(pairs: [Tensor, Variable][]): void {
    if (!this.centered) squareEachUse(this, pairs, this.rho);
  }

  /** @internal Without momentum, the kernel's slot for it carries nothing from one step to the next. */
  override inKerasOrder(slots: Variable[]): Variable[] {
    return slotsNamed(slots, 'velocity', ...(this.momentum ? ['momentum'] : []), 'average_gradient');
  }
}

/**
 * RMSprop: divides each gradient by the root of a moving average of its square or, when `centered`, of its variance.
 * @example
 * const w = tf.Variable([1.5, -2]);
 * new tf.optimizers.RMSprop(0.01).applyGradients([[[1, 100], w]]);
 * w.numpy();
 */
export const RMSprop = publish('RMSprop', RootMeanSquare, 'rmsprop');

class AdaptiveMoments extends withParameters(Optimizer, [learningRateOf(0.001), ...MOMENTS]) {
  /** @internal */
  override makeStepper(rate: LearningRate, common: CommonArguments): Stepper {
    return new steppers.Adam(rate, this.beta1, this.beta2, this.epsilon, this.amsgrad, ...common);
  }

  /** @internal */
  override beforeStep(pairs: [Tensor, Variable][]): void {
    squareEachUse(this, pairs, this.beta2);
  }

  /** @internal */
  override inKerasOrder(slots: Variable[]): Variable[] {
    const maxima = slotsNamed(slots, 'velocity_hat');
    return [...slots.filter((slot) => !maxima.includes(slot)), ...maxima];
  }
}

/**
 * Adam: steps by a moving average of each gradient, divided by the root of a moving average of its square.
 * @example
 * const w = tf.Variable([1.5, -2]);
 * new tf.optimizers.Adam({ learningRate: 0.1, clipnorm: 1 }).applyGradients([[[1, 100], w]]);
 * w.numpy();
 */
export const Adam = publish('Adam', AdaptiveMoments);

class DecayingAdam extends withParameters(AdaptiveMoments, [
  learningRateOf(0.001),
  number('weightDecay', 0.004),
  ...MOMENTS,
]) {
  /** @internal */
  override makeStepper(rate: LearningRate, [weightDecay, ...others]: CommonArguments): Stepper {
    return new steppers.AdamW(
      rate,
      weightDecay,
      this.beta1,
      this.beta2,
      this.epsilon,
      this.amsgrad,
      ...others,
    );
  }
}

/**
 * Adam with a weight decay of 0.004, unless another is given.
 * @example
 * const w = tf.Variable([1.5, -2]);
 * new tf.optimizers.AdamW(0.1, 0.5).applyGradients([[[0, 0], w]]);
 * w.numpy();
 */
export const AdamW = publish('AdamW', DecayingAdam, 'adamw');
