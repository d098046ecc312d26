// Activation functions, by value or by name.
import { describe } from '../../base/describe.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { zerosLike } from '../../ops/array/creation.js';
import { split } from '../../ops/array/join.js';
import { where } from '../../ops/array/mask.js';
import * as nn from '../../ops/elementwise/activations.js';
import { maximum, minimum } from '../../ops/elementwise/arithmetic.js';
import { clipByValue } from '../../ops/elementwise/clip.js';
import { greater, less } from '../../ops/elementwise/logic.js';
import * as unary from '../../ops/elementwise/unary.js';
import { alongAxis } from '../../ops/softmax.js';
import { api } from '../../runtime/api.js';
import { convertFloat } from '../../runtime/convert.js';
import type { Api } from '../../tensor/keywords.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { callUser, libraryFunction } from '../../tensor/ownership.js';
import { Attachment } from '../base/attachment.js';
import { snakeCase } from '../base/names.js';
import { parameter } from '../base/parameters.js';
import { builtInsOf, customObjectScope, type CustomObjects } from '../base/registry.js';
import {
  deserializeObject,
  findByName,
  isSerialized,
  serializeValue,
  type Serialized,
} from '../base/serialization.js';

export type ActivationFunction = (x: Tensor) => Tensor;
export type ActivationLike = string | ActivationFunction | Serialized;

const MODULE = 'keras.activations';
const builtIns = builtInsOf(MODULE);

/** The input of the softmax or sigmoid that gave a tensor, from which cross-entropy is more accurate. */
export const softmaxLogits = new Attachment();
export const sigmoidLogits = new Attachment();

/** Filled in by the Activation layer, which stands for an activation that is called on a symbolic tensor. */
export const symbolic: { apply?: (activation: ActivationFunction, x: unknown) => Tensor | null } = {};

function define<S extends string, A extends unknown[]>(
  signature: S,
  formula: (x: Tensor, ...settings: A) => Tensor,
): Api<S, [x: TensorLike, ...A], Tensor> {
  const name = snakeCase(signature.slice(0, signature.indexOf('(')));
  const made = libraryFunction(
    api(
      signature,
      (x: TensorLike, ...settings: A): Tensor =>
        (!settings.length && symbolic.apply?.(builtIns.get(name) as ActivationFunction, x)) ||
        formula(convertFloat(x), ...settings),
    ),
  );
  builtIns.set(name, made);
  return made;
}

function remembering(logits: Attachment, x: Tensor, output: Tensor): Tensor {
  logits.set(output, x);
  return output;
}

function rectify(x: Tensor, maxValue: number | undefined, threshold: number): Tensor {
  if (maxValue === 6 && !threshold) return nn.relu6(x);
  const passed = threshold ? where(greater(x, threshold), x, 0) : nn.relu(x);
  return maxValue === undefined ? passed : clipByValue(passed, 0, maxValue);
}

/**
 * `x` above `threshold`, up to `maxValue`; below it, a line of slope `negativeSlope`.
 * @example
 * tf.keras.activations.relu([-2, 1, 9], { maxValue: 6 });
 */
export const relu = define(
  'relu(x, negativeSlope?, maxValue?, threshold?)',
  (x, negativeSlope: number = 0, maxValue?: number, threshold: number = 0) => {
    if (!negativeSlope) return rectify(x, maxValue, threshold);
    if (maxValue === undefined && !threshold) return nn.leakyRelu(x, negativeSlope);
    return rectify(x, maxValue, threshold).sub(nn.relu(x.neg().add(threshold)).mul(negativeSlope));
  },
);

