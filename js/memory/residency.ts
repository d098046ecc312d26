// Keeps the engine's memory bounded when nothing is disposed. Finalizers cannot, because none runs during a
// synchronous loop. So everything that holds elements sits in one list, in order of use. Past a budget, or when an
// allocation fails, the least recently used is parked (see parked.ts). The living come back when next pinned.
import { engine, f64 } from '../engine/engine.js';

export interface Resident {
  /** @internal Gives up its elements and ends its lease, unless that could free nothing. */
  park(): void;
}

/** A resident's place in the list. */
export class Lease {
  older: Lease = this;
  newer: Lease = this;
  usedAt = 0;
  /** While there are any, the resident is not parked. */
  pins = 0;
  constructor(readonly resident: Resident | null) {}
}

const MIN_BUDGET = 48 * 2 ** 20;
const MAX_BUDGET = 2 * 2 ** 30;
/** Charged for each resident, so that tiny tensors are bounded in number too. */
const OVERHEAD = 2048;

/** The list is a ring through this: its `older` is the newest lease. */
const ring = new Lease(null);
const heldBytesAddress = engine.heldBytesAddress();
let budget = MIN_BUDGET;
let isBudgetFixed = false;
let isParking = false;
let count = 0;
let time = 0;

/** Goes up with each resident that is made or used. */
export const now = (): number => time;
export const newestLease = (): Lease => ring.older;
export const isLeased = (lease: Lease): boolean => lease.newer !== lease;
export const leaseCount = (): number => count;
/** The core keeps this sum, since only it sees which buffers are shared, and when a variable takes another. */
export const heldBytes = (): number => f64(heldBytesAddress);
const charged = (): number => heldBytes() + count * OVERHEAD;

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

/** Puts a lease at the new end, and parks nothing. */
export function beginLease(lease: Lease): void {
  if (isLeased(lease)) unlink(lease);
  else count++;
  link(lease);
}

export function endLease(lease: Lease): void {
  if (!isLeased(lease)) return;
  unlink(lease);
  lease.older = lease.newer = lease;
  count--;
}

/** Parks residents that were last used before `cutoff`, oldest first, until no more than `limit` is charged. */
function parkDownTo(limit: number, cutoff: number): void {
  isParking = true;
  try {
    while (count && ring.newer.usedAt < cutoff && charged() > limit) {
      const lease = ring.newer;
      if (!lease.pins) lease.resident?.park();
      if (isLeased(lease)) touch(lease);
    }
  } finally {
    isParking = false;
  }
}

function growBudget(bytes: number): void {
  if (!isBudgetFixed) budget = Math.max(budget, Math.min(bytes, MAX_BUDGET));
}

function keepToBudget(newcomer: Lease): void {
  const before = charged();
  parkDownTo(budget, newcomer.usedAt);
  if (isBudgetFixed) return;
  const after = charged();
  // What is left over cannot be parked, so make room beside it. Parking that nobody regrets shrinks the budget again.
  budget = after > budget ? after * 1.25 + MIN_BUDGET : Math.max(MIN_BUDGET, budget - (before - after) / 16);
}

/** Adds a resident whose elements take `bytes`. Others may be parked, unless they are pinned. */
export function admit(lease: Lease, bytes: number): void {
  beginLease(lease);
  if (bytes * 4 > budget) growBudget(bytes * 4);
  if (charged() > budget) keepToBudget(lease);
}

/** Takes back a resident that was parked too soon, and grows the budget by the `bytes` that had to be copied. */
export function readmit(lease: Lease, bytes: number): void {
  growBudget(budget + bytes + OVERHEAD);
  admit(lease, 0);
}

/** Null lets the budget follow the program again. */
export function fixBudget(bytes: number | null): void {
  if (bytes === null && !isBudgetFixed) return;
  isBudgetFixed = bytes !== null;
  budget = bytes ?? MIN_BUDGET;
  if (isBudgetFixed) parkDownTo(budget, time + 1);
}

// The core's allocator calls this before it gives up, in the middle of any op or run. No exception may reach C.
engine.makeRoom = () => {
  if (isParking) return false;
  const before = charged();
  try {
    parkDownTo(0, time + 1);
  } catch {
    // JavaScript has no room either. The allocator reports its own failure.
  }
  return charged() < before;
};
