// Gamma and Poisson numbers, and the sampling of classes.
import { asDType, type DType } from '../../base/dtypes.js';
import { withFields } from '../../base/nest.js';
import { api } from '../../runtime/api.js';
import { convert } from '../../runtime/convert.js';
import { named, op, opAll } from '../../runtime/dispatch.js';
import { seedAttrs, type Seed } from '../../runtime/seeds.js';
import type { TensorLike } from '../../tensor/operand.js';

/**
 * Numbers from gamma distributions of concentration `alpha` and rate `beta`, whose axes follow `shape`'s.
 * @example
 * tf.random.gamma([3], 2);
 */
export const gamma = api(
  'gamma(shape, alpha, beta?, dtype?, seed?, name?)',
  (
    shape: TensorLike,
    alpha: TensorLike,
    beta: TensorLike = 1,
    dtype: DType = 'float32',
    seed?: Seed,
    name?: string,
  ) =>
    named(name, 'random_gamma', () => {
      const rate = convert(beta, { dtype, name: 'beta' });
      const concentration = convert(alpha, { dtype, name: 'alpha' }).add(op('ZerosLike', [rate]));
      const tiny = { float64: 2 ** -1022, float16: 2 ** -14 }[asDType(dtype) as string] ?? 2 ** -126;
      return op('Maximum', [op('RandomGamma', [shape, concentration], seedAttrs(seed)).div(rate), tiny]);
    }),
);

/**
 * Counts from Poisson distributions of mean `lam`, whose axes follow `shape`'s.
 * @example
 * tf.random.poisson([3], 4);
 */
export const poisson = api(
  'poisson(shape, lam, dtype?, seed?, name?)',
  (shape: TensorLike, lam: TensorLike, dtype: DType = 'float32', seed?: Seed, name?: string) =>
    named(name, 'random_poisson', () => op('RandomPoissonV2', [shape, lam], { dtype, ...seedAttrs(seed) })),
);

/**
 * Samples classes by Zipf's law, which suits words numbered from the commonest. It also says how often the true and
 * the sampled classes are expected in such a sample.
 * @example
 * tf.random.logUniformCandidateSampler([[0]], 1, 3, true, 100).sampledCandidates;
 */
export const logUniformCandidateSampler = api(
  'logUniformCandidateSampler(trueClasses, numTrue, numSampled, unique, rangeMax, seed?, name?)',
  (
    trueClasses: TensorLike,
    numTrue: number,
    numSampled: number,
    unique: boolean,
    rangeMax: number,
    seed?: Seed,
    name?: string,
  ) => {
    const attrs = {
      num_true: numTrue,
      num_sampled: numSampled,
      unique,
      range_max: rangeMax,
      ...seedAttrs(seed),
    };
    const results = opAll('LogUniformCandidateSampler', [trueClasses], attrs, name);
    return withFields(results, 'sampledCandidates', 'trueExpectedCount', 'sampledExpectedCount');
  },
);
