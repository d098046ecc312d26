// Layers that change images at random while training. They draw Keras's own numbers for a seed.
import { where } from '../../../ops/array/mask.js';
import { stack } from '../../../ops/array/join.js';
import { reverse } from '../../../ops/array/reorder.js';
import { castTo } from '../../../ops/elementwise/cast.js';
import { clipByValue } from '../../../ops/elementwise/clip.js';
import { lessEqual } from '../../../ops/elementwise/logic.js';
import { reduceMean } from '../../../ops/reduction.js';
import { resize } from '../../../ops/resize.js';
import type { Tensor, TensorLike } from '../../../tensor/operand.js';
import { withParameters } from '../../base/configurable.js';
import {
  checked,
  choice,
  dataFormat,
  parameter,
  refuseArgument,
  REQUIRED,
  seed,
} from '../../base/parameters.js';
import { draw, SeedGenerator } from '../../base/random.js';
import { publish } from '../../base/registry.js';
import { sizeOf } from '../../base/sizes.js';
import type { CallOptions } from '../../engine/layer.js';
import { ImageLayer } from './image-layer.js';
import { areSmaller, crop, cropToProportions, SIDES, sidesOf, type Sides } from './image-sizes.js';

export type Factor = number | readonly number[];
export type Bounds = [lower: number, upper: number];

const isPair = (given: unknown): boolean =>
  Array.isArray(given) && given.length === 2 && given.every(Number.isFinite);

/** One number stands for as much in either direction, but no lower than `least`. */
export function boundsOf(name: string, factor: Factor, least = -1): Bounds {
  const pair = typeof factor === 'number' ? [Math.max(-Math.abs(factor), least), Math.abs(factor)] : factor;
  if (isPair(pair) && [factor].flat().every((bound) => bound >= least && bound <= 1))
    return [Math.min(...pair), Math.max(...pair)];
  return refuseArgument(name, `a number from ${least} to 1, or a pair of them`, factor);
}

export const factorParameter = (least?: number) =>
  parameter('factor', REQUIRED, (given: Factor) => boundsOf('factor', given, least));

const VALUE_RANGE = checked('valueRange', [0, 255], 'a pair of numbers', (given: readonly number[]) =>
  isPair(given),
);

export abstract class Augmentation extends ImageLayer {
  declare seed: number | null;
  readonly generator: SeedGenerator = new SeedGenerator((this as { seed: number | null }).seed);

  /** As in Keras, it takes a call that says nothing for training. `predict` and `evaluate` say otherwise. */
  override call(inputs: Tensor, { training }: CallOptions = {}): Tensor {
    return (training ?? true) ? super.call(inputs) : castTo(inputs, this.computeDtype);
  }

  protected uniform(shape: TensorLike, [lower, upper]: Bounds): Tensor {
    return draw('RandomUniform', shape, 'float32', this.generator)
      .mul(upper - lower)
      .add(lower);
  }

  /** One number for each image, ready to broadcast against them. */
  protected perImage(images: Tensor, bounds: Bounds): Tensor {
    return castTo(this.uniform([sizeOf(images, 0), 1, 1, 1], bounds), images.dtype);
  }
}

const FLIPPED_AXES = { horizontal: [2], vertical: [1], horizontal_and_vertical: [1, 2] };

class Flip extends withParameters(Augmentation, [
  choice('mode', 'horizontal_and_vertical', ['horizontal', 'vertical', 'horizontal_and_vertical']),
  seed,
  dataFormat,
]) {
  protected override transform(images: Tensor): Tensor {
    const isFlipped = lessEqual(this.perImage(images, [0, 1]), 0.5);
    return where(isFlipped, reverse(images, FLIPPED_AXES[this.mode]), images);
  }
}
/**
 * While training, flips about half of the images.
 * @example
 * tf.keras.layers.RandomFlip('horizontal', 1)([[[1], [2]]], { training: true });
 */
export const RandomFlip = publish('RandomFlip', Flip);

class Crop extends withParameters(Augmentation, [...SIDES, seed, dataFormat]) {
  protected override transform(images: Tensor): Tensor {
    const target: Sides = [this.height, this.width];
    if (areSmaller(images, target)) return resize(cropToProportions(images, target), target);
    const choices = castTo(sidesOf(images).sub(target).add(1), 'float32');
    const shares = stack(target.map(() => this.uniform(new Int32Array(), [0, 1])));
    return crop(images, castTo(shares.mul(choices), 'int32'), target);
  }
}
/**
 * While training, cuts the same random part out of each image in a batch. Otherwise, as in Keras, it leaves them whole.
 * @example
 * tf.keras.layers.RandomCrop(4, 4)(tf.ones([1, 8, 8, 3]), { training: true }).shape; // [1, 4, 4, 3]
 */
export const RandomCrop = publish('RandomCrop', Crop);

class Contrast extends withParameters(Augmentation, [factorParameter(0), VALUE_RANGE, seed]) {
  protected override transform(images: Tensor): Tensor {
    const gain = this.perImage(images, [1 - this.factor[0], 1 + this.factor[1]]);
    const mean = reduceMean(images, [1, 2], true);
    return clipByValue(images.sub(mean).mul(gain).add(mean), ...(this.valueRange as Bounds));
  }
}
/**
 * While training, scales each channel's distances from its mean by a random gain, and clips to `valueRange`. A `factor`
 * of `[a, b]` gives gains from `1 - a` to `1 + b`.
 * @example
 * tf.keras.layers.RandomContrast(0.5, { seed: 1 })([[[100], [200]]], { training: true });
 */
export const RandomContrast = publish('RandomContrast', Contrast);

class Brightness extends withParameters(Augmentation, [factorParameter(), VALUE_RANGE, seed]) {
  protected override transform(images: Tensor): Tensor {
    const [darkest, brightest] = [Math.min(...this.valueRange), Math.max(...this.valueRange)];
    const shift = this.perImage(images, this.factor).mul(brightest - darkest);
    return clipByValue(images.add(shift), darkest, brightest);
  }
}
/**
 * While training, adds to each image a random share, up to `factor`, of `valueRange`, and clips to that range.
 * @example
 * tf.keras.layers.RandomBrightness(0.2, { seed: 1 })([[[100], [200]]], { training: true });
 */
export const RandomBrightness = publish('RandomBrightness', Brightness);
