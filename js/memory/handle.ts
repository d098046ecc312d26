// Ownership of a reference-counted object in the engine: released on request, or once JavaScript has dropped it.
import { checked, engine, u32, type Pointer } from '../engine/engine.js';
import { FailedPreconditionError } from '../base/errors.js';
import { TENSOR } from '../engine/layout.js';
import { Parked } from './parked.js';
import type { Pinnable } from './pin.js';
import { admit, endLease, isLeased, Lease, readmit, touch, type Resident } from './residency.js';
import { bytesAt } from '../engine/transfer.js';

const abandoned = new FinalizationRegistry<Pointer>((pointer) => {
  engine.release(pointer);
});

/** V8 starts a full collection for this much growth in array buffers. */
const MOST_BALLAST = 64 * 2 ** 20;
let weighed = 0;

/**
 * The garbage collector does not count the engine's memory, so large graphs and sessions that were dropped would pile
 * up. An array buffer as large as that memory's growth creates that memory pressure. Its pages are never touched, and
 * being registered it lasts until a full collection.
 */
function addBallast(): void {
  const bytes = engine.bufferBytes();
  const growth = Math.min(bytes - weighed, MOST_BALLAST);
  if (growth >= 0 && growth < 2 ** 20) return;
  weighed = bytes;
  try {
    if (growth > 0) abandoned.register(new ArrayBuffer(growth), 0);
  } catch {
    // With memory this short, the collector needs no hint.
  }
}

export class Handle {
  #pointer: Pointer;

  /** `whenGone` is the message for any use after release. */
  constructor(
    pointer: Pointer,
    private readonly whenGone: string,
  ) {
    this.#pointer = checked(pointer);
    abandoned.register(this, pointer, this);
    // What can be parked is bounded already.
    if (new.target === Handle) addBallast();
  }

  get isReleased(): boolean {
    return !this.#pointer;
  }

  get pointer(): Pointer {
    if (this.#pointer) return this.#pointer;
    throw new FailedPreconditionError(this.whenGone);
  }

  release(): void {
    abandoned.unregister(this);
    engine.release(this.#pointer);
    this.#pointer = 0;
  }
}

/**
 * A handle on an object whose tensors stay in place while their elements are parked. Its `pointer` is always good,
 * but the elements are there only while it is pinned.
 */
export class ParkingHandle extends Handle implements Resident, Pinnable {
  readonly #lease: Lease = new Lease(this);
  readonly #parked: [tensor: Pointer, elements: Parked][] = [];

  /** `tensorsOf` lists those of the object's held tensors that may be parked. */
  constructor(
    pointer: Pointer,
    whenGone: string,
    private readonly tensorsOf: (object: Pointer) => Pointer[],
  ) {
    super(pointer, whenGone);
  }

  pin(): Pointer {
    const { pointer } = this;
    if (this.#parked.length) this.#restore();
    else if (isLeased(this.#lease)) touch(this.#lease);
    this.#lease.pins++;
    return pointer;
  }

  unpin(): void {
    this.#lease.pins--;
  }

  #restore(): void {
    // Off the list, so that making room for one tensor cannot park another again.
    endLease(this.#lease);
    let copied = 0;
    for (let last; (last = this.#parked.at(-1)); this.#parked.pop()) copied += last[1].restore(last[0]);
    readmit(this.#lease, copied);
  }

  /** Lets the elements be parked from now on. Call it again when the object has gained tensors. */
  admit(): void {
    if (this.#parked.length) return;
    const tensors = this.tensorsOf(this.pointer);
    const oneForEachBuffer = new Map(tensors.map((tensor) => [u32(tensor + TENSOR.buffer), tensor]));
    let bytes = 0;
    for (const tensor of oneForEachBuffer.values()) bytes += bytesAt(tensor);
    if (tensors.length) admit(this.#lease, bytes);
  }

  park(): void {
    for (const tensor of this.tensorsOf(this.pointer)) {
      if (!u32(tensor + TENSOR.data)) continue;
      const elements = Parked.claim(tensor);
      this.#parked.push([tensor, elements]);
      engine.shareElements(tensor, 0);
      elements.park();
    }
    if (this.#parked.length) endLease(this.#lease);
  }

  override release(): void {
    endLease(this.#lease);
    for (const [, elements] of this.#parked.splice(0)) elements.abandon();
    super.release();
  }
}
