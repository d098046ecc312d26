// Activations as layers.
import { where } from '../../ops/array/mask.js';
import { greater } from '../../ops/elementwise/logic.js';
import { exp } from '../../ops/elementwise/unary.js';
import { reduceLogsumexp } from '../../ops/reduction.js';
import type { Tensor } from '../../tensor/operand.js';
import { argumentsOf, withParameters } from '../base/configurable.js';
import { anything, integers, nullable, real, REQUIRED, transient } from '../base/parameters.js';
import { publish } from '../base/registry.js';
import { InputSpec } from '../engine/input-spec.js';
import { isSymbolic, type LayerShape } from '../engine/keras-tensor.js';
import { WeightlessLayer, Layer, type CallOptions } from '../engine/layer.js';
import type { Weight } from '../engine/weight.js';
import {
  activate,
  activationParameter,
  elu,
  leakyRelu,
  relu,
  softmax,
  symbolic,
} from '../parts/activations.js';
import { constraints } from '../parts/constraints.js';
import { initializers } from '../parts/initializers.js';
import { regularizers } from '../parts/regularizers.js';
import { knownSize, weightOptions } from './kernel-parameters.js';

class ActivationLayer extends withParameters(WeightlessLayer, [
  { ...activationParameter('activation'), fallback: REQUIRED },
]) {
  override call(inputs: Tensor): Tensor {
    return activate(this.activation, inputs);
  }
}
/**
 * Applies an activation, given by name or as a function.
 * @example
 * tf.keras.layers.Activation('tanh')([[0, 1]]);
 */
export const Activation = publish('Activation', ActivationLayer);

symbolic.apply = (activation, x) => (isSymbolic(x) ? Activation(activation)(x) : null);

class ReluLayer extends withParameters(WeightlessLayer, [
  nullable(real('maxValue', null, 0)),
  real('negativeSlope', 0, 0),
  real('threshold', 0, 0),
]) {
  override call(inputs: Tensor): Tensor {
    return relu(inputs, this.negativeSlope, this.maxValue, this.threshold);
  }
}
/** The input above `threshold`, up to `maxValue`; below it, a line of slope `negativeSlope`. */
export const ReLU = publish('ReLU', ReluLayer);

const LeakyBase = withParameters(WeightlessLayer, [
  real('negativeSlope', 0.3, 0),
  transient(nullable(real('alpha', null, 0))),
]);

class LeakyReluLayer extends LeakyBase {
  constructor(...args: ConstructorParameters<typeof LeakyBase>) {
    super(...args);
    this.negativeSlope = (argumentsOf(this).alpha as number | null) ?? this.negativeSlope;
  }

  override call(inputs: Tensor): Tensor {
    return leakyRelu(inputs, this.negativeSlope);
  }
}
/** The input above 0, and `negativeSlope` times it below. `alpha` is Keras 2's name for that. */
export const LeakyReLU = publish('LeakyReLU', LeakyReluLayer);

class EluLayer extends withParameters(WeightlessLayer, [real('alpha', 1)]) {
  override call(inputs: Tensor): Tensor {
    return elu(inputs, this.alpha);
  }
}
/** The input above 0, and `alpha * (exp(x) - 1)` below. */
export const ELU = publish('ELU', EluLayer);

class PreluLayer extends withParameters(Layer, [
  initializers.parameter('alphaInitializer', 'zeros'),
  regularizers.parameter('alphaRegularizer'),
  constraints.parameter('alphaConstraint'),
  nullable(integers('sharedAxes', null, { least: 1 })),
]) {
  declare alpha: Weight;
  override supportsMasking = true;

  override build(inputShape: LayerShape): void {
    const sizes = inputShape.map((_, axis) =>
      !axis || this.sharedAxes?.includes(axis) ? null : knownSize(inputShape, axis),
    );
    this.alpha = this.addWeight(
      sizes.slice(1).map((size) => size ?? 1),
      weightOptions(this, 'alpha'),
    );
    this.inputSpec = InputSpec({ shape: sizes });
  }

  override call(inputs: Tensor): Tensor {
    return relu(inputs).sub(this.alpha.mul(relu(inputs.neg())));
  }
}
/** A leaky ReLU that learns a slope for each element, or one for all the elements along `sharedAxes`. */
export const PReLU = publish('PReLU', PreluLayer);

class SoftmaxLayer extends withParameters(WeightlessLayer, [
  anything('axis', -1 as number | readonly number[]),
]) {
  override call(inputs: Tensor, { mask }: CallOptions = {}): Tensor {
    if (!mask) return this.#normalize(inputs);
    const isKept = mask.dtype === 'bool' ? mask : greater(mask.mul(2), 1);
    const lowest = inputs.dtype === 'float16' ? -3e4 : -1e9;
    return where(isKept, this.#normalize(where(isKept, inputs, lowest)), 0);
  }

  #normalize(logits: Tensor): Tensor {
    const axes = [this.axis].flat();
    return axes.length === 1
      ? softmax(logits, axes[0])
      : exp(logits.sub(reduceLogsumexp(logits, axes, true)));
  }
}
/** Probabilities that sum to 1 along one axis or several. Where `mask` is false they are 0. */
export const Softmax = publish('Softmax', SoftmaxLayer);
export type Softmax = SoftmaxLayer;
