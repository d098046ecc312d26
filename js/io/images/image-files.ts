// PNG and JPEG files as string tensors.
import { codecsAtStart, fetchCodecs, type Codecs } from '#codecs';
import { FailedPreconditionError, InvalidArgumentError } from '../../base/errors.js';
import { typeText } from '../../base/shape.js';
import type { DType } from '../../base/dtypes.js';
import { convertImageDtype } from '../../ops/image/colour.js';
import { api } from '../../runtime/api.js';
import { convert } from '../../runtime/convert.js';
import type { Operand, Tensor, TensorLike } from '../../tensor/operand.js';
import { hostCall, tensorOf } from '../common/host-call.js';
import { lazyModule, whenReady } from '../common/pending.js';
import { snapshot } from '../common/snapshot.js';
import type { Raster } from './codecs.js';

let loaded = codecsAtStart;
// A lazy module, so that `preload` fetches them for Python, which cannot await.
const codecs = lazyModule(async () => (loaded ??= await fetchCodecs()));

/**
 * Downloads the PNG and JPEG codecs. A page awaits this once before it decodes or encodes; Node need not.
 * @example
 * await tf.io.loadImageCodecs();
 * tf.io.decodePng(tf.io.encodePng(tf.ones([2, 2, 3], 'uint8'))).shape; // [2, 2, 3]
 */
export async function loadImageCodecs(): Promise<void> {
  await whenReady(codecs);
}

function codecsFor(caller: string): Codecs {
  if (loaded) return loaded;
  throw new FailedPreconditionError(`${caller}: in a browser, first call await tf.io.loadImageCodecs()`);
}

/** `depth` is the bits of a channel. Without `channels`, the file's own are kept. */
export function decodeRaster(caller: string, bytes: Uint8Array, channels: number, depth: 8 | 16): Raster {
  const { decode, withChannels, withDepth } = codecsFor(caller);
  try {
    const raster = decode(bytes, channels === 2 || channels === 4);
    return withDepth(withChannels(raster, channels || raster.channels), depth);
  } catch (cause) {
    throw new InvalidArgumentError(`${caller}: cannot read the image: ${(cause as Error).message}`, {
      cause,
      pythonClass: 'InvalidArgumentError',
    });
  }
}

function decoded(
  caller: string,
  contents: TensorLike,
  channels: number,
  dtype: DType,
  name?: string,
): Tensor {
  codecsFor(caller);
  if (![0, 1, 2, 3, 4].includes(channels))
    throw new InvalidArgumentError(`${caller}: channels is ${channels}, but must be from 0 to 4`);
  const isBytes = contents instanceof Uint8Array;
  const file = isBytes ? tensorOf({ dtype: 'string', shape: [], raw: [contents] }) : contents;
  const stored = dtype === 'uint8' ? dtype : 'uint16';
  const [image] = hostCall(
    [convert(file)],
    [{ dtype: stored, shape: [null, null, channels || null] }],
    ([value]) => {
      const given = snapshot(value as Operand);
      if (given.dtype !== 'string' || given.shape.length)
        throw new InvalidArgumentError(
          `${caller}: contents must be one string or a Uint8Array, but is ${typeText(given)}`,
        );
      const { data, ...size } = decodeRaster(
        caller,
        given.raw[0] as Uint8Array,
        channels,
        stored === 'uint8' ? 8 : 16,
      );
      const raw = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
      return [{ dtype: stored, shape: [size.height, size.width, size.channels], raw }];
    },
    name ?? caller.replace('d', 'D'),
  );
  return convertImageDtype(image as Tensor, dtype);
}

/**
 * Reads a PNG or a JPEG, from one string or a Uint8Array, as `[height, width, channels]`. `channels` is 1 for grey, 3 for
 * RGB and 4 for RGBA; by default it is the file's. Floats run from 0 to 1. `expandAnimations` is ignored.
 */
export const decodeImage = api(
  'decodeImage(contents, channels?, dtype?, name?, expandAnimations?)',
  (
    contents: TensorLike,
    channels?: number | null,
    dtype: DType = 'uint8',
    name?: string,
    ..._ignored: [expandAnimations?: boolean]
  ) => decoded('decodeImage', contents, channels ?? 0, dtype, name),
);

