// Writes attributes into the core's Attr struct, and reads them back.
import { blamed } from '../base/blame.js';
import { isFromAnotherCopy } from '../base/copies.js';
import { describe } from '../base/describe.js';
import { dtypeCode, dtypeOfCode, type DType } from '../base/dtypes.js';
import { decodeText, engine, f64, i32, readArray, u32, type Pointer } from '../engine/engine.js';
import { InvalidArgumentError } from '../base/errors.js';
import { ATTR, ATTR_KIND } from '../engine/layout.js';
import { NDArray } from './ndarray.js';
import { attrKindAt, type AttrKind, type OpSpec } from '../engine/op-table.js';
import { asPartialShape, type PartialShape } from '../base/shape.js';
import { encodeText, intern, stageBytes, stageCopy, stageDoubles } from '../engine/stage.js';
import { Operand } from './operand.js';
import { withPinned } from '../memory/pin.js';

/**
 * By TensorFlow's names. One that is null or undefined takes its default. A tensor or function is `{ pointer }`, or
 * else a tensor that the caller keeps pinned.
 */
export type Attrs = Readonly<Record<string, unknown>>;

function writeInt64(address: Pointer, value: number | bigint): void {
  const isBig = typeof value === 'bigint';
  engine.HEAP32[address >>> 2] = isBig ? Number(BigInt.asIntN(32, value)) : value;
  engine.HEAP32[(address >>> 2) + 1] = isBig ? Number(value >> 32n) : Math.floor(value / 2 ** 32);
}

function readInt64(address: Pointer): number | bigint {
  const value = i32(address + 4) * 2 ** 32 + u32(address);
  return Number.isSafeInteger(value) ? value : (BigInt(i32(address + 4)) << 32n) + BigInt(u32(address));
}

function stageInts(values: readonly (number | bigint)[]): Pointer {
  const address = stageBytes(values.length * 8);
  values.forEach((value, i) => {
    writeInt64(address + 8 * i, value);
  });
  return address;
}

const isWhole = (value: unknown): value is number | bigint =>
  (typeof value === 'bigint' || Number.isInteger(value)) &&
  (value as number) >= -(2 ** 63) &&
  (value as number) < 2 ** 63;
const isNumber = (value: unknown): value is number => typeof value === 'number';
const isString = (value: unknown): value is string => typeof value === 'string';
const isListOf = <T>(value: unknown, isItem: (item: unknown) => item is T): value is T[] =>
  Array.isArray(value) && Array.from(value).every(isItem);
const sizesOf = (shape: PartialShape): number[] => shape?.map((size) => size ?? -1) ?? [];

/** The count and address of a list or a text, or undefined if the value is not of that kind. */
function stagePayload(kind: AttrKind, value: unknown): [count: number, address: Pointer] | undefined {
  const ints = (values: readonly (number | bigint)[]): [number, Pointer] => [
    values.length,
    stageInts(values),
  ];
  const text = (pieces: readonly string[]): [number, Pointer] => {
    const bytes = encodeText(pieces.map((piece) => `${piece}\0`).join(''));
    return [bytes.length, stageCopy(bytes)];
  };
  if (kind === 'ints' && isListOf(value, isWhole)) return ints(value);
  if (kind === 'floats' && isListOf(value, isNumber)) return [value.length, stageDoubles(value)];
  if (kind === 'types' && Array.isArray(value)) return ints((value as DType[]).map(dtypeCode));
  if (kind === 'string' && isString(value)) return text([value]);
  if (kind === 'strings' && isListOf(value, isString)) return text(value);
  if (kind === 'shape') return value === null ? [-1, 0] : ints(sizesOf(asPartialShape(value)));
  if (kind === 'shapes' && Array.isArray(value)) {
    return ints(value.map(asPartialShape).flatMap((shape) => [shape?.length ?? -1, ...sizesOf(shape)]));
  }
  if (kind === 'tensor' && value instanceof Operand) return [0, withPinned(value, (pointer) => pointer)];
  const pointer = kind === 'tensor' || kind === 'func' ? (value as { pointer?: unknown }).pointer : undefined;
  return isNumber(pointer) && !isFromAnotherCopy(value as object) ? [0, pointer] : undefined;
}

