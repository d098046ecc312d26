import { asDType, dtypeSize, type DType } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { hostCall } from '../common/host-call.js';
import { snapshot, type Stored } from '../common/snapshot.js';
import { api } from '../../runtime/api.js';
import { convert } from '../../runtime/convert.js';
import type { Operand, Tensor, TensorLike } from '../../tensor/operand.js';

function refuse(problem: string): never {
  throw new InvalidArgumentError(`decodeRaw: ${problem}`, { pythonClass: 'InvalidArgumentError' });
}

function decoded(
  { shape, raw }: Stored,
  dtype: DType,
  isLittleEndian: boolean,
  fixedLength?: number,
): Stored {
  const [strings, size] = [raw as Uint8Array[], dtypeSize(dtype)];
  const length = fixedLength ?? strings[0]?.length ?? 0;
  if (length < 0 || length % size) refuse(`${length} bytes are not a whole number of ${dtype} values`);
  const bytes = new Uint8Array(strings.length * length);
  strings.forEach((string, i) => {
    if (fixedLength === undefined && string.length !== length)
      refuse(`string ${i} has ${string.length} bytes, but the first has ${length}. Give a fixedLength`);
    bytes.set(string.subarray(0, length), i * length);
  });
  const part = dtype.startsWith('complex') ? size / 2 : size;
  if (!isLittleEndian)
    for (let at = 0; at < bytes.length; at += part) bytes.subarray(at, at + part).reverse();
  return {
    dtype,
    shape: [...shape, length / size],
    raw: dtype === 'bool' ? bytes.map((byte) => Number(!!byte)) : bytes,
  };
}

/**
 * Reads the bytes of each string as numbers, along a new last axis. `fixedLength` cuts or pads each to that many bytes.
 * @example
 * tf.io.decodeRaw('Duck', tf.uint8);
 */
export const decodeRaw = api(
  'decodeRaw(inputBytes, outType, littleEndian?, fixedLength?, name?)',
  (
    input: TensorLike,
    outType: DType,
    littleEndian: boolean = true,
    fixedLength?: number,
    name?: string,
  ): Tensor => {
    const [strings, dtype] = [convert(input, { dtype: 'string' }), asDType(outType)];
    if (dtype === 'string') refuse('outType is a dtype of numbers, not string');
    const shape = strings.shape && [...strings.shape, null];
    const compute = ([value]: Operand[]) => [
      decoded(snapshot(value as Operand), dtype, littleEndian, fixedLength),
    ];
    return hostCall([strings], [{ dtype, shape }], compute, name ?? 'DecodeRaw')[0] as Tensor;
  },
);
