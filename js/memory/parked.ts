// The elements of one buffer, kept for all the parked tensors that had it. While anything else in the engine has the
// buffer, a copy would free nothing, so it stays there. After that it moves to an array that only those tensors'
// JavaScript objects refer to, and the garbage collector takes it with the last of them.
import { checked, engine, u32, type Pointer } from '../engine/engine.js';
import { TENSOR } from '../engine/layout.js';
import { borrow, readRaw, writeRaw, type RawElements } from '../engine/transfer.js';
import { beginLease, endLease, Lease, type Resident } from './residency.js';

/** Those whose buffer is in the engine, by its address. */
const byBuffer = new Map<Pointer, Parked>();

/** Every counted object starts with its count. */
const referencesTo = u32;
const bufferOf = (tensor: Pointer): Pointer => u32(tensor + TENSOR.buffer);
const holdersOf = (tensor: Pointer): number => u32(tensor + TENSOR.holders);
const isAlone = (tensor: Pointer): boolean => holdersOf(tensor) === 1 && referencesTo(bufferOf(tensor)) === 1;

/** Whether the core refers to this very tensor, as a graph does to one that it captured. */
export const isRetainedByCore = (tensor: Pointer): boolean => referencesTo(tensor) > holdersOf(tensor);

export class Parked implements Resident {
  /** How many tensors may yet come back for the elements. */
  #claims = 0;
  /** The elements, while they are out of the engine. */
  #raw: RawElements | null = null;
  /** A tensor that has them, and its lease, while they are in it. */
  #view: Pointer = 0;
  #lease: Lease | null = null;

  /** Keeps the elements of a held tensor. The caller then takes them from the tensor, and calls `park`. */
  static claim(tensor: Pointer): Parked {
    let parked: Parked | undefined;
    if (isAlone(tensor)) {
      parked = new Parked();
      parked.#raw = readRaw(tensor);
    } else if (!(parked = byBuffer.get(bufferOf(tensor)))) {
      parked = new Parked();
      parked.#holdView(checked(engine.viewTensor(tensor)));
    }
    parked.#claims++;
    return parked;
  }

  /** Takes over the reference, and gives the bytes of the elements. */
  #holdView(view: Pointer): number {
    this.#view = view;
    byBuffer.set(bufferOf(view), this);
    beginLease((this.#lease = new Lease(this)));
    return engine.hold(view) >>> 0;
  }

  #dropView(): void {
    if (!this.#lease) return;
    endLease(this.#lease);
    byBuffer.delete(bufferOf(this.#view));
    engine.drop(this.#view);
    this.#view = 0;
    this.#lease = null;
  }

  park(): void {
    if (!this.#view || !isAlone(this.#view)) return;
    this.#raw = readRaw(this.#view);
    this.#dropView();
  }

  /** Gives the elements to a tensor that has none, and ends its claim. The result is how many bytes were copied. */
  restore(tensor: Pointer): number {
    const raw = this.#raw;
    const copied = raw
      ? borrow(checked(engine.viewTensor(tensor)), (view) => {
          checked(engine.allocateElements(view));
          writeRaw(view, raw);
          return this.#holdView(engine.retain(view));
        })
      : 0;
    this.#raw = null;
    engine.shareElements(tensor, this.#view);
    this.abandon();
    return copied;
  }

  /** Ends a claim. */
  abandon(): void {
    if (!--this.#claims) this.#dropView();
  }
}
