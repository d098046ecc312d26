import { EventFile } from '../../summary/event-file.js';
import { ENCODERS, scalarSummary } from '../../summary/values.js';
import { withParameters } from '../base/configurable.js';
import { anything, flag, text } from '../base/parameters.js';
import { publish } from '../base/registry.js';
import { Callback, type Logs } from './callback.js';

class Logging extends withParameters(Callback, [
  text('logDir', 'logs'),
  anything('histogramFreq', 0),
  flag('writeGraph', true),
  flag('writeImages', false),
  flag('writeStepsPerSecond', false),
  anything<'updateFreq', string | number>('updateFreq', 'epoch'),
  anything<'profileBatch', unknown>('profileBatch', 0),
  anything('embeddingsFreq', 0),
  anything<'embeddingsMetadata', unknown>('embeddingsMetadata', null),
]) {
  readonly #files = new Map<string, EventFile>();

  #write(run: string, summary: Uint8Array, step: number): void {
    const file = this.#files.get(run) ?? new EventFile(`${this.logDir}/${run}`, '.v2');
    this.#files.set(run, file);
    file.addSummary(summary, step);
  }

  override onEpochEnd(epoch: number, logs: Logs): void {
    for (const [key, value] of Object.entries(logs)) {
      if (typeof value !== 'number') continue;
      const tag = `epoch_${key.replace(/^val_/, '')}`;
      this.#write(key.startsWith('val_') ? 'validation' : 'train', scalarSummary(value, { tag }), epoch);
    }
    if (!this.histogramFreq || epoch % this.histogramFreq) return;
    for (const weight of this.model.weights)
      this.#write('train', ENCODERS.histogram(weight, { tag: `${weight.path}/histogram` }), epoch);
  }
}

/**
 * Writes each epoch's losses and metrics to event files in `train` and `validation` under `logDir`, and the weights'
 * histograms every `histogramFreq` epochs. Its other parameters are accepted and ignored.
 * @example
 * new tf.keras.callbacks.TensorBoard('logs', { histogramFreq: 1 }).logDir;
 */
export const TensorBoard = publish('TensorBoard', Logging);
export type TensorBoard = Logging;
