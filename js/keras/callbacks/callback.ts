// What is told of the progress of `fit`, `evaluate` and `predict`.
import { writeToConsole } from '../../base/console.js';
import { Configurable, withParameters } from '../base/configurable.js';
import { parameter, refuseArgument, type Parameter } from '../base/parameters.js';
import { publish } from '../base/registry.js';
import type { Layer } from '../engine/layer.js';
import type { Metric } from '../objectives/metric.js';
import type { Optimizer } from '../optimizers/optimizer.js';

/** Losses and metrics by name. One that has a value for each class or threshold is an array. */
export type Logs = Record<string, number>;

/** What callbacks need of the model. */
export interface TrainedModel extends Layer {
  stopTraining: boolean;
  optimizer: Optimizer | null;
  readonly metrics: Metric[];
}

export interface LoopSize {
  verbose: number;
  epochs: number;
  /** Null if the number of batches is not known. */
  steps: number | null;
}

/** A hook may be async, and then `fit` waits for it. */
type Done = unknown;

/**
 * The base of callbacks. Override the hooks that you need. `fit` also takes a plain object of hooks.
 * @example
 * class StopWhenGood extends tf.keras.callbacks.Callback {
 *   onEpochEnd(epoch, logs) {
 *     if (logs.loss < 0.01) this.model.stopTraining = true;
 *   }
 * }
 * new StopWhenGood();
 */
// eslint-disable-next-line @typescript-eslint/no-unsafe-declaration-merging -- the hooks are added below
export class Callback extends Configurable {
  /** @internal */
  static override kerasModule = 'keras.callbacks';
  /** It is set before the first hook is called. */
  model!: TrainedModel;
  params!: LoopSize;

  /** Sets `model`, before the loop starts. */
  setModel(model: TrainedModel): void {
    this.model = model;
  }

  /** Sets `params`, before the loop starts. */
  setParams(params: LoopSize): void {
    this.params = params;
  }
}

/* eslint-disable @typescript-eslint/no-unsafe-declaration-merging -- the hooks are added below */
export interface Callback {
  /** Called when `fit` starts. */
  onTrainBegin(logs: Logs): Done;
  /** Called when `fit` ends. */
  onTrainEnd(logs: Logs): Done;
  /** Called before each epoch. They count from 0. */
  onEpochBegin(epoch: number, logs: Logs): Done;
  /** Called after each epoch and its validation. What it adds to `logs` is shown and recorded. */
  onEpochEnd(epoch: number, logs: Logs): Done;
  /** Called before each step of training. */
  onTrainBatchBegin(batch: number, logs: Logs): Done;
  /** Called after each step of training, with the means so far. */
  onTrainBatchEnd(batch: number, logs: Logs): Done;
  /** Another name for `onTrainBatchBegin`. */
  onBatchBegin(batch: number, logs: Logs): Done;
  /** Another name for `onTrainBatchEnd`. */
  onBatchEnd(batch: number, logs: Logs): Done;
  /** Called when `evaluate` or a validation starts. */
  onTestBegin(logs: Logs): Done;
  /** Called when `evaluate` or a validation ends. */
  onTestEnd(logs: Logs): Done;
  /** Called before each step of evaluation or validation. */
  onTestBatchBegin(batch: number, logs: Logs): Done;
  /** Called after each step of evaluation or validation, with the means so far. */
  onTestBatchEnd(batch: number, logs: Logs): Done;
  /** Called when `predict` starts. */
  onPredictBegin(logs: Logs): Done;
  /** Called when `predict` ends. */
  onPredictEnd(logs: Logs): Done;
  /** Called before each step of prediction. */
  onPredictBatchBegin(batch: number, logs: Logs): Done;
  /** Called after each step of prediction, with its `outputs`. */
  onPredictBatchEnd(batch: number, logs: Logs): Done;
}

export type Hook = keyof Callback & `on${string}`;
export type Hooks = Partial<Pick<Callback, Hook>> & ThisType<Callback>;

export const HOOKS = [
  'Epoch',
  'Train',
  'TrainBatch',
  'Batch',
  'Test',
  'TestBatch',
  'Predict',
  'PredictBatch',
].flatMap((stage) => [`on${stage}Begin`, `on${stage}End`]) as Hook[];

/** Every hook that is not overridden. The loop skips it, and so need not read the logs. */
export function ignore(): void {
  // Nothing is wanted.
}

for (const hook of HOOKS) Callback.prototype[hook] = ignore;

const hookParameter = (name: Hook): Parameter =>
  parameter(name, null, (given: unknown) =>
    given === null ? ignore : typeof given === 'function' ? given : refuseArgument(name, 'a function', given),
  );

/**
 * A callback made of functions, given by the names of their hooks.
 * @example
 * tf.keras.callbacks.LambdaCallback({ onEpochEnd: (epoch, logs) => console.log(epoch, logs.loss) });
 */
export const LambdaCallback = publish(
  'LambdaCallback',
  withParameters(Callback, HOOKS.map(hookParameter)),
) as unknown as {
  (hooks?: Hooks): Callback;
  new (hooks?: Hooks): Callback;
};

class HistoryCallback extends Callback {
  /** The values of each loss and metric, one for each epoch. */
  history: Record<string, number[]> = {};
  /** The numbers of those epochs. */
  epoch: number[] = [];

  override onTrainBegin(): void {
    this.epoch = [];
  }

  override onEpochEnd(epoch: number, logs: Logs): void {
    this.epoch.push(epoch);
    for (const [name, value] of Object.entries(logs)) (this.history[name] ??= []).push(value);
    Reflect.set(this.model, 'history', this);
  }
}

/** The record of each epoch's logs, which `fit` returns. */
export const History = publish('History', HistoryCallback);
export type History = HistoryCallback;

export const say = (line: string): void => writeToConsole('stdout', `${line}\n`);
