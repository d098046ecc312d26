// `keras.random`. A number as the seed gives the same result each time, and a SeedGenerator a new one.
import type { DType } from '../../base/dtypes.js';
import type { PartialShape } from '../../base/shape.js';
import { api } from '../../runtime/api.js';
import { convertFloat } from '../../runtime/convert.js';
import type { TensorLike } from '../../tensor/operand.js';
import { real, REQUIRED } from '../base/parameters.js';
import { draw, dropout as drop, type Distribution, type SeedGenerator } from '../base/random.js';
import { floatx } from '../base/settings.js';

type Seed = number | SeedGenerator;

const bell = <Name extends string>(name: Name, distribution: Distribution) =>
  api(
    `${name}(shape, mean?, stddev?, dtype?, seed?)` as const,
    (shape: TensorLike, mean: TensorLike = 0, stddev: TensorLike = 1, dtype: DType = floatx(), seed?: Seed) =>
      draw(distribution, shape, dtype, seed).mul(stddev).add(mean),
  );

/** Numbers from a normal distribution. */
export const normal = bell('normal', 'RandomStandardNormal');

/** Numbers from a normal distribution, within two standard deviations of its mean. */
export const truncatedNormal = bell('truncatedNormal', 'TruncatedNormal');

/** Uniform numbers from `minval` up to `maxval`. */
export const uniform = api(
  'uniform(shape, minval?, maxval?, dtype?, seed?)',
  (shape: TensorLike, minval: number = 0, maxval: number = 1, dtype: DType = floatx(), seed?: Seed) =>
    draw('RandomUniform', shape, dtype, seed)
      .mul(maxval - minval)
      .add(minval),
);

/** Zeroes a random share `rate` of the elements, and scales up the rest. */
export const dropout = api(
  'dropout(inputs, rate, noiseShape?, seed?)',
  (inputs: TensorLike, rate: number, noiseShape?: PartialShape, seed?: Seed) =>
    drop(convertFloat(inputs), real('rate', REQUIRED, 0, 1).read(rate), noiseShape, seed),
);
