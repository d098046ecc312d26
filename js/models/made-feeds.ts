// Values for an input that come from no array: a picture's pixels, or chance.
import { isFloat } from '../base/dtypes.js';
import { InvalidArgumentError, ResourceExhaustedError } from '../base/errors.js';
import { elementCount, shapeText, type Shape } from '../base/shape.js';
import type { GraphTensor } from '../runtime/operation.js';
import { NDArray } from '../tensor/ndarray.js';
import { convolutionOf } from './expectations.js';
import { fitTo } from './feeds.js';
import { CHANNEL_PLACES, pictureFormat, shapeFor, type PictureFormat, type Range } from './picture-format.js';
import { pixelsAs, type Pixels } from './pixels.js';

/** The size of a random value's axes that the model leaves open, other than the batch. */
const OPEN_RANDOM_SIZE = 64;
const MAX_ELEMENTS = 2 ** 26;

/** `level` gives each element's place in the range, from 0 to 1. */
function filled(input: GraphTensor, shape: Shape, [from, to]: Range, level: (i: number) => number): NDArray {
  if (elementCount(shape) > MAX_ELEMENTS)
    throw new ResourceExhaustedError(
      `shape ${shapeText(shape)} is over the limit of ${MAX_ELEMENTS} elements for a picture or random values`,
    );
  const data = new Float32Array(elementCount(shape));
  const isWhole = !isFloat(input.dtype);
  for (let i = 0; i < data.length; i++) {
    const value = from + (to - from) * level(i);
    data[i] = isWhole ? Math.round(value) : value;
  }
  return fitTo(input, new NDArray('float32', shape, data));
}

function checkTakesNumbers({ name, dtype }: GraphTensor): void {
  if (dtype === 'string')
    throw new InvalidArgumentError(`'${name}' takes text. Type it, or feed a .npy or CSV file`);
}

/** The input's value, and the `pixels` that it holds. */
export function pictureFeed(
  input: GraphTensor,
  picture: Pixels,
  format: PictureFormat,
): { array: NDArray; pixels: Pixels } {
  checkTakesNumbers(input);
  const shape = shapeFor(input, format);
  const pixels = pixelsAs(format, picture);
  const places = CHANNEL_PLACES[format.channels];
  const area = format.height * format.width;
  const isPlanar = format.layout === 'channels first';
  const array = filled(input, shape, format.range, (i) => {
    const pixel = (isPlanar ? i : Math.floor(i / places.length)) % area;
    const channel = (isPlanar ? Math.floor(i / area) : i) % places.length;
    return (pixels.data[4 * pixel + (places[channel] as number)] as number) / 255;
  });
  return { array, pixels };
}

function randomShape(input: GraphTensor): Shape {
  const hasOpenSize = input.shape?.slice(1).includes(null) ?? true;
  if (hasOpenSize && convolutionOf(input))
    return shapeFor(input, pictureFormat(input, { height: OPEN_RANDOM_SIZE, width: OPEN_RANDOM_SIZE }));
  return (input.shape ?? []).map((size, axis) => size ?? (axis ? OPEN_RANDOM_SIZE : 1));
}

/** It draws from JavaScript's generator, so that the program's random streams stay where they are. */
export function randomFeed(input: GraphTensor, range: Range): NDArray {
  checkTakesNumbers(input);
  return filled(input, randomShape(input), range, Math.random);
}
