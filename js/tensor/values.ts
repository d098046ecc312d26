// Reads numbers, strings, nested arrays and typed arrays into tensors, by the rule for plain numbers in docs/values.md.
import { describe } from '../base/describe.js';
import {
  arrayTypeOf,
  dtypeOfArray,
  holdsBigInts,
  isComplex,
  isFloat,
  partCount,
  partDType,
  type DType,
  type TypedArray,
} from '../base/dtypes.js';
import { engine, setWord, u32, type Pointer } from '../engine/engine.js';
import { InvalidArgumentError } from '../base/errors.js';
import { TENSOR } from '../engine/layout.js';
import { NDArray, type Scalar } from './ndarray.js';
import { elementCount, MAX_RANK, shapeText, type Shape } from '../base/shape.js';
import { allocateTensor, borrow, readRaw, upload, writeRaw, type Elements } from '../engine/transfer.js';

/** A JavaScript value laid flat. */
export interface Literal {
  shape: Shape;
  items: Elements | Scalar[];
  /** What it becomes when nothing asks otherwise; undefined for an empty plain array. */
  dtype: DType | undefined;
  /** Whether it came with that dtype, as a typed array does. */
  isTyped: boolean;
  /** There are fewer items than the shape holds, and the last stands for the rest. */
  repeatsLast?: boolean;
}

function dtypeOfScalar(value: unknown): DType {
  switch (typeof value) {
    case 'number':
      return (value | 0) === value
        ? 'int32'
        : Number.isInteger(value) && Math.abs(value) < 2 ** 63
          ? 'int64'
          : 'float32';
    case 'bigint':
      return value < 2n ** 63n ? 'int64' : 'uint64';
    case 'boolean':
      return 'bool';
    case 'string':
      return 'string';
    default:
      throw new InvalidArgumentError(
        `cannot make a tensor of ${describe(value)}: use numbers, BigInts, booleans or strings, in arrays or typed arrays`,
      );
  }
}

const WIDENING: readonly DType[] = ['int32', 'int64', 'uint64', 'float32'];

/** The dtype that holds plain values of both, or undefined if none does. */
export function commonDType(a: DType, b: DType): DType | undefined {
  if (a === b) return a;
  const [first, second] = [WIDENING.indexOf(a), WIDENING.indexOf(b)];
  return first < 0 || second < 0 ? undefined : first > second ? a : b;
}

function typedLiteral(value: unknown): Literal | undefined {
  if (value instanceof NDArray) {
    const { shape, dtype, plainValue } = value;
    const isTyped = plainValue === undefined;
    return { shape, items: isTyped ? value.data : [plainValue], dtype, isTyped };
  }
  const dtype = dtypeOfArray(value);
  return dtype && { shape: [(value as TypedArray).length], items: value as TypedArray, dtype, isTyped: true };
}

export function refuseNesting(): never {
  throw new InvalidArgumentError(`the arrays nest too deeply: a tensor can have at most ${MAX_RANK} axes`);
}

/** The shape that nested arrays must have, going by their first items. Refuses one past the limits. */
export function shapeOfFirst(value: unknown): Shape {
  const shape: number[] = [];
  for (; Array.isArray(value); value = value[0]) {
    if (shape.push(value.length) > MAX_RANK) refuseNesting();
  }
  shape.push(...(typedLiteral(value)?.shape ?? []));
  if (elementCount(shape) > 2 ** 27) {
    throw new InvalidArgumentError(
      `shape ${shapeText(shape)} is too large for plain arrays: pass one typed array and a shape`,
    );
  }
  return shape;
}

function nestedLiteral(root: readonly unknown[]): Literal {
  const shape = shapeOfFirst(root);
  const items: Scalar[] = [];
  const path: number[] = [];
  let plain: DType | undefined;
  let typed: DType | undefined;
  const refuse = (value: unknown, complaint: string, reason?: 'ragged'): never => {
    throw new InvalidArgumentError(
      `the value at [${path.join('][')}] is ${describe(value)}, but ${complaint}`,
      { reason },
    );
  };
  const visit = (value: unknown, depth: number): void => {
    if (depth === shape.length && (typeof value !== 'object' || !value)) {
      const dtype = dtypeOfScalar(value);
      if (dtype !== plain)
        plain =
          commonDType(plain ?? dtype, dtype) ??
          refuse(value, `those before it are ${plain}: a tensor has one dtype`);
      items.push(value as Scalar);
    } else if (Array.isArray(value) && value.length === shape[depth]) {
      for (let i = 0; i < value.length; i++) {
        path[depth] = i;
        visit(value[i], depth + 1);
      }
      path.length = depth;
    } else {
      const row = typedLiteral(value);
      if (!row && !Array.isArray(value)) dtypeOfScalar(value);
      const wanted = shapeText(shape.slice(depth));
      if (!row || shapeText(row.shape) !== wanted)
        return refuse(
          value,
          `the first at that depth has shape ${wanted}: the array is ragged. Make all rows equally long`,
          'ragged',
        );
      if (!row.isTyped) plain = row.dtype;
      else if ((typed ??= row.dtype) !== row.dtype)
        refuse(value, `those before it are ${typed}: a tensor has one dtype`);
      for (const item of row.items) items.push(typed === 'bool' ? Boolean(item) : item);
    }
  };
  visit(root, 0);
  if (typed && plain && isComplex(typed))
    throw new InvalidArgumentError(`${typed} arrays cannot be mixed with plain values`, {
      reason: 'needs-cast',
    });
  return { shape, items, dtype: typed ?? plain, isTyped: !!typed };
}

