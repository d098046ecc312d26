// Activation functions, and the bias that usually comes before them.
import { api } from '../../runtime/api.js';
import { convert, convertFloat } from '../../runtime/convert.js';
import { named, op } from '../../runtime/dispatch.js';
import { isFloat, isInteger } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { add, multiply } from './arithmetic.js';
import { castTo } from './cast.js';
import { activation } from './define.js';

/**
 * `max(features, 0)`.
 * @example
 * tf.nn.relu([-1, 2]);
 */
export const relu = activation('relu', 'Relu');

/**
 * `features` held between 0 and 6.
 * @example
 * tf.nn.relu6([-1, 2, 9]);
 */
export const relu6 = activation('relu6', 'Relu6');

/**
 * `features` above 0, and `exp(features) - 1` below.
 * @example
 * tf.nn.elu([-1, 2]);
 */
export const elu = activation('elu', 'Elu');

/**
 * An ELU scaled to keep a mean of 0 and a variance of 1 from layer to layer.
 * @example
 * tf.nn.selu([-1, 2]);
 */
export const selu = activation('selu', 'Selu');

/**
 * `log(1 + exp(features))`, a smooth ReLU.
 * @example
 * tf.nn.softplus([-1, 2]);
 */
export const softplus = activation('softplus', 'Softplus');

/**
 * `features / (1 + abs(features))`.
 * @example
 * tf.nn.softsign([-1, 3]);
 */
export const softsign = activation('softsign', 'Softsign');

/**
 * `features` above 0, and `alpha * features` below.
 * @example
 * tf.nn.leakyRelu([-10, 2], { alpha: 0.1 });
 */
export const leakyRelu = api(
  'leakyRelu(features, alpha?, name?)',
  (features: TensorLike, alpha: number = 0.2, name?: string) =>
    named(name, 'LeakyRelu', (scope) => {
      const x = convertFloat(features, 'features');
      return op('LeakyRelu', [isInteger(x.dtype) ? castTo(x, 'float32') : x], { alpha }, scope);
    }),
);

/**
 * `features * sigmoid(beta * features)`, also called swish.
 * @example
 * tf.nn.silu([-1, 2]);
 */
export const silu = api('silu(features, beta?)', (features: TensorLike, beta: TensorLike = 1) =>
  named(undefined, 'swish_f32', (scope) => {
    const x = convertFloat(features, 'features');
    const scaled = beta === 1 ? x : multiply(castTo(convert(beta, { name: 'beta' }), x.dtype), x);
    return multiply(x, op('Sigmoid', [scaled]), scope);
  }),
);

// TensorFlow rounds these to float32, whatever the dtype.
const CUBIC_TERM = Math.fround(0.044715);
const SQRT_HALF = Math.fround(Math.SQRT1_2);

/** Twice the standard normal CDF of `x`, approximated with tanh. */
function approximateGate(x: Tensor): Tensor {
  const slope = Math.sqrt(2 / Math.PI);
  return add(op('Tanh', [multiply(x, add(multiply(op('Square', [x]), CUBIC_TERM * slope), slope))]), 1);
}

/**
 * Gaussian error linear unit: `features` times its standard normal CDF. `approximate` uses the tanh approximation.
 * @example
 * tf.nn.gelu([-1, 2]);
 */
export const gelu = api(
  'gelu(features, approximate?, name?)',
  (features: TensorLike, approximate: boolean = false, name?: string) =>
    named(name, 'Gelu', () => {
      const x = convertFloat(features, 'features');
      if (!isFloat(x.dtype))
        throw new InvalidArgumentError(
          `gelu: 'features' is ${x.dtype} but must be a float type; convert it with tf.cast`,
        );
      const gate = approximate ? approximateGate(x) : op('Erfc', [multiply(x, -SQRT_HALF)]);
      return multiply(multiply(x, 0.5, 'half'), gate, approximate ? 'mul_3' : 'mul_2');
    }),
);

/**
 * The ReLU of `features` and of its negative, concatenated along `axis`.
 * @example
 * tf.nn.crelu([-1, 2]);
 */
export const crelu = api(
  'crelu(features, axis?, name?)',
  (features: TensorLike, axis: number = -1, name?: string) =>
    named(name, 'CRelu', (scope) => {
      const x = convert(features, { name: 'features' });
      return relu(op('ConcatV2', [[x, op('Neg', [x])], axis], undefined, scope));
    }),
);

/**
 * Adds a vector along the channels: the last axis, or the second if `dataFormat` starts with `NC`.
 * @example
 * tf.nn.biasAdd([[1, 2], [3, 4]], [10, 20]);
 */
export const biasAdd = api(
  'biasAdd(value, bias, dataFormat?, name?)',
  (value: TensorLike, bias: TensorLike, dataFormat?: string, name?: string) => {
    const format =
      typeof dataFormat === 'string'
        ? dataFormat.replace(/^NC.*/, 'NCHW').replace(/^N.*C$/, 'NHWC')
        : dataFormat;
    return op('BiasAdd', [value, bias], format === undefined ? undefined : { data_format: format }, name);
  },
);
