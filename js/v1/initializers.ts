// The initializers that only version 1 has, or that have other defaults there.
import { describe } from '../base/describe.js';
import { isFloat, type DType } from '../base/dtypes.js';
import { InvalidArgumentError } from '../base/errors.js';
import type { TensorLike } from '../tensor/operand.js';
import { elementCount, type Shape } from '../base/shape.js';
import { normal, truncatedNormal, uniform } from '../ops/random.js';
import type { Seed } from '../runtime/seeds.js';
import { factory, initializer } from '../initializers/initializer.js';

/** Draws from `tf.random.uniform`. */
export const randomUniformInitializer = factory(
  'randomUniformInitializer(minval?, maxval?, seed?, dtype?)',
  (minval?: TensorLike, maxval?: TensorLike, seed?: Seed, dtype?: DType) =>
    initializer(dtype, (shape, type) => uniform(shape, minval, maxval, type, seed)),
);

const drawing =
  (draw: typeof normal | typeof truncatedNormal) =>
  (mean?: TensorLike, stddev?: TensorLike, seed?: Seed, dtype?: DType) =>
    initializer(dtype, (shape, type) => draw(shape, mean, stddev, type, seed));

/** Draws from `tf.random.normal`. */
export const randomNormalInitializer = factory(
  'randomNormalInitializer(mean?, stddev?, seed?, dtype?)',
  drawing(normal),
);

/** Draws from `tf.random.truncatedNormal`. */
export const truncatedNormalInitializer = factory(
  'truncatedNormalInitializer(mean?, stddev?, seed?, dtype?)',
  drawing(truncatedNormal),
);

/** The standard deviation that is left of a standard normal distribution cut off at ±2. */
const TRUNCATED_STDDEV = 0.8796256610342398;

const MODES = ['fan_in', 'fan_out', 'fan_avg'] as const;
const DISTRIBUTIONS = ['truncated_normal', 'untruncated_normal', 'normal', 'uniform'] as const;
type Mode = (typeof MODES)[number];
type Distribution = (typeof DISTRIBUTIONS)[number];

/** The fan-in and fan-out. The last two axes are inputs and outputs, and any before them a window. */
function fan(shape: Shape, mode: Mode): number {
  const outputs = shape.at(-1) ?? 1;
  const inputs = shape.at(-2) ?? outputs;
  return (
    elementCount(shape.slice(0, -2)) *
    (mode === 'fan_in' ? inputs : mode === 'fan_out' ? outputs : (inputs + outputs) / 2)
  );
}

/** Draws numbers whose variance is `scale` divided by the fan-in, the fan-out or their mean. */
export const varianceScalingInitializer = factory(
  'varianceScalingInitializer(scale?, mode?, distribution?, seed?, dtype?)',
  (
    scale: number = 1,
    mode: Mode = 'fan_in',
    distribution: Distribution = 'truncated_normal',
    seed?: Seed,
    dtype?: DType,
  ) => {
    const check = (isValid: boolean, parameter: string, value: unknown, wanted: string): void => {
      if (!isValid)
        throw new InvalidArgumentError(
          `varianceScalingInitializer: ${parameter} is ${describe(value)} but must be ${wanted}`,
        );
    };
    check(scale > 0, 'scale', scale, 'above 0');
    check(MODES.includes(mode), 'mode', mode, `one of ${MODES.join(', ')}`);
    check(
      DISTRIBUTIONS.includes(distribution),
      'distribution',
      distribution,
      `one of ${DISTRIBUTIONS.join(', ')}`,
    );
    return initializer(dtype, (shape, type) => {
      check(isFloat(type), 'dtype', type, 'a float type; choose another initializer');
      const variance = scale / Math.max(1, fan(shape, mode));
      const limit = Math.sqrt(3 * variance);
      if (distribution === 'uniform') return uniform(shape, -limit, limit, type, seed);
      if (distribution === 'untruncated_normal') return normal(shape, 0, Math.sqrt(variance), type, seed);
      return truncatedNormal(shape, 0, Math.sqrt(variance) / TRUNCATED_STDDEV, type, seed);
    });
  },
);

const scaling = (scale: number, mode: Mode, distribution: Distribution) => (seed?: Seed, dtype?: DType) =>
  varianceScalingInitializer(scale, mode, distribution, seed, dtype);

/**
 * Glorot's (or Xavier) scaling, from a uniform distribution: the default of `getVariable` and of layers.
 * @example
 * tf.Variable(tf.compat.v1.glorotUniformInitializer()([2, 3]));
 */
export const glorotUniformInitializer = factory(
  'glorotUniformInitializer(seed?, dtype?)',
  scaling(1, 'fan_avg', 'uniform'),
);
/** Glorot's (or Xavier) scaling, from a truncated normal distribution. */
export const glorotNormalInitializer = factory(
  'glorotNormalInitializer(seed?, dtype?)',
  scaling(1, 'fan_avg', 'normal'),
);
/** He's scaling, which suits ReLU, from a uniform distribution. */
export const heUniform = factory('heUniform(seed?)', scaling(2, 'fan_in', 'uniform'));
/** He's scaling, which suits ReLU, from a truncated normal distribution. */
export const heNormal = factory('heNormal(seed?)', scaling(2, 'fan_in', 'normal'));
/** LeCun's scaling, from a uniform distribution. */
export const lecunUniform = factory('lecunUniform(seed?)', scaling(1, 'fan_in', 'uniform'));
/** LeCun's scaling, from a truncated normal distribution. */
export const lecunNormal = factory('lecunNormal(seed?)', scaling(1, 'fan_in', 'normal'));
