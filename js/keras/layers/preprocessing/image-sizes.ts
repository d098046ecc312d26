// Layers that bring images to one size.
import { isFloat } from '../../../base/dtypes.js';
import { InvalidArgumentError } from '../../../base/errors.js';
import { pad, slice } from '../../../ops/array/slice.js';
import { maximum, minimum } from '../../../ops/elementwise/arithmetic.js';
import { saturateCast } from '../../../ops/elementwise/cast.js';
import { round } from '../../../ops/elementwise/unary.js';
import { resize } from '../../../ops/image/resize.js';
import { op } from '../../../runtime/dispatch.js';
import type { Tensor, TensorLike } from '../../../tensor/operand.js';
import { withParameters } from '../../base/configurable.js';
import { choice, count, dataFormat, flag, real } from '../../base/parameters.js';
import { publish } from '../../base/registry.js';
import { ImageLayer } from './image-layer.js';

export type Sides = [height: number, width: number];

export const SIDES = [count('height'), count('width')] as const;

export const sidesOf = (images: Tensor): Tensor => op('Shape', [images]).at('1:3');

const floorDivide = (a: TensorLike, b: TensorLike): Tensor => op('FloorDiv', [a, b]);

/** The height that suits the images' width, and the width that suits their height, for the proportions of `target`. */
const proportionate = (images: Tensor, [height, width]: Sides): Tensor =>
  floorDivide(sidesOf(images).at('::-1').mul([height, width]), [width, height]);

/** `corner` is a row and a column. */
export function crop(images: Tensor, corner: Tensor, sides: Sides | Tensor): Tensor {
  const size = Array.isArray(sides) ? [-1, ...sides, -1] : pad(sides, [[1, 1]], 'CONSTANT', -1);
  const cropped = slice(images, pad(corner, [[1, 1]]), size);
  const [batch = null, , , channels = null] = images.shape ?? [];
  return op('EnsureShape', [cropped], {
    shape: [batch, ...(Array.isArray(sides) ? sides : [null, null]), channels],
  });
}

const cropMiddle = (images: Tensor, sides: Sides | Tensor): Tensor =>
  crop(images, floorDivide(sidesOf(images).sub(sides), 2), sides);

/** The largest part around the centre that has the proportions of `target`. */
export const cropToProportions = (images: Tensor, target: Sides): Tensor =>
  cropMiddle(images, maximum(minimum(sidesOf(images), proportionate(images, target)), 1));

function padToProportions(images: Tensor, target: Sides, fillValue: number): Tensor {
  const margins = floorDivide(maximum(proportionate(images, target).sub(sidesOf(images)), 0), 2);
  const perAxis = pad(margins, [[1, 1]]);
  const padded = pad(images, op('Pack', [[perAxis, perAxis]], { axis: 1 }), 'CONSTANT', fillValue);
  return op('EnsureShape', [padded], { shape: images.shape?.map((size, axis) => (axis % 3 ? null : size)) });
}

/** Whether images are known to be too small for a crop. */
export const areSmaller = ({ shape }: Tensor, sides: Sides): boolean =>
  sides.some((side, axis) => (shape?.[axis + 1] ?? side) < side);

class ResizingLayer extends withParameters(ImageLayer, [
  ...SIDES,
  choice('interpolation', 'bilinear', ['bilinear', 'nearest', 'bicubic', 'lanczos3', 'lanczos5', 'area']),
  flag('cropToAspectRatio', false),
  flag('padToAspectRatio', false),
  choice('fillMode', 'constant', ['constant']),
  real('fillValue', 0),
  flag('antialias', false),
  dataFormat,
]) {
  /** Whole numbers stay whole. */
  override call(inputs: Tensor): Tensor {
    const resized = super.call(inputs);
    return isFloat(inputs.dtype) ? resized : saturateCast(round(resized), inputs.dtype);
  }

  protected override transform(images: Tensor): Tensor {
    const target: Sides = [this.height, this.width];
    if (this.cropToAspectRatio && this.padToAspectRatio)
      throw new InvalidArgumentError('choose one of cropToAspectRatio and padToAspectRatio');
    let fitted = images;
    if (this.cropToAspectRatio) fitted = cropToProportions(images, target);
    if (this.padToAspectRatio) fitted = padToProportions(images, target, this.fillValue);
    return resize(fitted, target, this.interpolation, false, this.antialias);
  }
}
/**
 * Resizes an image, or a batch of them. It stretches them unless it is told to crop or pad them first.
 * @example
 * tf.keras.layers.Resizing(4, 4)(tf.ones([1, 8, 6, 3])).shape; // [1, 4, 4, 3]
 */
export const Resizing = publish('Resizing', ResizingLayer);

class CenterCropLayer extends withParameters(ImageLayer, [...SIDES, dataFormat]) {
  protected override transform(images: Tensor): Tensor {
    const target: Sides = [this.height, this.width];
    return areSmaller(images, target)
      ? resize(cropToProportions(images, target), target)
      : cropMiddle(images, target);
  }
}
/**
 * Cuts out the middle of an image, or of each in a batch. A smaller one is cut to those proportions and enlarged.
 * @example
 * tf.keras.layers.CenterCrop(4, 4)(tf.ones([1, 8, 6, 3])).shape; // [1, 4, 4, 3]
 */
export const CenterCrop = publish('CenterCrop', CenterCropLayer);
