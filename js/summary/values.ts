// TensorFlow's Summary messages, in version 2's form (a tensor and a plugin's name) and in version 1's.
import { dtypeCode, isFloat } from '../base/dtypes.js';
import { InvalidArgumentError } from '../base/errors.js';
import { snapshot, type Stored } from '../io/common/snapshot.js';
import type { Message, Schema } from '../io/graph/graph-def.js';
import { writeBinary } from '../io/graph/write-binary.js';
import type { NDArray } from '../tensor/ndarray.js';
import type { Operand } from '../tensor/operand.js';
import { plainPng } from './png.js';

const VALUE: Schema = {
  tag: [1, 'string'],
  simpleValue: [2, 'float'],
  image: [4, { height: [1, 'int'], width: [2, 'int'], colorspace: [3, 'int'], png: [4, 'bytes'] }],
  histo: [
    5,
    {
      min: [1, 'double'],
      max: [2, 'double'],
      num: [3, 'double'],
      sum: [4, 'double'],
      sumSquares: [5, 'double'],
      bucketLimit: [6, 'double', 'list'],
      bucket: [7, 'double', 'list'],
    },
  ],
  tensor: [
    8,
    {
      dtype: [1, 'int'],
      shape: [2, { dim: [2, { size: [1, 'int'] }, 'list'] }],
      content: [4, 'bytes'],
      strings: [8, 'bytes', 'list'],
    },
  ],
  metadata: [9, { pluginData: [1, { pluginName: [1, 'string'] }], description: [3, 'string'] }],
};

const USUAL_BUCKETS = 30;
const USUAL_IMAGES = 3;

/** Summaries that are joined end to end are one Summary. */
export const encodeSummary = (...value: Message[]): Uint8Array =>
  writeBinary({ value }, { value: [1, VALUE, 'list'] });

export interface Labels {
  tag: string;
  description?: string | undefined;
  /** Of buckets or images. */
  count?: number | undefined;
}

export type Encoder = (data: Operand, labels: Labels) => Uint8Array;

function tensorSummary(pluginName: string, { tag, description }: Labels, { dtype, shape, raw }: Stored) {
  const elements = Array.isArray(raw) ? { strings: raw } : { content: raw };
  const tensor = { dtype: dtypeCode(dtype), shape: { dim: shape.map((size) => ({ size })) }, ...elements };
  return encodeSummary({ tag, tensor, metadata: { pluginData: { pluginName }, description } });
}

function numbersOf(tag: string, array: NDArray): Float64Array {
  if (array.dtype === 'string')
    throw new InvalidArgumentError(`summary: '${tag}' must be numbers, not strings`);
  return Float64Array.from<unknown>(array.data, Number);
}

/** Buckets of equal width, each as its left edge, right edge and count. */
function bucketsOf(tag: string, numbers: Float64Array, count = USUAL_BUCKETS): [number, number, number][] {
  if (!numbers.every(Number.isFinite))
    throw new InvalidArgumentError(`Nan or infinity in summary histogram for: ${tag}`, {
      pythonClass: 'InvalidArgumentError',
    });
  const least = numbers.reduce((a, b) => Math.min(a, b), numbers[0] ?? 0);
  const width = (numbers.reduce((a, b) => Math.max(a, b), least) - least) / count;
  const counts = new Array<number>(count).fill(0);
  for (const number of numbers) {
    const at = Math.min(width ? Math.floor((number - least) / width) : count, count - 1);
    counts[at] = (counts[at] ?? 0) + 1;
  }
  return counts.map((held, i) => [least + i * width, least + (i + 1) * width, held]);
}

function pngsOf(
  data: Operand,
  { tag, count = USUAL_IMAGES }: Labels,
  toBytes: (image: Float64Array) => Float64Array,
) {
  const array = data.numpy();
  const [images = 0, height = 0, width = 0, channels = 0] = array.shape;
  const size = height * width * channels;
  const numbers = numbersOf(tag, array);
  const pngs = Array.from({ length: Math.min(images, count) }, (_, i) => {
    const image = numbers.subarray(i * size, (i + 1) * size);
    const pixels = Uint8ClampedArray.from(isFloat(array.dtype) ? toBytes(image) : image, Math.floor);
    return plainPng(new Uint8Array(pixels.buffer), height, width, channels);
  });
  return { pngs, height, width, channels };
}

/** Version 1 scales each image to the full range, with zero at mid-grey if any value is negative. */
function stretched(image: Float64Array): Float64Array {
  const reach =
    image.reduce((most, value) => (Number.isFinite(value) ? Math.max(most, Math.abs(value)) : most), 0) || 1;
  const [scale, offset] = image.some((value) => value < 0) ? [127, 128] : [255, 0];
  return image.map((value) => (value / reach) * scale + offset);
}

const bytesOf = ({ buffer }: Float32Array | Float64Array): Uint8Array => new Uint8Array(buffer);

export const scalarSummary = (value: number, labels: Labels): Uint8Array =>
  tensorSummary('scalars', labels, { dtype: 'float32', shape: [], raw: bytesOf(Float32Array.of(value)) });

export const ENCODERS = {
  scalar: (data, labels) => scalarSummary(Number(data.numpy().item()), labels),
  histogram(data, labels) {
    const buckets = bucketsOf(labels.tag, numbersOf(labels.tag, data.numpy()), labels.count);
    const raw = bytesOf(Float64Array.from(buckets.flat()));
    return tensorSummary('histograms', labels, { dtype: 'float64', shape: [buckets.length, 3], raw });
  },
  image(data, labels) {
    const { pngs, width, height } = pngsOf(data, labels, (image) => image.map((value) => value * 255.5));
    const raw = [...[width, height].map((size) => new TextEncoder().encode(String(size))), ...pngs];
    return tensorSummary('images', labels, { dtype: 'string', shape: [raw.length], raw });
  },
  text(data, labels) {
    if (data.dtype === 'string') return tensorSummary('text', labels, snapshot(data));
    throw new InvalidArgumentError(`summary.text: '${labels.tag}' must be strings, but is ${data.dtype}`);
  },
} satisfies Record<string, Encoder>;

export type Kind = keyof typeof ENCODERS;

export const V1_ENCODERS: Record<Kind, Encoder> = {
  scalar: (data, { tag }) => encodeSummary({ tag, simpleValue: Number(data.numpy().item()) }),
  histogram(data, { tag }) {
    const numbers = numbersOf(tag, data.numpy());
    const buckets = bucketsOf(tag, numbers);
    const histo = {
      min: buckets[0]?.[0],
      max: buckets.at(-1)?.[1],
      num: numbers.length,
      sum: numbers.reduce((sum, number) => sum + number, 0),
      sumSquares: numbers.reduce((sum, number) => sum + number ** 2, 0),
      bucketLimit: buckets.map(([, right]) => right),
      bucket: buckets.map(([, , held]) => held),
    };
    return encodeSummary({ tag, histo });
  },
  image(data, labels) {
    const { pngs, height, width, channels } = pngsOf(data, labels, stretched);
    const tagOf = (i: number): string => `${labels.tag}/image${labels.count === 1 ? '' : `/${i}`}`;
    return encodeSummary(
      ...pngs.map((png, i) => ({ tag: tagOf(i), image: { height, width, colorspace: channels, png } })),
    );
  },
  text: (...args) => ENCODERS.text(...args),
};
