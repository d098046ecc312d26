// Version 1's ways of resizing images.
import { api } from '../runtime/api.js';
import { op } from '../runtime/dispatch.js';
import type { TensorLike } from '../tensor/operand.js';
import { resizeOpFor, resizeImages, ResizeMethod } from '../ops/resize.js';

export const ResizeMethodV1 = { BILINEAR: 0, NEAREST_NEIGHBOR: 1 } as const;

/** As `tf.image.resize`, with version 1's parameters and its pixel alignment. */
export const resizeV1 = api(
  'resize(images, size, method?, alignCorners?, preserveAspectRatio?, name?)',
  (
    images: TensorLike,
    size: TensorLike,
    method: ResizeMethod | 0 | 1 = 0,
    alignCorners: boolean = false,
    preserveAspectRatio?: boolean,
    name?: string,
  ) => resizeImages(images, size, method, preserveAspectRatio, name, alignCorners),
);

const resizing = <N extends string>(caller: N, method: ResizeMethod) =>
  api(
    `${caller}(images, size, alignCorners?, name?, halfPixelCenters?)` as const,
    (
      images: TensorLike,
      size: TensorLike,
      alignCorners?: boolean,
      name?: string,
      halfPixelCenters?: boolean,
    ) =>
      op(
        resizeOpFor(method),
        [images, size],
        { align_corners: alignCorners, half_pixel_centers: halfPixelCenters },
        name,
      ),
  );

/**
 * Resizes a batch of images by bilinear interpolation. By default the first pixels are aligned.
 * @example
 * tf.compat.v1.image.resizeBilinear([[[[0], [3]]]], [1, 4], { alignCorners: true }); // [[[[0], [1], [2], [3]]]]
 */
export const resizeBilinear = resizing('resizeBilinear', 'bilinear');

/**
 * Resizes a batch of images by nearest-neighbour sampling.
 * @example
 * tf.compat.v1.image.resizeNearestNeighbor([[[[0], [3]]]], [1, 4]); // [[[[0], [0], [3], [3]]]]
 */
export const resizeNearestNeighbor = resizing('resizeNearestNeighbor', 'nearest');
