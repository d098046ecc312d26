// Comparisons, tests and logical functions. All give bool.
import { api } from '../../runtime/api.js';
import { op } from '../../runtime/dispatch.js';
import type { TensorLike } from '../../tensor/operand.js';
import { binary, unary } from './define.js';

/**
 * `x == y`, of numbers, bools or strings. NaN equals nothing.
 * @example
 * tf.equal([1, 2], 2);
 */
export const equal = binary('equal', 'Equal');

/**
 * `x != y`.
 * @example
 * tf.notEqual([1, 2], 2);
 */
export const notEqual = binary('notEqual', 'NotEqual');

/**
 * `x < y`.
 * @example
 * tf.less([1, 2, 3], 2);
 */
export const less = binary('less', 'Less');

/**
 * `x <= y`.
 * @example
 * tf.lessEqual([1, 2, 3], 2);
 */
export const lessEqual = binary('lessEqual', 'LessEqual');

/**
 * `x > y`.
 * @example
 * tf.greater([1, 2, 3], 2);
 */
export const greater = binary('greater', 'Greater');

/**
 * `x >= y`.
 * @example
 * tf.greaterEqual([1, 2, 3], 2);
 */
export const greaterEqual = binary('greaterEqual', 'GreaterEqual');

/**
 * Whether both are true.
 * @example
 * tf.logicalAnd([true, false], true);
 */
export const logicalAnd = binary('logicalAnd', 'LogicalAnd');

/**
 * Whether either is true.
 * @example
 * tf.logicalOr([true, false], false);
 */
export const logicalOr = binary('logicalOr', 'LogicalOr');

/**
 * Whether `x` is false.
 * @example
 * tf.math.logicalNot([true, false]);
 */
export const logicalNot = unary('logicalNot', 'LogicalNot');

/**
 * Whether a float is NaN.
 * @example
 * tf.math.isNan([1, NaN]);
 */
export const isNan = unary('isNan', 'IsNan');

/**
 * Whether a float is infinite.
 * @example
 * tf.math.isInf([1, -Infinity]);
 */
export const isInf = unary('isInf', 'IsInf');

/**
 * Whether a float is neither infinite nor NaN.
 * @example
 * tf.math.isFinite([1, NaN, Infinity]);
 */
export const isFinite = unary('isFinite', 'IsFinite');

/**
 * Whether exactly one is true.
 * @example
 * tf.math.logicalXor([true, false], true);
 */
export const logicalXor = api(
  'logicalXor(x, y, name?)',
  (x: TensorLike, y: TensorLike, name: string = 'LogicalXor') =>
    op(
      'LogicalAnd',
      [op('LogicalOr', [x, y]), op('LogicalNot', [op('LogicalAnd', [x, y])])],
      undefined,
      name,
    ),
);
