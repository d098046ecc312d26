// The latest value that the program's runs gave each tensor of one graph.
import type { Pointer } from '../engine/engine.js';
import { hasElements, Held } from './held.js';

/** For all graphs together. What does not fit is not kept, and so is computed anew when it is asked for. */
const MAX_COMPUTED_BYTES = 256 * 2 ** 20;
let computedBytes = 0;

export interface Entry {
  value: Held;
  /** Counted from 1. */
  run: number;
  isFed: boolean;
  /** What it counts for against the limit. */
  bytes: number;
}

/** Its keys are the graph's tensors, and the nodes of assignments that have no output. */
export class RunLog {
  runs = 0;
  readonly #entries = new Map<Pointer, Entry>();

  get(key: Pointer): Entry | undefined {
    return this.#entries.get(key);
  }

  #forget(key: Pointer, entry = this.#entries.get(key)): void {
    if (!entry) return;
    this.#entries.delete(key);
    computedBytes -= entry.bytes;
    entry.value.release();
  }

  fed(key: Pointer, tensor: Pointer): void {
    this.#forget(key);
    if (hasElements(tensor))
      this.#entries.set(key, { value: Held.at(tensor), run: this.runs, isFed: true, bytes: 0 });
  }

  /** A node may run for one of its outputs while another is fed. */
  isFedNow(key: Pointer): boolean {
    const entry = this.#entries.get(key);
    return entry !== undefined && entry.isFed && entry.run === this.runs;
  }

  /** A constant's elements belong to the graph anyway, so keeping them is free. */
  computed(key: Pointer, tensor: Pointer, isFree: boolean): void {
    if (this.isFedNow(key)) return;
    this.#forget(key);
    if (!hasElements(tensor)) return;
    const value = Held.at(tensor);
    const bytes = isFree ? 0 : value.bytes;
    if (computedBytes + bytes > MAX_COMPUTED_BYTES) return value.release();
    computedBytes += bytes;
    this.#entries.set(key, { value, run: this.runs, isFed: false, bytes });
  }

  clear(): void {
    for (const [key, entry] of this.#entries) this.#forget(key, entry);
  }
}
