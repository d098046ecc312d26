// Layers that pad, crop or enlarge the spatial axes of sequences, images and volumes.
import { describe } from '../../base/describe.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { tile } from '../../ops/array/repeat.js';
import { expandDims, reshape } from '../../ops/array/shape.js';
import { pad } from '../../ops/array/slice.js';
import { castTo } from '../../ops/elementwise/cast.js';
import { resize } from '../../ops/image/resize.js';
import type { Tensor } from '../../tensor/operand.js';
import { withParameters } from '../base/configurable.js';
import {
  choice,
  count,
  dataFormat,
  integers,
  parameter,
  refuseArgument,
  unsaved,
} from '../base/parameters.js';
import { publish } from '../base/registry.js';
import { rankOf, sizeOf, times, upTo, type Size } from '../base/sizes.js';
import { InputSpec } from '../engine/input-spec.js';
import { tupleText } from '../engine/keras-tensor.js';
import { Layer } from '../engine/layer.js';
import { withChannelsLast } from './reshaping.js';

type Pair = [before: number, after: number];
type Margins = number | readonly (number | readonly number[])[];

/** A pair for each spatial axis, from one number for all, one for each, or pairs. A sequence's config has a bare pair. */
function margins<Name extends string>(name: Name, rank: number, fallback: number) {
  const pair = integers(name, 0, { length: 2, least: 0 });
  function read(given: Margins): Pair[] {
    const items = rank === 1 || typeof given === 'number' ? Array<Margins>(rank).fill(given) : given;
    if (!Array.isArray(items) || items.length !== rank)
      refuseArgument(name, `a number, or an array of ${rank} numbers or pairs`, given);
    return items.map((item) => pair.read(item as number) as Pair);
  }
  return parameter(name, fallback, read, (pairs) => (rank === 1 ? pairs[0] : pairs));
}

/** One for each axis of the input, given one for each spatial axis. */
const forAllAxes = <T>(spatial: T[], other: T, format: string): T[] =>
  format === 'channels_first' ? [other, other, ...spatial] : [other, ...spatial, other];

class Padding extends withParameters(Layer, [margins('padding', 2, 1), dataFormat]) {
  override inputSpec = InputSpec({ ndim: this.padding.length + 2 });

  override call(inputs: Tensor): Tensor {
    return pad(inputs, forAllAxes(this.padding, [0, 0], this.dataFormat));
  }
}

const zeroPadding = (rank: number) => withParameters(Padding, [margins('padding', rank, 1), dataFormat]);

/** Adds zeros before and after each sequence. */
export const ZeroPadding1D = publish('ZeroPadding1D', zeroPadding(1));
/**
 * Adds zeros around each image: one number for all sides, `[rows, columns]`, or `[[top, bottom], [left, right]]`.
 * @example
 * tf.keras.layers.ZeroPadding2D(2)(tf.ones([1, 28, 28, 1])).shape; // [1, 32, 32, 1]
 */
export const ZeroPadding2D = publish('ZeroPadding2D', zeroPadding(2));
/** Adds zeros around each volume. */
export const ZeroPadding3D = publish('ZeroPadding3D', zeroPadding(3));

class Cropping extends withParameters(Layer, [margins('cropping', 2, 0), dataFormat]) {
  override inputSpec = InputSpec({ ndim: this.cropping.length + 2 });

  override call(inputs: Tensor): Tensor {
    const pairs = forAllAxes<Pair>(this.cropping, [0, 0], this.dataFormat);
    if (
      pairs.some(
        ([before, after], axis) => before + after && before + after >= (inputs.shape?.[axis] ?? Infinity),
      )
    )
      throw new InvalidArgumentError(
        `cropping ${describe(this.cropping.flat())} leaves nothing of an input of shape ${tupleText(inputs.shape)}. Crop less`,
      );
    return inputs.at(pairs.map(([before, after]) => `${before}:${after ? -after : ''}`).join());
  }
}

/** Cuts steps off both ends of each sequence. */
export const Cropping1D = publish(
  'Cropping1D',
  withParameters(Cropping, [margins('cropping', 1, 1), unsaved(dataFormat)]),
);
/** Cuts the edges off each image: one number for all sides, `[rows, columns]`, or `[[top, bottom], [left, right]]`. */
export const Cropping2D = publish(
  'Cropping2D',
  withParameters(Cropping, [margins('cropping', 2, 0), dataFormat]),
);
/** Cuts the edges off each volume. */
export const Cropping3D = publish(
  'Cropping3D',
  withParameters(Cropping, [margins('cropping', 3, 1), dataFormat]),
);

const enlarged = (x: Tensor, axis: number, factor: number): Size => times(sizeOf(x, axis), factor);

/** Repeats each element `factors[axis]` times along each axis. */
function repeatElements(inputs: Tensor, factors: number[]): Tensor {
  return factors.reduce((x, factor, axis) => {
    if (factor === 1) return x;
    const copies = tile(
      expandDims(x, axis + 1),
      upTo(rankOf(x) + 1).map((i) => (i === axis + 1 ? factor : 1)),
    );
    return reshape(
      copies,
      factors.map((_, i) => enlarged(x, i, i === axis ? factor : 1)),
    );
  }, inputs);
}

class SequenceUpSampling extends withParameters(Layer, [count('size', 2)]) {
  override inputSpec = InputSpec({ ndim: 3 });

  override call(inputs: Tensor): Tensor {
    return repeatElements(inputs, [1, this.size, 1]);
  }
}
/** Repeats each step `size` times. */
export const UpSampling1D = publish('UpSampling1D', SequenceUpSampling);

class ImageUpSampling extends withParameters(Layer, [
  integers('size', 2, { length: 2, least: 1 }),
  dataFormat,
  choice('interpolation', 'nearest', ['nearest', 'bilinear', 'bicubic', 'lanczos3', 'lanczos5']),
]) {
  override inputSpec = InputSpec({ ndim: 4 });

  override call(inputs: Tensor): Tensor {
    if (this.interpolation === 'nearest')
      return repeatElements(inputs, forAllAxes(this.size, 1, this.dataFormat));
    return withChannelsLast(this.dataFormat, inputs, (images) => {
      const size = this.size.map((factor, i) => enlarged(images, i + 1, factor));
      return castTo(resize(images, size, this.interpolation), this.computeDtype);
    });
  }
}
/** Enlarges each image by whole factors, by repeating pixels or by interpolation. */
export const UpSampling2D = publish('UpSampling2D', ImageUpSampling);

class VolumeUpSampling extends withParameters(Layer, [
  integers('size', 2, { length: 3, least: 1 }),
  dataFormat,
]) {
  override inputSpec = InputSpec({ ndim: 5 });

  override call(inputs: Tensor): Tensor {
    return repeatElements(inputs, forAllAxes(this.size, 1, this.dataFormat));
  }
}
/** Enlarges each volume by repeating its elements. */
export const UpSampling3D = publish('UpSampling3D', VolumeUpSampling);
