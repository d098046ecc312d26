// NumPy's .npy: a magic string, a version, a Python dict as text, and the elements.
import { op } from '../../runtime/dispatch.js';
import { dtypeSize, partDType, type DType } from '../../base/dtypes.js';
import { decodeText } from '../../engine/engine.js';
import { UnimplementedError } from '../../base/errors.js';
import { elementCount, shapeText } from '../../base/shape.js';
import { encodeText } from '../../engine/stage.js';
import { snapshot } from '../common/snapshot.js';
import { isBytes } from '../../base/realms.js';
import { checkFileSize, joinFile } from '../common/sources.js';
import { refuse } from './refuse.js';
import { asBools, checkShape, refuseKind, toArray, viewOf, withTensors, type Stored } from './stored.js';

const MAGIC = Uint8Array.of(0x93, ...encodeText('NUMPY'));
const ALIGNMENT = 64;
const MAX_HEADER_BYTES = 65_535;

const DTYPES = new Map<string, DType>(
  Object.entries({
    b1: 'bool',
    c8: 'complex64',
    c16: 'complex128',
    f2: 'float16',
    f4: 'float32',
    f8: 'float64',
    i1: 'int8',
    i2: 'int16',
    i4: 'int32',
    i8: 'int64',
    u1: 'uint8',
    u2: 'uint16',
    u4: 'uint32',
    u8: 'uint64',
  } as const),
);

const UNSUPPORTED: Record<string, string> = {
  O: 'Python objects, which need pickle. Save it again after .astype(float) or .astype(str)',
  c: 'complex long doubles. Save it again after .astype(np.complex128)',
  f: 'long doubles. Save it again after .astype(np.float64)',
  M: 'dates. Save it again after .astype(np.int64)',
  m: 'durations. Save it again after .astype(np.int64)',
  V: 'records or opaque elements. Save each field as an array of numbers',
};

function readHeader(bytes: Uint8Array): { text: string; end: number } {
  if (!MAGIC.every((byte, i) => bytes[i] === byte)) refuseKind(bytes, 'a .npy file');
  if (bytes.length < 12) refuse('the file is cut short within its header');
  const version = bytes[6] ?? 0;
  if (version < 1 || version > 3)
    throw new UnimplementedError(`.npy version ${version} is unknown; versions 1 to 3 are read`);
  const view = viewOf(bytes);
  const [start, length] = version === 1 ? [10, view.getUint16(8, true)] : [12, view.getUint32(8, true)];
  if (start + length > bytes.length) refuse('the file is cut short within its header');
  const text = decodeText(bytes.subarray(start, start + Math.min(length, MAX_HEADER_BYTES)));
  return { text, end: start + length };
}

function swapBytes(bytes: Uint8Array, width: number): Uint8Array {
  const swapped = new Uint8Array(bytes.length);
  // Widths are powers of two, so this mirrors a byte's place within its element.
  for (let i = 0; i < bytes.length; i++) swapped[i] = bytes[i ^ (width - 1)] ?? 0;
  return swapped;
}

/** Strings are padded with zeros to one width: bytes for S, and UTF-32 for U. */
function readStrings(data: Uint8Array, count: number, isUnicode: boolean): Uint8Array[] {
  const units = isUnicode ? new Uint32Array(new Uint8Array(data).buffer) : data;
  const width = units.length / count;
  return Array.from({ length: count }, (_, i) => {
    let end = (i + 1) * width;
    while (end > i * width && !units[end - 1]) end--;
    const own = units.subarray(i * width, end);
    if (isBytes(own)) return own;
    if (own.some((code) => code > 0x10ffff)) refuse(`string ${i} is not Unicode: the file is damaged`);
    return encodeText(Array.from(own, (code) => String.fromCodePoint(code)).join(''));
  });
}

function fromFortranOrder({ dtype, shape, raw }: Stored): Stored {
  const axes = shape.map((_, axis) => axis).reverse();
  return withTensors([{ dtype, shape: shape.toReversed(), raw }], (tensors) =>
    snapshot(op('Transpose', [...tensors, axes])),
  );
}

