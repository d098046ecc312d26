// Gathers a program's summaries, and passes them on no faster than a page can draw them.
import type { Summary } from '../../../js/inspect/portable.js';
import { MAX_SUMMARIES, type Point, type SummaryUpdate } from '../../model/summaries.js';
import { later } from './later.js';

const BATCH_MS = 50;
const ELEMENTS_PER_MS = 5000;

export class Summaries {
  /** How many have come under each name. */
  readonly #counts = new Map<string, number>();
  readonly #pending = new Map<string, SummaryUpdate>();
  #sendAfter = 0;
  readonly #flushLater = later(() => this.flush());

  constructor(private readonly send: (updates: SummaryUpdate[]) => void) {}

  add({ kind, name, step, value }: Summary): void {
    const key = `${kind} ${name}`;
    const count = this.#counts.get(key) ?? 0;
    // One name too many gets through, which tells the page that there are more.
    if (!count && this.#counts.size > MAX_SUMMARIES) return;
    this.#counts.set(key, count + 1);
    const waiting = this.#pending.get(key);
    if (kind === 'scalar') {
      const point: Point = [step ?? count, Number(value.item())];
      if (waiting?.kind === 'scalar') waiting.points.push(point);
      else this.#pending.set(key, { kind, name, points: [point] });
    } else {
      const { dtype, shape, data } = value;
      this.#pending.set(key, { kind, name, step, value: { kind: 'dense', dtype, shape, data } });
    }
    // Timers do not fire inside a loop, and a loop may never end.
    if (!count || performance.now() > this.#sendAfter) this.flush();
    else this.#flushLater(this.#sendAfter - performance.now());
  }

  flush(): void {
    const updates = [...this.#pending.values()];
    if (!updates.length) return;
    this.#pending.clear();
    this.send(updates);
    const elements = updates.reduce(
      (sum, update) => sum + ('value' in update ? update.value.data.length : 0),
      0,
    );
    this.#sendAfter = performance.now() + BATCH_MS + elements / ELEMENTS_PER_MS;
  }
}
