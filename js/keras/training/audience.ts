// Those who hear of a loop's progress: its callbacks, the progress bar, and a tool that watches the program.
import { describe } from '../../base/describe.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { isPlainObject } from '../../base/nest.js';
import { watching, type FitListener } from '../../runtime/observer.js';
import { Operand } from '../../tensor/operand.js';
import { callUser } from '../../tensor/ownership.js';
import { refuseArgument } from '../base/parameters.js';
import {
  Callback,
  ignore,
  LambdaCallback,
  say,
  type Hook,
  type Logs,
  type LoopSize,
  type TrainedModel,
} from '../callbacks/callback.js';
import { Progbar } from '../callbacks/progbar.js';
import { isThenable, type Loop } from './drive.js';

export type Phase = 'Train' | 'Test' | 'Predict';
export type Verbosity = number | boolean | 'auto';

/** What a step gave, as numbers, with the keys in alphabetical order as Keras has them. */
export function readLogs(results: unknown): Logs {
  if (!isPlainObject(results)) {
    throw new InvalidArgumentError(
      `a step must return an object of results, such as { loss }, not ${describe(results)}`,
    );
  }
  const entries = Object.keys(results)
    .sort()
    .flatMap((key): [string, unknown][] => {
      const value = results[key];
      return isPlainObject(value)
        ? Object.entries(readLogs(value))
        : [[key, value instanceof Operand ? value.numpy().tolist() : value]];
    });
  return Object.fromEntries(entries) as Logs;
}

function asCallback(given: unknown): Callback {
  if (given instanceof Callback) return given;
  if (isPlainObject(given)) return new LambdaCallback(given);
  return refuseArgument(
    'a callback',
    'an instance of keras.callbacks.Callback, or an object of hooks',
    given,
  );
}

/** How often a watching tool hears of batches, in milliseconds. */
const WATCH_INTERVAL = 100;

export class Audience {
  readonly #callbacks: Callback[];
  readonly #size: LoopSize;
  readonly #main: Phase;
  readonly #watcher: FitListener | undefined;
  #bar: Progbar | undefined;
  #watchedAt = 0;
  /** The batches of the passes that have ended. */
  #done = 0;
  #seen = 0;

  constructor(
    model: TrainedModel,
    phase: Phase,
    callbacks: unknown,
    verbose: Verbosity,
    epochs: number,
    steps: number | null,
  ) {
    const size = { verbose: verbose === 'auto' ? 1 : Number(verbose), epochs, steps };
    this.#callbacks = [callbacks ?? []].flat(2).map(asCallback);
    this.#size = size;
    this.#main = phase;
    for (const callback of this.#callbacks) {
      callback.setModel(model);
      callback.setParams(size);
    }
    if (phase === 'Train') this.#watcher = watching.observer?.fitting?.(model);
  }

  /** Whether any callback has this hook. */
  wants(hook: Hook): boolean {
    return this.#callbacks.some((callback) => this.#methodOf(callback, hook) !== ignore);
  }

  *tell(hook: Hook, ...args: unknown[]): Loop<void> {
    for (const callback of this.#callbacks) {
      const method = this.#methodOf(callback, hook);
      if (method === ignore) continue;
      const result = callUser(method.bind(callback), ...args);
      if (isThenable(result)) yield result;
    }
  }

  beginPass(epoch = 0): void {
    const { verbose, epochs, steps } = this.#size;
    if (verbose && epochs > 1) say(`Epoch ${epoch + 1}/${epochs}`);
    this.#seen = 0;
    if (verbose) this.#bar = new Progbar(steps, { verbose });
  }

  /** Reads the step's results only if they will be shown. */
  showBatch(phase: Phase, batch: number, results: unknown): void {
    if (phase !== this.#main) return;
    this.#seen = batch + 1;
    const bar = this.#bar;
    if (bar && (!batch || bar.isDue)) {
      const logs = phase === 'Predict' ? {} : readLogs(results);
      bar.statefulMetrics = Object.keys(logs);
      bar.update(batch + 1, logs, false);
    }
    if (!this.#watcher || performance.now() - this.#watchedAt < WATCH_INTERVAL) return;
    this.#watchedAt = performance.now();
    this.#watcher({ step: this.#done + this.#seen, logs: readLogs(results) });
  }

  endPass(logs: Logs): void {
    this.#size.steps ??= this.#seen;
    if (this.#bar) {
      this.#bar.target = this.#size.steps;
      this.#bar.update(this.#size.steps, logs, true);
    }
    this.#done += this.#seen;
    this.#watcher?.({ step: this.#done, logs: { ...logs } });
  }

  #methodOf(callback: Callback, hook: Hook): (...args: unknown[]) => unknown {
    const method = Reflect.get(callback, hook) as () => unknown;
    return method === ignore && hook.startsWith('onTrainBatch')
      ? (Reflect.get(callback, hook.replace('Train', '')) as () => unknown)
      : method;
  }
}
