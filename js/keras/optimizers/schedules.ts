// Learning rates that follow the count of steps.
import { InvalidArgumentError } from '../../base/errors.js';
import { where } from '../../ops/array/mask.js';
import { divide, maximum, minimum, pow, subtract } from '../../ops/elementwise/arithmetic.js';
import { castTo } from '../../ops/elementwise/cast.js';
import { less, lessEqual } from '../../ops/elementwise/logic.js';
import { ceil, cos, floor, log } from '../../ops/elementwise/unary.js';
import { convertFloat } from '../../runtime/convert.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { withTemporaries } from '../../tensor/ownership.js';
import { Configurable, refuseAbstract, withParameters, type Declared } from '../base/configurable.js';
import { checked, flag, nullable, real, REQUIRED, text, type Parameter } from '../base/parameters.js';
import { publish, type Published } from '../base/registry.js';
import { family } from '../base/serialization.js';

export const SCHEDULES = 'keras.optimizers.schedules';

/* eslint-disable @typescript-eslint/no-unsafe-declaration-merging -- a class cannot declare that it is callable */
export interface LearningRateSchedule {
  (step: TensorLike): Tensor;
}

/**
 * The base of schedules, which an optimizer takes as its learning rate. A subclass has `call(step)`.
 * @example
 * class Warmup extends tf.keras.optimizers.schedules.LearningRateSchedule {
 *   call(step) {
 *     return tf.minimum(tf.cast(step, 'float32').div(1000), 0.01);
 *   }
 * }
 * new Warmup()(5);
 */
export class LearningRateSchedule extends Configurable {
  /** @internal */
  static override kerasModule = SCHEDULES;

  /** The rate after this many steps. */
  call(_step: TensorLike): TensorLike {
    return refuseAbstract(this.className(), 'call(step)');
  }
}

export const schedules = family<LearningRateSchedule>(SCHEDULES, 'schedule');

function schedule<const List extends readonly Parameter[]>(
  name: string,
  list: List,
  formula: (step: Tensor, settings: InstanceType<Declared<unknown, List, unknown>>) => Tensor,
): Published<Declared<LearningRateSchedule, List, unknown>> {
  class Formula extends LearningRateSchedule {
    override call(step: TensorLike): Tensor {
      return withTemporaries(() => formula(castTo(convertFloat(step), 'float32'), this as never));
    }
  }
  return publish(name, withParameters(Formula as typeof LearningRateSchedule, list));
}

const label = (fallback: string) => nullable(text('name', fallback));
const stepCount = <Name extends string>(name: Name) =>
  checked(name, REQUIRED, 'a number above 0', (given: number) => given > 0);

const INITIAL = real('initialLearningRate');
const STEPS = stepCount('decaySteps');
const BY_RATE = [INITIAL, STEPS, real('decayRate'), flag('staircase', false)] as const;

function periods(
  step: Tensor,
  { decaySteps, staircase }: { decaySteps: number; staircase: boolean },
): Tensor {
  return staircase ? floor(step.div(decaySteps)) : step.div(decaySteps);
}

/** From 1 at 0 to 0 at 1. */
const halfCosine = (fraction: Tensor): Tensor => cos(fraction.mul(Math.PI)).add(1).mul(0.5);

/**
 * Multiplies the rate by `decayRate` over each `decaySteps` steps: smoothly, or with `staircase` at once.
 * @example
 * const rate = tf.keras.optimizers.schedules.ExponentialDecay(0.1, 100, 0.5);
 * const optimizer = tf.keras.optimizers.SGD(rate);
 * rate(200); // 0.025
 */
export const ExponentialDecay = schedule(
  'ExponentialDecay',
  [...BY_RATE, label('ExponentialDecay')],
  (step, settings) => pow(settings.decayRate, periods(step, settings)).mul(settings.initialLearningRate),
);

