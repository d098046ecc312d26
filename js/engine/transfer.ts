// Moves elements between JavaScript and tensors in the engine's memory.
import {
  arrayTypeOf,
  dtypeCode,
  dtypeOfCode,
  dtypeSize,
  isDType,
  isHalf,
  partCount,
  type DType,
  type TypedArray,
} from '../base/dtypes.js';
import { checked, decodeText, engine, i32, readArray, readText, u32, type Pointer } from './engine.js';
import { ResourceExhaustedError, UnimplementedError } from '../base/errors.js';
import { PRINT_STYLE, STRING, TENSOR } from './layout.js';
import { elementCount, type PartialShape, type Shape } from '../base/shape.js';
import { encodeText, staged, stageDoubles, stageMark, unstage } from './stage.js';

/** Flat, row-major elements. */
export type Elements = TypedArray | string[];
/** Elements exactly as the engine holds them: the bytes of all the numbers, or of each string. */
export type RawElements = Uint8Array | Uint8Array[];

export const dtypeAt = (tensor: Pointer): DType => dtypeOfCode(u32(tensor + TENSOR.dtype));

export function shapeAt(tensor: Pointer): PartialShape {
  const rank = i32(tensor + TENSOR.rank);
  return rank < 0
    ? null
    : Object.freeze(readArray(tensor + TENSOR.dims, rank, 4, (at) => (i32(at) < 0 ? null : i32(at))));
}

function countAt(tensor: Pointer): number {
  let count = 1;
  for (let i = i32(tensor + TENSOR.rank); i--;) count *= i32(tensor + TENSOR.dims + 4 * i);
  return count;
}

function stringsAt(tensor: Pointer): Pointer[] {
  return readArray(u32(tensor + TENSOR.data), countAt(tensor), 4, u32);
}

/** How much memory the elements take. */
export function bytesAt(tensor: Pointer): number {
  const dtype = dtypeAt(tensor);
  return dtype === 'string' ? stringBytesAt(tensor) : countAt(tensor) * dtypeSize(dtype);
}

function stringBytesAt(tensor: Pointer): number {
  return stringsAt(tensor).reduce((sum, at) => sum + 4 + (at && STRING.bytes + u32(at + STRING.length)), 0);
}

function copyOut(address: Pointer, bytes: number): Uint8Array<ArrayBuffer> {
  try {
    return engine.HEAPU8.slice(address, address + bytes);
  } catch (cause) {
    throw new ResourceExhaustedError(`JavaScript has no room for an array of ${bytes} bytes`, {
      cause,
    });
  }
}

export function readRaw(tensor: Pointer): RawElements {
  if (dtypeAt(tensor) !== 'string') return copyOut(u32(tensor + TENSOR.data), bytesAt(tensor));
  return stringsAt(tensor).map((at) => copyOut(at + STRING.bytes, at && u32(at + STRING.length)));
}

/** Fills a tensor whose buffer is new. If there are too few elements, the last is repeated. */
export function writeRaw(tensor: Pointer, raw: RawElements): void {
  const start = u32(tensor + TENSOR.data);
  const size = dtypeSize(dtypeAt(tensor));
  const isStrings = Array.isArray(raw);
  if (isStrings) {
    raw.forEach((bytes, i) => {
      const address = checked(engine.makeString(tensor, i, bytes.length));
      engine.HEAPU8.set(bytes, address);
    });
  } else {
    engine.HEAPU8.set(raw, start);
  }
  const last = start + raw.length * (isStrings ? size : 1) - size;
  const end = start + countAt(tensor) * size;
  for (let run = size; last + run < end; run *= 2) {
    engine.HEAPU8.copyWithin(last + run, last, Math.min(last + run, end - run));
  }
  if (isStrings) engine.sealTensor(tensor);
}

/** Lends a reference to `use`, and then releases it. */
export function borrow<T>(tensor: Pointer, use: (tensor: Pointer) => T): T {
  try {
    return use(tensor);
  } finally {
    engine.release(tensor);
  }
}

export function allocateTensor(dtype: DType, shape: Shape): Pointer {
  const mark = stageMark();
  try {
    return checked(
      engine.makeTensor(dtypeCode(dtype), shape.length && stageDoubles(shape), shape.length) >>> 0,
    );
  } finally {
    unstage(mark);
  }
}

/** A tensor with no elements yet. */
export const declareTensor = (dtype: DType, shape: Shape): Pointer =>
  staged(() => checked(engine.declareTensor(dtypeCode(dtype), stageDoubles(shape), shape.length)));

export function uploadRaw(dtype: DType, shape: Shape, raw: RawElements): Pointer {
  return borrow(allocateTensor(dtype, shape), (tensor) => {
    writeRaw(tensor, raw);
    return engine.retain(tensor);
  });
}

const castTo = (dtype: DType) => (tensor: Pointer) => checked(engine.castTensor(tensor, dtypeCode(dtype)));

/** `elements` is the dtype's own kind of array, as long as the shape says. */
export function upload(dtype: DType, shape: Shape, elements: Elements): Pointer {
  if (Array.isArray(elements)) return uploadRaw(dtype, shape, elements.map(encodeText));
  const bytes = new Uint8Array(
    elements.buffer,
    elements.byteOffset,
    elementCount(shape) * partCount(dtype) * elements.BYTES_PER_ELEMENT,
  );
  return isHalf(dtype)
    ? borrow(uploadRaw('float32', shape, bytes), castTo(dtype))
    : uploadRaw(dtype, shape, bytes);
}

/** The bytes behind downloaded strings of which some were not UTF-8, for Python, which has a type for them. */
export const undecoded = new WeakMap<string[], Uint8Array[]>();

export function download(tensor: Pointer): Elements {
  const dtype = dtypeAt(tensor);
  if (!isDType(dtype))
    throw new UnimplementedError(`a tensor of type ${String(dtype)} has no elements to fetch`);
  if (isHalf(dtype)) return borrow(castTo('float32')(tensor), download);
  const raw = readRaw(tensor);
  if (!Array.isArray(raw)) return new (arrayTypeOf(dtype))(raw.buffer as ArrayBuffer);
  const texts = raw.map(decodeText);
  if (texts.some((text) => text.includes('\ufffd'))) undecoded.set(texts, raw);
  return texts;
}

const PRINT_STYLES = { str: PRINT_STYLE.str, repr: PRINT_STYLE.repr, 'tf.print': PRINT_STYLE.tf };

export function textAt(tensor: Pointer, style: keyof typeof PRINT_STYLES, summarize = 3): string {
  return readText(checked(engine.printTensor(tensor, PRINT_STYLES[style], summarize >>> 0)));
}
