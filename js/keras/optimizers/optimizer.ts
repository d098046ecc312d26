// Keras's optimizers as the full entry has them. Each stands on one of js/train, which takes the steps, and adds
// configs, constraints, nests, and Keras's order of variables.
import { GradientTape } from '../../autodiff/tape.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { flattenNest, isPlainObject, type Nest } from '../../base/nest.js';
import { areCompatible, type Shape } from '../../base/shape.js';
import { castTo } from '../../ops/elementwise/cast.js';
import { group } from '../../ops/graph-control.js';
import { context } from '../../runtime/context.js';
import { convert } from '../../runtime/convert.js';
import type { Operation } from '../../runtime/operation.js';
import { Variable } from '../../runtime/variable.js';
import { CallSignature, keywordMethods, labelled } from '../../tensor/keywords.js';
import type { Operand, Tensor, TensorLike } from '../../tensor/operand.js';
import { callUser, libraryFunction, withTemporaries } from '../../tensor/ownership.js';
import { Optimizer as Stepper, type CommonArguments, type LearningRate } from '../../train/optimizer.js';
import { bareName, checkPairs, settingAs, stateVariable, type GradientPairs } from '../../train/slots.js';
import {
  argumentsOf,
  callMethod,
  Configurable,
  refuseAbstract,
  withParameters,
  type Config,
  type Keywords,
} from '../base/configurable.js';
import { snakeCase, withKeys } from '../base/names.js';
import {
  anything,
  nullable,
  parameter,
  real,
  text,
  transient,
  unsupported,
  type Parameter,
} from '../base/parameters.js';
import { deserializeObject, family, isSerialized, serializeValue } from '../base/serialization.js';
import type { Weight } from '../engine/weight.js';
import { initializers, type InitializerFunction, type InitializerLike } from '../parts/initializers.js';
import { SCHEDULES } from './schedules.js';

/** As in the core entry, null stands for the default. */
export const setting = <P extends Parameter>(inner: P): P => ({
  ...inner,
  read: (given) => inner.read(given ?? inner.fallback),
});

export const learningRateOf = (fallback: number) =>
  transient(
    setting(
      parameter('learningRate', fallback, (given: LearningRate | Config) =>
        isSerialized(given) ? (deserializeObject(given, SCHEDULES, 'schedule') as LearningRate) : given,
      ),
    ),
  );

export const limit = <Name extends string>(name: Name) => anything(name, null as number | null);

const COMMON = [
  learningRateOf(0.001),
  limit('weightDecay'),
  limit('clipnorm'),
  limit('clipvalue'),
  limit('globalClipnorm'),
  nullable(text('name')),
  unsupported('useEma', false),
  real('emaMomentum', 0.99, 0, 1),
  unsupported('emaOverwriteFrequency'),
  unsupported('lossScaleFactor'),
  unsupported('gradientAccumulationSteps'),
] as const;

const APPLY = new CallSignature('apply(grads*, trainableVariables*?)');

type Gradients = Nest<TensorLike | null>;

/** Pairs each variable in a nest with what is in its place in `gradients`. */
function paired(gradients: unknown, variables: unknown): unknown[][] {
  if (Array.isArray(variables)) {
    if (Array.isArray(gradients) && gradients.length === variables.length)
      return variables.flatMap((variable, i) => paired(gradients[i], variable));
  } else if (!isPlainObject(variables)) return [[gradients, variables]];
  else if (isPlainObject(gradients) && Object.keys(variables).every((key) => key in gradients))
    return Object.entries(variables).flatMap(([key, variable]) => paired(gradients[key], variable));
  throw new InvalidArgumentError(
    'apply: pass an array of gradients and an array of as many variables, or objects with the same keys',
  );
}

/**
 * Updates variables from their gradients. A subclass makes its state in `build`, and has `updateStep`.
 * @example
 * class SignDescent extends tf.keras.optimizers.Optimizer {
 *   updateStep(gradient, variable, learningRate) {
 *     variable.assignSub(tf.sign(gradient).mul(learningRate));
 *   }
 * }
 * const w = tf.Variable([1.5, -2]);
 * new SignDescent({ learningRate: 0.5 }).minimize(() => tf.reduceSum(w.mul(w)), [w]);
 * w.numpy();
 */
