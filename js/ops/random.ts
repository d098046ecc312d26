// Random tensors. With the same seeds they hold TensorFlow's own numbers.
import { api } from '../runtime/api.js';
import { context } from '../runtime/context.js';
import { convert, convertAlike, convertFloat } from '../runtime/convert.js';
import { named, op } from '../runtime/dispatch.js';
import { asDType, isFloat, type DType } from '../base/dtypes.js';
import { InvalidArgumentError } from '../base/errors.js';
import type { Tensor, TensorLike } from '../tensor/operand.js';
import { seedAttrs, type Seed } from '../runtime/seeds.js';

const shapeTensor = (shape: TensorLike): Tensor =>
  convertAlike([shape], ['shape'], undefined, 'int32')[0] as Tensor;

/**
 * Uniform random numbers from `minval` up to, but not including, `maxval`, which is 1 for floats unless given.
 * @example
 * tf.random.uniform([2, 3], { maxval: 10, dtype: tf.int32 });
 */
export const uniform = api(
  'uniform(shape, minval?, maxval?, dtype?, seed?, name?)',
  (
    shape: TensorLike,
    minval: TensorLike = 0,
    maxval?: TensorLike,
    dtype: DType = 'float32',
    seed?: Seed,
    name?: string,
  ) => {
    if (!isFloat(asDType(dtype))) {
      if (dtype !== 'int32' && dtype !== 'int64')
        throw new InvalidArgumentError(`uniform: dtype is ${dtype} but must be a float type, int32 or int64`);
      if (maxval === undefined) throw new InvalidArgumentError(`uniform: ${dtype} needs a maxval`);
    }
    return named(name, 'random_uniform', (scope) => {
      const sizes = shapeTensor(shape);
      const draw = (): Tensor => op('RandomUniform', [sizes], { dtype, ...seedAttrs(seed) });
      if (!context.graph && minval === 0 && maxval === undefined) return draw();
      const low = convert(minval, { dtype, name: 'min' });
      const high = convert(maxval ?? 1, { dtype, name: 'max' });
      if (!isFloat(dtype)) return op('RandomUniformInt', [sizes, low, high], seedAttrs(seed), scope);
      const stretched = op('Mul', [draw(), op('Sub', [high, low], undefined, 'sub')], undefined, 'mul');
      return op('Add', [stretched, low], undefined, scope);
    });
  },
);

const bellCurve =
  (type: string, defaultName: string) =>
  (
    shape: TensorLike,
    mean: TensorLike = 0,
    stddev: TensorLike = 1,
    dtype: DType = 'float32',
    seed?: Seed,
    name?: string,
  ): Tensor =>
    named(name, defaultName, (scope) => {
      const sizes = shapeTensor(shape);
      const centre = convert(mean, { dtype, name: 'mean' });
      const spread = convert(stddev, { dtype, name: 'stddev' });
      const standard = op(type, [sizes], { dtype, ...seedAttrs(seed) });
      return op('Add', [op('Mul', [standard, spread], undefined, 'mul'), centre], undefined, scope);
    });

/**
 * Numbers from a normal distribution.
 * @example
 * tf.random.normal([2, 2], { mean: 10, stddev: 0.5 });
 */
export const normal = api(
  'normal(shape, mean?, stddev?, dtype?, seed?, name?)',
  bellCurve('RandomStandardNormal', 'random_normal'),
);

/**
 * Numbers from a normal distribution, drawn again when they lie two standard deviations or more from the mean.
 * @example
 * tf.random.truncatedNormal([2, 2], { stddev: 0.1 });
 */
export const truncatedNormal = api(
  'truncatedNormal(shape, mean?, stddev?, dtype?, seed?, name?)',
  bellCurve('TruncatedNormal', 'truncated_normal'),
);

/**
 * The rows (slices along axis 0) in a random order.
 * @example
 * tf.random.shuffle([[1, 2], [3, 4], [5, 6]]);
 */
export const shuffle = api('shuffle(value, seed?, name?)', (value: TensorLike, seed?: Seed, name?: string) =>
  op('RandomShuffle', [value], seedAttrs(seed), name),
);

export function drawClasses(
  logits: TensorLike,
  numSamples: TensorLike,
  dtype: DType | undefined,
  seed: Seed | undefined,
): Tensor {
  return op('Multinomial', [convertFloat(logits, 'logits'), numSamples], {
    output_dtype: dtype,
    ...seedAttrs(seed),
  });
}

/**
 * For each row of logits (log-probabilities, which need not be normalised), draws `numSamples` class indices.
 * @example
 * tf.random.categorical([[0, 0, 2]], 5);
 */
export const categorical = api(
  'categorical(logits, numSamples, dtype?, seed?, name?)',
  (logits: TensorLike, numSamples: TensorLike, dtype?: DType, seed?: Seed, name?: string) =>
    named(name, 'categorical', () => drawClasses(logits, numSamples, dtype, seed)),
);
