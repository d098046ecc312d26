// What a program has reported through `tf.summary`, as plain data.
import type { DenseValue } from './value.js';

export type Point = [step: number, value: number];

/** What is new under one name. */
export type SummaryUpdate = { name: string } & (
  { kind: 'scalar'; points: Point[] } | { kind: 'tensor' | 'image'; step: number | null; value: DenseValue }
);

/** Names past this many are not shown. */
export const MAX_SUMMARIES = 24;
const MAX_POINTS = 2048;

/** A series of any length in bounded memory: when it is full, every other point goes. */
export class Series {
  /** One point in this many is kept. */
  stride = 1;
  count = 0;
  /** The first step whose value was NaN or infinite. */
  brokeAt: number | undefined;
  #kept: Point[] = [];
  #latest: Point | undefined;

  add(point: Point): void {
    if (!Number.isFinite(point[1])) this.brokeAt ??= point[0];
    this.#latest = point;
    if (this.count++ % this.stride) return;
    if (this.#kept.push(point) <= MAX_POINTS) return;
    this.#kept = this.#kept.filter((_, i) => i % 2 === 0);
    this.stride *= 2;
  }

  /** Those kept, and the latest. */
  get points(): Point[] {
    return this.#latest && this.#latest !== this.#kept.at(-1) ? [...this.#kept, this.#latest] : this.#kept;
  }
}

/** Round values from `low` to `high`, about four of them. */
export function ticksBetween(low: number, high: number): number[] {
  const rough = high / 5 - low / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const gap = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.ceil(low / gap);
  return Array.from({ length: 6 }, (_, i) => (first + i) * gap + 0).filter((tick) => tick <= high);
}
