// Tensors from what a page shows, and back.
import { describe } from '../../base/describe.js';
import { isFloat } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { typeText } from '../../base/shape.js';
import { api } from '../../runtime/api.js';
import { convert } from '../../runtime/convert.js';
import { NDArray } from '../../tensor/ndarray.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { eagerly } from '../common/snapshot.js';

/** An ImageData, or anything like one: rows of RGBA bytes. */
export interface PixelData {
  height: number;
  width: number;
  data: Uint8Array | Uint8ClampedArray;
}

/** The sizes of whatever a canvas can draw. Declared here, so that programs for Node need no DOM types. */
export type Drawable = Partial<
  Record<`${'natural' | 'video' | 'display'}${'Width' | 'Height'}` | 'width' | 'height', number>
>;

function pixelsOf(source: Drawable): PixelData {
  const width = source.naturalWidth ?? source.videoWidth ?? source.displayWidth ?? source.width;
  const height = source.naturalHeight ?? source.videoHeight ?? source.displayHeight ?? source.height;
  if (!width || !height || typeof OffscreenCanvas === 'undefined')
    throw new InvalidArgumentError(
      'fromPixels: the source has no pixels. Pass an ImageData, a canvas, or an image or a video that has loaded',
    );
  const context = new OffscreenCanvas(width, height).getContext('2d', {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
  context.drawImage(source as CanvasImageSource, 0, 0, width, height);
  return context.getImageData(0, 0, width, height);
}

/**
 * A uint8 tensor `[height, width, channels]` of an ImageData, a canvas, an image, a bitmap or a video's current frame.
 * `channels` is 3 for RGB or 4 for RGBA.
 * @example
 * tf.image.fromPixels({ height: 1, width: 1, data: Uint8Array.of(255, 128, 0, 255) }); // [[[255, 128, 0]]]
 */
export function fromPixels(source: PixelData | Drawable, channels: 3 | 4 = 3): Tensor {
  // It takes no keywords, since a plain object of pixels would pass for them.
  if (![3, 4].includes(channels))
    throw new InvalidArgumentError(
      `fromPixels: channels is ${describe(channels)}, but must be 3 or 4. For grey, use tf.image.rgbToGrayscale`,
    );
  const { height, width, data } = 'data' in source ? source : pixelsOf(source);
  if (data.length !== 4 * height * width)
    throw new InvalidArgumentError(
      `fromPixels: ${data.length} bytes are not RGBA for ${height} by ${width} pixels`,
    );
  const kept = new Uint8Array(height * width * channels);
  for (let from = 0, to = 0; from < data.length; from++) {
    if (from % 4 < channels) kept[to++] = data[from] as number;
  }
  return convert(new NDArray('uint8', [height, width, channels], kept));
}

/**
 * An image as an ImageData, for a canvas's `putImageData`; in Node, a plain object with the same fields. It has 1, 3 or 4
 * channels, or no such axis. Floats run from 0 to 1 and integers from 0 to 255, and values beyond are clipped.
 * @example
 * tf.image.toPixels([[0.0, 0.5]]).data;
 */
export const toPixels = api('toPixels(image)', (image: TensorLike): ImageData => {
  const array = eagerly(() => convert(image).numpy());
  const [height = 0, width = 0, channels = 1, extra] = array.shape;
  if (!(height * width) || ![1, 3, 4].includes(channels) || extra !== undefined || array.dtype === 'string')
    throw new InvalidArgumentError(
      `toPixels: the image is ${typeText(array)}, but must be numbers of shape [height, width, 1, 3 or 4]`,
    );
  const scale = isFloat(array.dtype) || array.dtype === 'bool' ? 255 : 1;
  const data = new Uint8ClampedArray(4 * height * width).map((_, i) => {
    const place = i % 4;
    return place === 3 && channels < 4
      ? 255
      : scale * Number(array.data[(i >> 2) * channels + (place % channels)]);
  });
  return typeof ImageData === 'undefined'
    ? ({ height, width, data } as ImageData)
    : new ImageData(data, width, height);
});
