// Version 1's learning-rate decays: Keras's schedules, scaled by a rate that may be a tensor.
import * as schedules from '../../keras/optimizers/schedules.js';
import { subtract } from '../../ops/elementwise/arithmetic.js';
import { api } from '../../runtime/api.js';
import { convertFloat } from '../../runtime/convert.js';
import { named } from '../../runtime/dispatch.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { settingAs } from '../../train/slots.js';

function scaled(rate: TensorLike, share: schedules.LearningRateSchedule, step: TensorLike): Tensor {
  const first = convertFloat(rate, 'learning_rate');
  return first.mul(settingAs(share(step), first.dtype));
}

const byRate = <N extends string>(
  caller: N,
  scope: string,
  share: (steps: number, decay: number, staircase?: boolean) => schedules.LearningRateSchedule,
) =>
  api(
    `${caller}(learningRate, globalStep, decaySteps, decayRate, staircase?, name?)` as const,
    (rate: TensorLike, step: TensorLike, steps: number, decay: number, staircase?: boolean, name?: string) =>
      named(name, scope, () => scaled(rate, share(steps, decay, staircase), step)),
  );

/**
 * `learningRate / (1 + decayRate * globalStep / decaySteps)`.
 * @example
 * tf.compat.v1.train.inverseTimeDecay(0.1, 200, 100, 0.5); // 0.05
 */
export const inverseTimeDecay = byRate(
  'inverseTimeDecay',
  'InverseTimeDecay',
  (steps, decay, staircase) => new schedules.InverseTimeDecay(1, steps, decay, staircase),
);

/** `learningRate * exp(-decayRate * globalStep / decaySteps)`. */
export const naturalExpDecay = byRate(
  'naturalExpDecay',
  'NaturalExpDecay',
  (steps, decay, staircase) => new schedules.ExponentialDecay(1, steps, Math.exp(-decay), staircase),
);

/** Goes to `endLearningRate` in `decaySteps` steps, along a polynomial. */
export const polynomialDecay = api(
  'polynomialDecay(learningRate, globalStep, decaySteps, endLearningRate?, power?, cycle?, name?)',
  (
    rate: TensorLike,
    step: TensorLike,
    steps: number,
    end: TensorLike = 0.0001,
    power?: number,
    cycle?: boolean,
    name?: string,
  ) =>
    named(name, 'PolynomialDecay', () =>
      scaled(
        subtract(convertFloat(rate), end),
        new schedules.PolynomialDecay(1, steps, 0, power, cycle),
        step,
      ).add(end),
    ),
);

/** Falls along a cosine to `alpha` times the rate. */
export const cosineDecay = api(
  'cosineDecay(learningRate, globalStep, decaySteps, alpha?, name?)',
  (rate: TensorLike, step: TensorLike, steps: number, alpha?: number, name?: string) =>
    named(name, 'CosineDecay', () => scaled(rate, new schedules.CosineDecay(1, steps, alpha), step)),
);

/** Falls along a cosine again and again, each time `tMul` times as slowly and from `mMul` times the height. */
export const cosineDecayRestarts = api(
  'cosineDecayRestarts(learningRate, globalStep, firstDecaySteps, tMul?, mMul?, alpha?, name?)',
  (
    rate: TensorLike,
    step: TensorLike,
    steps: number,
    tMul?: number,
    mMul?: number,
    alpha?: number,
    name?: string,
  ) =>
    named(name, 'SGDRDecay', () =>
      scaled(rate, new schedules.CosineDecayRestarts(1, steps, tMul, mMul, alpha), step),
    ),
);

/** `values[i]` while `x` is at most `boundaries[i]`, and the last value after them all. */
export const piecewiseConstant = api(
  'piecewiseConstant(x, boundaries, values, name?)',
  (x: TensorLike, boundaries: number[], values: number[], name?: string) =>
    named(name, 'PiecewiseConstant', () => new schedules.PiecewiseConstantDecay(boundaries, values)(x)),
);