/** Divides the first rate by `1 + decayRate * step / decaySteps`. */
export const InverseTimeDecay = schedule(
  'InverseTimeDecay',
  [...BY_RATE, label('InverseTimeDecay')],
  (step, settings) =>
    divide(settings.initialLearningRate, periods(step, settings).mul(settings.decayRate).add(1)),
);

const numbers = <Name extends string>(name: Name) =>
  checked(
    name,
    REQUIRED,
    'an array of numbers',
    (given: number[]) => Array.isArray(given) && given.every(Number.isFinite),
  );

/** Gives `values[i]` up to and including the step `boundaries[i]`, and the last value after them all. */
export const PiecewiseConstantDecay = schedule(
  'PiecewiseConstantDecay',
  [numbers('boundaries'), numbers('values'), label('PiecewiseConstant')],
  (step, { boundaries, values }) => {
    if (values.length !== boundaries.length + 1)
      throw new InvalidArgumentError(
        `PiecewiseConstantDecay: ${boundaries.length} boundaries need ${boundaries.length + 1} values, not ${values.length}`,
      );
    return boundaries.reduceRight(
      (later, boundary, i) => where(lessEqual(step, boundary), values[i] as number, later),
      convertFloat(values.at(-1) as number),
    );
  },
);

/** Goes from the first rate to `endLearningRate` in `decaySteps` steps, along a polynomial. */
export const PolynomialDecay = schedule(
  'PolynomialDecay',
  [
    INITIAL,
    STEPS,
    real('endLearningRate', 0.0001),
    real('power', 1),
    flag('cycle', false),
    label('PolynomialDecay'),
  ],
  (step, { initialLearningRate, decaySteps, endLearningRate, power, cycle }) => {
    const fraction = cycle
      ? step.div(maximum(ceil(step.div(decaySteps)), 1).mul(decaySteps))
      : minimum(step, decaySteps).div(decaySteps);
    return subtract(1, fraction)
      .pow(power)
      .mul(initialLearningRate - endLearningRate)
      .add(endLearningRate);
  },
);

/** Falls along a cosine to `alpha` times the top rate, after a straight rise to `warmupTarget` if that is given. */
export const CosineDecay = schedule(
  'CosineDecay',
  [
    INITIAL,
    STEPS,
    real('alpha', 0),
    label('CosineDecay'),
    nullable(real('warmupTarget')),
    real('warmupSteps', 0, 0),
  ],
  (step, { initialLearningRate, decaySteps, alpha, warmupTarget, warmupSteps }) => {
    const fall = (since: Tensor, top: number): Tensor =>
      halfCosine(minimum(since, decaySteps).div(decaySteps))
        .mul(1 - alpha)
        .add(alpha)
        .mul(top);
    if (warmupTarget === null) return fall(step, initialLearningRate);
    const rise = step
      .div(warmupSteps)
      .mul(warmupTarget - initialLearningRate)
      .add(initialLearningRate);
    return where(less(step, warmupSteps), rise, fall(step.sub(warmupSteps), warmupTarget));
  },
);

/** Falls along a cosine again and again, each time `tMul` times as slowly and from `mMul` times the height. */
export const CosineDecayRestarts = schedule(
  'CosineDecayRestarts',
  [
    INITIAL,
    stepCount('firstDecaySteps'),
    real('tMul', 2),
    real('mMul', 1),
    real('alpha', 0),
    label('SGDRDecay'),
  ],
  (step, { initialLearningRate, firstDecaySteps, tMul, mMul, alpha }) => {
    const elapsed = step.div(firstDecaySteps);
    const restarts = floor(
      tMul === 1 ? elapsed : log(elapsed.mul(tMul - 1).add(1)).div(log(convertFloat(tMul))),
    );
    const length = pow(tMul, restarts);
    const start = tMul === 1 ? restarts : length.sub(1).div(tMul - 1);
    return halfCosine(elapsed.sub(start).div(length))
      .mul(pow(mMul, restarts))
      .mul(1 - alpha)
      .add(alpha)
      .mul(initialLearningRate);
  },
);
