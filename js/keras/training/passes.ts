// Passes over the batches of a feed.
import { flattenNest } from '../../base/nest.js';
import { isEager } from '../../tensor/eager-tensor.js';
import { refuseArgument } from '../base/parameters.js';
import type { Logs } from '../callbacks/callback.js';
import type { Batch } from './arrays.js';
import { readLogs, type Audience, type Phase } from './audience.js';
import { isThenable, type Loop } from './drive.js';
import type { Feed } from './feed.js';

export const free = (nest: unknown): void => {
  for (const leaf of flattenNest(nest)) if (isEager(leaf)) leaf.dispose();
};

export function freeBatch({ owned }: Batch): void {
  for (const tensor of owned) tensor.dispose();
}

export interface Work {
  phase: Phase;
  /** Runs the step, and gives its results, which the pass frees. */
  run(batch: Batch): unknown;
  shouldStop(): boolean;
}

export class Passes {
  #source: ReturnType<Feed['open']> | undefined;
  /** How many batches the open source has given. */
  #taken = 0;

  /** With `steps`, each pass takes that many batches, and the next goes on from there. */
  constructor(
    readonly feed: Feed,
    readonly steps?: number,
  ) {
    if (steps !== undefined && !(Number.isInteger(steps) && steps > 0))
      refuseArgument('the number of steps', 'a whole number from 1 up', steps);
  }

  get length(): number | null {
    return this.steps ?? this.feed.count;
  }

  /** Gives the logs of the last step, or null if there was no batch. */
  *run(work: Work, audience: Audience): Loop<Logs | null> {
    const { phase } = work;
    const [begin, end] = [`on${phase}BatchBegin`, `on${phase}BatchEnd`] as const;
    const [wantsBegin, wantsEnd] = [audience.wants(begin), audience.wants(end)];
    const logsOf = (results: unknown): Logs =>
      phase === 'Predict' ? ({ outputs: results } as never) : readLogs(results);
    let results: unknown;
    let index = 0;
    if (!this.steps || this.#taken >= (this.feed.count ?? Infinity)) this.close();
    try {
      for (; index < (this.steps ?? Infinity) && !(index && work.shouldStop()); index++) {
        const pending = (this.#source ??= this.feed.open()).next();
        const item = (isThenable(pending) ? yield pending : pending) as IteratorResult<unknown>;
        if (item.done) {
          if (this.steps)
            console.warn(
              `The data ran out after ${index} of ${this.steps} steps. Give fewer steps, or a dataset that repeats`,
            );
          this.close();
          break;
        }
        this.#taken++;
        const batch = this.feed.read(item.value);
        try {
          if (wantsBegin) yield* audience.tell(begin, index, {});
          free(results);
          results = work.run(batch);
        } finally {
          freeBatch(batch);
        }
        if (wantsEnd) yield* audience.tell(end, index, logsOf(results));
        audience.showBatch(phase, index, results);
        yield;
      }
      return index ? logsOf(results) : null;
    } finally {
      free(results);
    }
  }

  close(): void {
    void this.#source?.return?.();
    this.#source = undefined;
    this.#taken = 0;
  }
}
