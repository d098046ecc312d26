// Reads values as tests/recorder/encoding.py writes them.
import * as tf from 'tensorscope';

export const isFloat = ({ dtype }) => /float|complex/.test(dtype);
export const partDType = (dtype) => ({ complex64: 'float32', complex128: 'float64' })[dtype] ?? dtype;
export const partCount = ({ dtype, shape }) => elementCount(shape) * (dtype.startsWith('complex') ? 2 : 1);
export const elementCount = (shape) => shape.reduce((count, size) => count * size, 1);

function noise({ dtype, shape, noise: [seed, low, high] }) {
  return Array.from({ length: partCount({ dtype, shape }) }, (_, index) => {
    let bits = index + Math.imul(seed + 1, 0x9e3779b9);
    for (let round = 0; round < 2; round++) bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
    const value = low + (high - low) * ((bits >>> 12) / 2 ** 20);
    return isFloat({ dtype }) ? Math.fround(value) : Math.floor(value);
  });
}

/** The function that makes a JavaScript value of one recorded element, or of one element of an NDArray. */
export function elementReader(dtype) {
  if (dtype === 'string') return String;
  if (dtype === 'bool') return Boolean;
  if (dtype.endsWith('int64')) return BigInt;
  return isFloat({ dtype }) && partDType(dtype) !== 'float64' ? Math.fround : Number;
}

export function decodeTensor(recorded) {
  const { dtype, shape, data = noise(recorded) } = recorded;
  const elements = data.map((element) => elementReader(dtype)(element));
  const Parts = { complex64: Float32Array, complex128: Float64Array }[dtype];
  if (Parts) return tf.constant(new tf.NDArray(dtype, shape, Parts.from(elements)));
  return tf.constant(shape.length ? elements : elements[0], { dtype, shape });
}

/** An argument of a call, with makeInput(recorded) in place of each tensor that is not fixed. */
export function decodeArgument(recorded, makeInput) {
  if (Array.isArray(recorded)) return recorded.map((item) => decodeArgument(item, makeInput));
  if (recorded?.dtype) return recorded.fixed ? decodeTensor(recorded) : makeInput(recorded);
  if (recorded?.sparse) return new tf.SparseTensor(...recorded.sparse.map(decodeTensor));
  if (recorded?.rows) {
    const [values, ...splits] = recorded.rows.map(decodeTensor);
    return tf.RaggedTensor.fromNestedRowSplits(values, splits);
  }
  if (recorded?.number) return Number(recorded.number);
  if (recorded?.bigint) return BigInt(recorded.bigint);
  return recorded;
}
