// safetensors: a 64-bit length, a JSON header of that length, and the tensors' bytes end to end.
import { prefixErrors } from '../../base/blame.js';
import { describe } from '../../base/describe.js';
import { dtypeSize, type DType } from '../../base/dtypes.js';
import { decodeText } from '../../engine/engine.js';
import { UnimplementedError } from '../../base/errors.js';
import { isPlainObject } from '../../base/nest.js';
import { elementCount, shapeText, type Shape } from '../../base/shape.js';
import { encodeText } from '../../engine/stage.js';
import { joinFile } from '../common/sources.js';
import { refuse } from './refuse.js';
import { asBools, checkShape, refuseKind, viewOf, type Entry, type Stored } from './stored.js';

const METADATA = '__metadata__';
/** Raise it only when an older release would misread the file, and go on reading every earlier one. */
const FORMAT_VERSION = 1;
const VERSION_KEY = 'tensorscope.format';
/** The format has no strings, so they go as U8, and this key followed by the name gives their shape. */
const STRINGS_KEY = 'tensorscope.strings.';
const MAX_HEADER_BYTES = 100_000_000;

const CODES: Record<Exclude<DType, 'string' | 'complex128'>, string> = {
  bool: 'BOOL',
  float16: 'F16',
  bfloat16: 'BF16',
  float32: 'F32',
  float64: 'F64',
  complex64: 'C64',
  int8: 'I8',
  int16: 'I16',
  int32: 'I32',
  int64: 'I64',
  uint8: 'U8',
  uint16: 'U16',
  uint32: 'U32',
  uint64: 'U64',
};
const DTYPES = new Map<unknown, DType>(Object.entries(CODES).map(([dtype, code]) => [code, dtype as DType]));

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    refuse('the header is not JSON: the file is damaged');
  }
}

/** All the lengths as 32-bit numbers, and then all the bytes. */
function packStrings(strings: Uint8Array[]): Uint8Array {
  return joinFile([new Uint8Array(Uint32Array.from(strings, (bytes) => bytes.length).buffer), ...strings]);
}

function unpackStrings(data: Uint8Array, shape: Shape): Stored {
  const count = elementCount(shape);
  let at = 4 * count;
  const view = viewOf(data);
  const raw = Array.from({ length: at > data.length ? 0 : count }, (_, i) =>
    data.subarray(at, (at += view.getUint32(4 * i, true))),
  );
  if (at !== data.length) refuse('the lengths of its strings do not add up: the file is damaged');
  return { dtype: 'string', shape, raw };
}

function readEntry(description: unknown, data: Uint8Array): { start: number; end: number; stored: Stored } {
  const { dtype: code, shape: sizes, data_offsets: offsets } = isPlainObject(description) ? description : {};
  const shape = checkShape(sizes);
  const dtype = DTYPES.get(code);
  if (!dtype)
    throw new UnimplementedError(`there is no dtype for ${describe(code)}. Save it again as F16 or F32`);
  const [start = NaN, end = NaN] =
    Array.isArray(offsets) && offsets.every(Number.isInteger) ? (offsets as number[]) : [];
  if (end - start !== elementCount(shape) * dtypeSize(dtype))
    refuse(`its offsets do not fit ${dtype} of shape ${shapeText(shape)}: the file is damaged`);
  if (end > data.length) refuse(`the file is cut short: at least ${end - data.length} bytes are missing`);
  return { start, end, stored: { dtype, shape, raw: data.subarray(start, end) } };
}

export function decodeSafetensors(bytes: Uint8Array): Entry[] {
  const length = bytes[8] === 0x7b ? Number(viewOf(bytes).getBigUint64(0, true)) : Infinity;
  if (length > MAX_HEADER_BYTES) refuseKind(bytes, 'a safetensors file');
  if (8 + length > bytes.length) refuse('the file is cut short within its header');
  const { [METADATA]: notes, ...header } = parseJson(decodeText(bytes.subarray(8, 8 + length))) as Record<
    string,
    unknown
  >;
  const metadata = isPlainObject(notes) ? notes : {};
  const version = metadata[VERSION_KEY];
  if (typeof version === 'string' && Number(version) > FORMAT_VERSION) {
    throw new UnimplementedError(
      `the file is in format ${version}, and this release reads up to ${FORMAT_VERSION}. Update tensorscope`,
    );
  }
  const data = bytes.subarray(8 + length);
  const entries = Object.entries(header).map(([name, description]) => ({
    name,
    ...prefixErrors(`'${name}'`, () => readEntry(description, data)),
  }));
  const covered = entries
    .toSorted((a, b) => a.start - b.start || a.end - b.end)
    .reduce((at, { start, end }) => (start === at ? end : NaN), 0);
  if (covered !== data.length) refuse('the tensors overlap or leave bytes over: the file is damaged');

  return entries.map(({ name, stored }) => {
    const [raw, stringShape] = [stored.raw as Uint8Array, metadata[STRINGS_KEY + name]];
    if (typeof stringShape === 'string')
      return [
        name,
        prefixErrors(`'${name}'`, () => unpackStrings(raw, checkShape(parseJson(stringShape), true))),
      ];
    return [name, stored.dtype === 'bool' ? { ...stored, raw: asBools(raw) } : stored];
  });
}

export function encodeSafetensors(entries: readonly Entry[]): Uint8Array<ArrayBuffer> {
  const metadata: Record<string, string> = { [VERSION_KEY]: String(FORMAT_VERSION) };
  const tensors = entries.map(([name, { dtype, shape, raw }]) => {
    if (name === METADATA) refuse(`the format keeps the name '${METADATA}' for itself. Choose another`);
    if (dtype === 'complex128') refuse(`'${name}' is complex128, which the format lacks. Use tf.io.saveNpz`);
    if (!Array.isArray(raw)) return { name, dtype: dtype as keyof typeof CODES, shape, data: raw, start: 0 };
    metadata[STRINGS_KEY + name] = JSON.stringify(checkShape(shape, true));
    const data = packStrings(raw);
    return { name, dtype: 'uint8' as const, shape: [data.length], data, start: 0 };
  });
  // With the widest elements first, every tensor is aligned for readers that map the file.
  const inFile = tensors.toSorted((a, b) => dtypeSize(b.dtype) - dtypeSize(a.dtype));
  inFile.reduce((at, tensor) => (tensor.start = at) + tensor.data.length, 0);
  const descriptions = tensors.map(
    ({ name, dtype, shape, data, start }) =>
      [name, { dtype: CODES[dtype], shape, data_offsets: [start, start + data.length] }] as const,
  );
  const json = encodeText(JSON.stringify({ [METADATA]: metadata, ...Object.fromEntries(descriptions) }));
  const padding = encodeText(' '.repeat(-json.length & 7));
  const length = new Uint8Array(BigUint64Array.of(BigInt(json.length + padding.length)).buffer);
  return joinFile([length, json, padding, ...inFile.map(({ data }) => data)]);
}
