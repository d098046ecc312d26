// Keeps the engine's memory bounded when nothing is disposed. Finalizers cannot, because none runs during a
// synchronous loop. So everything that holds elements sits in one list, in order of use. Past a budget the least
// recently used is parked: its elements move into arrays that only its JavaScript object refers to, where the
// garbage collector frees the unreachable ones. The others are copied back when next used.
import { engine } from '../engine/engine.js';
import { ResourceExhaustedError } from '../base/errors.js';

export interface Resident {
  /** @internal Moves its elements out of the engine's memory. It has left the list by then. */
  park(): void;
}

/** A resident's place in the list. */
export class Lease {
  older: Lease = this;
  newer: Lease = this;
  bytes = 0;
  usedAt = 0;
  constructor(readonly resident: Resident | null) {}
}

const MIN_BUDGET = 48 * 2 ** 20;
const MAX_BUDGET = 2 * 2 ** 30;
/** Charged for each resident, so that tiny tensors are bounded in number too. */
const OVERHEAD = 2048;

/** The list is a ring through this: its `older` is the newest lease. */
const ring = new Lease(null);
let budget = MIN_BUDGET;
let count = 0;
let bytes = 0;
let time = 0;

/** Goes up with each resident that is made or used. */
export const now = (): number => time;
export const newestLease = (): Lease => ring.older;
export const isLeased = (lease: Lease): boolean => lease.newer !== lease;

function link(lease: Lease): void {
  lease.older = ring.older;
  lease.newer = ring;
  ring.older = ring.older.newer = lease;
  lease.usedAt = ++time;
}

function unlink(lease: Lease): void {
  lease.older.newer = lease.newer;
  lease.newer.older = lease.older;
}

export function touch(lease: Lease): void {
  unlink(lease);
  link(lease);
}

function begin(lease: Lease, size: number): void {
  link(lease);
  lease.bytes = size;
  count++;
  bytes += size;
}

export function endLease(lease: Lease): void {
  if (!isLeased(lease)) return;
  unlink(lease);
  lease.older = lease.newer = lease;
  count--;
  bytes -= lease.bytes;
}

function parkOldest(): void {
  const lease = ring.newer;
  endLease(lease);
  // Parking that nobody regrets shrinks the budget again.
  budget = Math.max(MIN_BUDGET, budget - (lease.bytes + OVERHEAD) / 16);
  try {
    lease.resident?.park();
  } catch (error) {
    begin(lease, lease.bytes);
    throw error;
  }
}

/** Adds a new resident. Others may be parked, so pointers read before this call are stale after it. */
export function admit(lease: Lease, size: number): void {
  begin(lease, size);
  if (size * 4 > budget) budget = Math.min(size * 4, MAX_BUDGET);
  while (bytes + count * OVERHEAD > budget && ring.newer !== lease) parkOldest();
}

/** Takes back a resident that was parked too soon, and grows the budget. Parks nothing. */
export function readmit(lease: Lease): void {
  budget = Math.min(budget + lease.bytes + OVERHEAD, MAX_BUDGET);
  begin(lease, lease.bytes);
}

let isRetrying = false;

/**
 * If `error` is that memory ran out, parks everything and tries `action` once more; else throws it. Only for actions
 * that change nothing when they fail.
 */
export function retryWithRoom<R>(error: unknown, action: () => R): R {
  const isFull = error instanceof ResourceExhaustedError && error.reason === 'out-of-memory';
  if (!isFull || isRetrying || !count) throw error;
  while (count) parkOldest();
  isRetrying = true;
  try {
    return action();
  } finally {
    isRetrying = false;
  }
}

export interface MemoryInfo {
  /** Eager tensors, variables and filled tapes that hold elements in the engine's memory. */
  numTensors: number;
  /** The bytes of those elements. */
  numBytes: number;
  /** The size of the WebAssembly memory, which never shrinks. */
  heapBytes: number;
}

/**
 * What the engine holds now.
 * @example
 * Object.keys(tf.memory());
 */
export function memory(): MemoryInfo {
  return { numTensors: count, numBytes: bytes, heapBytes: engine.HEAPU8.length };
}
