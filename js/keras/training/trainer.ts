// What a model has for training: `compile`, the steps that a subclass may override, and the ways to run them.
import { GradientTape } from '../../autodiff/tape.js';
import { prefixErrors } from '../../base/blame.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { flattenNest } from '../../base/nest.js';
import { sizeAlong } from '../../ops/array/shape.js';
import { castTo } from '../../ops/elementwise/cast.js';
import { reduceSum } from '../../ops/reduction.js';
import { keywords, labelled } from '../../tensor/keywords.js';
import type { NDArray } from '../../tensor/ndarray.js';
import { Tensor, type Operand } from '../../tensor/operand.js';
import { callMethod, INVOKE, type Config } from '../base/configurable.js';
import { heldBy } from '../base/module.js';
import { snakeCase, withKeys } from '../base/names.js';
import { refuseArgument } from '../base/parameters.js';
import { deserializeObject, deserializeValue } from '../base/serialization.js';
import { floatx } from '../base/settings.js';
import type { History, Logs } from '../callbacks/callback.js';
import { Layer } from '../engine/layer.js';
import { LOSSES, METRICS, serializeObjective } from '../objectives/definition.js';
import { Mean } from '../objectives/means.js';
import { Metric } from '../objectives/metric.js';
import { Optimizer, optimizers } from '../optimizers/optimizer.js';
import { CompiledLoss, CompiledMetrics, resultsOf } from './compiled.js';
import { runToEnd, runWithPauses } from './drive.js';
import {
  byName,
  COMPILE,
  EVALUATE,
  FIT,
  PREDICT,
  TEST_ON_BATCH,
  TRAIN_ON_BATCH,
  type BatchOptions,
  type CompileOptions,
  type Data,
  type EvaluateOptions,
  type EvaluateSettings,
  type FitOptions,
  type FitSettings,
  type Inputs,
  type PredictOptions,
  type PredictSettings,
} from './options.js';
import { Runner } from './runner.js';

/**
 * The inputs, targets and sample weights in what a step is given, with null for those that are absent.
 * @example
 * tf.keras.utils.unpackXYSampleWeight(['x', 'y']); // ['x', 'y', null]
 */
export const unpackXYSampleWeight = keywords(
  'unpackXYSampleWeight(data*)',
  (data: unknown): [x: Tensor, y: Tensor, sampleWeight: Tensor | null] => {
    const [x, y = null, sampleWeight = null] = (Array.isArray(data) ? data : [data]) as unknown[];
    return [x, y, sampleWeight] as never;
  },
);

export type Results = Record<string, Operand | Record<string, Operand>>;
/** One number for the loss alone, an array with the metrics, or with `returnDict` an object. */
export type Scores = number & number[] & Logs;

interface LossArguments {
  x: unknown;
  y: unknown;
  yPred: unknown;
  sampleWeight: unknown;
}

const COMPUTE_LOSS = 'x*?, y*?, yPred*?, sampleWeight*?, training?';
const COMPUTE_METRICS = 'x*, y*, yPred*, sampleWeight*?';

/** The base of `Model`. */
export class Trainer extends Layer {
  optimizer: Optimizer | null = null;
  /** What `compile` was given as the loss. */
  loss: CompileOptions['loss'] = null;
  /** Whether steps run op by op, so that their tensors can be printed. */
  runEagerly = false;
  /** Set it to end `fit` after the present step. */
  stopTraining = false;
  stopEvaluating = false;
  stopPredicting = false;
  /** That of the latest `fit`. */
  history: History | null = null;
  readonly #runner = new Runner(this);
  #compiled:
    | { options: CompileOptions; tracker: Mean; loss: CompiledLoss | null; metrics: CompiledMetrics | null }
    | undefined;

  get compiled(): boolean {
    return !!this.#compiled;
  }

