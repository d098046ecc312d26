// Gathers a program's summaries, and passes them on no faster than a page can draw them.
import type { FitListener } from '../../../js/inspect/index.js';
import type { Summary } from '../../../js/inspect/portable.js';
import { MAX_SUMMARIES, type Point, type SummaryUpdate } from '../../model/summaries.js';
import { later } from './later.js';

const BATCH_MS = 50;
const ELEMENTS_PER_MS = 5000;

export class Summaries {
  /** How many have come under each name. */
  readonly #counts = new Map<string, number>();
  readonly #pending = new Map<string, SummaryUpdate>();
  /** How many steps each model has been fitted for, by its name. */
  readonly #fitted = new Map<string, number>();
  #sendAfter = 0;
  readonly #flushLater = later(() => this.flush());

  constructor(private readonly send: (updates: SummaryUpdate[]) => void) {}

  add({ kind, name, step, value }: Summary): void {
    if (kind === 'scalar') return this.#addPoint(name, step, Number(value.item()));
    const { dtype, shape, data } = value;
    this.#add({ kind, name, step, value: { kind: 'dense', dtype, shape, data } });
  }

  /** Plots each loss and metric of a `fit`. A model's curves go on from where its last fit ended. */
  followFit(model: string): FitListener {
    const start = this.#fitted.get(model) ?? 0;
    return ({ step, logs }) => {
      this.#fitted.set(model, start + step);
      for (const [key, value] of Object.entries(logs))
        if (typeof value === 'number') this.#addPoint(`${model}/${key}`, start + step, value);
    };
  }

  #addPoint(name: string, step: number | null, value: number): void {
    const point: Point = [step ?? this.#counts.get(`scalar ${name}`) ?? 0, value];
    this.#add({ kind: 'scalar', name, points: [point] });
  }

  #add(update: SummaryUpdate): void {
    const key = `${update.kind} ${update.name}`;
    const count = this.#counts.get(key) ?? 0;
    // One name too many gets through, which tells the page that there are more.
    if (!count && this.#counts.size > MAX_SUMMARIES) return;
    this.#counts.set(key, count + 1);
    const waiting = this.#pending.get(key);
    if (waiting?.kind === 'scalar' && update.kind === 'scalar') waiting.points.push(...update.points);
    else this.#pending.set(key, update);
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
