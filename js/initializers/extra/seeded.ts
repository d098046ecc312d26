// The random initializers of the full entry. With a seed they are stateless, as TensorFlow 2's are.
import { statelessNormal, statelessUniform } from '../../ops/extra/stateless-random.js';
import type { TensorLike } from '../../tensor/operand.js';
import { asSeed, type Seed } from '../../runtime/seeds.js';
import * as stateful from '../basic.js';
import { factory, initializer } from '../initializer.js';

/** Draws uniformly, by default between -0.05 and 0.05. With a seed, it gives the same values at every call. */
export const randomUniformInitializer = factory(
  'randomUniformInitializer(minval?, maxval?, seed?)',
  (minval: TensorLike = -0.05, maxval: TensorLike = 0.05, seed?: Seed) =>
    seed === undefined
      ? stateful.randomUniformInitializer(minval, maxval)
      : initializer(undefined, (shape, type) =>
          statelessUniform(shape, [asSeed(seed), 0], minval, maxval, type),
        ),
);

/**
 * Draws normal values, by default with a standard deviation of 0.05. With a seed, it gives the same at every call.
 * @example
 * tf.randomNormalInitializer({ stddev: 0.1 })([2, 3]);
 */
export const randomNormalInitializer = factory(
  'randomNormalInitializer(mean?, stddev?, seed?)',
  (mean?: TensorLike, stddev: TensorLike = 0.05, seed?: Seed) =>
    seed === undefined
      ? stateful.randomNormalInitializer(mean, stddev)
      : initializer(undefined, (shape, type) =>
          statelessNormal(shape, [asSeed(seed), 0], mean, stddev, type),
        ),
);
