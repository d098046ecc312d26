// The optimizers whose update is written with ops.
import { IndexedSlices } from '../../autodiff/extra/indexed-slices.js';
import type { DType } from '../../base/dtypes.js';
import { flattenNest, type Nest } from '../../base/nest.js';
import type { Shape } from '../../base/shape.js';
import { zeros } from '../../ops/array/creation.js';
import { gather } from '../../ops/array/gather.js';
import { where } from '../../ops/array/mask.js';
import { divide, divideNoNan, maximum, pow, subtract } from '../../ops/elementwise/arithmetic.js';
import { clipByValue } from '../../ops/elementwise/clip.js';
import { greater } from '../../ops/elementwise/logic.js';
import { abs, sign, sqrt, square } from '../../ops/elementwise/unary.js';
import { controlDependencies } from '../../ops/graph-control.js';
import { unique } from '../../ops/ranking.js';
import { reduceEuclideanNorm } from '../../ops/reduction.js';
import { op } from '../../runtime/dispatch.js';
import type { Variable } from '../../runtime/variable.js';
import type { Operand, Tensor } from '../../tensor/operand.js';
import { libraryFunction, withTemporaries } from '../../tensor/ownership.js';
import { settingAs, stateVariable } from '../../train/slots.js';
import { withParameters } from '../base/configurable.js';
import { real } from '../base/parameters.js';
import { publish } from '../base/registry.js';
import { learningRateOf, Optimizer, setting } from './optimizer.js';

/** The new value of the variable, and then of each of its slots. */
type Updated = Tensor[];

abstract class Composed extends Optimizer {
  readonly #slots = new Map<Variable, Variable[]>();

  /** @internal The name and the first value of each slot. */
  abstract slotKinds(): Record<string, number>;
  /** @internal */
  abstract updated(gradient: Tensor, rate: Tensor, ...state: Tensor[]): Updated;

