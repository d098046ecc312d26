// Ownership of a reference-counted object in the engine: released on request, or once JavaScript has dropped it.
import { checked, engine, u32, type Pointer } from '../engine/engine.js';
import { FailedPreconditionError } from '../base/errors.js';
import { TENSOR } from '../engine/layout.js';
import { admit, endLease, isLeased, Lease, readmit, touch, type Resident } from './residency.js';
import { bytesAt, readRaw, writeRaw, type RawElements } from '../engine/transfer.js';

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

/** A handle on an object whose tensors stay in place while their elements are parked. */
export class ParkingHandle extends Handle implements Resident {
  readonly #lease: Lease = new Lease(this);
  #parked: [Pointer, RawElements][] = [];

  constructor(
    pointer: Pointer,
    whenGone: string,
    private readonly tensorsOf: (object: Pointer) => Pointer[],
  ) {
    super(pointer, whenGone);
  }

  /** With all elements in place. */
  override get pointer(): Pointer {
    if (this.#parked.length) this.#restore();
    else if (isLeased(this.#lease)) touch(this.#lease);
    return super.pointer;
  }

  #restore(): void {
    for (let last; (last = this.#parked.at(-1)); this.#parked.pop()) {
      checked(engine.allocateElements(last[0]));
      writeRaw(...last);
    }
    readmit(this.#lease);
  }

  /** Lets the elements be parked from now on. Call it again when their size may have changed. */
  unpin(): void {
    const tensors = this.tensorsOf(this.pin());
    if (tensors.length)
      admit(
        this.#lease,
        tensors.reduce((sum, tensor) => sum + bytesAt(tensor), 0),
      );
  }

  /** Keeps the elements in place until `unpin`. */
  pin(): Pointer {
    const { pointer } = this;
    endLease(this.#lease);
    return pointer;
  }

  park(): void {
    const filled = this.tensorsOf(super.pointer).filter((tensor) => u32(tensor + TENSOR.data));
    this.#parked = filled.map((tensor) => [tensor, readRaw(tensor)]);
    for (const tensor of filled) engine.shareElements(tensor, 0);
  }

  override release(): void {
    endLease(this.#lease);
    this.#parked = [];
    super.release();
  }
}
