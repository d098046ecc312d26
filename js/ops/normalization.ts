// Norms and moments, and the scalings that are made from them.
import { api } from '../runtime/api.js';
import { convert, convertAlike, convertFloat, firstOperand } from '../runtime/convert.js';
import { describe } from '../base/describe.js';
import { named, op } from '../runtime/dispatch.js';
import { InvalidArgumentError } from '../base/errors.js';
import { renamed } from '../tensor/keywords.js';
import type { Tensor, TensorLike } from '../tensor/operand.js';
import { areCompatible, shapeText } from '../base/shape.js';
import { castTo } from './elementwise/cast.js';
import { abs } from './elementwise/unary.js';
import { isComplex } from '../base/dtypes.js';
import { constantAxes } from './array/axes.js';
import { reduce } from './reduction.js';
import { denseIfByRow, storedLike, storedValues } from '../runtime/sparse-gradient.js';

export type NormOrder = 'euclidean' | 'fro' | number;

const sumOfSquares = (x: Tensor, axis?: TensorLike): Tensor => reduce('Sum', op('Square', [x]), axis, true);
const squeezed = (x: Tensor, axes?: readonly number[]): Tensor => op('Squeeze', [x], { squeeze_dims: axes });

function vectorNorm(x: Tensor, ord: NormOrder, axis?: number): Tensor {
  if (ord === 'euclidean' || ord === 2) return op('Sqrt', [sumOfSquares(x, axis)]);
  if (typeof ord !== 'number' || !(ord > 0)) {
    throw new InvalidArgumentError(
      `norm: a vector's 'ord' is 'euclidean' or a number above 0, not ${describe(ord)}`,
    );
  }
  const sizes = op('Abs', [x]);
  if (ord === 1 || ord === Infinity) return reduce(ord === 1 ? 'Sum' : 'Max', sizes, axis, true);
  return op('Pow', [reduce('Sum', op('Pow', [sizes, ord]), axis, true), 1 / ord]);
}

function largestSingularValue(x: Tensor, axes: readonly number[]): Tensor {
  const all = x.shape?.map((_, axis) => axis) ?? [];
  const last = axes.map((axis) => all.at(axis) ?? axis);
  const matrices = op('Transpose', [x, [...all.filter((axis) => !last.includes(axis)), ...last]]);
  const largest = reduce('Max', op('Svd', [matrices], { compute_uv: false }), -1);
  return last.sort((a, b) => a - b).reduce((y, axis) => op('ExpandDims', [y, axis]), largest);
}

function matrixNorm(x: Tensor, ord: NormOrder, axes: readonly number[]): Tensor {
  const [rows, columns] = axes;
  if (axes.length !== 2 || rows === columns) {
    throw new InvalidArgumentError(`norm: 'axis' is one axis, or a matrix's two, not ${describe(axes)}`);
  }
  if (ord === 'euclidean' || ord === 'fro') return op('Sqrt', [sumOfSquares(x, axes)]);
  if (ord === 1) return reduce('Max', vectorNorm(x, 1, rows), columns, true);
  if (ord === Infinity) return reduce('Max', vectorNorm(x, 1, columns), rows, true);
  if (ord === 2) return largestSingularValue(x, axes);
  throw new InvalidArgumentError(
    `norm: a matrix's 'ord' is 'fro', 'euclidean', 1, 2 or Infinity, not ${describe(ord)}`,
  );
}

/**
 * The norm of the vectors along one axis, of the matrices along two, or by default of all elements as one vector.
 * @example
 * tf.norm([3, 4]);
 * tf.norm([[1, -2], [3, 4]], Infinity, [0, 1]);
 */
