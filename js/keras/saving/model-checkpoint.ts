// The callback that saves a model as it trains.
import { describe } from '../../base/describe.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { Pending, whenReady } from '../../io/common/pending.js';
import { withParameters } from '../base/configurable.js';
import { checked, flag, nullable, real, refuseArgument, text } from '../base/parameters.js';
import { publish } from '../base/registry.js';
import { ignore, say, type Logs } from '../callbacks/callback.js';
import { MODE, MONITOR, Monitoring, VERBOSE } from '../callbacks/monitors.js';
import type { Model } from '../models/model.js';
import { saver } from './saving.js';

/** Fills fields such as `{epoch:02d}` and `{val_loss:.2f}`, as Python's `format` does. */
const filled = (pattern: string, values: Logs): string =>
  pattern.replace(/\{([^{}]*)\}/g, (field, inside: string) => {
    const [, key = '', zero, width = '0', digits] =
      /^([^:]+)(?::(0)?(\d+)?(?:d|\.(\d+)f)?)?$/.exec(inside) ?? [];
    const value = values[key];
    if (value !== undefined)
      return (digits ? value.toFixed(Number(digits)) : String(value)).padStart(Number(width), zero);
    throw new InvalidArgumentError(
      `ModelCheckpoint: ${field} in the path must name one of ${describe(Object.keys(values))}, with a format such as 02d or .2f`,
    );
  });

const Base = withParameters(Monitoring, [
  text('filepath'),
  MONITOR,
  VERBOSE,
  flag('saveBestOnly', false),
  flag('saveWeightsOnly', false),
  MODE,
  checked(
    'saveFreq',
    'epoch',
    "'epoch' or a number of batches",
    (given: 'epoch' | number) => given === 'epoch' || (Number.isInteger(given) && given > 0),
  ),
  nullable(real('initialValueThreshold')),
]);

class Checkpointing extends Base {
  override best = this.initialValueThreshold;
  #epoch = 0;
  #batches = 0;

  constructor(...args: ConstructorParameters<typeof Base>) {
    super(...args);
    const isWeights = /\.weights\.h5$/i.test(this.filepath);
    if (this.saveWeightsOnly ? !isWeights : isWeights || !/\.(keras|h5)$/i.test(this.filepath))
      refuseArgument(
        'ModelCheckpoint: filepath',
        'a .keras or .h5 path, or with saveWeightsOnly a .weights.h5 one',
        this.filepath,
      );
    if (this.saveFreq === 'epoch') this.onTrainBatchEnd = ignore;
  }

  override onEpochBegin(epoch: number): void {
    this.#epoch = epoch;
  }

  override onTrainBatchEnd(batch: number, logs: Logs): unknown {
    return ++this.#batches % Number(this.saveFreq) ? undefined : this.#save({ ...logs, batch: batch + 1 });
  }

  override onEpochEnd(_epoch: number, logs: Logs): unknown {
    return this.saveFreq === 'epoch' ? this.#save(logs) : undefined;
  }

  /** It gives a promise only while the code for saving has yet to load. */
  #save(logs: Logs): unknown {
    const epoch = this.#epoch + 1;
    const path = filled(this.filepath, { ...logs, epoch });
    const value = this.saveBestOnly ? this.monitored(logs) : undefined;
    if (value !== undefined && (Number.isNaN(value) || !this.isBetter(value, this.best))) {
      if (this.verbose)
        say(`\nEpoch ${epoch}: ${this.monitor} did not improve from ${String(this.best?.toFixed(5))}`);
      return undefined;
    }
    if (this.verbose)
      say(
        `\nEpoch ${epoch}: ${value === undefined ? '' : `${this.monitor} improved to ${value.toFixed(5)}, `}saving model to ${path}`,
      );
    const write = (): void => {
      saver(this.model as Model, path, !this.saveWeightsOnly)();
      this.best = value ?? this.best;
    };
    try {
      return write();
    } catch (error) {
      if (error instanceof Pending) return whenReady(write);
      throw error;
    }
  }
}

/**
 * Saves the model after each epoch, or with `saveBestOnly` whenever `monitor` improves. The path may have fields such
 * as `{epoch:02d}` and `{val_loss:.2f}`.
 * @example
 * tf.keras.callbacks.ModelCheckpoint('best.keras', { saveBestOnly: true });
 */
export const ModelCheckpoint = publish('ModelCheckpoint', Checkpointing);
