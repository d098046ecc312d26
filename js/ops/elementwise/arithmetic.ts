// Elementwise functions of two or more numbers, which broadcast against each other.
import { api } from '../../runtime/api.js';
import { context } from '../../runtime/context.js';
import { convert, convertAlike } from '../../runtime/convert.js';
import { named, op, withShortcut } from '../../runtime/dispatch.js';
import { dtypeSize, isFloat, isInteger } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { Tensor, type TensorLike } from '../../tensor/operand.js';
import { shapeText } from '../../base/shape.js';
import { castTo } from './cast.js';
import { binary } from './define.js';

/**
 * `x + y`. Strings are joined.
 * @example
 * tf.add([[1, 2], [3, 4]], [10, 20]);
 */
export const add = withShortcut(
  'AddV2',
  api('add(x, y, name?)', (x: TensorLike, y: TensorLike, name: string = 'Add') =>
    // Version 1's graphs have the older op.
    op(context.graph?.buildingFunction === false ? 'Add' : 'AddV2', [x, y], undefined, name),
  ),
);

/**
 * `x - y`.
 * @example
 * tf.math.subtract([5, 7], 2);
 */
export const subtract = binary('subtract', 'Sub');

/**
 * `x * y`.
 * @example
 * tf.math.multiply([1, 2], 3);
 */
export const multiply = binary('multiply', 'Mul');

/**
 * `x` to the power `y`. An integer to a negative power is an error.
 * @example
 * tf.math.pow([2, 3], 2);
 */
export const pow = binary('pow', 'Pow');

/**
 * The larger of each pair, or NaN if either is.
 * @example
 * tf.math.maximum([1, 5], 3);
 */
export const maximum = binary('maximum', 'Maximum');

/**
 * The smaller of each pair, or NaN if either is.
 * @example
 * tf.math.minimum([1, 5], 3);
 */
export const minimum = binary('minimum', 'Minimum');

/**
 * `(x - y) ** 2`.
 * @example
 * tf.math.squaredDifference([1, 5], 3);
 */
export const squaredDifference = binary('squaredDifference', 'SquaredDifference');

/**
 * `x / y` rounded down, as Python's `//`.
 * @example
 * tf.math.floordiv([7, -7], 2);
 */
export const floordiv = binary('floordiv', 'FloorDiv', 'floordiv');

/**
 * The remainder of `floordiv`, which has the sign of `y`, as Python's `%`.
 * @example
 * tf.math.floormod([7, -7], 3);
 */
export const floormod = binary('floormod', 'FloorMod');

/**
 * `x / y`, and 0 where `y` is 0.
 * @example
 * tf.math.divideNoNan([6, 1], [2, 0]);
 */
export const divideNoNan = binary('divideNoNan', 'DivNoNan', 'div_no_nan');

/**
 * `x * y`, and 0 where `y` is 0 even if `x` is infinite or NaN.
 * @example
 * tf.math.multiplyNoNan([Infinity, 2], [0, 3]);
 */
export const multiplyNoNan = binary('multiplyNoNan', 'MulNoNan', 'multiply_no_nan');

/**
 * `x / y`, and 0 where `x` is 0.
 * @example
 * tf.math.xdivy([0, 6], [0, 2]);
 */
export const xdivy = binary('xdivy', 'Xdivy');

/**
 * `x * log(y)`, and 0 where `x` is 0.
 * @example
 * tf.math.xlogy([0, 2], [0, 3]);
 */
export const xlogy = binary('xlogy', 'Xlogy');

/**
 * `x * log(1 + y)`, and 0 where `x` is 0.
 * @example
 * tf.math.xlog1py([0, 2], [-1, 3]);
 */
export const xlog1py = binary('xlog1py', 'Xlog1py');

/**
 * The angle of the point (x, y), from -pi to pi.
 * @example
 * tf.atan2([1, -1], -1);
 */
export const atan2 = api('atan2(y, x, name?)', (y: TensorLike, x: TensorLike, name?: string) =>
  op('Atan2', [y, x], undefined, name),
);

function trueDivide(x: TensorLike, y: TensorLike, name: string = 'truediv'): Tensor {
  if (x instanceof Tensor && isFloat(x.dtype)) return op('RealDiv', [x, y], undefined, name);
  return named(name, 'truediv', (scope) => {
    const pair = convertAlike([x, y], ['x', 'y']) as [Tensor, Tensor];
    const { dtype } = pair[0];
    const exact = dtypeSize(dtype) > 2 ? 'float64' : 'float32';
    return op(
      'RealDiv',
      isInteger(dtype) && dtype === pair[1].dtype ? pair.map((part) => castTo(part, exact)) : pair,
      undefined,
      scope,
    );
  });
}

/**
 * `x / y`. Integers give floats: float64, or float32 from 8 and 16 bits.
 * @example
 * tf.divide([1, 3], 2);
 */
export const divide = api('divide(x, y, name?)', trueDivide);

/**
 * The same as `tf.divide`.
 * @example
 * tf.truediv([1, 3], 2);
 */
export const truediv = api('truediv(x, y, name?)', trueDivide);

/**
 * The sum of tensors of one shape.
 * @example
 * tf.addN([[1, 2], [3, 4], [5, 6]]);
 */
export const addN = api('addN(inputs, name?)', (inputs: readonly TensorLike[], name?: string) => {
  if (!Array.isArray(inputs) || inputs.length !== 1) return op('AddN', [inputs], undefined, name);
  const only = inputs[0] as TensorLike;
  return name ? op('Identity', [only], undefined, name) : convert(only);
});

/**
 * `scalar * x`, where `scalar` must have rank 0.
 * @example
 * tf.scalarMul(2, [1, 2]);
 */
export const scalarMul = api(
  'scalarMul(scalar, x, name?)',
  (scalar: TensorLike, x: TensorLike, name?: string) => {
    const pair = convertAlike([scalar, x], ['scalar', 'x']) as [Tensor, Tensor];
    if (pair[0].ndim)
      throw new InvalidArgumentError(
        `scalarMul: 'scalar' has shape ${shapeText(pair[0].shape)}; use tf.multiply for that`,
      );
    return op('Mul', pair, undefined, name);
  },
);

/**
 * The derivative of `digamma` of order `a`.
 * @example
 * tf.math.polygamma(1, [1, 5]);
 */
export const polygamma = api('polygamma(a, x, name?)', (a: TensorLike, x: TensorLike, name?: string) =>
  op('Polygamma', [a, x], undefined, name),
);
