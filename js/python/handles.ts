// The JavaScript objects that Python holds, by number: a number crosses several times faster than a proxy.
import { isEager } from '../tensor/eager-tensor.js';

interface Slot {
  readonly value: object;
  /** How often the handle has crossed to Python, less the releases. */
  count: number;
  /** A tensor that only Python holds is freed with its last reference. Any other is left to the collector. */
  isOwned: boolean;
}

export class Handles {
  readonly #slots = new Map<number, Slot>();
  readonly #numbers = new Map<object, number>();
  #last = 0;

  /** Each call must be matched by a release. */
  give(value: object, isOwned = false): number {
    const known = this.#numbers.get(value);
    if (known !== undefined) {
      this.#slot(known).count++;
      return known;
    }
    this.#numbers.set(value, ++this.#last);
    this.#slots.set(this.#last, { value, count: 1, isOwned });
    return this.#last;
  }

  get(handle: number): object {
    return this.#slot(handle).value;
  }

  /** Says that JavaScript may keep the value after Python has let go of it. */
  share(handle: number): void {
    this.#slot(handle).isOwned = false;
  }

  release(handle: number, count: number): void {
    const slot = this.#slot(handle);
    if ((slot.count -= count) > 0) return;
    this.#slots.delete(handle);
    this.#numbers.delete(slot.value);
    if (slot.isOwned && isEager(slot.value)) slot.value.dispose();
  }

  #slot(handle: number): Slot {
    return this.#slots.get(handle) as Slot;
  }
}
