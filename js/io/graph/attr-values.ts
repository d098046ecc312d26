// Between a graph file's attribute values and the facade's.
import {
  arrayTypeOf,
  dtypeCode,
  dtypeOfCode,
  dtypeSize,
  holdsBigInts,
  isDType,
  isHalf,
  partCount,
  type DType,
} from '../../base/dtypes.js';
import { checked, decodeText, engine, type Pointer } from '../../engine/engine.js';
import { InvalidArgumentError, UnimplementedError } from '../../base/errors.js';
import type { AttrKind } from '../../engine/op-table.js';
import { asShape, elementCount, shapeText, type PartialShape } from '../../base/shape.js';
import { encodeText } from '../../engine/stage.js';
import { borrow, dtypeAt, readRaw, shapeAt, uploadRaw, type RawElements } from '../../engine/transfer.js';
import type { AttrValue, Int64, TensorProto, TensorShapeProto } from './graph-def.js';

/** The number of a reference variable's dtype is 100 higher. */
export const dtypeOf = (code = 0): DType => dtypeOfCode(code % 100);

function supportedDType(code?: number): DType {
  const dtype = dtypeOf(code);
  if (dtypeCode(dtype)) return dtype;
  throw new UnimplementedError(`its dtype, number ${code} in TensorFlow's list, is not supported`);
}

export const shapeOf = ({ dim = [], unknownRank }: TensorShapeProto = {}): PartialShape =>
  unknownRank ? null : dim.map(({ size = 0 }) => (size < 0 ? null : Number(size)));

export const shapeProto = (shape: PartialShape): TensorShapeProto =>
  shape ? { dim: shape.map((size) => ({ size: size ?? -1 })) } : { unknownRank: true };

/** At most `count` elements from the list that holds this dtype, or one zero if that is empty. */
function listedElements(proto: TensorProto, dtype: DType, count: number): RawElements {
  const listName = isHalf(dtype)
    ? 'half'
    : ({ float32: 'float', float64: 'double', complex64: 'scomplex', complex128: 'dcomplex' }[
        dtype as string
      ] ?? dtype);
  const listed = (proto[`${listName}Val` as 'int64Val'] ?? proto.intVal ?? []) as unknown[];
  const parts = partCount(dtype);
  const zero = dtype === 'string' ? [new Uint8Array()] : Array<number>(parts).fill(0);
  if (listed.length % parts)
    throw new InvalidArgumentError(`a ${dtype} value lacks a part: the file is damaged`);
  const values = (listed.length ? listed : zero).slice(0, count * parts);
  if (dtype === 'string') return values as Uint8Array[];
  const items = holdsBigInts(dtype) ? (values as Int64[]).map(BigInt) : values.map(Number);
  const ArrayType = (isHalf(dtype) ? Uint16Array : arrayTypeOf(dtype)) as Uint8ArrayConstructor;
  return new Uint8Array(new ArrayType(items as number[]).buffer);
}

/** Strings as TensorFlow packs them in `tensor_content`: every length as a varint, and then all the bytes. */
function packedStrings(content: Uint8Array, count: number): Uint8Array[] {
  const lengths: number[] = [];
  let at = 0;
  for (let length = 0, scale = 1; lengths.length < count && at < content.length;) {
    const byte = content[at++] as number;
    length += (byte & 127) * scale;
    scale *= 128;
    if (byte > 127) continue;
    lengths.push(length);
    [length, scale] = [0, 1];
  }
  if (lengths.length < count || lengths.reduce((end, length) => end + length, at) !== content.length)
    throw new InvalidArgumentError(
      `${content.length} bytes do not hold ${count} strings: the file is damaged`,
    );
  return lengths.map((length) => content.subarray(at, (at += length)));
}

/** A new reference, or undefined for a dtype that has no values here. */
export function uploadProto(proto: TensorProto): Pointer | undefined {
  const dtype = dtypeOf(proto.dtype);
  const content = proto.tensorContent;
  if (!isDType(dtype)) return undefined;
  const shape = asShape(shapeOf(proto.tensorShape));
  const count = elementCount(shape);
  if (proto.halfContent) {
    const halves = uploadRaw('float16', shape, proto.halfContent);
    return borrow(halves, () => checked(engine.castTensor(halves, dtypeCode(dtype))));
  }
  if (!content?.length) return uploadRaw(dtype, shape, listedElements(proto, dtype, count));
  if (dtype === 'string') return uploadRaw(dtype, shape, packedStrings(content, count));
  if (content.length !== count * dtypeSize(dtype)) {
    throw new InvalidArgumentError(
      `a ${dtype} value of shape ${shapeText(shape)} has ${content.length} bytes: the file is damaged`,
    );
  }
  return uploadRaw(dtype, shape, dtype === 'bool' ? content.map(Math.sign) : content);
}

export function tensorProto(tensor: Pointer): TensorProto {
  const raw = readRaw(tensor);
  return {
    dtype: dtypeCode(dtypeAt(tensor)),
    tensorShape: shapeProto(shapeAt(tensor)),
    ...(Array.isArray(raw) ? { stringVal: raw } : { tensorContent: raw }),
  };
}

const same = (value: unknown): unknown => value;
type Codec = [field: string, read: (stored: never) => unknown, write: (value: never) => unknown];
const CODECS: Record<string, Codec> = {
  int: ['i', same, same],
  float: ['f', same, same],
  bool: ['b', same, same],
  string: ['s', decodeText, encodeText],
  type: ['type', supportedDType, dtypeCode],
  shape: ['shape', shapeOf, shapeProto],
};

/** A list's kind is the plural of its items': `ints`, `shapes`. */
const isListKind = (kind: string): boolean => kind.endsWith('s');
const codecOf = (kind: string): Codec => CODECS[isListKind(kind) ? kind.slice(0, -1) : kind] as Codec;

/** The facade's value for any kind of attribute but a tensor or a function; undefined if it holds another kind. */
export function readAttrValue(value: AttrValue, kind: string): unknown {
  const [field, read] = codecOf(kind);
  const stored = (isListKind(kind) ? value.list : value) as Record<string, never> | undefined;
  if (isListKind(kind)) return stored && ((stored[field] ?? []) as never[]).map((item) => read(item));
  return stored?.[field] === undefined ? undefined : read(stored[field]);
}

export function writeAttrValue(value: unknown, kind: AttrKind): AttrValue {
  const [field, , write] = codecOf(kind);
  return isListKind(kind)
    ? { list: { [field]: (value as never[]).map((item) => write(item)) } }
    : { [field]: write(value as never) };
}

/** For people to read, where no signature says what kind it is. */
export function displayValue(value: AttrValue): unknown {
  for (const [kind, [field]] of Object.entries(CODECS)) {
    if (!(field in (value.list ?? value))) continue;
    if (kind === 'type') return value.list?.type?.map((code) => dtypeOf(code)) ?? dtypeOf(value.type);
    return readAttrValue(value, value.list ? `${kind}s` : kind);
  }
  return value.func?.name ?? value.tensor ?? [];
}
