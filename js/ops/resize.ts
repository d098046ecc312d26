// Resizing images.
import { api } from '../runtime/api.js';
import { convert, staticValue } from '../runtime/convert.js';
import { describe } from '../base/describe.js';
import { named, op } from '../runtime/dispatch.js';
import { InvalidArgumentError, UnimplementedError } from '../base/errors.js';
import type { Tensor, TensorLike } from '../tensor/operand.js';
import { knownRank, sizeAlong } from './array/shape.js';
import { castTo } from './elementwise/cast.js';

export type ResizeMethod = 'bilinear' | 'nearest';

/** The values of `method` in `tf.image.resize`. */
export const ResizeMethod = { BILINEAR: 'bilinear', NEAREST_NEIGHBOR: 'nearest' } as const;

export function resizeOpFor(method: unknown): string {
  if (method === 'bilinear' || method === 0) return 'ResizeBilinear';
  if (method === 'nearest' || method === 1) return 'ResizeNearestNeighbor';
  throw new InvalidArgumentError(`resize: method is ${describe(method)} but must be 'bilinear' or 'nearest'`);
}

/** The largest size within `bounds` that has the proportions of `own`. */
function fitted(own: TensorLike, bounds: Tensor): Tensor {
  const sides = castTo(convert(own), 'float32');
  const scale = op('Min', [op('RealDiv', [castTo(bounds, 'float32'), sides]), 0]);
  return castTo(op('Round', [op('Mul', [sides, scale])]), 'int32');
}

/** Resizes a batch. The full entry passes one as the method. */
export type Resizer = (images: Tensor, size: Tensor) => Tensor;

/** Takes one image or a batch. Version 1 hands back images that already have the size. */
export function resizeImages(
  images: TensorLike,
  size: TensorLike,
  method: unknown,
  keepsAspect: boolean | undefined,
  name: string | undefined,
  alignCornersV1?: boolean,
): Tensor {
  return named(name, 'resize', () => {
    const how = typeof method === 'function' ? (method as Resizer) : resizeOpFor(method);
    const x = convert(images, { name: 'images' });
    const isSingle = knownRank(x, 'resize', 'images') === 3;
    const own = [sizeAlong(x, -3), sizeAlong(x, -2)];
    const bounds = convert(size, { dtype: 'int32', name: 'size' });
    const wanted = keepsAspect ? fitted(own, bounds) : bounds;
    const isV1 = alignCornersV1 !== undefined;
    const known = isV1 ? staticValue(wanted)?.data : undefined;
    if (known?.length === 2 && own.every((side, i) => side === known[i])) return x;
    const attrs = { align_corners: alignCornersV1, half_pixel_centers: !isV1 };
    const batch = isSingle ? op('ExpandDims', [x, 0]) : x;
    const y = typeof how === 'string' ? op(how, [batch, wanted], attrs) : how(batch, wanted);
    return isSingle ? op('Squeeze', [y], { squeeze_dims: [0] }) : y;
  });
}

/**
 * Resizes an image, or a batch of them, to `size` = `[height, width]`. `'bilinear'` gives float32, and
 * `'nearest'` keeps the dtype.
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
  ) => {
    if (antialias && method !== 'nearest') {
      throw new UnimplementedError('resize: antialias needs the full entry, tensorscope');
    }
    return resizeImages(images, size, method, preserveAspectRatio, name);
  },
);
