// Pixel types, colour spaces and adjustments. Floats run from 0 to 1, and integers up to their dtype's largest value.
import { isFloat, type DType } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { shapeText } from '../../base/shape.js';
import { api } from '../../runtime/api.js';
import { convert } from '../../runtime/convert.js';
import { named, op } from '../../runtime/dispatch.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { where } from '../array/mask.js';
import { castTo, saturateCast } from '../elementwise/cast.js';
import { clipByValue } from '../elementwise/clip.js';
import { reduceMax, reduceMean, reduceMin, reduceSum } from '../reduction.js';
import { asImages } from './axes.js';

/** How many values from zero up an integer dtype has. */
function levelsOf(dtype: DType): number {
  const [, unsigned, bits] = /^(u?)int(\d+)$/.exec(dtype) ?? [];
  if (bits) return 2 ** (Number(bits) - (unsigned ? 0 : 1));
  throw new InvalidArgumentError(`convertImageDtype: pixels must be integers or floats, not ${dtype}`);
}

function rescaled(image: Tensor, dtype: DType, saturate = false): Tensor {
  const cast = (x: Tensor): Tensor => (saturate ? saturateCast(x, dtype) : castTo(x, dtype));
  if (image.dtype === dtype) return image;
  if (isFloat(image.dtype))
    return isFloat(dtype) ? castTo(image, dtype) : cast(image.mul(levelsOf(dtype) - 0.5));
  if (isFloat(dtype)) return castTo(image, dtype).mul(1 / (levelsOf(image.dtype) - 1));
  const ratio = levelsOf(dtype) / levelsOf(image.dtype);
  return ratio < 1 ? cast(op('FloorDiv', [image, 1 / ratio])) : cast(image).mul(ratio);
}

/**
 * Casts an image and rescales its values: floats run from 0 to 1, and integers up to their dtype's largest.
 * @example
 * tf.image.convertImageDtype([0.0, 0.5, 1.0], 'uint8'); // [0, 127, 255]
 */
export const convertImageDtype = api(
  'convertImageDtype(image, dtype, saturate?, name?)',
  (image: TensorLike, dtype: DType, saturate?: boolean, name?: string) =>
    named(name, 'convert_image', () => rescaled(convert(image), dtype, saturate)),
);

function inFloats(image: Tensor, change: (floats: Tensor) => Tensor): Tensor {
  return isFloat(image.dtype)
    ? change(image)
    : rescaled(change(rescaled(image, 'float32')), image.dtype, true);
}

function withChannels(caller: string, value: TensorLike, count = 3): Tensor {
  const images = convert(value);
  if (!images.shape || images.shape.at(-1) === count) return images;
  if (images.shape.at(-1) === null)
    return op('EnsureShape', [images], { shape: [...images.shape.slice(0, -1), count] });
  throw new InvalidArgumentError(
    `${caller}: the image has shape ${shapeText(images.shape)}, but its last size must be ${count}`,
  );
}

const conversion = <N extends string>(caller: N, change: (images: Tensor) => Tensor, channels?: number) =>
  api(`${caller}(images, name?)` as const, (images: TensorLike, name?: string) =>
    named(name, caller, () => change(withChannels(caller, images, channels))),
  );

const channel = (images: Tensor, index: number): Tensor => images.at(`..., ${index}:${index + 1}`);
const joined = (...channels: Tensor[]): Tensor => op('ConcatV2', [channels, -1]);

/** Each row of weights makes one channel. */
const mixing =
  (...rows: number[][]) =>
  (images: Tensor): Tensor =>
    joined(...rows.map((weights) => reduceSum(images.mul(weights), -1, true)));

function toHsv(rgb: Tensor): Tensor {
  const [red, green, blue] = [channel(rgb, 0), channel(rgb, 1), channel(rgb, 2)];
  const value = reduceMax(rgb, -1, true);
  const range = value.sub(reduceMin(rgb, -1, true));
  const sixths = where(
    op('Equal', [red, value]),
    green.sub(blue),
    where(op('Equal', [green, value]), blue.sub(red).add(range.mul(2)), red.sub(green).add(range.mul(4))),
  );
  const hue = op('FloorMod', [op('DivNoNan', [sixths, range.mul(6)]), 1]);
  return joined(hue, op('DivNoNan', [range, value]), value);
}

/** Each of red, green and blue is a trapezium over the circle of hues. */
const pureColour = (hue: Tensor): Tensor =>
  clipByValue(
    op('Abs', [hue.mul(6).sub([3, 2, 4])])
      .mul([1, -1, -1])
      .add([-1, 2, 2]),
    0,
    1,
  );

const toRgb = (hue: Tensor, saturation: Tensor, value: Tensor): Tensor =>
  pureColour(hue).sub(1).mul(saturation).add(1).mul(value);

/**
 * Makes one grey channel of three, in the same dtype.
 * @example
 * tf.image.rgbToGrayscale([[[0.0, 0.5, 1.0]]]);
 */
