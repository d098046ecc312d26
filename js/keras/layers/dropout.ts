// Layers that add noise while training, and otherwise give their input.
import { asPartialShape, type PartialShape } from '../../base/shape.js';
import { where } from '../../ops/array/mask.js';
import { shape } from '../../ops/array/shape.js';
import { castTo } from '../../ops/elementwise/cast.js';
import type { Tensor } from '../../tensor/operand.js';
import { withParameters, type Config } from '../base/configurable.js';
import { dataFormat, parameter, real, REQUIRED, seed } from '../base/parameters.js';
import { draw, dropout, keptByDropout, SeedGenerator } from '../base/random.js';
import { publish } from '../base/registry.js';
import { rankOf } from '../base/sizes.js';
import { InputSpec } from '../engine/input-spec.js';
import { WeightlessLayer, type CallOptions } from '../engine/layer.js';

const RATE = real('rate', REQUIRED, 0, 1);
const NOISE_SHAPE = parameter('noiseShape', null, (given: PartialShape) => asPartialShape(given));

abstract class Noisy extends WeightlessLayer {
  declare seed: number | null;
  /** Null if there is no noise to draw. */
  readonly seedGenerator: SeedGenerator | null = this.#makeGenerator();

  protected abstract disturb(x: Tensor): Tensor;

  override call(inputs: Tensor, { training }: CallOptions = {}): Tensor {
    return training && this.seedGenerator ? this.disturb(castTo(inputs, this.computeDtype)) : inputs;
  }

  protected normalLike(x: Tensor): Tensor {
    return draw('RandomStandardNormal', shape(x), x.dtype, this.seedGenerator);
  }

  #makeGenerator(): SeedGenerator | null {
    const { rate, stddev } = this as { rate?: number; stddev?: number };
    return (rate ?? stddev) ? new SeedGenerator(this.seed) : null;
  }
}

class DropoutLayer extends withParameters(Noisy, [RATE, NOISE_SHAPE, seed]) {
  protected override disturb(x: Tensor): Tensor {
    return dropout(x, this.rate, this.noiseShape, this.seedGenerator);
  }
}
/**
 * While training, zeroes a random share `rate` of its input and scales up the rest. Along an axis where `noiseShape`
 * is 1, all elements share one choice.
 * @example
 * tf.keras.layers.Dropout(0.5, { seed: 1 })(tf.ones([1, 6]), { training: true });
 */
export const Dropout = publish('Dropout', DropoutLayer);
export type Dropout = DropoutLayer;

abstract class ChannelDropout extends Noisy {
  declare rate: number;
  declare dataFormat: 'channels_last' | 'channels_first';

  protected override disturb(x: Tensor): Tensor {
    const positions = Array<number>(rankOf(x) - 2).fill(1);
    const noiseShape =
      this.dataFormat === 'channels_first' ? [null, null, ...positions] : [null, ...positions, null];
    return dropout(x, this.rate, noiseShape, this.seedGenerator);
  }

  override getConfig(): Config {
    // Keras's constructors take neither `trainable` nor a policy's config here.
    const { trainable: _trainable, ...config } = super.getConfig();
    return { ...config, dtype: this.dtype };
  }
}

class SequenceDropout extends withParameters(ChannelDropout, [RATE, seed]) {
  override inputSpec = InputSpec({ ndim: 3 });
}
/** Dropout of whole channels of sequences. */
export const SpatialDropout1D = publish('SpatialDropout1D', SequenceDropout);

class ImageDropout extends withParameters(ChannelDropout, [RATE, dataFormat, seed]) {
  override inputSpec = InputSpec({ ndim: 4 });
}
/** Dropout of whole channels of images. */
export const SpatialDropout2D = publish('SpatialDropout2D', ImageDropout);

class VolumeDropout extends withParameters(ChannelDropout, [RATE, dataFormat, seed]) {
  override inputSpec = InputSpec({ ndim: 5 });
}
/** Dropout of whole channels of volumes. */
export const SpatialDropout3D = publish('SpatialDropout3D', VolumeDropout);

/** What `selu` tends to for very negative inputs. */
const SELU_FLOOR = -1.7580993408473766;

class AlphaDropoutLayer extends withParameters(Noisy, [RATE, NOISE_SHAPE, seed]) {
  protected override disturb(x: Tensor): Tensor {
    const { rate } = this;
    const scale = ((1 - rate) * (1 + rate * SELU_FLOOR ** 2)) ** -0.5;
    const isKept = keptByDropout(x, rate, this.noiseShape, this.seedGenerator);
    return where(isKept, x, SELU_FLOOR)
      .sub(SELU_FLOOR * rate)
      .mul(scale);
  }
}
/** Dropout that keeps the mean and variance of its input, for use after `selu`. */
export const AlphaDropout = publish('AlphaDropout', AlphaDropoutLayer);

class GaussianDropoutLayer extends withParameters(Noisy, [RATE, seed]) {
  protected override disturb(x: Tensor): Tensor {
    return x.mul(
      this.normalLike(x)
        .mul(Math.sqrt(this.rate / (1 - this.rate)))
        .add(1),
    );
  }
}
/** While training, multiplies by normal noise of mean 1 and variance `rate / (1 - rate)`. */
export const GaussianDropout = publish('GaussianDropout', GaussianDropoutLayer);

class GaussianNoiseLayer extends withParameters(Noisy, [real('stddev', REQUIRED, 0), seed]) {
  protected override disturb(x: Tensor): Tensor {
    return x.add(this.normalLike(x).mul(this.stddev));
  }
}
/** While training, adds normal noise. */
export const GaussianNoise = publish('GaussianNoise', GaussianNoiseLayer);
