// The initializers at the top level of `tf`.
import type { DType } from '../base/dtypes.js';
import type { TensorLike } from '../tensor/operand.js';
import { ones, zeros } from '../ops/array/creation.js';
import { normal, uniform } from '../ops/random.js';
import type { Seed } from '../runtime/seeds.js';
import { paddedConstant } from '../ops/array/source.js';
import { factory, initializer } from './initializer.js';

/**
 * All zeros.
 * @example
 * tf.zerosInitializer()([2, 3]);
 */
export const zerosInitializer = factory('zerosInitializer(dtype?)', (dtype?: DType) =>
  initializer(dtype, zeros),
);

/**
 * All ones.
 * @example
 * tf.onesInitializer()([2, 3]);
 */
export const onesInitializer = factory('onesInitializer(dtype?)', (dtype?: DType) =>
  initializer(dtype, ones),
);

/**
 * One value everywhere, or the given values in row-major order, the last repeated if there are too few.
 * @example
 * tf.constantInitializer(0.1)([2, 3]);
 */
export const constantInitializer = factory(
  'constantInitializer(value?, dtype?, verifyShape?)',
  (value: TensorLike = 0, dtype?: DType, verifyShape?: boolean) =>
    initializer(dtype, (shape, type) => paddedConstant(value, type, shape, undefined, verifyShape)),
);

/** Draws from `tf.random.uniform`, by default between -0.05 and 0.05. */
export const randomUniformInitializer = factory(
  'randomUniformInitializer(minval?, maxval?, seed?)',
  (minval: TensorLike = -0.05, maxval: TensorLike = 0.05, seed?: Seed) =>
    initializer(undefined, (shape, type) => uniform(shape, minval, maxval, type, seed)),
);

/**
 * Draws from `tf.random.normal`, by default with a standard deviation of 0.05.
 * @example
 * tf.randomNormalInitializer({ stddev: 0.1 })([2, 3]);
 */
export const randomNormalInitializer = factory(
  'randomNormalInitializer(mean?, stddev?, seed?)',
  (mean?: TensorLike, stddev: TensorLike = 0.05, seed?: Seed) =>
    initializer(undefined, (shape, type) => normal(shape, mean, stddev, type, seed)),
);