  /**
   * Chooses how it is trained. The optimizer, the loss and the metrics go by name, as instances or as functions. With
   * several outputs, `loss`, `lossWeights` and `metrics` may be arrays, or objects by output name.
   */
  compile(options?: CompileOptions): void;
  compile(optimizer: CompileOptions['optimizer'], options?: CompileOptions): void;
  compile(
    optimizer: CompileOptions['optimizer'],
    loss: CompileOptions['loss'],
    options?: CompileOptions,
  ): void;
  compile(...args: unknown[]): void {
    const options = byName<CompileOptions>('compile', COMPILE, args);
    const { loss = null, lossWeights, metrics: plain, weightedMetrics } = options;
    const names = (): string[] | null => (this as { outputNames?: string[] | null }).outputNames ?? null;
    prefixErrors(`${this.name}: compile`, () => {
      const optimizer = optimizers.get(options.optimizer ?? 'rmsprop');
      if (!(optimizer instanceof Optimizer))
        refuseArgument('optimizer', 'a name, or one of keras.optimizers', options.optimizer);
      this.#compiled = {
        options,
        loss: loss === null ? null : new CompiledLoss(loss, lossWeights, names),
        metrics: (plain ?? weightedMetrics) ? new CompiledMetrics(plain, weightedMetrics, names) : null,
        tracker: new Mean('loss'),
      };
      this.optimizer = optimizer;
    });
    this.loss = loss;
    this.runEagerly = !!options.runEagerly;
    this.forgetTraces();
  }

  /** @internal Its steps are traced again when they next run. */
  forgetTraces(): void {
    this.#runner.forgetTraces();
  }

  /** What `compile` was given, as Keras's JSON, or null. */
  getCompileConfig(): Config | null {
    if (!this.#compiled) return null;
    const { loss, lossWeights, metrics: plain, weightedMetrics } = this.#compiled.options;
    const given = {
      optimizer: this.optimizer,
      loss,
      lossWeights,
      metrics: plain,
      weightedMetrics,
      runEagerly: this.runEagerly,
    };
    return {
      ...withKeys(serializeObjective(given) as Config, snakeCase),
      steps_per_execution: 1,
      jit_compile: false,
    };
  }

  /** Compiles it from what `getCompileConfig` gave, and makes the optimizer's state if the model is built. */
  compileFromConfig(config: Config): void {
    this.compileWithoutState(config);
    if (this.built) this.optimizer?.build(this.trainableVariables);
  }

  /** @internal The optimizer's state, which can be twice the model's size, waits for the first step. */
  compileWithoutState(config: Config): void {
    const revived = (value: unknown, module: string): unknown =>
      deserializeValue(value, (item) =>
        item.class_name === '__tuple__' ? undefined : deserializeObject(item, module),
      );
    this.compile({
      optimizer: optimizers.get(config.optimizer as Config),
      loss: revived(config.loss, LOSSES),
      lossWeights: revived(config.loss_weights, LOSSES),
      metrics: revived(config.metrics, METRICS),
      weightedMetrics: revived(config.weighted_metrics, METRICS),
      runEagerly: config.run_eagerly,
    } as CompileOptions);
  }

  /** What is reset before each epoch: the mean loss, the compiled metrics as one, and those in attributes. */
  get metrics(): Metric[] {
    const { tracker, metrics: compiled, loss } = this.#compiled ?? {};
    const own = [...this.flattenLayers()].flatMap((layer) => heldBy(layer, Metric));
    const others = (this.#compiled ? [tracker, compiled, ...(loss?.metrics ?? [])] : []).filter(
      Boolean,
    ) as Metric[];
    return [...new Set([...others, ...own])];
  }

  get metricsNames(): string[] {
    return this.metrics.map(({ name }) => name);
  }

  /** Resets each of `metrics`. */
  resetMetrics(): void {
    for (const metric of this.metrics) metric.resetState();
  }

  /** The result of each of `metrics`, by name. */
  getMetricsResult(): Record<string, Operand> {
    return Object.fromEntries(this.metrics.flatMap((metric) => Object.entries(resultsOf(metric))));
  }

  /** @internal */
  stepsReportMetrics(): boolean {
    return (['trainStep', 'testStep', 'computeMetrics', 'getMetricsResult'] as const).every(
      (name) => this[name] === Trainer.prototype[name],
    );
  }

  /** The sum of the compiled loss and of `losses`. Override it for a loss that needs more than targets and predictions. */
  computeLoss(x?: unknown, y?: unknown, yPred?: unknown, sampleWeight?: unknown, training?: boolean): Tensor;
  computeLoss(...args: unknown[]): Tensor {
    const { y, yPred, sampleWeight } = byName<LossArguments>('computeLoss', COMPUTE_LOSS, args);
    const added = this.losses.map((term) => castTo(term.ndim === 0 ? term : reduceSum(term), floatx()));
    const terms = [...(this.#compiled?.loss?.compute(y, yPred, sampleWeight) ?? []), ...added];
    if (terms.length) return terms.reduce((sum, term) => sum.add(term));
    throw new InvalidArgumentError(
      `${this.name}: there is no loss to compute. Give compile one, such as { loss: 'mse' }`,
    );
  }

  /** Updates the compiled metrics, and gives the results of all. */
  computeMetrics(x: unknown, y: unknown, yPred: unknown, sampleWeight?: unknown): Results;
  computeMetrics(...args: unknown[]): Results {
    const { y, yPred, sampleWeight } = byName<LossArguments>('computeMetrics', COMPUTE_METRICS, args);
    this.#compiled?.metrics?.updateState(y, yPred, sampleWeight);
    return this.getMetricsResult();
  }

  /** One step of `fit`, on `[x, y]` or `[x, y, sampleWeight]`. It gives the logs. An override is traced too. */
  trainStep(data: unknown): Results {
    const [x, y, sampleWeight] = unpackXYSampleWeight(data);
    const tape = new GradientTape();
    const [yPred, loss] = tape.record(() => this.#forward(x, y, sampleWeight, true));
    const weights = this.trainableWeights;
    if (weights.length) this.optimizer?.apply(tape.gradient(loss, weights), weights);
    else console.warn(`${this.name}: it has no trainable weights`);
    return this.#report(x, y, yPred, sampleWeight, loss);
  }

  /** One step of `evaluate`. */
  testStep(data: unknown): Results {
    const [x, y, sampleWeight] = unpackXYSampleWeight(data);
    const [yPred, loss] = this.#forward(x, y, sampleWeight, false);
    return this.#report(x, y, yPred, sampleWeight, loss);
  }

  /** One step of `predict`. */
  predictStep(data: unknown): unknown {
    return this[INVOKE]([unpackXYSampleWeight(data)[0], { training: false }]);
  }

  /**
   * Trains it, with pauses that keep a page responsive.
   * @example
   * const model = tf.keras.Sequential([tf.keras.Input([1]), tf.keras.layers.Dense(1)]);
   * model.compile('sgd', 'mse');
   * model.fit([[1], [2], [3]], [2, 4, 6], { epochs: 2, verbose: 0 }).then(({ history }) => history.loss);
   */
  fit(x: Inputs | FitOptions, y?: Data | FitOptions, options?: FitOptions): Promise<History>;
  async fit(...args: unknown[]): Promise<History> {
    const settings = this.#settings<FitSettings>('fit', FIT, args);
    return runWithPauses(this.#runner.fit(settings), settings.signal);
  }

  /** As `fit`, without pauses. Its callbacks cannot be async. */
  fitSync(x: Inputs | FitOptions, y?: Data | FitOptions, options?: FitOptions): History;
  fitSync(...args: unknown[]): History {
    const settings = this.#settings<FitSettings>('fit', FIT, args);
    return runToEnd(this.#runner.fit(settings), settings.signal);
  }

  /** The loss on some data, or an array of the loss and the metrics, or with `returnDict` an object of them. */
  evaluate(x: Inputs | EvaluateOptions, y?: Data | EvaluateOptions, options?: EvaluateOptions): Scores;
  evaluate(...args: unknown[]): Scores {
    const settings = this.#settings<EvaluateSettings>('evaluate', EVALUATE, args);
    return this.#scores(runToEnd(this.#runner.evaluate(settings), settings.signal), settings.returnDict);
  }

  /** As `evaluate`, with pauses that keep a page responsive. */
  evaluateAsync(
    x: Inputs | EvaluateOptions,
    y?: Data | EvaluateOptions,
    options?: EvaluateOptions,
  ): Promise<Scores>;
  async evaluateAsync(...args: unknown[]): Promise<Scores> {
    const settings = this.#settings<EvaluateSettings>('evaluate', EVALUATE, args);
    return this.#scores(
      await runWithPauses(this.#runner.evaluate(settings), settings.signal),
      settings.returnDict,
    );
  }

  /** Its outputs for some inputs, computed batch by batch, as arrays. */
  predict<Outputs = NDArray>(x: Inputs | PredictOptions, options?: PredictOptions): Outputs;
  predict(...args: unknown[]): unknown {
    const settings = byName<PredictSettings>('predict', PREDICT, args);
    return runToEnd(this.#runner.predict(settings), settings.signal);
  }

  /** As `predict`, with pauses that keep a page responsive. */
  predictAsync<Outputs = NDArray>(x: Inputs | PredictOptions, options?: PredictOptions): Promise<Outputs>;
  async predictAsync(...args: unknown[]): Promise<unknown> {
    const settings = byName<PredictSettings>('predict', PREDICT, args);
    return runWithPauses(this.#runner.predict(settings), settings.signal);
  }

  /** One step of training. As in Keras 3, its scores are means since `resetMetrics` was last called. */
  trainOnBatch(x: Data, y?: Data | BatchOptions, sampleWeight?: Data | BatchOptions): Scores;
  trainOnBatch(...args: unknown[]): Scores {
    const { x, y, sampleWeight, classWeight, returnDict } = this.#settings<FitSettings & EvaluateSettings>(
      'trainOnBatch',
      TRAIN_ON_BATCH,
      args,
    );
    return this.#scores(this.#runner.onBatch('Train', [x, y, sampleWeight], classWeight) as Logs, returnDict);
  }

  /** One step of evaluation. */
  testOnBatch(x: Data, y?: Data | BatchOptions, sampleWeight?: Data | BatchOptions): Scores;
  testOnBatch(...args: unknown[]): Scores {
    const { x, y, sampleWeight, returnDict } = this.#settings<EvaluateSettings>(
      'testOnBatch',
      TEST_ON_BATCH,
      args,
    );
    return this.#scores(this.#runner.onBatch('Test', [x, y, sampleWeight]) as Logs, returnDict);
  }

  /** Its outputs for one batch, as arrays. */
  predictOnBatch<Outputs = NDArray>(x: Data): Outputs;
  predictOnBatch(...args: unknown[]): unknown {
    return this.#runner.onBatch('Predict', [byName<PredictSettings>('predictOnBatch', 'x*', args).x]);
  }

  #settings<T>(method: string, parameters: string, args: unknown[]): Partial<T> {
    if (this.compiled) return byName<T>(method, parameters, args);
    throw new InvalidArgumentError(
      `${this.name}: call compile before ${method}, as in model.compile('adam', 'mse')`,
    );
  }

  #forward(x: unknown, y: unknown, sampleWeight: unknown, training: boolean): [yPred: unknown, loss: Tensor] {
    const yPred = this[INVOKE]([x, { training }]);
    return [yPred, callMethod(this, 'computeLoss', x, y, yPred, sampleWeight, training) as Tensor];
  }

  #report(x: unknown, y: unknown, yPred: unknown, sampleWeight: unknown, loss: Tensor): Results {
    const first = flattenNest([x, yPred]).find((leaf) => leaf instanceof Tensor);
    this.#compiled?.tracker.updateState(loss, first?.ndim ? sizeAlong(first, 0) : null);
    return callMethod(this, 'computeMetrics', x, y, yPred, sampleWeight) as Results;
  }

  #scores(logs: Logs, returnDict?: boolean): Scores {
    if (returnDict) return logs as Scores;
    const names = this.metrics
      .flatMap((metric) => (metric instanceof CompiledMetrics ? metric.metrics : metric))
      .map(({ name }) => name);
    const others = Object.keys(logs)
      .filter((key) => !names.includes(key))
      .sort();
    const values = [...names.filter((name) => name in logs), ...others].map((key) => logs[key]);
    return (values.length === 1 ? values[0] : values) as Scores;
  }
}

for (const [parameters, ...methods] of [
  [COMPILE, 'compile'],
  [COMPUTE_LOSS, 'computeLoss'],
  [COMPUTE_METRICS, 'computeMetrics'],
  [FIT, 'fit', 'fitSync'],
  [EVALUATE, 'evaluate', 'evaluateAsync'],
  [PREDICT, 'predict', 'predictAsync'],
  [TRAIN_ON_BATCH, 'trainOnBatch'],
  [TEST_ON_BATCH, 'testOnBatch'],
  ['x', 'predictOnBatch'],
  ['data', 'trainStep', 'testStep', 'predictStep'],
] as const)
  for (const method of methods) labelled(Reflect.get(Trainer.prototype, method), `${method}(${parameters})`);