const EXPECTED: Partial<Record<AttrKind, string>> = {
  int: 'a whole number',
  bool: 'true or false',
  float: 'a number',
  ints: 'an array of whole numbers',
  floats: 'an array of numbers',
};

/** Fills the Attr at `address`. What it points to is staged. */
function writeAttr(address: Pointer, name: string, kind: AttrKind, value: unknown): void {
  const at = address + ATTR.value;
  let count = 0;
  if (kind === 'int' && isWhole(value)) writeInt64(at, value);
  else if (kind === 'bool' && (typeof value === 'boolean' || value === 0 || value === 1))
    writeInt64(at, Number(value));
  else if (kind === 'type') writeInt64(at, dtypeCode(value as DType));
  else if (kind === 'float' && isNumber(value)) engine.HEAPF64[at >>> 3] = value;
  else {
    const payload = stagePayload(kind, value);
    if (!payload)
      throw new InvalidArgumentError(
        `'${name}' must be ${EXPECTED[kind] ?? `a ${kind}`}, but is ${describe(value)}`,
      );
    count = payload[0];
    writeInt64(at, payload[1]);
  }
  const nameAddress = intern(name);
  const { HEAPU32 } = engine;
  HEAPU32[(address + ATTR.name) >>> 2] = nameAddress;
  HEAPU32[(address + ATTR.kind) >>> 2] = ATTR_KIND[kind];
  HEAPU32[(address + ATTR.count) >>> 2] = count;
}

export function stageAttrs(spec: OpSpec, attrs: Attrs): [address: Pointer, count: number] {
  const names = Object.keys(attrs);
  const address = stageBytes(names.length * ATTR.size);
  let count = 0;
  for (const name of names) {
    const value = attrs[name];
    const attr = spec.attrs.get(name);
    if (value === undefined || attr?.isDerived || (value === null && attr?.kind !== 'shape')) continue;
    try {
      if (!attr)
        throw new InvalidArgumentError(
          `there is no attribute '${name}'; it has ${[...spec.attrs.keys()].join(', ')}`,
        );
      writeAttr(address + ATTR.size * count++, name, attr.kind, value);
    } catch (error) {
      throw blamed(spec.type, error);
    }
  }
  return [address, count];
}

/** The value of the Attr at `address`. `declared` settles what a number means, since C passes them all alike. */
export function readAttr(address: Pointer, declared?: AttrKind): unknown {
  const kind = declared ?? attrKindAt(address);
  const at = address + ATTR.value;
  const count = i32(address + ATTR.count);
  const ints = (): number[] => readArray(u32(at), count, 8, readInt64) as number[];
  const shapeOf = (sizes: number[]): PartialShape => sizes.map((size) => (size < 0 ? null : size));
  const text = (): string => decodeText(engine.HEAPU8.slice(u32(at), u32(at) + count));
  switch (kind) {
    case 'int':
      return readInt64(at);
    case 'bool':
      return u32(at) !== 0;
    case 'type':
      return dtypeOfCode(u32(at));
    case 'float':
      return f64(at);
    case 'ints':
      return ints();
    case 'types':
      return ints().map(dtypeOfCode);
    case 'floats':
      return readArray(u32(at), count, 8, f64);
    case 'shape':
      return count < 0 ? null : shapeOf(ints());
    case 'string':
      return text().slice(0, -1);
    case 'strings':
      return text().split('\0').slice(0, -1);
    case 'tensor':
      return NDArray.from(u32(at));
    case 'shapes': {
      const shapes: PartialShape[] = [];
      for (let rank, rest = ints(); (rank = rest.shift()) !== undefined;)
        shapes.push(rank < 0 ? null : shapeOf(rest.splice(0, rank)));
      return shapes;
    }
    default:
      return { pointer: u32(at) };
  }
}
