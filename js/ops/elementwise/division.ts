// The kinds of division that TensorFlow keeps outside `tf.math`.
import { api } from '../../runtime/api.js';
import { convertAlike } from '../../runtime/convert.js';
import { named, op } from '../../runtime/dispatch.js';
import { isFloat } from '../../base/dtypes.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { binary } from './define.js';

/**
 * `x / y`, for floats only.
 * @example
 * tf.realdiv([1, 3], 2);
 */
export const realdiv = binary('realdiv', 'RealDiv');

/**
 * `x / y` cut towards zero, as in C.
 * @example
 * tf.truncatediv([7, -7], 2);
 */
export const truncatediv = binary('truncatediv', 'TruncateDiv');

/**
 * The remainder of `truncatediv`, which has the sign of `x`, as JavaScript's `%`.
 * @example
 * tf.truncatemod([7, -7], 3);
 */
export const truncatemod = binary('truncatemod', 'TruncateMod');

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
    return op(isFloat(pair[0].dtype) ? 'RealDiv' : 'FloorDiv', pair, undefined, scope);
  }),
);
