// Special functions of statistics and signal processing.
import { api } from '../../runtime/api.js';
import { convertFloat } from '../../runtime/convert.js';
import { named, op } from '../../runtime/dispatch.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { unary } from '../elementwise/define.js';
import { reduce } from '../reduction.js';

const composed = <Name extends string>(label: Name, scope: string, formula: (x: Tensor) => Tensor) =>
  api(`${label}(x, name?)` as const, (x: TensorLike, name?: string) =>
    named(name, scope, () => formula(convertFloat(x, 'x'))),
  );

const unscaled = (type: string) => (x: Tensor) => op(type, [x]).mul(op('Exp', [op('Abs', [x])]));

/**
 * The inverse of `erf`.
 * @example
 * tf.math.erfinv(0.5);
 */
export const erfinv = unary('erfinv', 'Erfinv');

/**
 * The quantile of the standard normal distribution.
 * @example
 * tf.math.ndtri(0.975);
 */
export const ndtri = unary('ndtri', 'Ndtri');

/**
 * The inverse of `erfc`.
 * @example
 * tf.math.erfcinv(0.5);
 */
export const erfcinv = composed('erfcinv', 'erfcinv', (x) => ndtri(x.mul(0.5)).mul(-Math.SQRT1_2));

/**
 * `besselI0(x)` times exp(-|x|).
 * @example
 * tf.math.besselI0e(1);
 */
export const besselI0e = unary('besselI0e', 'BesselI0e');

/**
 * `besselI1(x)` times exp(-|x|).
 * @example
 * tf.math.besselI1e(1);
 */
export const besselI1e = unary('besselI1e', 'BesselI1e');

/**
 * The modified Bessel function of the first kind and order 0.
 * @example
 * tf.math.besselI0(1);
 */
export const besselI0 = composed('besselI0', 'bessel_i0', unscaled('BesselI0e'));

/**
 * The modified Bessel function of the first kind and order 1.
 * @example
 * tf.math.besselI1(1);
 */
export const besselI1 = composed('besselI1', 'bessel_i1', unscaled('BesselI1e'));

/**
 * The logarithm of the beta function of the last axis.
 * @example
 * tf.math.lbeta([2, 3]);
 */
export const lbeta = composed('lbeta', 'lbeta', (x) =>
  reduce('Sum', op('Lgamma', [x]), -1).sub(op('Lgamma', [reduce('Sum', x, -1)])),
);

/**
 * The regularised lower incomplete gamma function. Only `x` has a gradient.
 * @example
 * tf.math.igamma(2, 1);
 */
export const igamma = api('igamma(a, x, name?)', (a: TensorLike, x: TensorLike, name?: string) =>
  op('Igamma', [a, x], undefined, name),
);

/**
 * `1 - igamma(a, x)`, with its digits kept when it is small.
 * @example
 * tf.math.igammac(2, 1);
 */
export const igammac = api('igammac(a, x, name?)', (a: TensorLike, x: TensorLike, name?: string) =>
  op('Igammac', [a, x], undefined, name),
);

/**
 * The regularised incomplete beta function. Only `x` has a gradient.
 * @example
 * tf.math.betainc(2, 3, 0.5);
 */
export const betainc = api(
  'betainc(a, b, x, name?)',
  (a: TensorLike, b: TensorLike, x: TensorLike, name?: string) => op('Betainc', [a, b, x], undefined, name),
);
