// What Keras's optimizers share: the step count, the learning rate, clipping, weight decay and slots.
import { describe } from '../base/describe.js';
import { opNode } from '../runtime/dispatch.js';
import type { DType } from '../base/dtypes.js';
import { InvalidArgumentError } from '../base/errors.js';
import { keywordMethods } from '../tensor/keywords.js';
import type { Operand, Tensor, TensorLike } from '../tensor/operand.js';
import type { Operation } from '../runtime/operation.js';
import { callUser, libraryFunction, withTemporaries } from '../tensor/ownership.js';
import type { Variable } from '../runtime/variable.js';
import { multiply } from '../ops/elementwise/arithmetic.js';
import { clipByValue } from '../ops/elementwise/clip.js';
import { controlDependencies, nameScope } from '../ops/graph-control.js';
import { clipByGlobalNorm, clipByNorm } from '../ops/normalization.js';
import { isSparseGradient } from '../runtime/sparse-gradient.js';
import {
  checkPairs,
  makeSlot,
  namesOf,
  remembered,
  settingAs,
  stateVariable,
  type GradientPairs,
} from './slots.js';

/** A number, or a function from the count of steps taken to the rate. */
export type LearningRate = TensorLike | ((step: Variable) => TensorLike);

type Gradients = readonly (TensorLike | null)[];

export type CommonArguments = [
  weightDecay?: number,
  clipnorm?: number,
  clipvalue?: number,
  globalClipnorm?: number,
  name?: string,
];

/** How one kind of optimizer calls its op. */
export interface Rule {
  name: string;
  type: string;
  /** In the order of the op's inputs. */
  slots: string[];
  nesterov?: boolean | undefined;
  /** The op's remaining inputs, with null in the gradient's place. */
  inputs(rate: Tensor, stepsTaken: Variable): (TensorLike | null)[];
  /** Updates a variable in place of the op. In a graph it gives what to run. */
  update?(gradient: Tensor, variable: Variable, rate: Operand): Operation | null;
}

/** Refuses a setting that is given but is not a number from 0 to `most`. */
export function checkRange(owner: string, settings: Record<string, unknown>, most = Infinity): void {
  for (const [name, value = 0] of Object.entries(settings)) {
    if (typeof value !== 'number' || !(value >= 0 && value <= most))
      throw new InvalidArgumentError(
        `${owner}: ${name} must be a number from 0 to ${most}, not ${describe(value)}`,
      );
  }
}

/**
 * Updates variables from their gradients. The base class of `SGD`, `RMSprop`, `Adam` and `AdamW`.
 * @example
 * const w = tf.Variable([1.5, -2]);
 * const optimizer = new tf.optimizers.SGD(0.25);
 * const tape = new tf.GradientTape();
 * const loss = tape.record(() => tf.reduceSum(w.mul(w)));
 * optimizer.applyGradients([[tape.gradient(loss, w), w]]);
 * w.numpy();
 */
