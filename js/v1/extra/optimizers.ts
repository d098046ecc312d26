// Version 1's optimizers that have no fused kernel. Their steps are composed of other ops.
import { InvalidArgumentError } from '../../base/errors.js';
import { describe } from '../../base/describe.js';
import { divideNoNan, maximum } from '../../ops/elementwise/arithmetic.js';
import { abs, rsqrt, sign, sqrt, square } from '../../ops/elementwise/unary.js';
import { controlDependencies, group } from '../../ops/graph-control.js';
import { context } from '../../runtime/context.js';
import type { Operand, Tensor } from '../../tensor/operand.js';
import type { Variable } from '../../runtime/variable.js';
import { subclasser } from '../../train/slots.js';
import { Optimizer, type RuleV1, type Setting } from '../optimizer.js';

const optimizerClass = subclasser(Optimizer);

/** `step` takes the variable, its slots and the settings by name, and gives the first two's new values in order. */
function composed<Slot extends string, Name extends string>(
  type: string,
  slots: Record<Slot, number>,
  settings: Record<Name, Setting>,
  step: (values: Record<Slot | Name | 'weights' | 'gradient', Tensor>) => Tensor[],
): RuleV1 {
  const names = ['weights', ...Object.keys(slots), ...Object.keys(settings), 'gradient'];
  const byName = (inputs: Operand[]): Tensor[] =>
    step(Object.fromEntries(names.map((name, i) => [name, inputs[i]])) as never);
  return {
    type,
    slots,
    settings: { ...settings, gradient: null },
    step: byName,
    apply(_type, inputs) {
      const next = byName(inputs);
      const assigned = controlDependencies(next, () =>
        next.map((value, i) => (inputs[i] as Variable).assign(value)),
      );
      return context.graph && group(assigned);
    },
  };
}

function accumulator(first: number): number {
  if (first > 0) return first;
  throw new InvalidArgumentError(`initialAccumulatorValue must be above 0, but is ${describe(first)}`);
}

/** Moves towards zero by `amount`, and stops there. */
const shrink = (x: Tensor, amount: Tensor): Tensor => sign(x).mul(maximum(abs(x).sub(amount), 0));

const proximalStep = (weights: Tensor, gradient: Tensor, rate: Tensor, l1: Tensor, l2: Tensor): Tensor =>
  shrink(weights.sub(gradient.mul(rate)), rate.mul(l1)).div(rate.mul(l2).add(1));

/**
 * Divides each step by the root of the sum of all the squared gradients so far.
 * @example
 * const w = tf.Variable(1.5);
 * new tf.compat.v1.train.AdagradOptimizer(0.1).minimize(() => w.mul(w));
 * w.numpy();
 */
export const AdagradOptimizer = optimizerClass(
  'AdagradOptimizer(learningRate, initialAccumulatorValue?, useLocking?, name?)',
  (rate: Setting, first: number = 0.1, _useLocking?: boolean, name?: string) => [
    composed('Adagrad', { accumulator: accumulator(first) }, { rate }, (now) => {
      const sum = now.accumulator.add(square(now.gradient));
      return [now.weights.sub(now.gradient.mul(now.rate).mul(rsqrt(sum))), sum];
    }),
    name,
  ],
);

/** Scales each step by the ratio of the recent steps' size to the recent gradients'. */
export const AdadeltaOptimizer = optimizerClass(
  'AdadeltaOptimizer(learningRate?, rho?, epsilon?, useLocking?, name?)',
  (
    rate: Setting = 0.001,
    rho: Setting = 0.95,
    epsilon: Setting = 1e-8,
    _useLocking?: boolean,
    name?: string,
  ) => [
    composed('Adadelta', { accum: 0, accum_update: 0 }, { rate, rho, epsilon }, (now) => {
      const follow = (mean: Tensor, x: Tensor): Tensor => mean.sub(square(x)).mul(now.rho).add(square(x));
      const accum = follow(now.accum, now.gradient);
      const step = sqrt(now.accum_update.add(now.epsilon).div(accum.add(now.epsilon))).mul(now.gradient);
      return [now.weights.sub(step.mul(now.rate)), accum, follow(now.accum_update, step)];
    }),
    name,
  ],
);

/** Follow the regularised leader, whose L1 penalty makes weights exactly zero. `accumName` and `linearName` are ignored. */
export const FtrlOptimizer = optimizerClass(
  'FtrlOptimizer(learningRate, learningRatePower?, initialAccumulatorValue?, l1RegularizationStrength?, l2RegularizationStrength?, useLocking?, name?, accumName?, linearName?, l2ShrinkageRegularizationStrength?)',
  (
    rate: Setting,
    power: Setting = -0.5,
    first: number = 0.1,
    l1: Setting = 0,
    l2: Setting = 0,
    _useLocking?: boolean,
    name?: string,
    _accumName?: string,
    _linearName?: string,
    shrinkage: Setting = 0,
  ) => [
    composed(
      'Ftrl',
      { accum: first && accumulator(first), linear: 0 },
      { rate, power, l1, l2, shrinkage },
      (now) => {
        const curvature = (sum: Tensor): Tensor => sum.pow(now.power.neg()).div(now.rate);
        const accum = now.accum.add(square(now.gradient));
        const pull = now.shrinkage.mul(2).sub(curvature(accum).sub(curvature(now.accum)));
        const linear = now.linear.add(now.gradient).add(pull.mul(now.weights));
        return [
          divideNoNan(shrink(linear.neg(), now.l1), curvature(accum).add(now.l2.mul(2))),
          accum,
          linear,
        ];
      },
    ),
    name,
  ],
);

/** Gradient descent that applies L1 and L2 penalties exactly, after each step. */
export const ProximalGradientDescentOptimizer = optimizerClass(
  'ProximalGradientDescentOptimizer(learningRate, l1RegularizationStrength?, l2RegularizationStrength?, useLocking?, name?)',
  (rate: Setting, l1: Setting = 0, l2: Setting = 0, _useLocking?: boolean, name?: string) => [
    composed('ProximalGradientDescent', {}, { rate, l1, l2 }, (now) => [
      proximalStep(now.weights, now.gradient, now.rate, now.l1, now.l2),
    ]),
    name,
  ],
);

/** Adagrad that applies L1 and L2 penalties exactly, after each step. */
export const ProximalAdagradOptimizer = optimizerClass(
  'ProximalAdagradOptimizer(learningRate, initialAccumulatorValue?, l1RegularizationStrength?, l2RegularizationStrength?, useLocking?, name?)',
  (
    rate: Setting,
    first: number = 0.1,
    l1: Setting = 0,
    l2: Setting = 0,
    _useLocking?: boolean,
    name?: string,
  ) => [
    composed('ProximalAdagrad', { accumulator: accumulator(first) }, { rate, l1, l2 }, (now) => {
      const sum = now.accumulator.add(square(now.gradient));
      return [proximalStep(now.weights, now.gradient, now.rate.mul(rsqrt(sum)), now.l1, now.l2), sum];
    }),
    name,
  ],
);