export const norm = api(
  'norm(tensor, ord?, axis?, keepdims?, name?)',
  (
    tensor: TensorLike,
    ord: NormOrder = 'euclidean',
    axis?: number | readonly number[],
    keepdims?: boolean,
    name?: string,
  ) =>
    named(name, 'norm', () => {
      const given = convertFloat(tensor);
      const x = isComplex(given.dtype) && !(ord === 2 && Array.isArray(axis)) ? abs(given) : given;
      const axes = axis === undefined ? axis : constantAxes('norm', axis);
      const result =
        axes && typeof axis !== 'number' ? matrixNorm(x, ord, axes) : vectorNorm(x, ord, axes?.[0]);
      return castTo(keepdims ? result : squeezed(result, axes), given.dtype);
    }),
);

/**
 * Half the sum of the squares.
 * @example
 * tf.nn.l2Loss([3, 4]);
 */
export const l2Loss = api('l2Loss(t, name?)', (t: TensorLike, name?: string) =>
  op('L2Loss', [t], undefined, name),
);

/**
 * Scales the vectors along `axis` to an L2 norm of 1. A squared norm below `epsilon` counts as `epsilon`.
 * @example
 * tf.math.l2Normalize([[3, 4], [0, 2]], 1);
 */
export const l2Normalize = api(
  'l2Normalize(x, axis?, epsilon?, name?, dim?)',
  (x: TensorLike, axis?: TensorLike, epsilon: TensorLike = 1e-12, name?: string, dim?: TensorLike) =>
    named(name, 'l2_normalize', (scope) => {
      const vectors = convertFloat(x, 'x');
      const squares = op('Maximum', [sumOfSquares(vectors, renamed('axis', axis, 'dim', dim)), epsilon]);
      return op('Mul', [vectors, op('Rsqrt', [squares])], undefined, scope);
    }),
);

/**
 * Scales down `t`, or each of its vectors along `axes`, so that its L2 norm is at most `clipNorm`.
 * @example
 * tf.clipByNorm([3, 4], 1);
 */
export const clipByNorm = api(
  'clipByNorm(t, clipNorm, axes?, name?)',
  (t: TensorLike, clipNorm: TensorLike, axes?: TensorLike, name?: string) =>
    named(name, 'clip_by_norm', (scope) => {
      const stored = convertFloat(storedValues(t), 't');
      const limit = op('Maximum', [castTo(convert(clipNorm, { hint: stored.dtype }), stored.dtype), 0]);
      const source = denseIfByRow(t, limit);
      const x = source === t ? stored : (source as Tensor);
      const scaled = x.mul(limit);
      if (!areCompatible(x.shape, scaled.shape)) {
        throw new InvalidArgumentError(
          `clipByNorm: 'clipNorm' of shape ${shapeText(limit.shape)} does not broadcast to shape ${shapeText(x.shape)}`,
        );
      }
      // The root of zero is avoided, since its gradient is infinite.
      const squares = sumOfSquares(x, axes);
      const isPositive = op('Greater', [squares, 0]);
      const length = op('SelectV2', [
        isPositive,
        op('Sqrt', [op('SelectV2', [isPositive, squares, 1])]),
        squares,
      ]);
      return storedLike(source, op('RealDiv', [scaled, op('Maximum', [length, limit])], undefined, scope));
    }),
);

type Tensors = readonly (TensorLike | null)[];

function convertEach(caller: string, list: Tensors): (Tensor | null)[] {
  if (!Array.isArray(list))
    throw new InvalidArgumentError(
      `${caller}: 'tList' must be an array of tensors, but is ${describe(list)}`,
    );
  const hint = firstOperand(list)?.dtype ?? 'float32';
  return (list as Tensors).map((t) => (t === null ? null : convert(storedValues(t), { hint })));
}

/**
 * The L2 norm of all the tensors' elements, taken as one vector. A null is skipped.
 * @example
 * tf.linalg.globalNorm([[3], [[4]]]);
 */
