// The axes of an image, or of a batch of them.
import { InvalidArgumentError } from '../../base/errors.js';
import { shapeText } from '../../base/shape.js';
import { convert } from '../../runtime/convert.js';
import { op } from '../../runtime/dispatch.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { sizeAlong } from '../array/shape.js';

/** As in TensorFlow, a tensor of unknown rank is taken for one image. */
export function asImages(caller: string, value: TensorLike): Tensor {
  const images = convert(value);
  if (!images.shape) return op('EnsureShape', [images], { shape: [null, null, null] });
  if (images.shape.length === 3 || images.shape.length === 4) return images;
  throw new InvalidArgumentError(
    `${caller}: the image has shape ${shapeText(images.shape)}, but must be [height, width, channels] or a batch of those`,
  );
}

export const isBatch = (images: Tensor): boolean => images.shape?.length === 4;

/** The height and the width. */
export const sidesOf = (images: Tensor): Tensor =>
  convert([sizeAlong(images, -3), sizeAlong(images, -2)], { dtype: 'int32' });

/** One item for each axis: the two `sides`, and `other` for the batch and the channels. */
export const perAxis = <T>(images: Tensor, sides: T[], other: T): T[] =>
  isBatch(images) ? [other, ...sides, other] : [...sides, other];
