// The kinds of division that TensorFlow keeps outside `tf.math`.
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
