// Callbacks that do the same at every epoch or batch.
import { appendBytes, statOf, writeBytes } from '../../io/files/files.js';
import { Operand } from '../../tensor/operand.js';
import { withParameters } from '../base/configurable.js';
import { checked, flag, refuseArgument, REQUIRED, text } from '../base/parameters.js';
import { publish } from '../base/registry.js';
import { Callback, say, type Logs } from './callback.js';
import { rateOf, setRate, VERBOSE } from './monitors.js';

type Schedule = (epoch: number, learningRate: number) => number | Operand;

class Scheduling extends withParameters(Callback, [
  checked('schedule', REQUIRED, 'a function', (given: Schedule) => typeof given === 'function'),
  VERBOSE,
]) {
  override onEpochBegin(epoch: number): void {
    const given = this.schedule(epoch, rateOf(this.model));
    const rate = given instanceof Operand ? Number(given.numpy()) : given;
    if (!Number.isFinite(rate))
      refuseArgument("LearningRateScheduler: the schedule's result", 'a number', given);
    setRate(this.model, rate);
    if (this.verbose) say(`\nEpoch ${epoch + 1}: LearningRateScheduler setting learning rate to ${rate}.`);
  }

  override onEpochEnd(_epoch: number, logs: Logs): void {
    logs.learning_rate = rateOf(this.model);
  }
}

/**
 * Sets the learning rate before each epoch, from a function of the epoch's number and the present rate.
 * @example
 * tf.keras.callbacks.LearningRateScheduler((epoch, rate) => (epoch < 10 ? rate : rate * 0.9));
 */
export const LearningRateScheduler = publish('LearningRateScheduler', Scheduling);

class Terminating extends Callback {
  override onBatchEnd(batch: number, { loss = 0 }: Logs): void {
    if (Number.isFinite(loss)) return;
    say(`Batch ${batch}: Invalid loss, terminating training`);
    this.model.stopTraining = true;
  }
}

/** Ends training when the loss is NaN or infinite. */
export const TerminateOnNaN = publish('TerminateOnNaN', Terminating);

class TableLogging extends withParameters(Callback, [
  text('filename'),
  text('separator', ','),
  flag('append', false),
]) {
  #keys: string[] | undefined;

  override onTrainBegin(): void {
    this.#keys = undefined;
    if (!this.append || !statOf(this.filename)) writeBytes(this.filename, new Uint8Array());
  }

  override onEpochEnd(epoch: number, logs: Logs): void {
    if (!this.#keys) {
      const keys = Object.keys(logs).sort();
      // Validation may start at a later epoch.
      this.#keys = keys.some((key) => key.startsWith('val_'))
        ? keys
        : [...keys, ...keys.map((key) => `val_${key}`)];
      if (!statOf(this.filename)?.length) this.#writeRow(['epoch', ...this.#keys]);
    }
    this.#writeRow([epoch, ...this.#keys.map((key) => logs[key] ?? 'NA')]);
  }

  #writeRow(values: (string | number)[]): void {
    const cells = values.map((value) => {
      const cell = Array.isArray(value) ? `[${value.join(', ')}]` : String(value);
      return cell.includes(this.separator) || /["\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
    });
    appendBytes(this.filename, new TextEncoder().encode(`${cells.join(this.separator)}\r\n`));
  }
}

/** Writes each epoch's logs as a row of a CSV file. */
export const CSVLogger = publish('CSVLogger', TableLogging);