export const globalNorm = api('globalNorm(tList, name?)', (tList: Tensors, name?: string) =>
  named(name, 'global_norm', () => {
    const halves = convertEach('globalNorm', tList).flatMap((t) => (t ? [l2Loss(t)] : []));
    return op('Sqrt', [reduce('Sum', convertFloat(halves)).mul(2)], undefined, 'global_norm');
  }),
);

/**
 * Scales down all the tensors by one factor, so that their `globalNorm` is at most `clipNorm`. Returns them and the
 * original norm. If that is not finite, they become NaN.
 * @example
 * const [clipped, norm] = tf.clipByGlobalNorm([[3], [4]], 1);
 */
export const clipByGlobalNorm = api(
  'clipByGlobalNorm(tList, clipNorm, useNorm?, name?)',
  (
    tList: Tensors,
    clipNorm: TensorLike,
    useNorm?: TensorLike,
    name?: string,
  ): [(Tensor | null)[], Tensor] => {
    const tensors = convertEach('clipByGlobalNorm', tList);
    const length = useNorm === undefined ? globalNorm(tensors, name) : convertFloat(useNorm);
    return named(name, 'clip_by_global_norm', (scope) => {
      const limit = convert(clipNorm, { hint: length.dtype });
      const least = op('Minimum', [op('Reciprocal', [length]), op('Reciprocal', [limit])]);
      const factor = limit.mul(least).add(length.sub(length));
      const clip = (t: Tensor, i: number): Tensor =>
        op('Mul', [t, castTo(factor, t.dtype)], undefined, `${scope ?? ''}_${i}`);
      return [tensors.map((t, i) => t && storedLike(tList[i], clip(t, i))), length];
    });
  },
);

/**
 * The mean and the variance along `axes`. `shift` is ignored, as it is in TensorFlow.
 * @example
 * const [mean, variance] = tf.nn.moments([[1, 2], [3, 6]], [0]);
 */
export const moments = api(
  'moments(x, axes, shift?, keepdims?, name?)',
  (x: TensorLike, axes: TensorLike | undefined, _shift?: TensorLike, keepdims?: boolean, name?: string) =>
    named(name, 'moments', () => {
      const given = convertFloat(x);
      const values = given.dtype === 'float16' ? castTo(given, 'float32') : given;
      const mean = reduce('Mean', values, axes, true, 'mean');
      // With the mean left in the graph, second derivatives are right too.
      const variance = reduce('Mean', op('SquaredDifference', [values, mean]), axes, true, 'variance');
      const dropped = keepdims || axes === undefined ? undefined : constantAxes('moments', axes);
      return [mean, variance].map((moment) =>
        castTo(keepdims ? moment : squeezed(moment, dropped), given.dtype),
      ) as [Tensor, Tensor];
    }),
);

/**
 * `(x - mean) / sqrt(variance + varianceEpsilon) * scale + offset`, where `scale` and `offset` may be null.
 * @example
 * tf.nn.batchNormalization([[1, 2], [3, 6]], [2, 4], [1, 4], null, null, 0.001);
 */
export const batchNormalization = api(
  'batchNormalization(x, mean, variance, offset, scale, varianceEpsilon, name?)',
  (
    x: TensorLike,
    mean: TensorLike,
    variance: TensorLike,
    offset: TensorLike | undefined,
    scale: TensorLike | undefined,
    varianceEpsilon: TensorLike,
    name?: string,
  ) =>
    named(name, 'batchnorm', () => {
      const hint = firstOperand([x, mean, variance])?.dtype ?? 'float32';
      const values = convert(x, { hint });
      const [centre, spread] = convertAlike([mean, variance], [], values.dtype) as [Tensor, Tensor];
      const unscaled = op('Rsqrt', [spread.add(varianceEpsilon)]);
      const factor = scale === undefined ? unscaled : unscaled.mul(scale);
      const shift = offset === undefined ? centre.neg().mul(factor) : op('Sub', [offset, centre.mul(factor)]);
      return values.mul(castTo(factor, values.dtype)).add(castTo(shift, values.dtype));
    }),
);
