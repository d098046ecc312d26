// The library frees only the tensors that it made for itself. It calls every function of a user's through
// `callUser`, and frees its own temporaries through `withTemporaries`.
import { isMap, isSet } from '../base/realms.js';
import { EagerTensor, userCode } from './eager-tensor.js';
import { Operand } from './operand.js';
import { newestLease, now } from '../memory/residency.js';

/** The `madeAtDepth` of a tensor that the library has handed to a user's function. */
const HANDED_OVER = -1;

const isWhole = (value: unknown): boolean => value instanceof Operand && !value.parts;

/** Every tensor and variable that can be reached from a value, through any kind of container. */
export function operandsIn(value: unknown): Set<unknown> {
  const seen = new Set([value]);
  for (const item of seen) {
    if (typeof item !== 'object' || !item || isWhole(item) || ArrayBuffer.isView(item)) continue;
    const children: Iterable<unknown> = isMap(item) || isSet(item) ? item : Object.values(item);
    for (const child of children) if (typeof child === 'object') seen.add(child);
  }
  return seen;
}

/** Disposes of tensors made after `start`, except those in `result`. They are all at the list's new end. */
export function sweep(start: number, result: unknown, whose: 'library' | 'anyone'): void {
  let kept: Set<unknown> | undefined;
  for (let lease = newestLease(); lease.usedAt > start;) {
    const { resident } = lease;
    lease = lease.older;
    if (resident === result || !(resident instanceof EagerTensor) || resident.madeAt <= start) continue;
    if (whose === 'library' && resident.madeAtDepth !== userCode.depth) continue;
    if (isWhole(result) || !(kept ??= operandsIn(result)).has(resident)) resident.dispose();
  }
}

/** The library's own `tidy`. It spares what `body` returns, and all that a `callUser` in it was given or made. */
export function withTemporaries<R>(body: () => R): R {
  const start = now();
  let result: R | undefined;
  try {
    return (result = body());
  } finally {
    sweep(start, result, 'library');
  }
}

const libraryFunctions = new WeakSet<object>();

/** Marks a function of the library's that stands where a user's could, and that keeps no tensor. */
export function libraryFunction<F extends (...args: never[]) => unknown>(callback: F): F {
  libraryFunctions.add(callback);
  return callback;
}

/**
 * Calls a function that a user may have written. The tensors that it makes, and those in `args`, are the user's from
 * then on: only the user's own `tidy` or `dispose` frees them. Bind a method first.
 */
export function callUser<A extends unknown[], R>(callback: (...args: A) => R, ...args: A): R {
  if (libraryFunctions.has(callback)) return callback(...args);
  for (const item of operandsIn(args)) if (item instanceof EagerTensor) item.madeAtDepth = HANDED_OVER;
  userCode.depth++;
  try {
    return callback(...args);
  } finally {
    userCode.depth--;
  }
}
