// Functions of string tensors, whose elements are bytes: JavaScript's strings go in and come out as UTF-8.
import { api } from '../runtime/api.js';
import { convert } from '../runtime/convert.js';
import { named, op, opAll } from '../runtime/dispatch.js';
import type { DType } from '../base/dtypes.js';
import { UnimplementedError } from '../base/errors.js';
import type { Tensor, TensorLike } from '../tensor/operand.js';
import { elementCount, isFullyKnown, shapeText } from '../base/shape.js';
import { RaggedTensor } from './composite/ragged-tensor.js';

type Encoding = '' | 'utf-8';
export type Unit = 'BYTE' | 'UTF8_CHAR';

/**
 * Lower case: of ASCII letters only, unless `encoding` is 'utf-8'.
 * @example
 * tf.strings.lower('Hello, Deep Learning');
 */
export const lower = api(
  'lower(input, encoding?, name?)',
  (input: TensorLike, encoding?: Encoding, name?: string) => op('StringLower', [input], { encoding }, name),
);

/**
 * Upper case: of ASCII letters only, unless `encoding` is 'utf-8'.
 * @example
 * tf.strings.upper('café', { encoding: 'utf-8' });
 */
export const upper = api(
  'upper(input, encoding?, name?)',
  (input: TensorLike, encoding?: Encoding, name?: string) => op('StringUpper', [input], { encoding }, name),
);

/**
 * Each string without the ASCII white space at its ends.
 * @example
 * tf.strings.strip(['  padded\n']);
 */
export const strip = api('strip(input, name?)', (input: TensorLike, name?: string) =>
  op('StringStrip', [input], undefined, name),
);

/**
 * The length of each string: in bytes, or in characters if `unit` is 'UTF8_CHAR'.
 * @example
 * tf.strings.length(['one', 'café']);
 */
export const length = api('length(input, unit?, name?)', (input: TensorLike, unit?: Unit, name?: string) =>
  op('StringLength', [input], { unit }, name),
);

/**
 * Up to `len` bytes (or characters, by `unit`) of each string from `pos`, which counts from the end if negative.
 * @example
 * tf.strings.substr(['Hello', 'World'], 1, 3);
 */
export const substr = api(
  'substr(input, pos, len, unit?, name?)',
  (input: TensorLike, pos: TensorLike, len: TensorLike, unit?: Unit, name?: string) =>
    op('Substr', [input, pos, len], { unit }, name),
);

/**
 * Joins tensors of one shape element by element. Scalars are broadcast.
 * @example
 * tf.strings.join([['a', 'b'], 'c'], '-');
 */
export const join = api(
  'join(inputs, separator?, name?)',
  (inputs: TensorLike, separator?: string, name?: string) => {
    const count = Array.isArray(inputs) ? undefined : convert(inputs).shape?.[0];
    // Python takes a tensor for the list of its rows.
    const list = count ? opAll('Unpack', [inputs], { num: count }) : inputs;
    return op('StringJoin', [list], { separator }, name);
  },
);

/**
 * Joins the strings along the given axes, in the order listed, or else all of them.
 * @example
 * tf.strings.reduceJoin([['a', 'b'], ['c', 'd']], 1, { separator: '-' });
 */
export const reduceJoin = api(
  'reduceJoin(inputs, axis?, keepdims?, separator?, name?)',
  (inputs: TensorLike, axis?: TensorLike, keepdims?: boolean, separator?: string, name?: string) => {
    const strings = convert(inputs, { hint: 'string' });
    const axes =
      axis ??
      strings.shape?.map((_, i) => -1 - i) ??
      op('Range', [op('Sub', [op('Rank', [strings]), 1]), -1, -1]);
    return op('ReduceJoin', [strings, axes], { keep_dims: keepdims, separator }, name);
  },
);

/** The indices, values and dense shape of the pieces, with a row for each string. */
export function splitSparse(strings: Tensor, sep: TensorLike = '', maxsplit?: number): Tensor[] {
  const vector = (strings.ndim ?? 1) === 1 ? strings : op('Reshape', [strings, [-1]]);
  return opAll('StringSplitV2', [vector, sep], { maxsplit });
}

export function splitRagged(
  input: TensorLike | RaggedTensor,
  sep: TensorLike | undefined,
  maxsplit: number | undefined,
): Tensor | RaggedTensor {
  if (input instanceof RaggedTensor)
    return new RaggedTensor(splitRagged(input.values, sep, maxsplit), input.rowSplits);
  const strings = convert(input, { hint: 'string', name: 'input' });
  const [indices, values, denseShape] = splitSparse(strings, sep, maxsplit) as [Tensor, Tensor, Tensor];
  if (strings.ndim === 0) return values;
  const ones = op('Fill', [op('Shape', [values]), 1n]);
  const lengths = op('SparseReduceSum', [indices, ones, denseShape, 1]);
  const { shape } = strings;
  const counted = op('Reshape', [lengths, [isFullyKnown(shape) ? elementCount(shape) : -1]]);
  let ragged = new RaggedTensor(values, op('Cumsum', [op('Pad', [counted, [[1, 0]]]), 0]));
  for (let axis = (strings.ndim ?? 1) - 1; axis > 0; axis--) {
    if (!isFullyKnown(shape))
      throw new UnimplementedError(
        `split: beyond a vector the sizes must be known, but the shape is ${shapeText(shape)}`,
      );
    const rows = op('Range', [0n, elementCount(shape.slice(0, axis)) + 1, 1]);
    ragged = new RaggedTensor(ragged, op('Mul', [rows, shape[axis] ?? 0]));
  }
  return ragged;
}

/**
 * Splits each string at `sep`, or at runs of white space, at most `maxsplit` times. One string gives a vector, and
 * several a RaggedTensor.
 * @example
 * tf.strings.split(['a b c', 'd']).toList(); // [['a', 'b', 'c'], ['d']]
 */
export const split = api(
  'split(input, sep?, maxsplit?, name?)',
  (input: TensorLike | RaggedTensor, sep?: TensorLike, maxsplit?: number, name?: string) =>
    named(name, 'StringSplit', () => splitRagged(input, sep, maxsplit)),
);

/**
 * Parses each string as a number: float32 unless `outType` says otherwise.
 * @example
 * tf.strings.toNumber(['1.5', '-2e3']);
 */
export const toNumber = api(
  'toNumber(input, outType?, name?)',
  (input: TensorLike, outType?: DType, name?: string) =>
    op('StringToNumber', [input], { out_type: outType }, name),
);

/**
 * Each element as text, formatted as by C's printf: floats get six decimals unless `precision` says otherwise.
 * @example
 * tf.strings.asString([3.14159, 2.5], { precision: 2 });
 */
export const asString = api(
  'asString(input, precision?, scientific?, shortest?, width?, fill?, name?)',
  (
    input: TensorLike,
    precision?: number,
    scientific?: boolean,
    shortest?: boolean,
    width?: number,
    fill?: string,
    name?: string,
  ) => {
    const takesOnlyFloats = (precision ?? -1) >= 0 || scientific === true || shortest === true;
    const numbers = takesOnlyFloats ? convert(input, { hint: 'float32' }) : input;
    return op('AsString', [numbers], { precision, scientific, shortest, width, fill }, name);
  },
);