/** `x` itself. */
export const linear = define('linear(x)', (x) => x);
/** `x` between 0 and 6. */
export const relu6 = define('relu6(x)', (x) => nn.relu6(x));
/** `x` above 0, and `negativeSlope * x` below. */
export const leakyRelu = define('leakyRelu(x, negativeSlope?)', (x, negativeSlope: number = 0.2) =>
  nn.leakyRelu(x, negativeSlope),
);
/** Probabilities that sum to 1 along an axis. */
export const softmax = define('softmax(x, axis?)', (x, axis: number = -1) =>
  remembering(softmaxLogits, x, alongAxis('Softmax', x, axis)),
);
/** The logarithm of `softmax`. */
export const logSoftmax = define('logSoftmax(x, axis?)', (x, axis: number = -1) =>
  alongAxis('LogSoftmax', x, axis),
);
/** `1 / (1 + exp(-x))`. */
export const sigmoid = define('sigmoid(x)', (x) => remembering(sigmoidLogits, x, unary.sigmoid(x)));
/** The logarithm of `sigmoid`. */
export const logSigmoid = define('logSigmoid(x)', (x) => nn.softplus(x.neg()).neg());
/** `x / 6 + 0.5`, between 0 and 1. */
export const hardSigmoid = define('hardSigmoid(x)', (x) => nn.relu6(x.add(3)).div(6));
/** `(x + 1) / 2`, between 0 and 1. */
export const sparseSigmoid = define('sparseSigmoid(x)', (x) => clipByValue(x.add(1).mul(0.5), 0, 1));
/** The hyperbolic tangent. */
export const tanh = define('tanh(x)', (x) => unary.tanh(x));
/** `x` between -1 and 1. */
export const hardTanh = define('hardTanh(x)', (x) => clipByValue(x, -1, 1));
/** `x - tanh(x)`. */
export const tanhShrink = define('tanhShrink(x)', (x) => x.sub(unary.tanh(x)));
/** `x` above 0, and `alpha * (exp(x) - 1)` below. */
export const elu = define('elu(x, alpha?)', (x, alpha: number = 1) => {
  const result = nn.elu(x);
  return alpha === 1 ? result : where(greater(x, 0), result, result.mul(alpha));
});
/** `x` above 0, and `alpha * (exp(x / alpha) - 1)` below. */
export const celu = define('celu(x, alpha?)', (x, alpha: number = 1) =>
  maximum(x, 0).add(unary.expm1(minimum(x, 0).div(alpha)).mul(alpha)),
);
/** `elu`, scaled so that it keeps a mean of 0 and a variance of 1. */
export const selu = define('selu(x)', (x) => nn.selu(x));
/** `x` times the normal distribution function of `x`. */
export const gelu = define('gelu(x, approximate?)', (x, approximate: boolean = false) =>
  nn.gelu(x, approximate),
);
/** `x * sigmoid(x)`, also called swish. */
export const silu = define('silu(x)', (x) => nn.silu(x));
/** `x * hardSigmoid(x)`, also called hard swish. */
export const hardSilu = define('hardSilu(x)', (x) => x.mul(hardSigmoid(x)));
/** `x * tanh(softplus(x))`. */
export const mish = define('mish(x)', (x) => x.mul(unary.tanh(nn.softplus(x))));
/** `log(exp(x) + 1)`. */
export const softplus = define('softplus(x)', (x) => nn.softplus(x));
/** `x / (abs(x) + 1)`. */
export const softsign = define('softsign(x)', (x) => nn.softsign(x));
/** `(x + sqrt(x² + b)) / 2`. */
export const squareplus = define('squareplus(x, b?)', (x, b: number = 4) =>
  x.add(unary.sqrt(unary.square(x).add(b))).div(2),
);
/** 0 up to -1, `x` from 1, and `(x + 1)² / 4` between. */
export const sparsePlus = define('sparsePlus(x)', (x) =>
  where(less(x, 1), unary.square(nn.relu(x.add(1))).div(4), x),
);
/** `exp(x)`. */
export const exponential = define('exponential(x)', (x) => unary.exp(x));
/** `x` moved towards 0 by `threshold`, and no further. */
export const softShrink = define('softShrink(x, threshold?)', (x, threshold: number = 0.5) =>
  x.sub(clipByValue(x, -threshold, threshold)),
);
/** `x`, or 0 if it is within `threshold` of 0. */
export const hardShrink = define('hardShrink(x, threshold?)', (x, threshold: number = 0.5) =>
  where(greater(unary.abs(x), threshold), x, zerosLike(x)),
);
/** `x` above `threshold`, and `defaultValue` elsewhere. */
export const threshold = define(
  'threshold(x, threshold, defaultValue)',
  (x, limit: number, defaultValue: number) => where(greater(x, limit), x, defaultValue),
);
/** The first half of an axis, times the sigmoid of the second. */
export const glu = define('glu(x, axis?)', (x, axis: number = -1) => {
  const [values, gates] = split(x, 2, axis) as [Tensor, Tensor];
  return values.mul(unary.sigmoid(gates));
});

builtIns.set('swish', silu).set('hard_swish', hardSilu);

/** Applies what may be a user's function. */
export const activate = (activation: ActivationFunction, x: Tensor): Tensor =>
  activation === linear ? x : callUser(activation, x);

/** The activation for a name, a config or a function. Null gives `linear`. */
export function get(identifier: ActivationLike | null | undefined): ActivationFunction {
  let found: unknown = identifier ?? linear;
  if (typeof found === 'string') found = findByName(found, MODULE, 'activation');
  else if (isSerialized(found))
    found = deserializeObject(found, found.class_name === 'function' ? MODULE : 'keras.layers');
  if (typeof found === 'function') return found as ActivationFunction;
  throw new InvalidArgumentError(
    `${describe(identifier)} is no activation: pass a name, such as 'relu', or a function`,
  );
}

/** The name of one of Keras's activations, or a config for any other. */
export function serialize(activation: ActivationFunction): unknown {
  const name = snakeCase(activation.name);
  // TensorFlow's own functions, such as tf.nn.relu, have the same names and a signature.
  const isBuiltIn = builtIns.has(name) && 'signature' in activation;
  return isBuiltIn ? name : serializeValue(activation);
}

/** The inverse of `serialize`. */
export const deserialize = (
  config: ActivationLike,
  customObjects?: CustomObjects | null,
): ActivationFunction => customObjectScope(customObjects, () => get(config));

/** Declares a parameter that takes an activation. Apply it with `activate`. */
export const activationParameter = <Name extends string>(name: Name, fallback: string | null = null) =>
  parameter(name, fallback, (given: ActivationLike | null) => get(given), serialize);
