// Normalisations in which each sample has its own statistics.
import { InvalidArgumentError } from '../../../base/errors.js';
import { reshape } from '../../../ops/array/shape.js';
import { castTo } from '../../../ops/elementwise/cast.js';
import { rsqrt, square } from '../../../ops/elementwise/unary.js';
import { l2Normalize } from '../../../ops/normalization.js';
import { reduceMean } from '../../../ops/reduction.js';
import type { Tensor } from '../../../tensor/operand.js';
import { withParameters } from '../../base/configurable.js';
import { checked, flag, integer, real } from '../../base/parameters.js';
import { publish } from '../../base/registry.js';
import { rankOf, sizesOf, upTo } from '../../base/sizes.js';
import { InputSpec } from '../../engine/input-spec.js';
import type { LayerShape } from '../../engine/keras-tensor.js';
import { Layer, WeightlessLayer } from '../../engine/layer.js';
import type { Weight } from '../../engine/weight.js';
import { knownSize } from '../kernel-parameters.js';
import {
  alignedWith,
  AXES,
  axesOf,
  ScaledNormalization,
  SCALING,
  SCALING_LIMITS,
  statisticsDtype,
  type Axes,
} from './scaling.js';

const centred = (x: Tensor, axes: number[]): Tensor => x.sub(reduceMean(x, axes, true));

const inverseRms = (x: Tensor, axes: number[], epsilon: number): Tensor =>
  rsqrt(reduceMean(square(x), axes, true).add(epsilon));

/** A mean of 0 and a variance of 1 along `axes`. */
function standardize(x: Tensor, axes: number[], epsilon: number): Tensor {
  const deviations = centred(x, axes);
  return deviations.mul(inverseRms(deviations, axes, epsilon));
}

/** The shape of a weight that spans some axes of the layer's input. Later inputs must agree with it. */
function claimAxes(layer: Layer & { axis: Axes }, inputShape: LayerShape): number[] {
  const axes = axesOf(inputShape, layer.axis);
  // Keras's config holds a sorted list from here on.
  layer.axis = [layer.axis].flat().sort((a, b) => a - b);
  layer.inputSpec = InputSpec({
    axes: Object.fromEntries(layer.axis.map((axis) => [axis, inputShape.at(axis)])),
  });
  return axes.map((axis) => knownSize(inputShape, axis));
}

const axesIn = (x: Tensor, given: Axes): number[] => axesOf(x.shape ?? upTo(rankOf(x)), given);

class LayerNormalizationLayer extends withParameters(ScaledNormalization, [
  AXES,
  ...SCALING,
  ...SCALING_LIMITS,
  flag('rmsScaling', false),
]) {
  override build(inputShape: LayerShape): void {
    this.addScaling(
      claimAxes(this, inputShape),
      this.scale || this.rmsScaling,
      this.center && !this.rmsScaling,
    );
  }

  override call(inputs: Tensor): Tensor {
    const x = castTo(inputs, statisticsDtype(this.computeDtype));
    const axes = axesIn(x, this.axis);
    // Despite its name, `rmsScaling` divides by the standard deviation.
    const normalized = this.rmsScaling
      ? x.mul(inverseRms(centred(x, axes), axes, this.epsilon))
      : standardize(x, axes, this.epsilon);
    return this.rescale(normalized, axes);
  }
}
/**
 * Gives each sample a mean of 0 and a variance of 1 along `axis`, and then a learned scale and offset.
 * @example
 * tf.keras.layers.LayerNormalization()([[1, 2, 3]]);
 */
export const LayerNormalization = publish('LayerNormalization', LayerNormalizationLayer);
export type LayerNormalization = LayerNormalizationLayer;

class GroupNormalizationLayer extends withParameters(ScaledNormalization, [
  checked(
    'groups',
    32,
    'a whole number from 1 up, or -1',
    (n: number) => n === -1 || (Number.isInteger(n) && n > 0),
  ),
  integer('axis', -1),
  ...SCALING,
  ...SCALING_LIMITS,
]) {
  override build(inputShape: LayerShape): void {
    const channels = knownSize(inputShape, this.axis);
    if (this.groups === -1) this.groups = channels;
    if (channels % this.groups)
      throw new InvalidArgumentError(
        `groups is ${this.groups}, but must divide its input's ${channels} channels`,
      );
    this.addScaling([channels], this.scale, this.center);
    this.inputSpec = InputSpec({ ndim: inputShape.length, axes: { [this.axis]: channels } });
  }

  override call(inputs: Tensor): Tensor {
    const x = castTo(inputs, statisticsDtype(this.computeDtype));
    const [axis] = axesIn(x, this.axis) as [number];
    const sizes = sizesOf(x);
    const split = [this.groups, knownSize(x.shape, axis) / this.groups];
    const grouped = reshape(x, [...sizes.slice(0, axis), ...split, ...sizes.slice(axis + 1)]);
    const withinGroup = upTo(sizes.length + 1).filter((i) => i && i !== axis);
    return this.rescale(reshape(standardize(grouped, withinGroup, this.epsilon), sizes), [axis]);
  }
}
/**
 * Normalises each sample in `groups` groups of channels. With -1, each channel is a group: instance normalisation.
 * @example
 * tf.keras.layers.GroupNormalization(2)([[1, 2, 30, 40]]);
 */
export const GroupNormalization = publish('GroupNormalization', GroupNormalizationLayer);

class RmsNormalizationLayer extends withParameters(Layer, [AXES, real('epsilon', 1e-6, 0)]) {
  declare scale: Weight;

  override build(inputShape: LayerShape): void {
    this.scale = this.addWeight(claimAxes(this, inputShape), { name: 'scale', initializer: 'ones' });
  }

  override call(inputs: Tensor): Tensor {
    const x = castTo(inputs, statisticsDtype(this.computeDtype));
    const axes = axesIn(x, this.axis);
    const outputs = x.mul(inverseRms(x, axes, this.epsilon)).mul(alignedWith(x, axes, this.scale));
    return castTo(outputs, this.computeDtype);
  }
}
/**
 * Divides each sample by its root mean square along `axis`, and multiplies by a learned scale.
 * @example
 * tf.keras.layers.RMSNormalization()([[3, 4]]);
 */
export const RMSNormalization = publish('RMSNormalization', RmsNormalizationLayer);

class UnitNormalizationLayer extends withParameters(WeightlessLayer, [AXES]) {
  override call(inputs: Tensor): Tensor {
    // Keras bounds the norm at 1e-12, and this bounds its square.
    return l2Normalize(castTo(inputs, this.computeDtype), this.axis, 1e-24);
  }
}
/**
 * Scales each sample to an L2 norm of 1 along `axis`.
 * @example
 * tf.keras.layers.UnitNormalization()([[3, 4]]); // [[0.6, 0.8]]
 */
export const UnitNormalization = publish('UnitNormalization', UnitNormalizationLayer);
