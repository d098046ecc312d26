// Flipping, turning, cropping and padding images.
import { InvalidArgumentError } from '../../base/errors.js';
import { api } from '../../runtime/api.js';
import { convert, staticValue } from '../../runtime/convert.js';
import { named, op } from '../../runtime/dispatch.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { castTo } from '../elementwise/cast.js';
import { asImages, isBatch, perAxis, sidesOf } from './axes.js';

export const ROWS = -3;
export const COLUMNS = -2;

export const flip = (images: Tensor, axis: number): Tensor => op('ReverseV2', [images, [axis]]);

/** Mirrors an image, or each in a batch. */
export const flipLeftRight = api('flipLeftRight(image)', (image: TensorLike) =>
  flip(asImages('flipLeftRight', image), COLUMNS),
);

/** Turns an image, or each in a batch, upside down. */
export const flipUpDown = api('flipUpDown(image)', (image: TensorLike) =>
  flip(asImages('flipUpDown', image), ROWS),
);

const axisOrder = (images: Tensor, isSwapped: boolean): number[] =>
  isBatch(images) ? (isSwapped ? [0, 2, 1, 3] : [0, 1, 2, 3]) : isSwapped ? [1, 0, 2] : [0, 1, 2];

/** Swaps an image's rows and columns. */
export const transpose = api('transpose(image, name?)', (image: TensorLike, name?: string) => {
  const images = asImages('transpose', image);
  return op('Transpose', [images, axisOrder(images, true)], undefined, name);
});

/**
 * Turns an image anticlockwise by `k` quarter turns.
 * @example
 * tf.image.rot90([[[1], [2]]]); // [[[2]], [[1]]]
 */
export const rot90 = api('rot90(image, k?, name?)', (image: TensorLike, k: TensorLike = 1, name?: string) =>
  named(name, 'rot90', () => {
    const images = asImages('rot90', image);
    const turns = op('FloorMod', [convert(k, { dtype: 'int32' }), 4]);
    // Chosen by ops, since a graph may draw `k` at random.
    const flipped = op('Slice', [
      [COLUMNS, ROWS],
      [op('GatherV2', [[0, 0, 0, 1], turns, 0])],
      [op('GatherV2', [[0, 1, 2, 1], turns, 0])],
    ]);
    const order = op('GatherV2', [
      [axisOrder(images, false), axisOrder(images, true)],
      op('FloorMod', [turns, 2]),
      0,
    ]);
    return op('Transpose', [op('ReverseV2', [images, flipped]), order]);
  }),
);

const pair = (height: TensorLike, width: TensorLike): Tensor => convert([height, width], { dtype: 'int32' });
const items = (sides: Tensor): TensorLike[] => [sides.at(0), sides.at(1)];
const halfOf = (sides: Tensor): Tensor => op('FloorDiv', [sides, 2]);

/** Gives the result the sizes that are known, whatever the graph knows of the offsets. */
function sized(result: Tensor, images: Tensor, sides: Tensor): Tensor {
  const [height = null, width = null] = staticValue(sides)?.data ?? [];
  return op('EnsureShape', [result], {
    shape: [...(images.shape ?? []).slice(0, -3), height, width, images.shape?.at(-1)],
  });
}

function requirePositive(caller: string, sides: Tensor): Tensor {
  const known = Array.from<unknown, number>(staticValue(sides)?.data ?? [], Number);
  if (known.every((side) => side > 0)) return sides;
  throw new InvalidArgumentError(
    `${caller}: the target is ${known.join(' by ')}, but must be at least 1 by 1`,
  );
}

const crop = (images: Tensor, corner: Tensor, sides: Tensor): Tensor =>
  sized(
    op('Slice', [images, perAxis(images, items(corner), 0), perAxis(images, items(sides), -1)]),
    images,
    sides,
  );

export function padTo(images: Tensor, corner: Tensor, sides: Tensor): Tensor {
  const margins = op('Pack', [[corner, sides.sub(corner).sub(sidesOf(images))]], { axis: 1 });
  return sized(op('Pad', [images, perAxis(images, items(margins), [0, 0])]), images, sides);
}

const padAround = (images: Tensor, sides: Tensor): Tensor =>
  padTo(images, halfOf(sides.sub(sidesOf(images))), sides);

const boxed = <N extends string>(caller: N, fit: typeof crop) =>
  api(
    `${caller}(image, offsetHeight, offsetWidth, targetHeight, targetWidth)` as const,
    (image: TensorLike, top: TensorLike, left: TensorLike, height: TensorLike, width: TensorLike) =>
      fit(asImages(caller, image), pair(top, left), requirePositive(caller, pair(height, width))),
  );

/**
 * Cuts out the box of the target's size whose top left corner is at the offsets.
 * @example
 * tf.image.cropToBoundingBox([[[1], [2], [3]]], 0, 1, 1, 2); // [[[2], [3]]]
 */
export const cropToBoundingBox = boxed('cropToBoundingBox', crop);

/** Puts an image at the offsets on a black one of the target's size. */
export const padToBoundingBox = boxed('padToBoundingBox', padTo);

/**
 * Brings an image to a size without scaling it: each side is cropped, or padded with zeros, around the centre.
 * @example
 * tf.image.resizeWithCropOrPad(tf.ones([2, 8, 3]), 4, 4).shape; // [4, 4, 3]
 */
export const resizeWithCropOrPad = api(
  'resizeWithCropOrPad(image, targetHeight, targetWidth)',
  (image: TensorLike, height: TensorLike, width: TensorLike) => {
    const images = asImages('resizeWithCropOrPad', image);
    const target = requirePositive('resizeWithCropOrPad', pair(height, width));
    const own = sidesOf(images);
    const kept = op('Minimum', [own, target]);
    return padAround(crop(images, halfOf(own.sub(kept)), kept), target);
  },
);

/** Keeps the middle of an image: that fraction of its height and of its width. */
export const centralCrop = api(
  'centralCrop(image, centralFraction)',
  (image: TensorLike, fraction: number) => {
    if (!(fraction > 0 && fraction <= 1))
      throw new InvalidArgumentError(
        `centralCrop: centralFraction is ${fraction}, but must be above 0 and at most 1`,
      );
    const images = asImages('centralCrop', image);
    const own = sidesOf(images);
    const exact = castTo(own, 'float64');
    const corner = castTo(exact.sub(exact.mul(fraction)).div(2), 'int32');
    return crop(images, corner, own.sub(corner.mul(2)));
  },
);
