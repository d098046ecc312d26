// Tensor values as plain data, which can cross to and from a worker. Nothing here loads the engine: values are told
// apart by their members, so the elements work with whichever copy of the library made them.
import { elementCount, shortestFloat32, type DType, type TypedArray } from '../../js/inspect/portable.js';

export interface DenseValue {
  kind: 'dense';
  dtype: DType;
  shape: readonly number[];
  /** Flat and row-major, as an NDArray's, except that complex numbers are text, such as `1-2j`. */
  data: TypedArray | string[];
}

export interface SparseValue extends Omit<DenseValue, 'kind'> {
  kind: 'sparse';
  /** A row of coordinates for each element of `data`, flat. `shape` is the dense shape. */
  indices: Float64Array;
}

export interface RaggedValue extends Omit<DenseValue, 'kind' | 'shape'> {
  kind: 'ragged';
  shape: readonly (number | null)[];
  /** For each ragged axis, outermost first, where its rows start and end. */
  splits: Float64Array[];
}

export type TensorValue = DenseValue | SparseValue | RaggedValue;

/** No value, and why. */
export interface NoValue {
  kind: 'none';
  reason: 'unfed' | 'uninitialised' | 'error';
  /** A sentence or two for the reader. */
  message: string;
  /** The placeholder or variable that is to blame. */
  node?: string;
}

export type Reading = TensorValue | NoValue;

/** Gives the value of a tensor, by a name such as `outer/add:0`. */
export type ValueSource = (tensorName: string) => Promise<Reading>;

export const failure = (error: unknown): NoValue => ({
  kind: 'none',
  reason: 'error',
  message: error instanceof Error ? error.message : String(error),
});

/** Like `failure`, but it recognises the library's errors for a placeholder or a variable that has no value. */
export function whyNoValue(error: unknown, howToFeed: (node: string) => string): NoValue {
  const { reason, node } = Object(error) as { reason?: string; node?: string };
  if (node === undefined || (reason !== 'unfed' && reason !== 'uninitialised')) return failure(error);
  const message =
    reason === 'unfed'
      ? `The placeholder '${node}' has not been fed. ${howToFeed(node)}`
      : `The variable '${node}' has no value yet. Run its initializer first: sess.run(v1.globalVariablesInitializer()).`;
  return { kind: 'none', reason, message, node };
}

const coordinates = (value: unknown): Float64Array =>
  Float64Array.from(dense(value).data as ArrayLike<unknown>, Number);

function complexTexts(parts: Float32Array | Float64Array): string[] {
  const digits = (part = 0): number => (parts.BYTES_PER_ELEMENT === 4 ? shortestFloat32(part) : part);
  return Array.from({ length: parts.length / 2 }, (_, i) => {
    const imag = digits(parts[2 * i + 1]);
    return `${digits(parts[2 * i])}${imag < 0 ? '' : '+'}${imag}j`;
  });
}

function dense(value: unknown): DenseValue {
  const given = Object(value) as Partial<DenseValue> & { numpy?: () => DenseValue };
  const { dtype, shape, data: held } = given.numpy ? given.numpy() : given;
  const hasParts = dtype?.startsWith('complex') && ArrayBuffer.isView(held);
  const data = hasParts ? complexTexts(held as Float32Array) : held;
  if (dtype && shape && data?.length === elementCount(shape)) return { kind: 'dense', dtype, shape, data };
  throw new TypeError(
    'This is not a tensor, a variable, an NDArray, or a sparse or ragged value. Make one with tf.constant(value).',
  );
}

function tensorValue(value: unknown): TensorValue {
  const { indices, values, denseShape, rowSplits } = Object(value) as Record<string, unknown>;
  if (denseShape)
    return {
      ...dense(values),
      kind: 'sparse',
      shape: [...coordinates(denseShape)],
      indices: coordinates(indices),
    };
  if (!rowSplits) return dense(value);
  const inner = tensorValue(values);
  const splits = coordinates(rowSplits);
  return {
    kind: 'ragged',
    dtype: inner.dtype,
    data: inner.data,
    shape: [splits.length - 1, null, ...inner.shape.slice(1)],
    splits: [splits, ...(inner.kind === 'ragged' ? inner.splits : [])],
  };
}

/** Reads a tensor, a variable, an NDArray, or a sparse or ragged value. It never throws. */
export function read(value: unknown): Reading {
  const { kind } = Object(value) as Partial<Reading>;
  if (kind === 'sparse' || kind === 'ragged' || kind === 'none') return value as Reading;
  try {
    return tensorValue(value);
  } catch (error) {
    return failure(error);
  }
}