export const rgbToGrayscale = conversion('rgbToGrayscale', (images) =>
  inFloats(images, mixing([0.2989, 0.587, 0.114])),
);
/** Repeats a grey channel three times. */
export const grayscaleToRgb = conversion('grayscaleToRgb', (grey) => joined(grey, grey, grey), 1);
/** Converts float RGB to hue, saturation and value, each from 0 to 1. */
export const rgbToHsv = conversion('rgbToHsv', toHsv);
/** Converts hue, saturation and value, each from 0 to 1, to RGB. */
export const hsvToRgb = conversion('hsvToRgb', (hsv) =>
  toRgb(channel(hsv, 0), channel(hsv, 1), channel(hsv, 2)),
);
/** Converts float RGB to Y, from 0 to 1, and U and V, around 0. */
export const rgbToYuv = conversion(
  'rgbToYuv',
  mixing(
    [0.299, 0.587, 0.114],
    [-0.14714119, -0.28886916, 0.43601035],
    [0.61497538, -0.51496512, -0.10001026],
  ),
);
/** Converts YUV to float RGB. */
export const yuvToRgb = conversion(
  'yuvToRgb',
  mixing([1, 0, 1.13988303], [1, -0.394642334, -0.58062185], [1, 2.03206185, 0]),
);

const like = (images: Tensor, amount: TensorLike): Tensor =>
  castTo(convert(amount, { dtype: amount instanceof Object ? undefined : images.dtype }), images.dtype);

/**
 * Adds `delta`, on the scale of 0 to 1, to every value. Integers saturate, and floats are not clipped.
 * @example
 * tf.image.adjustBrightness([[[0.25]]], 0.5); // [[[0.75]]]
 */
export const adjustBrightness = api(
  'adjustBrightness(image, delta)',
  (image: TensorLike, delta: TensorLike) => inFloats(convert(image), (x) => x.add(like(x, delta))),
);

/** Scales each channel's distances from its mean over the image. */
export const adjustContrast = api(
  'adjustContrast(images, contrastFactor)',
  (images: TensorLike, factor: TensorLike) =>
    inFloats(asImages('adjustContrast', images), (x) => {
      const mean = reduceMean(x, [-3, -2], true);
      return x.sub(mean).mul(like(x, factor)).add(mean);
    }),
);

/** Gives `gain * image ** gamma`, on the scale of 0 to 1. */
export const adjustGamma = api(
  'adjustGamma(image, gamma?, gain?)',
  (image: TensorLike, gamma: TensorLike = 1, gain: TensorLike = 1) => {
    if (typeof gamma === 'number' && gamma < 0)
      throw new InvalidArgumentError(`adjustGamma: gamma is ${gamma}, but must not be negative`);
    return inFloats(convert(image), (x) => op('Pow', [x, like(x, gamma)]).mul(like(x, gain)));
  },
);

function inHsv(caller: string, image: TensorLike, name: string | undefined, change: typeof toRgb): Tensor {
  return named(name, caller, () =>
    inFloats(withChannels(caller, image), (rgb) => {
      const hsv = toHsv(rgb);
      return change(channel(hsv, 0), channel(hsv, 1), channel(hsv, 2));
    }),
  );
}

/** Multiplies the saturation of an RGB image. */
export const adjustSaturation = api(
  'adjustSaturation(image, saturationFactor, name?)',
  (image: TensorLike, factor: TensorLike, name?: string) =>
    inHsv('adjustSaturation', image, name, (hue, saturation, value) =>
      toRgb(hue, clipByValue(saturation.mul(like(hue, factor)), 0, 1), value),
    ),
);

/** Turns the hues of an RGB image by `delta` of a full circle. */
export const adjustHue = api(
  'adjustHue(image, delta, name?)',
  (image: TensorLike, delta: TensorLike, name?: string) =>
    inHsv('adjustHue', image, name, (hue, saturation, value) =>
      toRgb(op('FloorMod', [hue.add(like(hue, delta)), 1]), saturation, value),
    ),
);

/** Scales each image to a mean of 0 and a variance of 1, in float32. */
export const perImageStandardization = api('perImageStandardization(image)', (image: TensorLike) => {
  const x = castTo(asImages('perImageStandardization', image), 'float32');
  const axes = [-3, -2, -1];
  const centred = x.sub(reduceMean(x, axes, true));
  const deviation = op('Sqrt', [reduceMean(centred.mul(centred), axes, true)]);
  const count = castTo(op('Prod', [op('Shape', [x]).at('-3:'), 0]), 'float32');
  return centred.div(op('Maximum', [deviation, op('Rsqrt', [count])]));
});

/** The sum of absolute differences between neighbouring pixels, for each image: a loss that smooths. */
export const totalVariation = api('totalVariation(images, name?)', (images: TensorLike, name?: string) =>
  named(name, 'total_variation', () => {
    const x = asImages('totalVariation', images);
    const steps = (later: string, earlier: string): Tensor =>
      reduceSum(op('Abs', [x.at(later).sub(x.at(earlier))]), [-3, -2, -1]);
    return steps('..., 1:, :, :', '..., :-1, :, :').add(steps('..., 1:, :', '..., :-1, :'));
  }),
);
