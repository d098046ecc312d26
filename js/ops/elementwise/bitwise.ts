// `tf.bitwise`, for integers.
import { binary, unary } from './define.js';

/**
 * The bits that are set in both.
 * @example
 * tf.bitwise.bitwiseAnd(12, 10);
 */
export const bitwiseAnd = binary('bitwiseAnd', 'BitwiseAnd');

/**
 * The bits that are set in either.
 * @example
 * tf.bitwise.bitwiseOr(12, 10);
 */
export const bitwiseOr = binary('bitwiseOr', 'BitwiseOr');

/**
 * The bits that are set in exactly one.
 * @example
 * tf.bitwise.bitwiseXor(12, 10);
 */
export const bitwiseXor = binary('bitwiseXor', 'BitwiseXor');

/**
 * `x << y`, with `y` clamped between 0 and the dtype's width minus 1.
 * @example
 * tf.bitwise.leftShift(1, [1, 4]);
 */
export const leftShift = binary('leftShift', 'LeftShift');

/**
 * `x >> y`, which keeps the sign of a signed `x`.
 * @example
 * tf.bitwise.rightShift([16, -16], 2);
 */
export const rightShift = binary('rightShift', 'RightShift');

/**
 * Every bit flipped.
 * @example
 * tf.bitwise.invert([0, 5]);
 */
export const invert = unary('invert', 'Invert');