export class Optimizer {
  /** The prefix of its variables' and ops' names. */
  readonly name: string;
  /** How many steps it has taken. */
  readonly iterations: Variable;
  readonly #rule: Rule;
  readonly #common: CommonArguments;
  readonly #rate: Variable | ((step: Variable) => TensorLike);
  readonly #variables: Variable[];
  readonly #slotsOf = remembered((variable: Variable) => {
    const slots = this.#rule.slots.map((slot) => makeSlot(variable, `_${slot}`));
    this.#variables.push(...slots);
    return slots;
  });
  #hasWarned = false;

  /** @internal */
  constructor(rule: Rule, rate: LearningRate, common: CommonArguments) {
    const [weightDecay, clipnorm, clipvalue, globalClipnorm, name = rule.name] = common;
    checkRange(name, { weightDecay, clipnorm, clipvalue, globalClipnorm });
    if ([clipnorm, clipvalue, globalClipnorm].filter(Boolean).length > 1)
      throw new InvalidArgumentError(`${name}: give only one of clipnorm, clipvalue and globalClipnorm`);
    this.name = name;
    this.#rule = rule;
    this.#common = common;
    this.iterations = stateVariable(0, `${name}/iteration`, 'int64');
    this.#variables = [this.iterations];
    if (typeof rate === 'function') {
      this.#rate = rate;
      return;
    }
    this.#rate = stateVariable(
      libraryFunction(() => settingAs(rate, 'float32')),
      `${name}/learning_rate`,
      'float32',
    );
    if (this.#rate.shape?.length !== 0)
      throw new InvalidArgumentError(`${name}: learningRate must be one number, not ${describe(rate)}`);
    this.#variables.push(this.#rate);
  }

  /** The rate of the next step. Set it at any time between steps: traced functions see the new value. */
  get learningRate(): Operand {
    const rate = this.#rate;
    return typeof rate === 'function' ? settingAs(callUser(rate, this.iterations), 'float32') : rate;
  }

  set learningRate(value: TensorLike) {
    if (typeof this.#rate === 'function')
      throw new InvalidArgumentError(`${this.name}: the learning rate is a function, so it cannot be set`);
    this.#rate.assign(value);
  }

  /**
   * Its state: the step count, the learning rate, and the slots of each variable that it was built for or has updated.
   */
  get variables(): Variable[] {
    return [...this.#variables];
  }

  /** Makes the slots for these variables now, rather than at their first step. */
  build(
    variables: readonly Variable[] | { variables: readonly Variable[] } | { varList: readonly Variable[] },
  ): void;
  build(variables: unknown, varList?: unknown): void {
    // Keras names this parameter one way in some optimizers, and the other way in the rest.
    for (const variable of (variables ?? varList) as Variable[]) this.#slotsOf(variable);
  }

  #clip(gradients: Tensor[]): Tensor[] {
    const [, norm, value, globalNorm] = this.#common;
    // As in Keras, this one makes a sparse gradient dense.
    if (globalNorm)
      return clipByGlobalNorm(gradients, globalNorm)[0].map((gradient) => (gradient as Tensor).asTensor());
    if (norm) return gradients.map((gradient) => clipByNorm(gradient, norm));
    return value ? gradients.map((gradient) => clipByValue(gradient, -value, value)) : gradients;
  }

  #step(pairs: [Tensor, Variable][]): Operand {
    const rule = this.#rule;
    const [weightDecay] = this.#common;
    const gradients = this.#clip(pairs.map(([gradient]) => gradient));
    const rate = this.learningRate;
    const inputsFor = remembered((dtype: DType) =>
      rule.inputs(settingAs(rate, dtype), this.iterations).map((x) => (x === null ? x : settingAs(x, dtype))),
    );
    const attrs = { use_nesterov: rule.nesterov };
    const update = (gradient: Tensor, variable: Variable): unknown => {
      if (rule.update) return rule.update(gradient, variable, rate);
      const inputs = inputsFor(variable.dtype).map((input) => input ?? gradient);
      // The other rules also change the rows that have no gradient, as Keras's do.
      if (rule.type === 'GradientDescent' && isSparseGradient(gradient))
        return gradient.descend(variable, inputs[0] as Tensor);
      return opNode(`ResourceApply${rule.type}`, [variable, ...this.#slotsOf(variable), ...inputs], attrs);
    };
    const updates = pairs.flatMap(([, variable], i) => {
      // Descending along the weights themselves is their decay.
      const decay = weightDecay ? multiply(settingAs(rate, variable.dtype), weightDecay) : null;
      return [
        decay && opNode('ResourceApplyGradientDescent', [variable, decay, variable]),
        update(gradients[i] as Tensor, variable),
      ];
    });
    return controlDependencies(updates.filter(Boolean) as Operation[], () => this.iterations.assignAdd(1));
  }

  /**
   * Takes one step, given pairs of a gradient and its variable. A null gradient leaves its variable alone, with
   * a warning. It gives the step count: in a graph, run that to take the step.
   */
  applyGradients(gradsAndVars: GradientPairs | { gradsAndVars: GradientPairs }): Operand;
  applyGradients(gradsAndVars: GradientPairs): Operand {
    return withTemporaries(() => {
      const [pairs, missing] = checkPairs(gradsAndVars);
      if (missing.length && !this.#hasWarned) {
        this.#hasWarned = true;
        console.warn(
          `applyGradients: there is no gradient for ${namesOf(missing)}, which will not be trained`,
        );
      }
      return nameScope(this.name, () => this.#step(pairs));
    });
  }

  /** As `applyGradients`, with the gradients and the variables in an array each. */
  apply(
    grads: Gradients,
    trainableVariables: readonly Variable[] | { trainableVariables: readonly Variable[] },
  ): Operand;
  apply(keywords: { grads: Gradients; trainableVariables: readonly Variable[] }): Operand;
  apply(grads: unknown, trainableVariables?: unknown): Operand {
    if (
      !Array.isArray(grads) ||
      !Array.isArray(trainableVariables) ||
      grads.length !== trainableVariables.length
    )
      throw new InvalidArgumentError('apply: pass an array of gradients and an array of as many variables');
    return this.applyGradients(trainableVariables.map((variable, i) => [grads[i], variable] as never));
  }
}

keywordMethods(
  Optimizer,
  'build(variables?, varList?)',
  'applyGradients(gradsAndVars)',
  'apply(grads, trainableVariables)',
);
