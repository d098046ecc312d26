// Between stages, an element's tensors are bytes that JavaScript owns. So a row is a view, a batch is one copy, and
// neither `tidy` nor the engine's memory has a say in what a buffer holds.
import { arrayTypeOf, dtypeOfArray, dtypeSize, type DType, type TypedArray } from '../base/dtypes.js';
import { InvalidArgumentError } from '../base/errors.js';
import { elementCount, type Shape } from '../base/shape.js';
import type { RawElements } from '../engine/transfer.js';
import { joinBytes } from '../io/common/bytes.js';
import { eagerly, snapshot, type Stored } from '../io/common/snapshot.js';
import { tensorOf } from '../io/common/host-call.js';
import { convert } from '../runtime/convert.js';
import { NDArray } from '../tensor/ndarray.js';
import type { TensorLike } from '../tensor/operand.js';

export type { Stored };

/** For what TensorFlow finds only while it iterates. */
export function refuseElement(problem: string): never {
  throw new InvalidArgumentError(problem, { pythonClass: 'InvalidArgumentError' });
}

/** How many items of `raw` one number or string takes. */
const unitOf = (dtype: DType): number => (dtype === 'string' ? 1 : dtypeSize(dtype));

const cut = (raw: RawElements, start: number, end: number): RawElements =>
  Array.isArray(raw) ? raw.slice(start, end) : raw.subarray(start, end);

const join = (dtype: DType, raws: RawElements[]): RawElements =>
  dtype === 'string' ? raws.flat() : joinBytes(raws as Uint8Array[]);

export function store(value: unknown, dtype?: DType): Stored {
  const data: unknown = value instanceof NDArray ? value.data : value;
  const own = dtypeOfArray(data);
  // A whole data set must not pass through the engine, whose memory never shrinks and whose budget would grow with it.
  if (own && own === (dtype ?? own) && (!(value instanceof NDArray) || value.dtype === own)) {
    const { buffer, byteOffset, byteLength, length } = data as TypedArray;
    const raw = new Uint8Array(buffer, byteOffset, byteLength).slice();
    return { dtype: own, shape: value instanceof NDArray ? value.shape : [length], raw };
  }
  return eagerly(() => snapshot(convert(value as TensorLike, { dtype })));
}

export const arrayOf = (value: Stored): NDArray => eagerly(() => tensorOf(value).numpy());

/** The elements of an integer or bool tensor. */
export function numbersOf({ dtype, raw }: Stored): number[] {
  const elements = new (arrayTypeOf(dtype))((raw as Uint8Array).slice().buffer);
  return Array.from<number | bigint, number>(elements, Number);
}

export const numberOf = (value: Stored | undefined): number => numbersOf(value as Stored)[0] ?? NaN;

export const int64s = (numbers: readonly number[], shape: Shape = [numbers.length]): Stored => ({
  dtype: 'int64',
  shape,
  raw: new Uint8Array(BigInt64Array.from(numbers, BigInt).buffer),
});

export const stringOf = (bytes: Uint8Array): Stored => ({ dtype: 'string', shape: [], raw: [bytes] });

export const textsOf = ({ raw }: Stored): string[] =>
  (raw as Uint8Array[]).map((bytes) => new TextDecoder().decode(bytes));

export function rowsBetween({ dtype, shape, raw }: Stored, start: number, end: number): Stored {
  const rest = shape.slice(1);
  const step = elementCount(rest) * unitOf(dtype);
  return { dtype, shape: [end - start, ...rest], raw: cut(raw, start * step, end * step) };
}

export function rowReader({ dtype, shape, raw }: Stored): (row: number) => Stored {
  const rest = shape.slice(1);
  const step = elementCount(rest) * unitOf(dtype);
  return (row) => ({ dtype, shape: rest, raw: cut(raw, row * step, (row + 1) * step) });
}

function requireAlike(values: Stored[], fromAxis: number): Stored {
  const first = values[0] as Stored;
  const other = values.findIndex(
    ({ shape }) =>
      shape !== first.shape &&
      (shape.length !== first.shape.length ||
        shape.some((size, axis) => axis >= fromAxis && size !== first.shape[axis])),
  );
  if (other < 0) return first;
  refuseElement(
    `Cannot batch tensors with different shapes. First element had shape [${first.shape.join()}] and element ${other} had shape [${values[other]?.shape.join()}]. Use paddedBatch or raggedBatch`,
  );
}

export function stack(values: Stored[]): Stored {
  const { dtype, shape } = requireAlike(values, 0);
  const raws = values.map(({ raw }) => raw);
  return { dtype, shape: [values.length, ...shape], raw: join(dtype, raws) };
}

export function concatenate(values: Stored[]): Stored {
  const { dtype, shape } = requireAlike(values, 1);
  const rows = values.reduce((sum, value) => sum + (value.shape[0] ?? 0), 0);
  const raws = values.map(({ raw }) => raw);
  return { dtype, shape: [rows, ...shape.slice(1)], raw: join(dtype, raws) };
}

/** `value` with `filler` after its elements along each axis, up to `shape`. */
export function padded(value: Stored, shape: Shape, filler: Stored): Stored {
  const [size, ...rest] = shape;
  if (size === undefined) return value;
  const rows = value.shape[0] ?? 0;
  const rowAt = rowReader(value);
  const own = rest.length
    ? Array.from({ length: rows }, (_, row) => padded(rowAt(row), rest, filler).raw)
    : [value.raw];
  const filling = new Array<RawElements>((size - rows) * elementCount(rest)).fill(filler.raw);
  return { dtype: value.dtype, shape, raw: join(value.dtype, own.concat(filling)) };
}
