// Elementwise functions of one number.
import { isComplex, isInteger, partDType, type DType } from '../../base/dtypes.js';
import { api } from '../../runtime/api.js';
import { convert, convertFloat } from '../../runtime/convert.js';
import { named, op } from '../../runtime/dispatch.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { unary } from './define.js';

/**
 * `-x`.
 * @example
 * tf.math.negative([1, -2]);
 */
export const negative = unary('negative', 'Neg');

/**
 * `x * x`.
 * @example
 * tf.math.square([1, -2]);
 */
export const square = unary('square', 'Square');

/**
 * The absolute value.
 * @example
 * tf.math.abs([1, -2]);
 */
export const abs = api('abs(x, name?)', (x: TensorLike, name?: string): Tensor => {
  const { dtype = 'bool' } = Object(x) as { dtype?: DType };
  return isComplex(dtype)
    ? op('ComplexAbs', [x], { Tout: partDType(dtype) }, name ?? 'Abs')
    : op('Abs', [x], undefined, name);
});

/**
 * -1, 0 or 1, and NaN for NaN.
 * @example
 * tf.math.sign([3, 0, -2]);
 */
export const sign = unary('sign', 'Sign');

/**
 * The largest whole number that is not above `x`.
 * @example
 * tf.math.floor([1.7, -1.2]);
 */
export const floor = unary('floor', 'Floor');

/**
 * The smallest whole number that is not below `x`.
 * @example
 * tf.math.ceil([1.2, -1.7]);
 */
export const ceil = unary('ceil', 'Ceil');

/**
 * The nearest whole number to a float. Ties round to even.
 * @example
 * tf.math.rint([0.5, 1.5, 2.6]);
 */
export const rint = unary('rint', 'Rint');

/**
 * `1 / x`.
 * @example
 * tf.math.reciprocal([2, 4]);
 */
export const reciprocal = unary('reciprocal', 'Reciprocal');

/**
 * The square root.
 * @example
 * tf.math.sqrt([4, 9]);
 */
export const sqrt = unary('sqrt', 'Sqrt');

/**
 * `1 / sqrt(x)`.
 * @example
 * tf.math.rsqrt([4, 16]);
 */
export const rsqrt = unary('rsqrt', 'Rsqrt');

/**
 * e to the power `x`.
 * @example
 * tf.math.exp([0, 1]);
 */
export const exp = unary('exp', 'Exp');

/**
 * `exp(x) - 1`, accurate near 0.
 * @example
 * tf.math.expm1(1e-10);
 */
export const expm1 = unary('expm1', 'Expm1');

/**
 * The natural logarithm.
 * @example
 * tf.math.log([1, 10]);
 */
export const log = unary('log', 'Log');

/**
 * `log(1 + x)`, accurate near 0.
 * @example
 * tf.math.log1p(1e-10);
 */
export const log1p = unary('log1p', 'Log1p');

/**
 * The sine of an angle in radians.
 * @example
 * tf.math.sin([0, Math.PI / 2]);
 */
export const sin = unary('sin', 'Sin');

/**
 * The cosine of an angle in radians.
 * @example
 * tf.math.cos([0, Math.PI]);
 */
export const cos = unary('cos', 'Cos');

/**
 * The tangent of an angle in radians.
 * @example
 * tf.math.tan(Math.PI / 4);
 */
export const tan = unary('tan', 'Tan');

/**
 * The inverse sine, from -pi/2 to pi/2.
 * @example
 * tf.math.asin([0, 1]);
 */
export const asin = unary('asin', 'Asin');

/**
 * The inverse cosine, from 0 to pi.
 * @example
 * tf.math.acos([1, -1]);
 */
export const acos = unary('acos', 'Acos');

/**
 * The inverse tangent, from -pi/2 to pi/2.
 * @example
 * tf.math.atan([0, 1]);
 */
export const atan = unary('atan', 'Atan');

/**
 * The hyperbolic sine.
 * @example
 * tf.math.sinh([0, 1]);
 */
export const sinh = unary('sinh', 'Sinh');

/**
 * The hyperbolic cosine.
 * @example
 * tf.math.cosh([0, 1]);
 */
export const cosh = unary('cosh', 'Cosh');

/**
 * The hyperbolic tangent, from -1 to 1.
 * @example
 * tf.math.tanh([-5, 0, 0.5]);
 */
export const tanh = unary('tanh', 'Tanh');

/**
 * The inverse hyperbolic sine.
 * @example
 * tf.math.asinh([0, 1]);
 */
export const asinh = unary('asinh', 'Asinh');

/**
 * The inverse hyperbolic cosine.
 * @example
 * tf.math.acosh([1, 2]);
 */
export const acosh = unary('acosh', 'Acosh');

/**
 * The inverse hyperbolic tangent.
 * @example
 * tf.math.atanh([0, 0.5]);
 */
export const atanh = unary('atanh', 'Atanh');

/**
 * The error function.
 * @example
 * tf.math.erf([0, 1]);
 */
export const erf = unary('erf', 'Erf');

/**
 * `1 - erf(x)`, accurate for large `x`.
 * @example
 * tf.math.erfc([0, 5]);
 */
export const erfc = unary('erfc', 'Erfc');

/**
 * `1 / (1 + exp(-x))`, from 0 to 1.
 * @example
 * tf.math.sigmoid([-5, 0, 5]);
 */
export const sigmoid = unary('sigmoid', 'Sigmoid');

/**
 * The nearest whole number. Ties round to even.
 * @example
 * tf.round([0.5, 1.5, 2.6]);
 */
export const round = api('round(x, name?)', (x: TensorLike, name?: string) => {
  const value = convert(x, { name: 'x' });
  return isInteger(value.dtype) ? value : op('Round', [value], undefined, name);
});

/**
 * `log(sigmoid(x))`, accurate far below 0.
 * @example
 * tf.math.logSigmoid([-200, 0]);
 */
export const logSigmoid = api('logSigmoid(x, name?)', (x: TensorLike, name?: string) =>
  named(name, 'LogSigmoid', (scope) =>
    op('Neg', [op('Softplus', [op('Neg', [convertFloat(x, 'x')])])], undefined, scope),
  ),
);

/**
 * `1 / x`, and 0 where `x` is 0.
 * @example
 * tf.math.reciprocalNoNan([2, 0]);
 */
export const reciprocalNoNan = api(
  'reciprocalNoNan(x, name?)',
  (x: TensorLike, name: string = 'reciprocal_no_nan') => op('DivNoNan', [1, x], undefined, name),
);

/**
 * The logarithm of the absolute value of the gamma function: `log((x - 1)!)` for a whole `x`.
 * @example
 * tf.math.lgamma([1, 5]);
 */
export const lgamma = unary('lgamma', 'Lgamma');

/**
 * The derivative of `lgamma`.
 * @example
 * tf.math.digamma([1, 5]);
 */
export const digamma = unary('digamma', 'Digamma');