  override build(variables: Nest<Variable>): void {
    super.build(variables);
    for (const variable of flattenNest(variables) as Variable[]) {
      if (this.#slots.has(variable)) continue;
      const slot = ([name, value]: [string, number]): Variable =>
        this.addVariableFromReference(
          variable,
          name,
          libraryFunction((shape: Shape, dtype: DType) => zeros(shape, dtype).add(value)),
        );
      this.#slots.set(variable, Object.entries(this.slotKinds()).map(slot));
    }
  }

  override updateStep(gradient: Tensor, variable: Variable, learningRate: Tensor): Operand[] {
    const state = [variable, ...(this.#slots.get(variable) ?? [])];
    // Otherwise the temporaries of all the variables would pile up until the step ends.
    return withTemporaries(() => this.#update(gradient, learningRate, state));
  }

  #update(gradient: Tensor, learningRate: Tensor, state: Variable[]): Operand[] {
    if (gradient instanceof IndexedSlices && this.sparesIdleRows())
      return this.#updateRows(gradient, learningRate, state);
    const values = this.updated(gradient, learningRate, ...state.map((part) => part.readValue()));
    // In a version 1 graph, nothing else makes every read come before the writes.
    return controlDependencies(values, () => state.map((part, i) => part.assign(values[i] as Tensor)));
  }

  /** @internal Whether a row with a zero gradient stays as it is, in the variable and in its slots. */
  sparesIdleRows(): boolean {
    return false;
  }

  #updateRows(gradient: IndexedSlices, learningRate: Tensor, state: Variable[]): Operand[] {
    const [rows, places] = unique(gradient.indices);
    const touched = state.map((part) => gather(part, rows));
    const uses = new IndexedSlices(gradient.values, places, op('Shape', [touched[0] as Tensor]));
    const values = this.updated(uses, learningRate, ...touched);
    const positions = op('ExpandDims', [rows, 1]);
    return state.map((part, i) => part.scatterNdUpdate(positions, values[i] as Tensor));
  }

  /** @internal The number of the step being taken, from 1. */
  stepAs({ dtype }: Tensor): Tensor {
    return settingAs(this.iterations, dtype).add(1);
  }
}

const RATE = learningRateOf(0.001);
const share = <Name extends string>(name: Name, fallback: number) => setting(real(name, fallback, 0, 1));
const amount = <Name extends string>(name: Name, fallback = 0) => setting(real(name, fallback, 0));
const EPSILON = amount('epsilon', 1e-7);
const ACCUMULATOR = amount('initialAccumulatorValue', 0.1);
const MOMENTS = [RATE, share('beta1', 0.9), share('beta2', 0.999), EPSILON] as const;

/** As in Keras, each use of a row in a sparse gradient goes through `change` before the uses are summed. */
const ofEachUse = (change: (x: Tensor) => Tensor, gradient: Tensor): Tensor =>
  gradient instanceof IndexedSlices
    ? new IndexedSlices(change(gradient.values), gradient.indices, gradient.denseShape)
    : change(gradient);

const squared = (gradient: Tensor): Tensor => ofEachUse(square, gradient);

const movingAverage = (average: Tensor, next: Tensor, decay: number): Tensor =>
  average.add(next.sub(average).mul(1 - decay));

/** A moving average that started at zero, made up for that. */
const unbiased = (average: Tensor, decay: number, step: Tensor): Tensor =>
  average.div(subtract(1, pow(decay, step)));

class AdagradRule extends withParameters(Composed, [RATE, ACCUMULATOR, EPSILON]) {
  override slotKinds(): Record<string, number> {
    return { accumulator: this.initialAccumulatorValue };
  }

  override sparesIdleRows(): boolean {
    return true;
  }

  override updated(gradient: Tensor, rate: Tensor, weights: Tensor, accumulator: Tensor): Updated {
    const squares = accumulator.add(squared(gradient));
    return [weights.sub(rate.mul(gradient).div(sqrt(squares.add(this.epsilon)))), squares];
  }
}

/**
 * Adagrad: divides each gradient by the root of the sum of its squares so far.
 * @example
 * const w = tf.Variable([1.5, -2]);
 * tf.optimizers.Adagrad(0.1).applyGradients([[[1, 100], w]]);
 * w.numpy();
 */
export const Adagrad = publish('Adagrad', AdagradRule);

class AdadeltaRule extends withParameters(Composed, [RATE, share('rho', 0.95), EPSILON]) {
  override slotKinds(): Record<string, number> {
    return { accumulated_grad: 0, accumulated_delta_var: 0 };
  }

  override updated(
    gradient: Tensor,
    rate: Tensor,
    weights: Tensor,
    gradients: Tensor,
    deltas: Tensor,
  ): Updated {
    const squares = movingAverage(gradients, squared(gradient), this.rho);
    const scale = sqrt(deltas.add(this.epsilon)).div(sqrt(squares.add(this.epsilon)));
    return [
      weights.sub(rate.mul(scale).mul(gradient)),
      squares,
      movingAverage(deltas, square(scale).mul(squared(gradient)), this.rho),
    ];
  }
}

/** Adadelta: scales each gradient by the recent size of its steps over the recent size of its gradients. */
export const Adadelta = publish('Adadelta', AdadeltaRule);

class AdamaxRule extends withParameters(Composed, MOMENTS) {
  override slotKinds(): Record<string, number> {
    return { momentum: 0, norm: 0 };
  }

  override updated(gradient: Tensor, rate: Tensor, weights: Tensor, momentum: Tensor, norm: Tensor): Updated {
    const mean = movingAverage(momentum, gradient, this.beta1);
    const largest = maximum(norm.mul(this.beta2), ofEachUse(abs, gradient));
    return [
      weights.sub(mean.mul(unbiased(rate, this.beta1, this.stepAs(rate))).div(largest.add(this.epsilon))),
      mean,
      largest,
    ];
  }
}

/** Adamax: Adam with a decaying maximum of the gradients in place of their root mean square. */
export const Adamax = publish('Adamax', AdamaxRule);

class NadamRule extends withParameters(Composed, MOMENTS) {
  /** The product of the momentum factors of the steps so far, this one included. */
  #product: Variable | undefined;
  #productNow: Operand | undefined;

  override slotKinds(): Record<string, number> {
    return { momentum: 0, velocity: 0 };
  }

  override build(variables: Nest<Variable>): void {
    super.build(variables);
    const [first] = flattenNest(variables) as Variable[];
    this.#product ??= this.addState(stateVariable(1, `${this.name}/u_product`, first?.dtype ?? 'float32'));
  }

  override applyGradients(gradsAndVars: never): Operand {
    this.#productNow = undefined;
    return super.applyGradients(gradsAndVars);
  }

  #factor(step: Tensor): Tensor {
    return subtract(1, pow(0.96, step).mul(0.5)).mul(this.beta1);
  }

  override updated(
    gradient: Tensor,
    rate: Tensor,
    weights: Tensor,
    momentum: Tensor,
    velocity: Tensor,
  ): Updated {
    const stored = this.#product as Variable;
    this.#productNow ??= stored.assign(stored.mul(this.#factor(this.stepAs(stored.readValue()))));
    const step = this.stepAs(rate);
    const [now, next, sofar] = [
      this.#factor(step),
      this.#factor(step.add(1)),
      settingAs(this.#productNow, rate.dtype),
    ];
    const mean = movingAverage(momentum, gradient, this.beta1);
    const squares = movingAverage(velocity, squared(gradient), this.beta2);
    const ahead = mean
      .mul(next.div(subtract(1, sofar.mul(next))))
      .add(gradient.mul(subtract(1, now).div(subtract(1, sofar))));
    return [
      weights.sub(ahead.mul(rate).div(sqrt(unbiased(squares, this.beta2, step)).add(this.epsilon))),
      mean,
      squares,
    ];
  }
}

/** Nadam: Adam with Nesterov's momentum. */
export const Nadam = publish('Nadam', NadamRule);

class FtrlRule extends withParameters(Composed, [
  RATE,
  setting(real('learningRatePower', -0.5, -Infinity, 0)),
  ACCUMULATOR,
  amount('l1RegularizationStrength'),
  amount('l2RegularizationStrength'),
  amount('l2ShrinkageRegularizationStrength'),
  amount('beta'),
]) {
  override slotKinds(): Record<string, number> {
    return { accumulator: this.initialAccumulatorValue, linear: 0 };
  }

  override updated(
    gradient: Tensor,
    rate: Tensor,
    weights: Tensor,
    accumulator: Tensor,
    linear: Tensor,
  ): Updated {
    const scale = (squares: Tensor): Tensor => squares.pow(-this.learningRatePower).div(rate);
    const l1 = this.l1RegularizationStrength;
    const squares = accumulator.add(squared(gradient));
    const shrunk = gradient.add(weights.mul(2 * this.l2ShrinkageRegularizationStrength));
    const sum = linear.add(shrunk.sub(scale(squares).sub(scale(accumulator)).mul(weights)));
    const quadratic = scale(squares).add(divide(this.beta, rate).add(2 * this.l2RegularizationStrength));
    return [clipByValue(sum, -l1, l1).sub(sum).div(quadratic), squares, sum];
  }
}

/** Follow the regularized leader, for wide and sparse linear models. */
export const Ftrl = publish('Ftrl', FtrlRule);

class LionRule extends withParameters(Composed, [RATE, share('beta1', 0.9), share('beta2', 0.99)]) {
  override slotKinds(): Record<string, number> {
    return { momentum: 0 };
  }

  override updated(gradient: Tensor, rate: Tensor, weights: Tensor, momentum: Tensor): Updated {
    return [
      weights.sub(rate.mul(sign(movingAverage(momentum, gradient, this.beta1)))),
      movingAverage(momentum, gradient, this.beta2),
    ];
  }
}

/** Lion: steps by the sign of a moving average of each gradient. */
export const Lion = publish('Lion', LionRule);

class LambRule extends withParameters(Composed, MOMENTS) {
  override slotKinds(): Record<string, number> {
    return { momentum: 0, velocity: 0 };
  }

  override updated(
    gradient: Tensor,
    rate: Tensor,
    weights: Tensor,
    momentum: Tensor,
    velocity: Tensor,
  ): Updated {
    const step = this.stepAs(rate);
    const mean = movingAverage(momentum, gradient, this.beta1);
    const squares = movingAverage(velocity, squared(gradient), this.beta2);
    const direction = unbiased(mean, this.beta1, step).div(
      sqrt(unbiased(squares, this.beta2, step)).add(this.epsilon),
    );
    const ratio = divideNoNan(reduceEuclideanNorm(weights), reduceEuclideanNorm(direction));
    return [weights.sub(direction.mul(where(greater(ratio, 0), ratio, 1).mul(rate))), mean, squares];
  }
}

/** LAMB: Adam with each variable's step scaled to the size of that variable, for large batches. */
export const Lamb = publish('Lamb', LambRule);
