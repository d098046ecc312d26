// What version 1's optimizers share, with its names for slots and ops.
import { context, within } from '../runtime/context.js';
import { opNode } from '../runtime/dispatch.js';
import type { DType } from '../base/dtypes.js';
import { InvalidArgumentError } from '../base/errors.js';
import type { Graph } from '../runtime/graph.js';
import { CallSignature, keywordMethods } from '../tensor/keywords.js';
import { flattenNest, withFields, type Nest } from '../base/nest.js';
import type { Operand, Tensor, TensorLike } from '../tensor/operand.js';
import type { GraphTensor, Operation } from '../runtime/operation.js';
import { GradientTape } from '../autodiff/tape.js';
import { callUser, withTemporaries } from '../tensor/ownership.js';
import { GraphVariable, type Variable } from '../runtime/variable.js';
import { multiply } from '../ops/elementwise/arithmetic.js';
import { controlDependencies, gradients, group, nameScope } from '../ops/graph-control.js';
import { GraphKeys } from '../ops/variables.js';
import {
  bareName,
  checkPairs,
  makeSlot,
  remembered,
  settingAs,
  stateVariable,
  type GradientPairs,
} from '../train/slots.js';

/** A number or a tensor, such as a placeholder; or a function that gives one at each eager step. */
export type Setting = TensorLike | (() => TensorLike);
/** A tensor in a graph. In eager mode, a function that computes it. */
export type Loss = Operand | (() => Operand);

export interface RuleV1 {
  type: string;
  /** Each slot's name and first value, in the order of the op's inputs. */
  slots: Record<string, number>;
  /** The op's remaining inputs by name, with null in the gradient's place. */
  settings: Record<string, Setting | null>;
  /** The settings after the learning rate whose powers are the first inputs. */
  powers?: string[];
  nesterov?: boolean | undefined;
  /** Stands in for the op, where there is no fused one. */
  apply?: (type: string, inputs: Operand[], attrs: object) => Operation | null;
  /** With `apply`: the new values of the variable and its slots, from the op's inputs. */
  step?: (inputs: Operand[]) => Tensor[];
}

/** The full entry's `adapt` gives what stands in for a rule's op when a gradient is sparse. */
export const sparseUpdates: { adapt?: (rule: RuleV1, gradient: Tensor) => RuleV1['apply'] } = {};

export interface MinimizeOptions {
  globalStep?: Variable;
  varList?: Nest<Variable>;
  name?: string;
  gradLoss?: TensorLike;
}

const TUNING = 'gateGradients?, aggregationMethod?, colocateGradientsWithOps?';
const COMPUTE = new CallSignature(`computeGradients(loss, varList?, ${TUNING}, gradLoss?)`);
const APPLY = new CallSignature('applyGradients(gradsAndVars, globalStep?, name?)');
const MINIMIZE = new CallSignature(`minimize(loss, globalStep?, varList?, ${TUNING}, name?, gradLoss?)`);

const valueOf = (setting: Setting): TensorLike =>
  typeof setting === 'function' ? callUser(setting) : setting;
const graphOf = (variable: Variable): Graph | null =>
  variable instanceof GraphVariable ? variable.graph : null;

/**
 * Adds the ops of a training step to a graph, or takes the step in eager mode.
 * @example
 * new tf.Graph().asDefault(() => {
 *   const w = tf.Variable(1.5);
 *   const step = new tf.compat.v1.train.GradientDescentOptimizer(0.25).minimize(w.mul(w));
 *   const sess = new tf.compat.v1.Session();
 *   sess.run(tf.compat.v1.globalVariablesInitializer());
 *   sess.run(step);
 *   return sess.run(w);
 * });
 */
export class Optimizer {
  readonly #rule: RuleV1;
  readonly #name: string;
  readonly #slots = new Map<Variable, Variable[]>();
  readonly #powers = new Map<Graph | null, Variable[]>();

  /** @internal */
  constructor(rule: RuleV1, name = rule.type.replace('Centered', '')) {
    this.#rule = rule;
    this.#name = name;
  }

  /** The name of its ops and slots. */
  getName(): string {
    return this.#name;
  }

