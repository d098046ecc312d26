// What stands behind a Dataset: a description of its elements, and a way to start a pass over them.
import { describe } from '../base/describe.js';
import { isInteger } from '../base/dtypes.js';
import { FailedPreconditionError, InvalidArgumentError } from '../base/errors.js';
import type { Handle } from '../memory/handle.js';
import { convert, staticValue } from '../runtime/convert.js';
import { context } from '../runtime/context.js';
import { isEager } from '../tensor/eager-tensor.js';
import { Operand, type TensorLike } from '../tensor/operand.js';
import { numberOf, store, type Stored } from './stored.js';

/** A dense tensor, or a dataset within an element, such as a window. */
export type Part = Stored | Pipeline;
/** The parts of all the leaves, in the structure's order. */
export type Element = Part[];
export type Elements = IterableIterator<Element>;

/** A graph's tensor, or the stand-in for a dataset that a traced function is given. Its value comes with each pass. */
export type Capture = object;

/** One iterator's state, which all the stages share. */
export interface Pass {
  readonly values: ReadonlyMap<Capture, Part>;
  /** Of the traced functions. As in TensorFlow, seeded random ops start again with each iterator. */
  readonly sessions: Map<object, Handle>;
}

export interface Capturing {
  readonly captures: readonly Capture[];
}

export interface Pipeline extends Capturing {
  /** TensorFlow's class for it. */
  readonly kind: string;
  /** Nested arrays and objects with a Layout or a DatasetSpec for each leaf. */
  readonly structure: unknown;
  /** The number of elements: Infinity if they never end, and NaN if it is unknown. */
  readonly size: number;
  open(pass: Pass): Elements;
}

export const newPass = (): Pass => ({ values: new Map(), sessions: new Map() });

export function endPass({ sessions }: Pass): void {
  for (const session of sessions.values()) session.release();
  sessions.clear();
}

export const withValues = (pass: Pass, values: Iterable<readonly [Capture, Part]>): Pass => ({
  values: new Map([...pass.values, ...values]),
  sessions: pass.sessions,
});

export function valueIn(pass: Pass, capture: Capture): Part {
  const value = pass.values.get(capture);
  if (value) return value;
  throw new FailedPreconditionError(
    "this dataset is made of a graph's tensors, which have no values yet. Use reduce or an iterator's getNext",
  );
}

export const capturesOf = (...sources: Capturing[]): Capture[] => [
  ...new Set(sources.flatMap(({ captures }) => captures)),
];

/** A stage that reads `input` once for each pass. What `changes` leaves out is as in `input`. */
export function stage(
  input: Pipeline,
  changes: { kind: string; structure?: unknown; size?: number; uses?: Capturing[] },
  transform: (elements: Elements, pass: Pass) => Elements,
): Pipeline {
  const { kind, structure = input.structure, size = input.size, uses = [] } = changes;
  const captures = capturesOf(input, ...uses);
  return { kind, structure, size, captures, open: (pass) => transform(input.open(pass), pass) };
}

/** An argument of a stage. */
export interface Argument<T> extends Capturing {
  in(pass: Pass): T;
}

export const isSymbolic = (value: unknown): value is Operand =>
  value instanceof Operand && !isEager(value) && (!!context.graph || 'graph' in value);

/** Copies the value now, unless a graph has yet to compute it. */
export function tensorArgument(value: unknown): Argument<Stored> & Pick<Operand, 'dtype' | 'shape'> {
  if (isSymbolic(value)) {
    const tensor = convert(value);
    const { dtype, shape } = tensor;
    return { dtype, shape, captures: [tensor], in: (pass) => valueIn(pass, tensor) as Stored };
  }
  const stored = store(value);
  return { dtype: stored.dtype, shape: stored.shape, captures: [], in: () => stored };
}

/** A whole number, or a scalar tensor of one. */
export type Count = TensorLike;

/** `known` is NaN if a graph has yet to compute it. */
export function countArgument(
  name: string,
  value: Count,
  least = -Infinity,
): Argument<number> & { known: number } {
  const checked = (count: unknown): number => {
    if (Number.isSafeInteger(count) && (count as number) >= least) return count as number;
    const wanted = least > -Infinity ? `a whole number from ${least} up` : 'a whole number';
    throw new InvalidArgumentError(`${name} must be ${wanted}, but is ${describe(value)}`, {
      pythonClass: Number.isInteger(count) ? 'InvalidArgumentError' : 'TypeError',
    });
  };
  const fixed = (known: number) => ({ known, captures: [], in: () => known });
  if (typeof value !== 'object') return fixed(checked(typeof value === 'bigint' ? Number(value) : value));
  const argument = tensorArgument((value instanceof Operand && staticValue(value)) || value);
  if (!isInteger(argument.dtype) || argument.shape?.length) checked(value);
  const read = (pass: Pass): number => checked(numberOf(argument.in(pass)));
  return argument.captures.length
    ? { known: NaN, captures: argument.captures, in: read }
    : fixed(read(newPass()));
}
