// How a case describes its tensors, and the elements that a description stands for. native.py makes the like.
// A description without a dtype has the case's own.

/** Spread evenly over [low, high), in no order. Integer dtypes round down. */
export const uniform = (shape, low, high, dtype) => ({ kind: 'uniform', shape, low, high, dtype });
export const real = (shape, dtype) => uniform(shape, -4, 4, dtype);
export const positive = (shape) => uniform(shape, 1, 9);
export const fraction = (shape, dtype) => uniform(shape, 0.01, 0.99, dtype);
export const bools = (shape) => uniform(shape, 0, 2, 'bool');
export const indices = (shape, below, dtype = 'int32') => uniform(shape, 0, below, dtype);
/** Rising evenly from 0 to just below `high`. */
export const ascending = (shape, high, dtype = 'int32') => ({ kind: 'ascending', shape, high, dtype });
/** Each number below the tensor's size, once. */
export const permutation = (shape) => ({ kind: 'permutation', shape, dtype: 'int32' });
/** Symmetric, positive definite and well conditioned. */
export const matrices = (count, size) => ({ kind: 'matrices', shape: [count, size, size] });
/** The places of a sparse matrix's elements, in order: ten in each row, within 100 columns. */
export const places = (count) => ({ kind: 'places', shape: [count, 2], dtype: 'int64' });
/** `template` with each # replaced by a number below 10,000. */
export const texts = (count, template) => ({ kind: 'texts', shape: [count], template, dtype: 'string' });
/** These very values, to which no gradient is asked. */
export const fixed = (value, dtype) => ({ kind: 'fixed', value, dtype });

/** A fraction that looks random, and that native.py computes alike. */
function scattered(i) {
  const mixed = Math.imul(i + 1, 0x9e3779b1);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 0) / 2 ** 32;
}

const FILLS = {
  uniform: (i, { low, high, seed }) => low + (high - low) * scattered(i + seed * 2 ** 24),
  ascending: (i, { high }, size) => (i * high) / size,
  permutation: (i, _, size) => (i * 7919) % size,
  matrices(i, { shape: [, size] }) {
    const [row, column] = [Math.floor(i / size) % size, i % size];
    const mirrored = i + (column - row) * (size - 1);
    return row === column ? 1 + scattered(i) : (scattered(Math.min(i, mirrored)) - 0.5) / size;
  },
  places: (i) => (i % 2 ? ((i >> 1) % 10) * 10 + 10 * scattered(i) : i / 20),
  texts: (i, { template }) => template.replaceAll('#', Math.floor(1e4 * scattered(i))),
};

export const sizeOf = (shape) => shape.reduce((a, b) => a * b, 1);

const ARRAYS = { float32: Float32Array, float64: Float64Array, string: Array };

/** The elements in a flat array. Those of other dtypes than float32, float64 and string are cast from int32. */
export function elementsOf(description) {
  const size = sizeOf(description.shape);
  const elements = new (ARRAYS[description.dtype] ?? Int32Array)(size);
  const [fill, rounds] = [FILLS[description.kind], elements instanceof Int32Array];
  for (let i = 0; i < size; i++) {
    const value = fill(i, description, size);
    elements[i] = rounds ? Math.floor(value) : value;
  }
  return elements;
}