  /** The names that `getSlot` takes. */
  getSlotNames(): string[] {
    return Object.keys(this.#rule.slots).sort();
  }

  /** The state that it keeps for a variable, such as Adam's `m`; null if there is none. */
  getSlot(variable: Variable, name: string | { name: string }): Variable | null;
  getSlot(keywords: { var: Variable; name: string }): Variable | null;
  getSlot(variable: unknown, name?: unknown): Variable | null {
    return (
      this.#slots.get(variable as Variable)?.[Object.keys(this.#rule.slots).indexOf(name as string)] ?? null
    );
  }

  /** Its own variables in the current graph, sorted by name. */
  variables(): Variable[] {
    return [...this.#powers.values(), ...this.#slots.values()]
      .flat()
      .filter((variable) => graphOf(variable) === context.graph)
      .sort((a, b) => (bareName(a) < bareName(b) ? -1 : 1));
  }

  /** Pairs of a gradient and its variable: for the trainable variables, unless `varList` names others. */
  computeGradients(
    loss: Loss,
    varList?: Nest<Variable> | Pick<MinimizeOptions, 'varList' | 'gradLoss'> | null,
  ): [Tensor | null, Variable][];
  computeGradients(...args: unknown[]): [Tensor | null, Variable][] {
    const [loss, varList, , , , seed] = COMPUTE.bind(args) as [
      Loss,
      Nest<Variable>?,
      0?,
      0?,
      0?,
      TensorLike?,
    ];
    const paired = (fallback: unknown[], differentiate: (sources: Variable[]) => (Tensor | null)[]) => {
      const variables = (varList ? flattenNest(varList) : fallback) as Variable[];
      if (!variables.length)
        throw new InvalidArgumentError('computeGradients: there are no variables to optimize');
      return differentiate(variables).map(
        // Python has these as tuples.
        (gradient, i) => withFields([gradient, variables[i]]) as unknown as [Tensor | null, Variable],
      );
    };
    if (typeof loss === 'function') {
      return withTemporaries(() => {
        const tape = new GradientTape();
        tape.watch(varList ?? []);
        const value = callUser(() => tape.record(loss));
        return paired(tape.watchedVariables(), (sources) => tape.gradient(value, sources, seed));
      });
    }
    const { graph } = (loss as Partial<GraphTensor> | undefined) ?? {};
    if (!graph)
      throw new InvalidArgumentError(
        'computeGradients: the loss must be a tensor of a graph or, in eager mode, a function that computes it',
      );
    return paired(graph.getCollection(GraphKeys.TRAINABLE_VARIABLES), (sources) =>
      within(graph, () => gradients(loss, sources, seed)),
    );
  }

  #makeState(variables: Variable[]): Variable[] {
    const { slots, settings, powers = [] } = this.#rule;
    const first = variables[0] as Variable;
    const makePowers = () =>
      powers.map((name) =>
        stateVariable(valueOf(settings[name] as Setting), `${name}_power`, 'float32', first),
      );
    const made = remembered(makePowers, this.#powers)(graphOf(first));
    const makeSlots = (variable: Variable) =>
      Object.values(slots).map((value) => makeSlot(variable, `/${this.#name}`, value));
    variables.forEach(remembered(makeSlots, this.#slots));
    return made;
  }

  #addUpdates(pairs: [Tensor, Variable][], powers: Variable[]): (Operation | Operand | null)[] {
    const rule = this.#rule;
    const inputsFor = remembered((dtype: DType) => [
      ...powers.map((power) => settingAs(power, dtype)),
      ...Object.entries(rule.settings).map(([name, setting]) =>
        setting === null ? null : settingAs(valueOf(setting), dtype, name),
      ),
    ]);
    const updates = pairs.map(([gradient, variable]) => {
      const rest = inputsFor(variable.dtype).map((input) => input ?? gradient);
      const type = `${graphOf(variable) ? '' : 'Resource'}Apply${rule.type}`;
      const inputs = [variable, ...(this.#slots.get(variable) ?? []), ...rest];
      const apply = sparseUpdates.adapt?.(rule, gradient) ?? rule.apply ?? opNode;
      return nameScope(`update_${bareName(variable)}`, () =>
        apply(type, inputs, { use_nesterov: rule.nesterov }),
      );
    });
    const advanced = controlDependencies(updates as Operation[], () =>
      powers.map((power, i) => {
        const beta = inputsFor('float32')[powers.length + 1 + i] as Tensor;
        return power.assign(multiply(power, beta, 'mul'));
      }),
    );
    return [...updates, ...(context.graph ? advanced : [])];
  }

  /** The op that takes one step and adds one to `globalStep`. In eager mode the step is taken, and it gives null. */
  applyGradients(
    gradsAndVars: GradientPairs,
    globalStep?: Variable | Pick<MinimizeOptions, 'globalStep' | 'name'> | null,
    name?: string,
  ): Operation;
  applyGradients(...args: unknown[]): Operation | null {
    const [given, globalStep, name = this.#name] = APPLY.bind(args) as [GradientPairs, Variable?, string?];
    return withTemporaries(() => {
      const [pairs] = checkPairs(given);
      const variables = pairs.map(([, variable]) => variable);
      return within(
        context.graph?.buildingFunction ? context.graph : graphOf(variables[0] as Variable),
        () => {
          const powers = this.#makeState(variables);
          return nameScope(name, (scope) => {
            const done = group(this.#addUpdates(pairs, powers), { name: globalStep ? 'update' : scope });
            if (globalStep)
              controlDependencies(done && [done], () => globalStep.update('AssignAdd', 1, scope));
            const step = context.graph?.lastOperation ?? null;
            context.graph?.addToCollection('train_op', step);
            return step;
          });
        },
      );
    });
  }

  /** `computeGradients` and then `applyGradients`. */
  minimize(
    loss: Loss,
    globalStep?: Variable | MinimizeOptions | null,
    varList?: Nest<Variable> | MinimizeOptions,
  ): Operation;
  minimize(...args: unknown[]): Operation {
    const [loss, globalStep, varList, , , , name, gradLoss] = MINIMIZE.bind(args) as [
      Loss,
      Variable?,
      Variable[]?,
      0?,
      0?,
      0?,
      string?,
      number?,
    ];
    const step = () =>
      this.applyGradients(this.computeGradients(loss, { varList, gradLoss }), globalStep, name);
    // A program that replaces either method sees the gradients, and may keep them.
    const isReplaced = (['computeGradients', 'applyGradients'] as const).some(
      (method) => this[method] !== Optimizer.prototype[method],
    );
    return isReplaced ? step() : withTemporaries(step);
  }
}

keywordMethods(Optimizer, 'getSlot(var, name)');
