// Batch normalisation.
import { InvalidArgumentError } from '../../../base/errors.js';
import { ones, onesLike, zeros } from '../../../ops/array/creation.js';
import { where } from '../../../ops/array/mask.js';
import { expandDims, reshape, squeeze } from '../../../ops/array/shape.js';
import { castTo } from '../../../ops/elementwise/cast.js';
import { rsqrt, square } from '../../../ops/elementwise/unary.js';
import { reduceSum } from '../../../ops/reduction.js';
import { opAll } from '../../../runtime/dispatch.js';
import type { Tensor } from '../../../tensor/operand.js';
import { withParameters } from '../../base/configurable.js';
import { anything, flag, integer, real, unsupported } from '../../base/parameters.js';
import { publish } from '../../base/registry.js';
import { epsilon } from '../../base/settings.js';
import { rankOf, sizesOf, times, upTo } from '../../base/sizes.js';
import { InputSpec } from '../../engine/input-spec.js';
import { tupleText, type LayerShape } from '../../engine/keras-tensor.js';
import type { CallOptions } from '../../engine/layer.js';
import type { Weight } from '../../engine/weight.js';
import { initializers } from '../../parts/initializers.js';
import { knownSize } from '../kernel-parameters.js';
import { axesOf, ScaledNormalization, SCALING, SCALING_LIMITS, statisticsDtype } from './scaling.js';

type Normalized = [outputs: Tensor, mean: Tensor, variance: Tensor];

class BatchNormalizationLayer extends withParameters(ScaledNormalization, [
  integer('axis', -1),
  real('momentum', 0.99, 0, 1),
  ...SCALING,
  initializers.parameter('movingMeanInitializer', 'zeros'),
  initializers.parameter('movingVarianceInitializer', 'ones'),
  ...SCALING_LIMITS,
  unsupported('renorm', false),
  anything('renormClipping', null as object | null),
  real('renormMomentum', 0.99),
  flag('synchronized', false),
]) {
  declare movingMean: Weight;
  declare movingVariance: Weight;
  #axis = 0;

  override build(inputShape: LayerShape): void {
    [this.#axis] = axesOf(inputShape, this.axis) as [number];
    const channels = knownSize(inputShape, this.axis);
    this.addScaling([channels], this.scale, this.center);
    const statistic = (name: string, initializer: typeof this.movingMeanInitializer): Weight =>
      this.addWeight([channels], { name, initializer, trainable: false });
    this.movingMean = statistic('moving_mean', this.movingMeanInitializer);
    this.movingVariance = statistic('moving_variance', this.movingVarianceInitializer);
    this.inputSpec = InputSpec({ ndim: inputShape.length, axes: { [this.axis]: channels } });
  }

  override call(inputs: Tensor, { training, mask }: CallOptions = {}): Tensor {
    const x = castTo(inputs, statisticsDtype(this.computeDtype));
    const isLearning = !!training && this.trainable;
    const [outputs, mean, variance] = isLearning && mask ? this.#masked(x, mask) : this.#fused(x, isLearning);
    if (isLearning) {
      this.#follow(this.movingMean, mean);
      this.#follow(this.movingVariance, variance);
    }
    return castTo(outputs, this.computeDtype);
  }

  #follow(average: Weight, latest: Tensor): void {
    average.assign(average.mul(this.momentum).add(castTo(latest, average.dtype).mul(1 - this.momentum)));
  }

  #fused(x: Tensor, isLearning: boolean): Normalized {
    const [rank, axis] = [rankOf(x), this.#axis];
    const isLast = axis === rank - 1;
    const [channels] = this.movingMean.shape as [number];
    // The op takes images, so any other input is folded into that form.
    const isImage = rank === 4 && (isLast || axis === 1);
    const trailing = isImage ? [] : sizesOf(x).slice(axis + 1);
    const images = isImage
      ? x
      : reshape(x, isLast ? [-1, 1, 1, channels] : [-1, channels, 1, trailing.reduce(times)]);
    const { gamma, beta, movingMean, movingVariance } = this;
    const perChannel = [gamma ?? ones([channels]), beta ?? zeros([channels]), movingMean, movingVariance];
    const [y, , , mean, variance] = opAll(
      'FusedBatchNormV3',
      [images, ...perChannel.map((values) => castTo(values.asTensor(), x.dtype))],
      { epsilon: this.epsilon, is_training: isLearning, data_format: isLast ? 'NHWC' : 'NCHW' },
    ) as [Tensor, Tensor, Tensor, Tensor, Tensor];
    // Keras averages the plain variance, which is the fifth output. The third has Bessel's correction.
    return [isImage ? y : reshape(y, sizesOf(x)), mean, variance];
  }

  #masked(x: Tensor, mask: Tensor): Normalized {
    if (rankOf(mask) !== rankOf(x) - 1)
      throw new InvalidArgumentError(
        `its mask has shape ${tupleText(mask.shape)}, but must have all the axes of its input ${tupleText(x.shape)} except the last`,
      );
    const others = upTo(rankOf(x)).filter((axis) => axis !== this.#axis);
    const isKept = expandDims(castTo(mask, 'bool'), -1);
    const total = (values: Tensor): Tensor => reduceSum(where(isKept, values, 0), others, true);
    const count = total(onesLike(x)).add(epsilon());
    const mean = total(x).div(count);
    const centred = x.sub(mean);
    const variance = total(square(where(isKept, centred, 0))).div(count);
    const outputs = this.rescale(centred.mul(rsqrt(variance.add(this.epsilon))), [this.#axis]);
    return [outputs, squeeze(mean, others), squeeze(variance, others)];
  }
}

/**
 * Gives each channel a mean of 0 and a variance of 1, and then a learned scale and offset. While training it uses the
 * batch's own statistics, and otherwise, or when it is frozen, their moving averages. `synchronized` changes nothing.
 * @example
 * tf.keras.layers.BatchNormalization()([[1, 10], [3, 30]], { training: true });
 */
export const BatchNormalization = publish('BatchNormalization', BatchNormalizationLayer);
export type BatchNormalization = BatchNormalizationLayer;
