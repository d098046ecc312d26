// Random tensors that are a function of a seed, or of a generator's state.
import { describe } from '../../base/describe.js';
import { asDType, isFloat, type DType } from '../../base/dtypes.js';
import { InvalidArgumentError, UnimplementedError } from '../../base/errors.js';
import { api } from '../../runtime/api.js';
import { convert, convertFloat } from '../../runtime/convert.js';
import { named, op, opAll } from '../../runtime/dispatch.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { searchsorted } from './statistics.js';

export const PHILOX = 1;
const AUTO_SELECT = 3;

export type RandomAlgorithm = string | number;

/** Gives the key and the counter for a draw of this shape. */
export type Stream = (shape: Tensor) => Tensor[];

export function requirePhilox(alg: RandomAlgorithm = PHILOX): void {
  if (![PHILOX, AUTO_SELECT, 'philox', 'auto_select'].includes(alg))
    throw new UnimplementedError(`the only random algorithm is 'philox', not ${describe(alg)}`);
}

function draw(type: string, stream: Stream, shape: TensorLike, dtype: DType, ...bounds: Tensor[]): Tensor {
  const sizes = convert(shape, { hint: 'int32', name: 'shape' });
  return op(
    `Stateless${type}V2`,
    [sizes, ...stream(sizes), PHILOX, ...bounds],
    bounds.length ? {} : { dtype },
  );
}

/** Integers without bounds take any value of their dtype. */
export function drawUniform(
  stream: Stream,
  shape: TensorLike,
  minval: TensorLike | undefined,
  maxval: TensorLike | undefined,
  dtype: DType,
): Tensor {
  const bound = (value: TensorLike, name: string): Tensor => convert(value, { dtype, name });
  if (isFloat(asDType(dtype))) {
    const [low, high] = [bound(minval ?? 0, 'min'), bound(maxval ?? 1, 'max')];
    return draw('RandomUniform', stream, shape, dtype).mul(high.sub(low)).add(low);
  }
  if (maxval !== undefined)
    return draw('RandomUniformInt', stream, shape, dtype, bound(minval ?? 0, 'min'), bound(maxval, 'max'));
  if (minval === undefined) return draw('RandomUniformFullInt', stream, shape, dtype);
  throw new InvalidArgumentError(`uniform: ${dtype} needs a maxval, or no minval either`);
}

export function drawNormal(
  type: 'RandomNormal' | 'TruncatedNormal',
  stream: Stream,
  shape: TensorLike,
  mean: TensorLike = 0,
  stddev: TensorLike = 1,
  dtype: DType = 'float32',
): Tensor {
  const [centre, spread] = [
    convert(mean, { dtype, name: 'mean' }),
    convert(stddev, { dtype, name: 'stddev' }),
  ];
  return draw(type, stream, shape, dtype).mul(spread).add(centre);
}

function seeded(seed: TensorLike, alg?: RandomAlgorithm): Stream {
  requirePhilox(alg);
  return () => opAll('StatelessRandomGetKeyCounter', [seed]);
}

/**
 * Uniform numbers that depend only on `seed`, which is two integers.
 * @example
 * tf.random.statelessUniform([3], [1, 2]);
 */
export const statelessUniform = api(
  'statelessUniform(shape, seed, minval?, maxval?, dtype?, name?, alg?)',
  (
    shape: TensorLike,
    seed: TensorLike,
    minval?: TensorLike,
    maxval?: TensorLike,
    dtype: DType = 'float32',
    name?: string,
    alg?: RandomAlgorithm,
  ) =>
    named(name, 'stateless_random_uniform', () =>
      drawUniform(seeded(seed, alg), shape, minval, maxval, dtype),
    ),
);

const bellCurve =
  (type: 'RandomNormal' | 'TruncatedNormal', defaultName: string) =>
  (
    shape: TensorLike,
    seed: TensorLike,
    mean?: TensorLike,
    stddev?: TensorLike,
    dtype?: DType,
    name?: string,
    alg?: RandomAlgorithm,
  ): Tensor =>
    named(name, defaultName, () => drawNormal(type, seeded(seed, alg), shape, mean, stddev, dtype));

/**
 * Normally distributed numbers that depend only on `seed`.
 * @example
 * tf.random.statelessNormal([3], [1, 2]);
 */
export const statelessNormal = api(
  'statelessNormal(shape, seed, mean?, stddev?, dtype?, name?, alg?)',
  bellCurve('RandomNormal', 'stateless_random_normal'),
);

/**
 * As `statelessNormal`, within two standard deviations of the mean.
 * @example
 * tf.random.statelessTruncatedNormal([3], [1, 2]);
 */
export const statelessTruncatedNormal = api(
  'statelessTruncatedNormal(shape, seed, mean?, stddev?, dtype?, name?, alg?)',
  bellCurve('TruncatedNormal', 'stateless_truncated_normal'),
);

/**
 * For each row of logits, classes that depend only on `seed`.
 * @example
 * tf.random.statelessCategorical([[0, 1, 2]], 5, [7, 17]);
 */
export const statelessCategorical = api(
  'statelessCategorical(logits, numSamples, seed, dtype?, name?)',
  (given: TensorLike, numSamples: TensorLike, seed: TensorLike, dtype: DType = 'int64', name?: string) =>
    named(name, 'stateless_categorical', () => {
      const logits = op('Cast', [convertFloat(given, 'logits')], { DstT: 'float64' });
      const totals = op('Cumsum', [op('Exp', [logits.sub(op('Max', [logits, 1], { keep_dims: true }))]), 1]);
      const draws = draw('RandomUniform', seeded(seed), [op('Shape', [logits]).at(0), numSamples], 'float64');
      return searchsorted(totals, draws.mul(totals.at(':, -1:')), 'right', dtype);
    }),
);

/**
 * `num` new seeds from one.
 * @example
 * tf.random.split([1, 2], 3);
 */
export const split = api(
  'split(seed, num?, alg?)',
  (given: TensorLike, num: TensorLike = 2, alg?: RandomAlgorithm) => {
    const seed = convert(given);
    return draw('RandomUniformFullInt', seeded(seed, alg), [num, 2], seed.dtype);
  },
);

/**
 * A new seed from a seed and an integer.
 * @example
 * tf.random.foldIn([1, 2], 3);
 */
export const foldIn = api(
  'foldIn(seed, data, alg?)',
  (seed: TensorLike, given: TensorLike, alg?: RandomAlgorithm) => {
    const data = convert(given);
    return op('Pack', [[draw('RandomUniformFullInt', seeded(seed, alg), [], data.dtype), data]]);
  },
);