export function readLiteral(value: unknown): Literal {
  if (Array.isArray(value)) return nestedLiteral(value);
  return (
    (typeof value === 'object' && typedLiteral(value)) || {
      shape: [],
      dtype: dtypeOfScalar(value),
      items: [value as Scalar],
      isTyped: false,
    }
  );
}

function refuseElement(item: Scalar, dtype: DType): never {
  const problem = `cannot convert ${describe(item)} to ${dtype}`;
  if (typeof item === 'string' || dtype === 'string')
    throw new InvalidArgumentError(problem, { reason: 'text-cast', pythonClass: 'TypeError' });
  if (typeof item === 'bigint' || Number.isInteger(item))
    throw new InvalidArgumentError(`${problem}. It is out of range`, { reason: 'wrong-type' });
  throw new InvalidArgumentError(problem, { reason: 'fraction' });
}

/** Integers wrap around, as TensorFlow's do, provided that they fit in 64 bits. */
function convertElement(item: Scalar, dtype: DType): Scalar {
  if ((typeof item === 'string') !== (dtype === 'string')) refuseElement(item, dtype);
  if (typeof item === 'string') return item;
  if (typeof item === 'boolean' || isFloat(dtype)) return holdsBigInts(dtype) ? BigInt(item) : Number(item);
  if ((typeof item === 'number' && !Number.isInteger(item)) || item < -(2 ** 63) || item >= 2 ** 64)
    refuseElement(item, dtype);
  if (dtype === 'bool') return Boolean(item);
  if (holdsBigInts(dtype)) return BigInt(item);
  return typeof item === 'bigint' ? Number(BigInt.asIntN(32, item)) : item;
}

function elementsAs({ items, dtype: natural }: Pick<Literal, 'items' | 'dtype'>, dtype: DType): Elements {
  const hasParts = natural && isComplex(natural);
  if (isComplex(dtype)) {
    const parts = hasParts ? items : Array.from<Scalar>(items).flatMap((real) => [real, 0]);
    return elementsAs({ items: parts, dtype: undefined }, partDType(dtype));
  }
  if (hasParts)
    throw new InvalidArgumentError(`cannot convert ${natural} to ${dtype}`, { reason: 'needs-cast' });
  if (natural === dtype && dtype !== 'bool' && ArrayBuffer.isView(items)) {
    if (items.BYTES_PER_ELEMENT === arrayTypeOf(dtype).BYTES_PER_ELEMENT) return items;
  }
  const elements =
    dtype === 'string' ? new Array<string>(items.length) : new (arrayTypeOf(dtype))(items.length);
  const takesNumbers = isFloat(dtype) || (natural === 'int32' && dtype === 'int32');
  for (let i = 0; i < items.length; i++) {
    const item = items[i] as Scalar;
    (elements as Scalar[])[i] = takesNumbers && typeof item === 'number' ? item : convertElement(item, dtype);
  }
  return elements;
}

function uploadRepeating(literal: Literal, dtype: DType): Pointer {
  const raw = borrow(
    upload(dtype, [literal.items.length / partCount(literal.dtype ?? 'bool')], elementsAs(literal, dtype)),
    readRaw,
  );
  return borrow(allocateTensor(dtype, literal.shape), (tensor) => {
    if (elementCount(literal.shape)) writeRaw(tensor, raw);
    return engine.retain(tensor);
  });
}

const scalarFloat = new Float32Array(1);
const scalarBits = new Int32Array(scalarFloat.buffer);

/** A new tensor in the engine's memory. */
export function uploadLiteral(literal: Literal, dtype: DType): Pointer {
  if (literal.repeatsLast) return uploadRepeating(literal, dtype);
  const first = literal.items[0];
  const isWord = dtype === 'float32' || (dtype === 'int32' && literal.dtype === dtype);
  if (literal.items.length !== 1 || typeof first !== 'number' || !isWord) {
    return upload(dtype, literal.shape, elementsAs(literal, dtype));
  }
  // `x.add(1)` is common enough to deserve a way without a typed array.
  const tensor = allocateTensor(dtype, literal.shape);
  scalarFloat[0] = first;
  setWord(u32(tensor + TENSOR.data), dtype === 'int32' ? first : (scalarBits[0] ?? 0));
  return tensor;
}
