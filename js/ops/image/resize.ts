// Resizing by all of TensorFlow's methods. The core entry has only bilinear and nearest.
import { describe } from '../../base/describe.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { api } from '../../runtime/api.js';
import { convert } from '../../runtime/convert.js';
import { op } from '../../runtime/dispatch.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { castTo } from '../elementwise/cast.js';
import { ResizeMethod as CoreMethod, resizeImages, type Resizer } from '../resize.js';
import { asImages, sidesOf } from './axes.js';
import { padTo } from './geometry.js';

/** The values of `method` in `tf.image.resize`. */
export const ResizeMethod = {
  ...CoreMethod,
  BICUBIC: 'bicubic',
  AREA: 'area',
  LANCZOS3: 'lanczos3',
  LANCZOS5: 'lanczos5',
  GAUSSIAN: 'gaussian',
  MITCHELLCUBIC: 'mitchellcubic',
} as const;
export type ResizeMethod = (typeof ResizeMethod)[keyof typeof ResizeMethod];

export const ResizeMethodV1 = { BILINEAR: 0, NEAREST_NEIGHBOR: 1, BICUBIC: 2, AREA: 3 } as const;

const floats = (x: Tensor): Tensor => castTo(x, 'float32');

/** What `resizeImages` takes for a method. */
function resizerFor(method: unknown, antialias = false, alignCornersV1?: boolean): unknown {
  const scaling =
    (kernel: unknown): Resizer =>
    (images, size) =>
      op('ScaleAndTranslate', [images, size, floats(size).div(floats(sidesOf(images))), [0, 0]], {
        kernel_type: kernel as string,
        antialias,
      });
  const plain =
    (type: string, centred?: boolean): Resizer =>
    (images, size) =>
      op(type, [images, size], { align_corners: alignCornersV1, half_pixel_centers: centred });
  const methods: unknown[] = Object.values(ResizeMethod);
  const name = typeof method === 'number' && method <= ResizeMethodV1.AREA ? methods[method] : method;
  if (!methods.includes(name))
    throw new InvalidArgumentError(
      `resize: method is ${describe(method)} but must be one of ${methods.join(', ')}`,
    );
  if (name === 'nearest') return name;
  if (name === 'area') return plain('ResizeArea');
  if (name === 'bilinear') return antialias ? scaling('triangle') : name;
  if (name === 'bicubic')
    return antialias ? scaling('keyscubic') : plain('ResizeBicubic', alignCornersV1 === undefined);
  return scaling(name);
}

/**
 * Resizes an image, or a batch of them, to `size` = `[height, width]`. `'nearest'` keeps the dtype, and the other methods
 * give float32. `antialias` widens the filter when shrinking. `tensorscope/core` has only plain bilinear and nearest.
 * @example
 * tf.image.resize([[[0], [4]]], [1, 4]); // [[[0], [1], [3], [4]]]
 */
export const resize = api(
  'resize(images, size, method?, preserveAspectRatio?, antialias?, name?)',
  (
    images: TensorLike,
    size: TensorLike,
    method: ResizeMethod = 'bilinear',
    preserveAspectRatio?: boolean,
    antialias?: boolean,
    name?: string,
  ) => resizeImages(images, size, resizerFor(method, antialias), preserveAspectRatio, name),
);

/** As `tf.image.resize`, with version 1's parameters and its pixel alignment. */
export const resizeV1 = api(
  'resize(images, size, method?, alignCorners?, preserveAspectRatio?, name?)',
  (
    images: TensorLike,
    size: TensorLike,
    method: ResizeMethod | 0 | 1 | 2 | 3 = 0,
    alignCorners: boolean = false,
    preserveAspectRatio?: boolean,
    name?: string,
  ) =>
    resizeImages(
      images,
      size,
      resizerFor(method, false, alignCorners),
      preserveAspectRatio,
      name,
      alignCorners,
    ),
);

/** Resizes a batch of images by bicubic interpolation. By default the first pixels are aligned. */
export const resizeBicubic = api(
  'resizeBicubic(images, size, alignCorners?, name?, halfPixelCenters?)',
  (images: TensorLike, size: TensorLike, alignCorners?: boolean, name?: string, halfPixelCenters?: boolean) =>
    op(
      'ResizeBicubic',
      [images, size],
      { align_corners: alignCorners, half_pixel_centers: halfPixelCenters },
      name,
    ),
);

/** Resizes a batch of images by averaging the pixels that each new one covers. */
export const resizeArea = api(
  'resizeArea(images, size, alignCorners?, name?)',
  (images: TensorLike, size: TensorLike, alignCorners?: boolean, name?: string) =>
    op('ResizeArea', [images, size], { align_corners: alignCorners }, name),
);

/**
 * Resizes an image to fit the target in its own proportions, and pads the rest with zeros.
 * @example
 * tf.image.resizeWithPad(tf.ones([2, 8, 3]), 4, 4).shape; // [4, 4, 3]
 */
export const resizeWithPad = api(
  'resizeWithPad(image, targetHeight, targetWidth, method?, antialias?)',
  (image: TensorLike, height: TensorLike, width: TensorLike, method?: ResizeMethod, antialias?: boolean) => {
    const images = asImages('resizeWithPad', image);
    const target = convert([height, width], { dtype: 'int32' });
    const own = floats(sidesOf(images));
    const exact = own.div(op('Max', [own.div(floats(target)), 0]));
    const corner = castTo(floats(target).sub(exact).div(2), 'int32');
    return padTo(resize(images, castTo(exact, 'int32'), method, false, antialias), corner, target);
  },
);
