// Random changes to images. They draw TensorFlow's numbers for a seed.
import { InvalidArgumentError } from '../../base/errors.js';
import { api } from '../../runtime/api.js';
import { convert } from '../../runtime/convert.js';
import { named, op } from '../../runtime/dispatch.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { where } from '../array/mask.js';
import { sizeAlong } from '../array/shape.js';
import { statelessUniform } from '../extra/stateless-random.js';
import { uniform } from '../random.js';
import { asImages, isBatch } from './axes.js';
import { adjustBrightness, adjustContrast, adjustHue, adjustSaturation } from './colour.js';
import { COLUMNS, flip, ROWS } from './geometry.js';

type Draw = (
  shape: TensorLike,
  lower: number,
  upper: number,
  dtype: 'float32' | 'int32',
  seed?: TensorLike,
) => Tensor;

const stateful: Draw = (shape, lower, upper, dtype, seed) =>
  uniform(shape, lower, upper, dtype, seed as number | undefined);
const stateless: Draw = (shape, lower, upper, dtype, seed) =>
  statelessUniform(shape, seed as TensorLike, lower, upper, dtype);

const flipping = <N extends string>(caller: N, draw: Draw, axis: number) =>
  api(`${caller}(image, seed?)` as const, (image: TensorLike, seed?: TensorLike) => {
    const images = asImages(caller, image);
    const shape = isBatch(images) ? [sizeAlong(images, 0), 1, 1, 1] : [];
    // TensorFlow flips one image on a low draw, and those of a batch on a high one.
    const isFlipped = op(isBatch(images) ? 'Greater' : 'Less', [draw(shape, 0, 1, 'float32', seed), 0.5]);
    return where(isFlipped, flip(images, axis), images);
  });

type Adjust = (image: TensorLike, amount: Tensor) => Tensor;

const shifting = <N extends string>(caller: N, draw: Draw, adjust: Adjust, limit = Infinity) =>
  api(
    `${caller}(image, maxDelta, seed?)` as const,
    (image: TensorLike, maxDelta: number, seed?: TensorLike) => {
      if (!(maxDelta >= 0 && maxDelta <= limit))
        throw new InvalidArgumentError(`${caller}: maxDelta is ${maxDelta}, but must be from 0 to ${limit}`);
      return adjust(image, draw([], -maxDelta, maxDelta, 'float32', seed));
    },
  );

const scaling = <N extends string>(caller: N, draw: Draw, adjust: Adjust) =>
  api(
    `${caller}(image, lower, upper, seed?)` as const,
    (image: TensorLike, lower: number, upper: number, seed?: TensorLike) => {
      if (!(lower >= 0 && lower < upper))
        throw new InvalidArgumentError(
          `${caller}: needs 0 <= lower < upper, but they are ${lower} and ${upper}`,
        );
      return adjust(image, draw([], lower, upper, 'float32', seed));
    },
  );

const cropping = <N extends string>(caller: N, draw: Draw) =>
  api(
    `${caller}(value, size, seed?, name?)` as const,
    (value: TensorLike, size: TensorLike, seed?: TensorLike, name?: string) =>
      named(name, 'random_crop', () => {
        const sizes = convert(size, { dtype: 'int32' });
        // Where the size is too large, the slice says so.
        const choices = op('Maximum', [op('Shape', [value]).sub(sizes), 0]).add(1);
        const drawn = draw(op('Shape', [sizes]), 0, 2 ** 31 - 1, 'int32', seed);
        return op('Slice', [value, op('FloorMod', [drawn, choices]), sizes]);
      }),
  );

/**
 * Mirrors an image, or each in a batch, half of the time.
 * @example
 * tf.image.randomFlipLeftRight([[[1], [2]]]);
 */
export const randomFlipLeftRight = flipping('randomFlipLeftRight', stateful, COLUMNS);
/** Turns an image, or each in a batch, upside down half of the time. */
export const randomFlipUpDown = flipping('randomFlipUpDown', stateful, ROWS);
/** Cuts a part of that size, which lists every axis, from a random place. */
export const randomCrop = cropping('randomCrop', stateful);
/** `adjustBrightness` by up to `maxDelta` either way. */
export const randomBrightness = shifting('randomBrightness', stateful, adjustBrightness);
/** `adjustHue` by up to `maxDelta`, at most 0.5, either way. */
export const randomHue = shifting('randomHue', stateful, adjustHue, 0.5);
/** `adjustContrast` by a factor between `lower` and `upper`. */
export const randomContrast = scaling('randomContrast', stateful, adjustContrast);
/** `adjustSaturation` by a factor between `lower` and `upper`. */
export const randomSaturation = scaling('randomSaturation', stateful, adjustSaturation);

/** `randomFlipLeftRight`, decided by a seed of two integers. */
export const statelessRandomFlipLeftRight = flipping('statelessRandomFlipLeftRight', stateless, COLUMNS);
/** `randomFlipUpDown`, decided by a seed of two integers. */
export const statelessRandomFlipUpDown = flipping('statelessRandomFlipUpDown', stateless, ROWS);
/** `randomCrop`, decided by a seed of two integers. */
export const statelessRandomCrop = cropping('statelessRandomCrop', stateless);
/** `randomBrightness`, decided by a seed of two integers. */
export const statelessRandomBrightness = shifting('statelessRandomBrightness', stateless, adjustBrightness);
/** `randomHue`, decided by a seed of two integers. */
export const statelessRandomHue = shifting('statelessRandomHue', stateless, adjustHue, 0.5);
/** `randomContrast`, decided by a seed of two integers. */
export const statelessRandomContrast = scaling('statelessRandomContrast', stateless, adjustContrast);
/** `randomSaturation`, decided by a seed of two integers. */
export const statelessRandomSaturation = scaling('statelessRandomSaturation', stateless, adjustSaturation);
