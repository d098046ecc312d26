// Values for a placeholder from a file, a picture or chance. This runs in the program's worker.
import { NDArray, type GraphTensor } from '../../../js/index.js';
import { fitTo, loadFeed } from '../../../js/inspect/index.js';
import {
  elementCount,
  isFloat,
  shapeText,
  type PartialShape,
  type Shape,
} from '../../../js/inspect/portable.js';
import { kindOfFeed, type FeedSource, type Range } from '../../model/feed-source.js';

/** Where the model leaves the size open, a photo is shrunk to this so that its activations fit in memory. */
const MAX_OPEN_SIDE = 512;
/** The size of a random value's axes that the model leaves open, other than the batch. */
const OPEN_RANDOM_SIZE = 64;
const MAX_ELEMENTS = 2 ** 26;

interface Layout {
  /** The placeholder's shape, with open sizes filled in. */
  shape: Shape;
  height: number;
  width: number;
  channels: number;
  channelsFirst: boolean;
}

const isChannels = (size: number | null | undefined): boolean => size === 1 || size === 3 || size === 4;

/** A row of a square's pixels, as classifiers of digits take them. */
function flatLayout(leading: Shape, length: number): Layout | undefined {
  const channels = [1, 3].find((count) => length >= 16 && Number.isInteger(Math.sqrt(length / count)));
  const side = Math.sqrt(length / (channels ?? 1));
  return channels
    ? { shape: [...leading, length], height: side, width: side, channels, channelsFirst: false }
    : undefined;
}

/** Which axes of a shape are a picture's. A fixed batch is filled with copies. */
function layoutOf(wanted: PartialShape, picture: { width: number; height: number }): Layout | undefined {
  const sizes = wanted ?? [1, null, null, 3];
  const [first, last] = [sizes[0] ?? 1, sizes.at(-1)];
  if (sizes.length === 1 || (sizes.length === 2 && first === 1))
    return last ? flatLayout(sizes.length === 2 ? [1] : [], last) : undefined;
  if (!sizes.length || sizes.length > 4) return undefined;
  const channelsFirst = sizes.length === 4 && !isChannels(last) && isChannels(sizes[1]);
  const channelsLast = !channelsFirst && (sizes.length === 4 || (sizes.length === 3 && isChannels(last)));
  const channels = channelsFirst ? (sizes[1] ?? 3) : channelsLast ? (last ?? 3) : 1;
  if (!isChannels(channels)) return undefined;
  const heightAxis = sizes.length - (channelsLast ? 3 : 2);
  const scale = Math.min(1, MAX_OPEN_SIDE / Math.max(picture.width, picture.height));
  const height = sizes[heightAxis] ?? Math.ceil(picture.height * scale);
  const width = sizes[heightAxis + 1] ?? Math.ceil(picture.width * scale);
  const open = (axis: number): number => [height, width, channels][axis - heightAxis] ?? 1;
  return { shape: sizes.map((size, axis) => size ?? open(axis)), height, width, channels, channelsFirst };
}

/** `level` gives each element's place in the range, from 0 to 1. */
function filled(tensor: GraphTensor, shape: Shape, [from, to]: Range, level: (i: number) => number): NDArray {
  if (tensor.dtype === 'string')
    throw new Error(`'${tensor.name}' takes text. Type it, or feed a .npy or CSV file.`);
  if (elementCount(shape) > MAX_ELEMENTS)
    throw new Error(`Shape ${shapeText(shape)} is too large to fill here.`);
  const data = new Float32Array(elementCount(shape));
  const isWhole = !isFloat(tensor.dtype);
  for (let i = 0; i < data.length; i++) {
    const value = from + (to - from) * level(i);
    data[i] = isWhole ? Math.round(value) : value;
  }
  return new NDArray('float32', shape, data);
}

function pixelsOf(picture: ImageBitmap, { width, height, channels }: Layout): Uint8ClampedArray {
  const context = new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
  // What is transparent is seen on white.
  context.fillStyle = 'white';
  if (channels < 4) context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = 'high';
  context.drawImage(picture, 0, 0, width, height);
  return context.getImageData(0, 0, width, height).data;
}

/** The picture stretched to the placeholder's size, in RGB, RGBA or grey. */
async function imageFeed(tensor: GraphTensor, file: File, range: Range): Promise<NDArray> {
  const picture = await createImageBitmap(file).catch(() => {
    throw new Error(
      `'${file.name}' is damaged, or of a kind that this browser cannot read. Save it as PNG or JPEG.`,
    );
  });
  try {
    const layout = layoutOf(tensor.shape, picture);
    if (!layout?.width || !layout.height || layout.width * layout.height > MAX_ELEMENTS)
      throw new Error(`'${tensor.name}' has shape ${shapeText(tensor.shape)}, which no image fits.`);
    const { channels, channelsFirst } = layout;
    const [pixels, area] = [pixelsOf(picture, layout), layout.width * layout.height];
    const byte = (pixel: number, channel: number): number => pixels[4 * (pixel % area) + channel] ?? 0;
    return filled(tensor, layout.shape, range, (i) => {
      // The weights of ITU-R BT.601.
      if (channels === 1) return (299 * byte(i, 0) + 587 * byte(i, 1) + 114 * byte(i, 2)) / 255_000;
      if (channelsFirst) return byte(i, Math.floor(i / area) % channels) / 255;
      return byte(Math.floor(i / channels), i % channels) / 255;
    });
  } finally {
    picture.close();
  }
}

/** It draws from JavaScript's generator, so that the program's random streams stay where they are. */
function randomFeed(tensor: GraphTensor, range: Range): NDArray {
  const shape = (tensor.shape ?? []).map((size, axis) => size ?? (axis ? OPEN_RANDOM_SIZE : 1));
  return filled(tensor, shape, range, Math.random);
}

export async function makeFeed(tensor: GraphTensor, { file, range, table }: FeedSource): Promise<NDArray> {
  if (file && kindOfFeed(file) !== 'image') return loadFeed(tensor, file, table);
  return fitTo(tensor, file ? await imageFeed(tensor, file, range) : randomFeed(tensor, range));
}
