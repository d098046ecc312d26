// The functions of `keras.ops` that work on each element.
import { where as select } from '../../ops/array/mask.js';
import * as arithmetic from '../../ops/elementwise/arithmetic.js';
import { clipByValue } from '../../ops/elementwise/clip.js';
import * as logic from '../../ops/elementwise/logic.js';
import * as math from '../../ops/elementwise/unary.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import * as activations from '../parts/activations.js';
import { operationsOf, promoted } from './operation.js';

const numpy = operationsOf('keras.src.ops.numpy');
const nn = operationsOf('keras.src.ops.nn');

type Pair = [TensorLike, TensorLike];

const unary = <Name extends string>(name: Name, run: (x: TensorLike) => Tensor, define = numpy) =>
  define(`${name}(x)` as const, (x: TensorLike) => run(x));

const binary = <Name extends string>(name: Name, run: (...operands: Pair) => Tensor) =>
  numpy(
    `${name}(x1, x2)` as const,
    (x1: TensorLike, x2: TensorLike) => run(...(promoted(x1, x2) as Pair)),
    2,
  );

/** `x1 + x2`. */
export const add = binary('add', arithmetic.add);
/** `x1 - x2`. */
export const subtract = binary('subtract', arithmetic.subtract);
/** `x1 * x2`. */
export const multiply = binary('multiply', arithmetic.multiply);
/** `x1 / x2`. */
export const divide = binary('divide', arithmetic.divide);
/** `x1 / x2`. */
export const trueDivide = binary('trueDivide', arithmetic.divide);
/** `x1 ** x2`. */
export const power = binary('power', arithmetic.pow);
/** `x1 === x2`. */
export const equal = binary('equal', logic.equal);
/** `x1 !== x2`. */
export const notEqual = binary('notEqual', logic.notEqual);
/** `x1 > x2`. */
export const greater = binary('greater', logic.greater);
/** `x1 >= x2`. */
export const greaterEqual = binary('greaterEqual', logic.greaterEqual);
/** `x1 < x2`. */
export const less = binary('less', logic.less);
/** `x1 <= x2`. */
export const lessEqual = binary('lessEqual', logic.lessEqual);
/** `x1 && x2`. */
export const logicalAnd = binary('logicalAnd', logic.logicalAnd);
/** `x1 || x2`. */
export const logicalOr = binary('logicalOr', logic.logicalOr);
/** The larger of each pair of elements. */
export const maximum = binary('maximum', arithmetic.maximum);
/** The smaller of each pair of elements. */
export const minimum = binary('minimum', arithmetic.minimum);

/** The absolute value. */
export const absolute = unary('absolute', math.abs);
/** `-x`. */
export const negative = unary('negative', math.negative);
/** e to the power of `x`. */
export const exp = unary('exp', math.exp);
/** The natural logarithm. */
export const log = unary('log', math.log);
/** The square root. */
export const sqrt = unary('sqrt', math.sqrt);
/** `x * x`. */
export const square = unary('square', math.square);
/** The sine. */
export const sin = unary('sin', math.sin);
/** The cosine. */
export const cos = unary('cos', math.cos);
/** The hyperbolic tangent. */
export const tanh = unary('tanh', math.tanh);
/** -1, 0 or 1. */
export const sign = unary('sign', math.sign);
/** Rounds down. */
export const floor = unary('floor', math.floor);
/** `!x`. */
export const logicalNot = unary('logicalNot', logic.logicalNot);
/** As `keras.activations.relu`. */
export const relu = unary('relu', activations.relu, nn);
/** As `keras.activations.relu6`. */
export const relu6 = unary('relu6', activations.relu6, nn);
/** As `keras.activations.sigmoid`. */
export const sigmoid = unary('sigmoid', activations.sigmoid, nn);
/** As `keras.activations.silu`. */
export const silu = unary('silu', activations.silu, nn);
/** As `keras.activations.softplus`. */
export const softplus = unary('softplus', activations.softplus, nn);
/** As `keras.activations.selu`. */
export const selu = unary('selu', activations.selu, nn);
/** As `keras.activations.hardSigmoid`. */
export const hardSigmoid = unary('hardSigmoid', activations.hardSigmoid, nn);
/** As `keras.activations.hardSilu`. */
export const hardSilu = unary('hardSilu', activations.hardSilu, nn);
/** As `keras.activations.leakyRelu`. */
export const leakyRelu = nn('leakyRelu(x, negativeSlope?)', (x: TensorLike, negativeSlope?: number) =>
  activations.leakyRelu(x, negativeSlope),
);
/** As `keras.activations.elu`. */
export const elu = nn('elu(x, alpha?)', (x: TensorLike, alpha?: number) => activations.elu(x, alpha));
/** As `keras.activations.gelu`, but approximate by default. */
export const gelu = nn('gelu(x, approximate?)', (x: TensorLike, approximate: boolean = true) =>
  activations.gelu(x, approximate),
);
/** As `keras.activations.softmax`. */
export const softmax = nn('softmax(x, axis?)', (x: TensorLike, axis?: number) =>
  activations.softmax(x, axis),
);
/** As `keras.activations.logSoftmax`. */
export const logSoftmax = nn('logSoftmax(x, axis?)', (x: TensorLike, axis?: number) =>
  activations.logSoftmax(x, axis),
);

/** `x`, kept between two bounds. */
export const clip = numpy('clip(x, xMin, xMax)', (x: TensorLike, xMin: number, xMax: number) =>
  clipByValue(x, xMin, xMax),
);

/** `x1` where `condition` is true, and `x2` elsewhere. */
export const where = numpy(
  'where(condition, x1, x2)',
  (condition: TensorLike, x1: TensorLike, x2: TensorLike) => select(condition, ...(promoted(x1, x2) as Pair)),
  3,
);