export function decodeNpy(bytes: Uint8Array): Stored {
  const { text, end } = readHeader(bytes);
  const field = (key: string, value: RegExp): string[] =>
    new RegExp(`['"]${key}['"]\\s*:\\s*${value.source}`).exec(text)?.slice(1) ??
    refuse(`the header has no readable '${key}': the file is damaged`);
  const [order, kind = 'V', digits = ''] = field('descr', /(?:['"]([<>|=]?)([a-zA-Z])(\d*)|\[)/);
  const isText = kind === 'U' || kind === 'S';
  const dtype = isText ? 'string' : DTYPES.get(kind + digits);
  if (!dtype)
    throw new UnimplementedError(
      `the array holds ${UNSUPPORTED[kind] ?? `the unknown type '${kind + digits}'`}`,
    );
  const [isFortran] = field('fortran_order', /(True|False)/);
  // Python 2 wrote sizes as 3L.
  const [sizes = ''] = field('shape', /\(([\d\s,L]*)\)/);
  const shape = checkShape(sizes.match(/\d+/g)?.map(Number) ?? [], isText);

  const count = elementCount(shape);
  const expected = count * Number(digits) * (kind === 'U' ? 4 : 1);
  let data = bytes.subarray(end);
  if (data.length !== expected) {
    const cause =
      data.length < expected ? 'it is cut short' : 'if it holds several arrays, save them with np.savez';
    refuse(
      `${dtype} of shape ${shapeText(shape)} takes ${expected} bytes, but the file has ${data.length}: ${cause}`,
    );
  }
  if (order === '>' && kind !== 'S') data = swapBytes(data, isText ? 4 : dtypeSize(partDType(dtype)));
  const raw = isText ? readStrings(data, count, kind === 'U') : dtype === 'bool' ? asBools(data) : data;
  const stored = { dtype, shape, raw };
  return isFortran === 'True' && shape.length > 1 && count ? fromFortranOrder(stored) : stored;
}

const bytesOf = (array: ArrayBufferView): Uint8Array => new Uint8Array(array.buffer);

/** Text becomes NumPy's str. If any string is not UTF-8, all stay bytes. */
function writeStrings(strings: Uint8Array[]): [descr: string, data: Uint8Array] {
  const padded = strings.findIndex((bytes) => bytes.at(-1) === 0);
  if (padded >= 0)
    refuse(`string ${padded} ends in a zero byte, which .npy would lose. Use tf.io.saveSafetensors`);
  const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
  let units: ArrayLike<number>[];
  try {
    units = strings.map((bytes) => Array.from(decoder.decode(bytes), (char) => char.codePointAt(0) ?? 0));
  } catch {
    units = strings;
  }
  const [Units, code] = units === strings ? [Uint8Array, '|S'] : [Uint32Array, '<U'];
  const width = units.reduce((widest, own) => Math.max(widest, own.length), 1);
  checkFileSize(width * units.length * Units.BYTES_PER_ELEMENT);
  const data = new Units(width * units.length);
  units.forEach((own, i) => {
    data.set(own, i * width);
  });
  return [code + String(width), bytesOf(data)];
}

function writeElements(stored: Stored): [descr: string, data: Uint8Array] {
  if (Array.isArray(stored.raw)) return writeStrings(stored.raw);
  const [code] = [...DTYPES].find(([, dtype]) => dtype === stored.dtype) ?? [];
  // NumPy has no bfloat16, and float32 holds it exactly.
  if (!code) return ['<f4', bytesOf(toArray(stored).data as Float32Array)];
  return [(code.endsWith('1') ? '|' : '<') + code, stored.raw];
}

export function encodeNpy(stored: Stored): Uint8Array<ArrayBuffer> {
  const [descr, data] = writeElements(stored);
  const dict = `{'descr': '${descr}', 'fortran_order': False, 'shape': ${shapeText(stored.shape)}, }`;
  const length = Math.ceil((dict.length + 11) / ALIGNMENT) * ALIGNMENT - 10;
  const header = encodeText(`${dict.padEnd(length - 1)}\n`);
  return joinFile([MAGIC, Uint8Array.of(1, 0, length & 255, length >> 8), header, data]);
}
