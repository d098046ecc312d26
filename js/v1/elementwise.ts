// The casts and divisions that only version 1 has.
import { api } from '../runtime/api.js';
import { isFloat, partDType, type DType } from '../base/dtypes.js';
import type { Tensor, TensorLike } from '../tensor/operand.js';
import { castValue } from '../ops/elementwise/cast.js';
import { convertAlike } from '../runtime/convert.js';
import { named, op } from '../runtime/dispatch.js';
import { binary } from '../ops/elementwise/define.js';

const caster = <Name extends string>(label: Name, dtype: DType) =>
  api(`${label}(x, name?)` as const, (x: TensorLike, name?: string) =>
    castValue(x, dtype, name ?? `T${label.slice(1)}`),
  );

/**
 * Casts to float32.
 * @example
 * tf.compat.v1.toFloat([1, 2]);
 */
export const toFloat = caster('toFloat', 'float32');

/**
 * Casts to float64.
 * @example
 * tf.compat.v1.toDouble([1, 2]);
 */
export const toDouble = caster('toDouble', 'float64');

/**
 * Casts to int32.
 * @example
 * tf.compat.v1.toInt32(1.5);
 */
export const toInt32 = caster('toInt32', 'int32');

/**
 * Casts to int64.
 * @example
 * tf.compat.v1.toInt64(1.5);
 */
export const toInt64 = caster('toInt64', 'int64');

/**
 * `x / y` rounded down.
 * @example
 * tf.compat.v1.floorDiv([7, -7], 2);
 */
export const floorDiv = binary('floorDiv', 'FloorDiv');

/**
 * Python 2's `/`: it rounds down for integers only.
 * @example
 * tf.compat.v1.div([7, -7], 2);
 */
export const div = api('div(x, y, name?)', (x: TensorLike, y: TensorLike, name?: string) =>
  named(name, 'div', (scope) => {
    const pair = convertAlike([x, y], ['x', 'y']) as [Tensor, Tensor];
    return op(isFloat(partDType(pair[0].dtype)) ? 'RealDiv' : 'FloorDiv', pair, undefined, scope);
  }),
);
