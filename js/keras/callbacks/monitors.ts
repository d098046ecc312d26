// Callbacks that act when a logged value stops improving.
import { InvalidArgumentError } from '../../base/errors.js';
import type { NDArray } from '../../tensor/ndarray.js';
import { withTemporaries } from '../../tensor/ownership.js';
import { withParameters } from '../base/configurable.js';
import { anything, checked, choice, flag, integer, nullable, real, text } from '../base/parameters.js';
import { publish } from '../base/registry.js';
import type { Metric } from '../objectives/metric.js';
import type { Optimizer } from '../optimizers/optimizer.js';
import { Callback, say, type Logs, type TrainedModel } from './callback.js';

/** Metrics of which more is better, by their classes or their keys. */
const RISING = /acc|auc|precision|recall|sensitivity|specificity|iou|io_u|score|similarity|true_?(pos|neg)/i;

export const MONITOR = text('monitor', 'val_loss');
export const MODE = choice('mode', 'auto', ['auto', 'min', 'max']);
export const VERBOSE = anything<'verbose', number | boolean>('verbose', 0);

/** Follows one value of the logs. */
export class Monitoring extends Callback {
  declare monitor: string;
  declare mode: 'auto' | 'min' | 'max';
  declare minDelta?: number;
  /** The best value so far. */
  best: number | null = null;

  /** @internal */
  monitored(logs: Logs): number | undefined {
    const value = logs[this.monitor];
    const advice = this.monitor.startsWith('val_')
      ? '. Those that start with val_ need validationData or validationSplit'
      : '';
    if (value === undefined)
      console.warn(
        `${this.className()}: the logs have no '${this.monitor}', only ${Object.keys(logs).join(', ')}${advice}`,
      );
    return value;
  }

  /** @internal */
  isBetter(value: number, than: number | null): boolean {
    return than === null || (value - than) * (this.#isMoreBetter() ? 1 : -1) > Math.abs(this.minDelta ?? 0);
  }

  #isMoreBetter(): boolean {
    if (this.mode !== 'auto') return this.mode === 'max';
    const name = this.monitor.replace(/^val_/, '');
    if (name.endsWith('loss')) return false;
    const all = this.model.metrics.flatMap((metric) => (metric as { metrics?: Metric[] }).metrics ?? metric);
    const kind = all.find((metric) => metric.name === name)?.className() ?? '';
    if (RISING.test(`${kind} ${name}`)) return true;
    if (/error|entropy|hinge|diverg|poisson|false|cosh|ms(l?)e|map?e/i.test(`${kind} ${name}`)) return false;
    throw new InvalidArgumentError(
      `${this.className()}: it cannot tell whether '${this.monitor}' should rise or fall. Give mode: 'max' or 'min'`,
    );
  }
}

class Stopping extends withParameters(Monitoring, [
  MONITOR,
  real('minDelta', 0),
  integer('patience', 0, 0),
  VERBOSE,
  MODE,
  nullable(real('baseline')),
  flag('restoreBestWeights', false),
  integer('startFromEpoch', 0, 0),
]) {
  wait = 0;
  stoppedEpoch = 0;
  bestEpoch = 0;
  bestWeights: NDArray[] | null = null;

  override onTrainBegin(): void {
    this.wait = this.stoppedEpoch = this.bestEpoch = 0;
    this.best = this.bestWeights = null;
  }

  override onEpochEnd(epoch: number, logs: Logs): void {
    const value = this.monitored(logs);
    if (value === undefined || epoch < this.startFromEpoch) return;
    this.wait++;
    if (this.isBetter(value, this.best)) {
      this.best = value;
      this.bestEpoch = epoch;
      if (this.restoreBestWeights) this.bestWeights = this.model.getWeights();
      if (this.isBetter(value, this.baseline)) this.wait = 0;
    } else if (this.wait >= this.patience && epoch > 0) {
      this.stoppedEpoch = epoch;
      this.model.stopTraining = true;
    }
  }

  override onTrainEnd(): void {
    if (this.verbose && this.stoppedEpoch) say(`Epoch ${this.stoppedEpoch + 1}: early stopping`);
    if (!this.bestWeights) return;
    if (this.verbose) say(`Restoring model weights from the end of the best epoch: ${this.bestEpoch + 1}.`);
    this.model.setWeights(this.bestWeights);
  }
}

/**
 * Ends training once `monitor` has not improved for `patience` epochs.
 * @example
 * tf.keras.callbacks.EarlyStopping({ patience: 3, restoreBestWeights: true });
 */
export const EarlyStopping = publish('EarlyStopping', Stopping);

export const rateOf = ({ optimizer }: TrainedModel): number =>
  withTemporaries(() => Number((optimizer as Optimizer).learningRate.numpy()));

export function setRate({ optimizer }: TrainedModel, rate: number): void {
  (optimizer as Optimizer).learningRate = rate;
}

class Reducing extends withParameters(Monitoring, [
  MONITOR,
  checked('factor', 0.1, 'a number from 0 to below 1', (given: number) => given >= 0 && given < 1),
  integer('patience', 10, 0),
  VERBOSE,
  MODE,
  real('minDelta', 1e-4),
  integer('cooldown', 0, 0),
  real('minLr', 0, 0),
]) {
  wait = 0;
  cooldownCounter = 0;

  override onTrainBegin(): void {
    this.wait = this.cooldownCounter = 0;
    this.best = null;
  }

  override onEpochEnd(epoch: number, logs: Logs): void {
    const rate = (logs.learning_rate = rateOf(this.model));
    const value = this.monitored(logs);
    if (value === undefined) return;
    if (this.cooldownCounter) {
      this.cooldownCounter--;
      this.wait = 0;
    }
    if (this.isBetter(value, this.best)) {
      this.best = value;
      this.wait = 0;
    } else if (!this.cooldownCounter && ++this.wait >= this.patience && rate > Math.fround(this.minLr)) {
      const lower = Math.max(rate * this.factor, this.minLr);
      setRate(this.model, lower);
      if (this.verbose) say(`\nEpoch ${epoch + 1}: ReduceLROnPlateau reducing learning rate to ${lower}.`);
      this.cooldownCounter = this.cooldown;
      this.wait = 0;
    }
  }
}

/** Multiplies the learning rate by `factor` once `monitor` has not improved for `patience` epochs. */
export const ReduceLROnPlateau = publish('ReduceLROnPlateau', Reducing);
