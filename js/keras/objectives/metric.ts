// The base of metrics.
import { prefixErrors } from '../../base/blame.js';
import type { DType } from '../../base/dtypes.js';
import type { Nest } from '../../base/nest.js';
import { asShape, type Shape } from '../../base/shape.js';
import { zeros } from '../../ops/array/creation.js';
import { nameScope } from '../../ops/graph-control.js';
import { Variable } from '../../runtime/variable.js';
import { CallSignature, keywordMethods, labelled } from '../../tensor/keywords.js';
import type { Operand, Tensor, TensorLike } from '../../tensor/operand.js';
import { withTemporaries } from '../../tensor/ownership.js';
import { Configurable, refuseAbstract, withParameters } from '../base/configurable.js';
import { instancesIn, scopeName } from '../base/module.js';
import { autoName } from '../base/names.js';
import { nullable, text } from '../base/parameters.js';
import { family } from '../base/serialization.js';
import { DTYPE } from '../engine/dtype-policy.js';
import { withMaskOf } from '../engine/masks.js';
import { makeWeight, type Weight } from '../engine/weight.js';
import { initializers, type InitializerFunction, type InitializerLike } from '../parts/initializers.js';
import { METRICS, type Comparison } from './definition.js';
import { optionalTensor, tensorOf } from './weighting.js';

interface VariableOptions {
  shape?: Shape;
  initializer?: InitializerLike;
  dtype?: DType | null;
  name?: string | null;
}

export type SampleWeight = TensorLike | null | { sampleWeight?: TensorLike | null };

const ADD_VARIABLE = new CallSignature('addVariable(shape?, initializer?, dtype?, aggregation?, name?)');
const ADD_WEIGHT = new CallSignature('addWeight(shape?, initializer?, dtype?, name?)');

export const metricName = (fallback: string | null = null) => nullable(text('name', fallback));

/** A metric's config holds the dtype's name, where a layer's holds a policy. */
export const METRIC_DTYPE = { ...DTYPE, write: (dtype: DType) => dtype };

/* eslint-disable @typescript-eslint/no-unsafe-declaration-merging -- a class cannot declare that it is callable */
export interface Metric {
  (...batch: (Nest<TensorLike> | SampleWeight)[]): Tensor;
}

/**
 * The base of metrics, which gather a statistic over many batches. A subclass makes its variables with `addVariable`,
 * and has `updateState` and `result`.
 * @example
 * class Largest extends tf.keras.metrics.Metric {
 *   most = this.addVariable({ name: 'most' });
 *   updateState(yTrue, yPred) {
 *     this.most.assign(tf.maximum(this.most, tf.reduceMax(yPred)));
 *   }
 *   result() {
 *     return this.most;
 *   }
 * }
 * new Largest()([0, 0], [1.5, 2.5]);
 */
export class Metric extends withParameters(Configurable, [metricName(), METRIC_DTYPE]) {
  /** @internal */
  static kerasModule = METRICS;
  declare name: string;
  readonly #variables: Weight[] = [];

  constructor(name?: string | null | { name?: string | null; dtype?: DType | null });
  /** @internal */
  constructor(...args: unknown[]);
  constructor(...args: unknown[]) {
    super(...(args as []));
    this.name ||= autoName(this.className());
  }

  /** Makes a variable of its state: by default a scalar zero. `aggregation` is accepted and ignored. */
  addVariable(
    shape?: Shape | VariableOptions,
    initializer?: InitializerLike | VariableOptions,
    options?: VariableOptions,
  ): Weight;
  addVariable(...args: unknown[]): Weight {
    const [shape = [], initializer = 'zeros', dtype = this.dtype, , name = autoName('Variable')] =
      ADD_VARIABLE.bind(args);
    const first = initializers.get(initializer as InitializerLike) as InitializerFunction;
    const variable = makeWeight(
      `${this.name}/${name as string}`,
      asShape(shape),
      dtype as DType,
      first,
      false,
    );
    this.#variables.push(variable);
    return variable;
  }

  /** The older name of `addVariable`. */
  addWeight(
    shape?: Shape | VariableOptions,
    initializer?: InitializerLike | VariableOptions,
    options?: VariableOptions,
  ): Weight;
  addWeight(...args: unknown[]): Weight {
    const [shape, initializer, dtype, name] = ADD_WEIGHT.bind(args);
    return this.addVariable({ shape, initializer, dtype, name } as VariableOptions);
  }

  /** The attributes in which variables and other metrics are looked for, by name. */
  trackedChildren(): [name: string, value: unknown][] {
    return Object.entries(this);
  }

  /** Its state, and that of the metrics in its attributes. */
  get variables(): Variable[] {
    const held = this.trackedChildren().map(([, value]) => value);
    const inner = instancesIn(held, Metric).flatMap(({ variables }) => variables);
    return [...new Set([...this.#variables, ...instancesIn(held, Variable), ...inner])];
  }

  /** Takes in one batch. */
  updateState(..._batch: unknown[]): void {
    refuseAbstract(this.className(), 'updateState');
  }

  /** The statistic of all the batches since it was last reset. */
  result(): Operand | Record<string, Operand> {
    return refuseAbstract(this.className(), 'result');
  }

  /** Sets its variables to zero. `fit` does so before each epoch. */
  resetState(): void {
    withTemporaries(() => {
      for (const variable of this.variables) variable.assign(zeros(variable.shape as Shape, variable.dtype));
    });
  }

  /** Keras 2's name for `resetState`. */
  resetStates(): void {
    this.resetState();
  }

  /** Takes in one batch, and gives the result so far. */
  call(...batch: unknown[]): unknown {
    this.updateState(...batch);
    return this.result();
  }

  override toString(): string {
    return `<${this.className()} name=${this.name}>`;
  }
}

labelled(Reflect.get(Metric.prototype, 'addVariable'), ADD_VARIABLE.text);
labelled(Reflect.get(Metric.prototype, 'addWeight'), ADD_WEIGHT.text);

export const metrics = family<Metric | Comparison, Metric | Comparison>(METRICS, 'metric');

/** Runs part of a metric's work in its name scope, with its name on any error. */
export const insideMetric = <R>({ name }: Metric, body: () => R): R =>
  withTemporaries(() => prefixErrors(name, () => nameScope(scopeName(name), body)));

/** A metric of the library's that compares predictions with targets. */
export abstract class ComparingMetric extends Metric {
  /** @internal */
  abstract accumulate(yTrue: Tensor, yPred: Tensor, weights: Tensor | null): void;
  /** @internal */
  abstract value(): Tensor;

  /** Takes in one batch of targets and predictions. */
  override updateState(yTrue: TensorLike, yPred: TensorLike, sampleWeight?: SampleWeight): void {
    const { dtype } = this;
    insideMetric(this, () =>
      this.accumulate(
        tensorOf(yTrue, dtype),
        withMaskOf(yPred, tensorOf(yPred, dtype)),
        optionalTensor(sampleWeight, dtype),
      ),
    );
  }

  override result(): Tensor {
    return insideMetric(this, () => this.value());
  }
}

keywordMethods(ComparingMetric, 'updateState(yTrue, yPred, sampleWeight?)');