export class Optimizer extends withParameters(Configurable, COMMON) {
  /** @internal */
  static kerasModule = 'keras.optimizers';
  declare name: string;
  readonly #stepper: Stepper;
  /** The variables that it was built for, each with its place. */
  readonly #trained = new Map<Variable, number>();
  readonly #added: Variable[] = [];

  constructor(options?: Keywords<typeof COMMON>);
  /** @internal */
  constructor(...args: unknown[]);
  constructor(...args: unknown[]) {
    super(...(args as []));
    const { weightDecay, clipnorm, clipvalue, globalClipnorm, name } = this;
    const common = [weightDecay, clipnorm, clipvalue, globalClipnorm, name].map(
      (value: unknown) => value ?? undefined,
    );
    this.#stepper = this.makeStepper(
      argumentsOf(this).learningRate as LearningRate,
      common as CommonArguments,
    );
    this.name = this.#stepper.name;
  }

  /** @internal */
  makeStepper(rate: LearningRate, common: CommonArguments): Stepper {
    const update = (gradient: Tensor, variable: Variable, learningRate: Operand): Operation | null => {
      const updates = callMethod(
        this,
        'updateStep',
        gradient,
        variable,
        settingAs(learningRate, variable.dtype),
      );
      return context.graph && group(flattenNest(updates).filter(Boolean) as Operand[]);
    };
    return new Stepper(
      { name: snakeCase(this.className()), type: '', slots: [], inputs: () => [], update },
      rate,
      common,
    );
  }

  /** @internal It gets the checked pairs, once their slots are made. */
  beforeStep(_pairs: [gradient: Tensor, variable: Variable][]): void {
    // Most rules need nothing here.
  }

  /** Changes one variable. In a version 1 graph, it must return its assignments. */
  updateStep(_gradient: Tensor, _variable: Variable, _learningRate: Tensor): unknown {
    return refuseAbstract(this.className(), 'updateStep(gradient, variable, learningRate)');
  }

  /** How many steps it has taken. */
  get iterations(): Variable {
    return this.#stepper.iterations;
  }

  /** The rate of the next step. Set it at any time between steps: traced functions see the new value. */
  get learningRate(): Operand {
    return this.#stepper.learningRate;
  }

  set learningRate(value: TensorLike) {
    this.#stepper.learningRate = value;
  }

  /** Whether it has made its state for any variable. */
  get built(): boolean {
    return this.#trained.size > 0;
  }

  /** Its state, in Keras's order: the step count, the learning rate unless that is a schedule, and the slots. */
  get variables(): Variable[] {
    const all = this.#stepper.variables;
    const slots = all.splice(typeof argumentsOf(this).learningRate === 'function' ? 1 : 2);
    return [...all, ...this.inKerasOrder([...slots, ...this.#added])];
  }

  /** @internal */
  inKerasOrder(slots: Variable[]): Variable[] {
    return slots;
  }

  /** Assigns `variables` from a list of values in the same order. If one does not fit, none is changed. */
  setWeights(weights: readonly TensorLike[]): void {
    const { variables } = this;
    withTemporaries(() => {
      const values = weights.map((weight, i) => convert(weight, { hint: variables[i]?.dtype }));
      if (
        values.length !== variables.length ||
        variables.some((variable, i) => !areCompatible(variable.shape, values[i]?.shape ?? null))
      )
        throw new InvalidArgumentError(
          `${this.name}: setWeights needs ${variables.length} values shaped like its variables, and was given ${values.length}. Build it for the same variables first`,
        );
      variables.forEach((variable, i) => variable.assign(castTo(values[i] as Tensor, variable.dtype)));
    });
  }

  /** Makes the slots for these variables now, rather than at their first step. */
  build(variables: Nest<Variable>): void;
  build(...given: unknown[]): void {
    // Keras's keyword, `variables` or `varList`, is one more level of nesting.
    const variables = flattenNest(given).filter(Boolean) as Variable[];
    this.#stepper.build(variables);
    this.#enlist(variables);
  }

  #enlist(variables: Variable[]): void {
    for (const variable of variables)
      if (!this.#trained.has(variable)) this.#trained.set(variable, this.#trained.size);
  }

  /** In `build`, makes a variable of its state that is shaped like another. It starts as zeros, or from `initializer`. */
  addVariableFromReference(
    referenceVariable: Variable,
    name?: string | null,
    initializer?: InitializerLike | null,
  ): Variable {
    const { dtype, shape } = referenceVariable;
    const first = initializers.get(initializer ?? 'zeros') as InitializerFunction;
    const label = `${bareName(referenceVariable)}_${name ?? 'var'}`;
    return this.addState(
      stateVariable(
        libraryFunction(() => callUser(first, shape as Shape, dtype)),
        label,
        dtype,
        referenceVariable,
      ),
    );
  }

  /** @internal */
  addState(variable: Variable): Variable {
    this.#added.push(variable);
    return variable;
  }

  /** The place of a variable among those that it was built for. */
  getVariableIndex(variable: Variable): number {
    return this.#trained.get(variable) ?? -1;
  }

  /**
   * Takes one step, given pairs of a gradient and its variable, or of nests of them. A null gradient leaves its variable
   * alone, with a warning. It gives the step count: in a graph, run that to take the step.
   */
  applyGradients(
    gradsAndVars:
      Iterable<readonly [Gradients | undefined, Nest<Variable>]> | { gradsAndVars: GradientPairs },
  ): Operand;
  applyGradients(gradsAndVars: unknown): Operand {
    const listed =
      Symbol.iterator in Object(gradsAndVars)
        ? callUser(() => [...(gradsAndVars as unknown[])])
        : [gradsAndVars];
    const isNested = (pair: unknown): pair is unknown[] =>
      Array.isArray(pair) && flattenNest(pair[1]).every((leaf) => leaf instanceof Variable);
    const pairs = listed.flatMap((pair) => (isNested(pair) ? paired(pair[0], pair[1]) : [pair])) as [
      Tensor | null,
      Weight,
    ][];
    return withTemporaries(() => {
      const [present] = checkPairs(pairs);
      const variables = present.map(([, variable]) => variable as Weight);
      const fresh = variables.filter((variable) => !this.#trained.has(variable));
      if (fresh.length) callMethod(this, 'build', fresh);
      this.#enlist(fresh);
      this.beforeStep(present);
      const count = this.#stepper.applyGradients(pairs);
      for (const variable of variables)
        if (variable.constraint) variable.assign(callUser(variable.constraint, variable.readValue()));
      return count;
    });
  }

  /** As `applyGradients`, with an array or a nest each. The variables default to those that it was built for. */
  apply(grads: Gradients, trainableVariables?: Nest<Variable> | null): Operand;
  apply(...args: unknown[]): Operand {
    const [grads, variables = [...this.#trained.keys()]] = APPLY.bind(args);
    return this.applyGradients(paired(grads, variables) as never);
  }

  /** Takes one step down `loss`: a function that computes it, or a tensor that `tape` has recorded. */
  minimize(
    loss: (() => Tensor) | Tensor,
    varList: Nest<Variable>,
    tape?: GradientTape | { tape: GradientTape } | null,
  ): Operand {
    if (typeof loss !== 'function' && !tape)
      throw new InvalidArgumentError(
        'minimize: pass a function that computes the loss, or the tape that recorded it',
      );
    return withTemporaries(() => {
      const recorder = (tape as GradientTape | undefined) ?? new GradientTape();
      const value = typeof loss === 'function' ? recorder.record(() => callUser(loss)) : loss;
      const variables = flattenNest(varList) as Variable[];
      return this.apply(recorder.gradient(value, variables), variables);
    });
  }

  /** The arguments that make another like it, with its present learning rate, as Keras's JSON. */
  override getConfig(): Config {
    const rate = argumentsOf(this).learningRate;
    return {
      name: this.name,
      learning_rate: typeof rate === 'function' ? serializeValue(rate) : this.learningRate.numpy().item(),
      ...withKeys(super.getConfig(), (key) => key.replace(/^(beta|epsilon)(\d)/, '$1_$2')),
    };
  }
}

labelled(Reflect.get(Optimizer.prototype, 'build'), 'build(variables?, varList?)');
labelled(Reflect.get(Optimizer.prototype, 'apply'), APPLY.text);
keywordMethods(
  Optimizer,
  'applyGradients(gradsAndVars)',
  'minimize(loss, varList*, tape?)',
  'setWeights(weights)',
  'addVariableFromReference(referenceVariable, name?, initializer?)',
);

export const optimizers = family<Optimizer, Optimizer>(Optimizer.kerasModule, 'optimizer');
