import { describe, nearest } from './describe.js';
import { InvalidArgumentError } from './errors.js';

// For each dtype: its number in TensorFlow and in the core, its size in bytes, and the array that JavaScript sees.
const DTYPES = {
  float16: [19, 2, Float32Array],
  bfloat16: [14, 2, Float32Array],
  float32: [1, 4, Float32Array],
  float64: [2, 8, Float64Array],
  complex64: [8, 8, Float32Array],
  complex128: [18, 16, Float64Array],
  int8: [6, 1, Int8Array],
  int16: [5, 2, Int16Array],
  int32: [3, 4, Int32Array],
  int64: [9, 8, BigInt64Array],
  uint8: [4, 1, Uint8Array],
  uint16: [17, 2, Uint16Array],
  uint32: [22, 4, Uint32Array],
  uint64: [23, 8, BigUint64Array],
  bool: [10, 1, Uint8Array],
  string: [7, 4, Uint32Array],
} as const;

/** An element type. A dtype is its name: `tf.float32 === 'float32'`. */
export type DType = keyof typeof DTYPES;

const ALIASES = { half: 'float16', float: 'float32', double: 'float64' } as const;

/** TensorFlow's other names for dtypes. They are accepted wherever a dtype is. */
export type DTypeAlias = keyof typeof ALIASES;

export type TypedArray =
  | Float32Array
  | Float64Array
  | Int8Array
  | Int16Array
  | Int32Array
  | BigInt64Array
  | Uint8Array
  | Uint16Array
  | Uint32Array
  | BigUint64Array;

// Imported graphs also hold handles, and outputs of ops that the engine lacks. No value has these types.
const BY_CODE = Object.assign([] as string[], { 0: 'unknown', 20: 'resource', 21: 'variant' }) as DType[];
const CODES = new Map<unknown, number>();
for (const [name, [code]] of Object.entries(DTYPES)) BY_CODE[code] = name as DType;
BY_CODE.forEach((name, code) => CODES.set(name, code));

export const dtypeOfCode = (code: number): DType => BY_CODE[code] ?? ('unknown' as DType);
export const isDType = (value: unknown): value is DType =>
  typeof value === 'string' && Object.hasOwn(DTYPES, value);
export const dtypeCode = (dtype: DType): number => CODES.get(dtype) ?? DTYPES[asDType(dtype)][0];
export const dtypeSize = (dtype: DType): number => DTYPES[dtype][1];
export const arrayTypeOf = (dtype: DType): (typeof DTYPES)[DType][2] => DTYPES[dtype][2];

export const isFloat = (dtype: DType): boolean => dtype.includes('float');
export const isComplex = (dtype: DType): boolean => dtype.startsWith('complex');
/** How many items of a typed array an element takes: a complex number is its real part, then its imaginary part. */
export const partCount = (dtype: DType): number => (isComplex(dtype) ? 2 : 1);
export const partDType = (dtype: DType): DType =>
  dtype === 'complex64' ? 'float32' : dtype === 'complex128' ? 'float64' : dtype;
export const isInteger = (dtype: DType): boolean => dtype.includes('int');
export const isSignedInteger = (dtype: DType): boolean => dtype.startsWith('int');
export const holdsBigInts = (dtype: DType): boolean => dtype === 'int64' || dtype === 'uint64';
export const isHalf = (dtype: DType): boolean => dtype === 'float16' || dtype === 'bfloat16';

// TensorFlow numbers the reference type of each dtype this much higher.
const REF_OFFSET = 100;

/** The dtype that a name, an alias or TensorFlow's number stands for. A reference type gives its base. */
export function findDType(value: unknown): DType | undefined {
  if (isDType(value)) return value;
  let name: unknown;
  if (typeof value === 'number') name = BY_CODE[value > REF_OFFSET ? value - REF_OFFSET : value];
  if (typeof value === 'string') {
    const base = value.replace(/_ref$/, '');
    name = Object.hasOwn(ALIASES, base) ? ALIASES[base as DTypeAlias] : base;
  }
  return isDType(name) ? name : undefined;
}

/**
 * The dtype that a value stands for: its name, an alias (`'half'`, `'float'`, `'double'`) or TensorFlow's number.
 * @example
 * tf.asDtype('float'); // 'float32'
 */
export function asDType(value: unknown): DType {
  const dtype = findDType(value);
  if (dtype) return dtype;
  const names = Object.keys(DTYPES);
  const suggestions = typeof value === 'string' ? nearest(value, names) : [];
  const choices = suggestions.length ? '' : ` Use one of ${names.join(', ')}.`;
  throw new InvalidArgumentError(`${describe(value)} is not a dtype.${choices}`, {
    reason: 'wrong-type',
    suggestions,
  });
}

/** The dtype that a typed array keeps, or undefined for anything else. */
export function dtypeOfArray(value: unknown): DType | undefined {
  if (!ArrayBuffer.isView(value)) return undefined;
  // The tag, unlike instanceof, also knows arrays from another frame.
  const name = (value as TypedArray)[Symbol.toStringTag].replace(/Big|Clamped|Array/g, '').toLowerCase();
  return isDType(name) ? name : undefined;
}