/** As `decodeImage`. A `dtype` of `'uint16'` keeps all of a 16-bit file. */
export const decodePng = api(
  'decodePng(contents, channels?, dtype?, name?)',
  (contents: TensorLike, channels: number = 0, dtype: DType = 'uint8', name?: string) =>
    decoded('decodePng', contents, channels, dtype, name),
);

/** As `decodeImage`. A `ratio` of 2, 4 or 8 is refused, and the options that tune libjpeg are ignored. */
export const decodeJpeg = api(
  'decodeJpeg(contents, channels?, ratio?, fancyUpscaling?, tryRecoverTruncated?, acceptableFraction?, dctMethod?, name?)',
  (
    contents: TensorLike,
    channels: number = 0,
    ratio: number = 1,
    _fancy?: boolean,
    _recover?: boolean,
    _fraction?: number,
    _dct?: string,
    name?: string,
  ) => {
    if (ratio !== 1)
      throw new InvalidArgumentError(`decodeJpeg: ratio is ${ratio}, but must be 1. Use tf.image.resize`);
    return decoded('decodeJpeg', contents, channels, 'uint8', name);
  },
);

function encoded(
  caller: string,
  image: TensorLike,
  dtypes: DType[],
  counts: number[],
  write: (codecs: Codecs, raster: Raster) => Uint8Array,
  name?: string,
): Tensor {
  const codecs = codecsFor(caller);
  const [file] = hostCall(
    [convert(image, { dtype: Array.isArray(image) ? 'uint8' : undefined })],
    [{ dtype: 'string', shape: [] }],
    ([value]) => {
      const array = (value as Operand).numpy();
      const [height = 0, width = 0, channels = 0, extra] = array.shape;
      if (
        !dtypes.includes(array.dtype) ||
        !counts.includes(channels) ||
        !(height * width) ||
        extra !== undefined
      )
        throw new InvalidArgumentError(
          `${caller}: the image is ${typeText(array)}, but must be ${dtypes.join(' or ')} of shape ` +
            `[height, width, ${counts.join(' or ')}]. tf.image.convertImageDtype converts floats`,
        );
      const raw = [write(codecs, { height, width, channels, data: array.data as Raster['data'] })];
      return [{ dtype: 'string', shape: [], raw }];
    },
    name ?? caller.replace('e', 'E'),
  );
  return file as Tensor;
}

/** A PNG file of a uint8 or uint16 image, as one string for `tf.io.writeFile`. `compression` is zlib's level. */
export const encodePng = api(
  'encodePng(image, compression?, name?)',
  (image: TensorLike, compression: number = -1, name?: string) =>
    encoded(
      'encodePng',
      image,
      ['uint8', 'uint16'],
      [1, 2, 3, 4],
      (codecs, raster) => codecs.encodePng(raster, compression < 0 ? 6 : Math.min(compression, 9)),
      name,
    ),
);

/** A JPEG file of a uint8 image, as one string. It is always baseline, in colour and without chroma subsampling, so only `quality` counts. */
export const encodeJpeg = api(
  'encodeJpeg(image, format?, quality?, progressive?, optimizeSize?, chromaDownsampling?, densityUnit?, xDensity?, yDensity?, xmpMetadata?, name?)',
  (
    image: TensorLike,
    _format?: string,
    quality: number = 95,
    _progressive?: boolean,
    _optimize?: boolean,
    _chroma?: boolean,
    _unit?: string,
    _x?: number,
    _y?: number,
    _xmp?: string,
    name?: string,
  ) => {
    if (!(quality >= 0 && quality <= 100))
      throw new InvalidArgumentError(`encodeJpeg: quality is ${quality}, but must be from 0 to 100`);
    return encoded(
      'encodeJpeg',
      image,
      ['uint8'],
      [1, 3],
      (codecs, raster) => codecs.encodeJpeg(raster, quality || 1),
      name,
    );
  },
);
