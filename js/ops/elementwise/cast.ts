// Changing a tensor's dtype.
import { api } from '../../runtime/api.js';
import { convert } from '../../runtime/convert.js';
import { named, op } from '../../runtime/dispatch.js';
import { asDType, dtypeSize, isInteger, isSignedInteger, type DType } from '../../base/dtypes.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { SparseTensor } from '../composite/sparse-tensor.js';

/** The tensor itself if it has the dtype already. */
export const castTo = (x: Tensor, dtype: DType, name?: string): Tensor =>
  x.dtype === asDType(dtype) ? x : op('Cast', [x], { DstT: dtype }, name);

export function castValue(x: TensorLike, dtype: DType, name?: string): Tensor {
  return named(name, 'Cast', (scope) => {
    if (!(x instanceof SparseTensor)) return castTo(convert(x, { name: 'x' }), dtype, scope);
    // A SparseTensor's values lie between its indices and its shape.
    return x.withComponents(
      x.components().map((part, i) => (i === 1 ? castTo(part, dtype, scope) : op('Identity', [part]))),
    ) as never;
  });
}

/**
 * Converts to another dtype. Integers wrap; floats are truncated towards zero and saturate at an integer's limits.
 * @example
 * tf.cast([1.8, -2.2], tf.int32);
 */
export const cast = api('cast(x, dtype, name?)', castValue);

function integerRange(dtype: DType): [lowest: bigint, highest: bigint] {
  const count = 1n << BigInt(dtypeSize(dtype) * 8);
  return isSignedInteger(dtype) ? [-count / 2n, count / 2n - 1n] : [0n, count - 1n];
}

const LARGEST_FLOAT: Partial<Record<DType, number>> = {
  float16: 65504,
  bfloat16: 2 ** 128 - 2 ** 120,
  float32: 2 ** 128 - 2 ** 104,
};

/** The bounds, in `from`, of the values that `to` can hold; undefined if casting keeps to them by itself. */
function sharedRange(from: DType, to: DType): TensorLike[] | undefined {
  const largest = LARGEST_FLOAT[to];
  if (!isInteger(from))
    return largest && largest < (LARGEST_FLOAT[from] ?? Infinity) && from !== 'bool'
      ? [-largest, largest]
      : undefined;
  if (!isInteger(to) && to !== 'float16') return undefined;
  const [low, high] = integerRange(from);
  const [lowest, highest] = largest ? [BigInt(-largest), BigInt(largest)] : integerRange(to);
  return [low > lowest ? low : lowest, high < highest ? high : highest];
}

/**
 * As `tf.cast`, but a value that the dtype cannot hold becomes the nearest that it can.
 * @example
 * tf.saturateCast([-5, 300], tf.uint8);
 */
export const saturateCast = api(
  'saturateCast(value, dtype, name?)',
  (value: TensorLike, dtype: DType, name?: string) =>
    named(name, 'saturate_cast', (scope) => {
      const x = convert(value, { name: 'value' });
      const range = sharedRange(x.dtype, asDType(dtype));
      return castTo(range ? op('ClipByValue', [x, ...range], undefined, 'clamp') : x, dtype, scope);
    }),
);
