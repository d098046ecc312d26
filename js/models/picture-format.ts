// How a picture becomes an input's value, and the likeliest way for each input.
import { isFloat } from '../base/dtypes.js';
import { InvalidArgumentError } from '../base/errors.js';
import { areCompatible, shapeText, type PartialShape, type Shape } from '../base/shape.js';
import type { GraphTensor } from '../runtime/operation.js';
import {
  convolutionOf,
  denseInputSize,
  reshapedTo,
  scalesBytes,
  shrinksAndGrows,
  sideForDenseLayer,
} from './expectations.js';

/** The values of black and of white. */
export type Range = readonly [black: number, white: number];

export interface Size {
  height: number;
  width: number;
}

export interface PictureFormat extends Size {
  channels: 'grey' | 'RGB' | 'BGR' | 'RGBA';
  /** `flat` is channels last, in one row. An input that takes only rows gets one in either of the others too. */
  layout: 'channels last' | 'channels first' | 'flat';
  range: Range;
}

/** For each channel, its place in an RGBA pixel. A grey pixel has its level in all three colours. */
export const CHANNEL_PLACES = { grey: [0], RGB: [0, 1, 2], BGR: [2, 1, 0], RGBA: [0, 1, 2, 3] } as const;

const CHANNELS_BY_COUNT = new Map<number | null | undefined, PictureFormat['channels']>([
  [1, 'grey'],
  [3, 'RGB'],
  [4, 'RGBA'],
]);

/** Where the model leaves the size open, a photo is shrunk to this so that its activations fit in memory. */
const MAX_OPEN_SIDE = 512;
/** Five halvings, as in most networks for pictures. */
const PYRAMID_STEP = 32;
const MAX_SIDE = 4096;

type Axis = number | null | undefined;

/** What a shape says of a picture. */
interface Axes {
  height?: Axis;
  width?: Axis;
  count?: Axis;
  layout: PictureFormat['layout'];
}

const isChannelCount = (size: Axis): boolean => CHANNELS_BY_COUNT.has(size);

function squareInRow(length: Axis): Axes | undefined {
  const sideFor = (count: number): number => Math.sqrt((length ?? 0) / count);
  const count = [1, 3].find((each) => sideFor(each) >= 4 && Number.isInteger(sideFor(each)));
  return count ? { height: sideFor(count), width: sideFor(count), count, layout: 'flat' } : undefined;
}

/** For a shape of three or four axes. */
function axesOf(shape: PartialShape, isFirst?: boolean): Axes | undefined {
  if (shape?.length !== 3 && shape?.length !== 4) return undefined;
  const [first, middle, last] = shape.slice(-3);
  const hasBatch = shape.length === 4;
  if (isFirst ?? (!isChannelCount(last) && (hasBatch ? isChannelCount(first) : first === 3)))
    return { count: first, height: middle, width: last, layout: 'channels first' };
  if (hasBatch || isChannelCount(last))
    return { height: first, width: middle, count: last, layout: 'channels last' };
  return { height: middle, width: last, count: 1, layout: 'channels last' };
}

/** The picture that the model makes of a row, if it reshapes it into one. */
function reshapedAxes(input: GraphTensor): Axes | undefined {
  const axes = axesOf(reshapedTo(input));
  return axes?.height && axes.width && isChannelCount(axes.count) ? axes : undefined;
}

/** A matrix is a batch of flattened pictures, or one grey picture. */
function axesOfRows(input: GraphTensor, shape: readonly Axis[]): Axes {
  const [rows, length] = [shape.at(-2) ?? 1, shape.at(-1)];
  const reshaped = reshapedAxes(input);
  if (reshaped) return reshaped.layout === 'channels first' ? reshaped : { ...reshaped, layout: 'flat' };
  const denseSize = denseInputSize(input);
  const square = squareInRow(length ?? denseSize);
  if (square && (denseSize || (length ?? 0) >= 8 * rows)) return square;
  if (denseSize || shape.length < 2 || (length && rows === 1)) return { count: 1, layout: 'flat' };
  return { height: shape[0], width: length, count: 1, layout: 'channels last' };
}

function expectedAxes(input: GraphTensor): Axes {
  const { shape } = input;
  if (shape && shape.length <= 2) return axesOfRows(input, shape);
  const convolution = convolutionOf(input);
  const declared = axesOf(shape ?? (convolution ? [null, null, null, null] : null), convolution?.isFirst);
  if (declared) return { ...declared, count: declared.count ?? convolution?.channels };
  if (denseInputSize(input)) return axesOfRows(input, [null, null]);
  return reshapedAxes(input) ?? { layout: 'channels last' };
}

/** The values that the model most likely takes. A graph file does not say. */
export function usualRange(input: GraphTensor): Range {
  if (input.dtype === 'int8') return [-128, 127];
  return input.dtype === 'bool' || (isFloat(input.dtype) && !scalesBytes(input)) ? [0, 1] : [0, 255];
}

/** The input's shape for a picture in that format. A batch of fixed size is to be filled with copies. */
export function shapeFor(input: GraphTensor, format: Omit<PictureFormat, 'range'>): Shape {
  const { height, width, channels, layout } = format;
  if (![height, width].every((side) => Number.isInteger(side) && side >= 1 && side <= MAX_SIDE))
    throw new InvalidArgumentError(
      `a picture's height and width must be whole numbers from 1 to ${MAX_SIDE}, not ${height} and ${width}`,
    );
  const count = CHANNEL_PLACES[channels].length;
  const planes = layout === 'channels first' ? [count, height, width] : [height, width, count];
  const [plane, row] = [[height, width], [height * width * count]];
  const forms = layout === 'flat' ? [row] : count === 1 ? [planes, plane, row] : [planes, row];
  const shape = forms
    .flatMap((form) => [[input.shape?.[0] ?? 1, ...form], form])
    .find((candidate) => areCompatible(input.shape, candidate));
  if (shape) return shape;
  throw new InvalidArgumentError(
    `'${input.name}' takes shape ${shapeText(input.shape)}, which a picture ${height} high and ${width} wide ` +
      `(${channels}, ${layout}) does not fit. Choose another size, channels or layout`,
  );
}

/** The picture's proportions, at the height or width that is given, or else small enough to run. */
function openSize(input: GraphTensor, picture: Size, height: Axis, width: Axis): Size {
  const step = shrinksAndGrows(input) ? PYRAMID_STEP : 1;
  const fitting = Math.min(1, MAX_OPEN_SIDE / Math.max(picture.height, picture.width));
  const scale = height ? height / picture.height : width ? width / picture.width : fitting;
  const scaled = (side: number): number => step * Math.max(1, Math.round((side * scale) / step));
  return { height: height ?? scaled(picture.height), width: width ?? scaled(picture.width) };
}

/** Completes what the user has `chosen`, from the input's shape, the ops that read it, and the picture's size. */
export function pictureFormat(
  input: GraphTensor,
  picture: Size,
  chosen: Partial<PictureFormat> = {},
): PictureFormat {
  const axes = expectedAxes(input);
  const channels = chosen.channels ?? CHANNELS_BY_COUNT.get(axes.count) ?? 'RGB';
  const layout = chosen.layout ?? axes.layout;
  const [height, width] = [chosen.height ?? axes.height, chosen.width ?? axes.width];
  const square = (side: number) => [...shapeFor(input, { height: side, width: side, channels, layout })];
  const side = height == null && width == null ? sideForDenseLayer(input, square) : undefined;
  const size = openSize(input, picture, height ?? side, width ?? side);
  return { ...size, channels, layout, range: chosen.range ?? usualRange(input) };
}
