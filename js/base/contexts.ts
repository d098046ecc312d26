// Python's `with` in two forms: around a callback, and entered and left by separate calls. Each kind of context is
// written once, as a function that enters it and gives an `Entered`.
import { describe } from './describe.js';
import { DISPOSE } from './dispose.js';
import { FailedPreconditionError, InvalidArgumentError } from './errors.js';
import { isPromise } from './realms.js';

export interface Entered<T = undefined> {
  /** What Python's `as` would bind. */
  readonly value: T;
  /** Puts back what entering changed. */
  readonly undo: () => void;
}

/** For a context that changes nothing, as control dependencies in eager mode. */
export const UNCHANGED: Entered = { value: undefined, undo() {} };

/** Those that `tf.enter` opened, outermost first. */
const open: { owner: string; entered: Entered<unknown> }[] = [];
/** How many of them were open when the innermost callback began, or null outside every callback. */
let openOutsideCallback: number | null = null;

function leaveAllBut(count: number): void {
  while (open.length > count) open.pop()?.entered.undo();
}

/** A context that stays open until it is left, by `leave` or at the end of a `using` block. */
export class OpenContext<T> {
  /** What the callback form would pass to its callback. */
  readonly value: T;
  readonly #entry: (typeof open)[number];

  /** @internal */
  constructor(owner: string, entered: Entered<T>) {
    this.value = entered.value;
    this.#entry = { owner, entered };
    open.push(this.#entry);
  }

  /** Leaves the context, which must be the innermost one. A second call does nothing. */
  leave(): void {
    const depth = open.lastIndexOf(this.#entry);
    if (depth < 0) return;
    const cannot = `leave: this ${this.#entry.owner} context cannot be left`;
    if (depth < (openOutsideCallback ?? 0))
      throw new FailedPreconditionError(`${cannot} in a callback that began inside it. Leave it afterwards`);
    const inner = open[depth + 1];
    if (inner)
      throw new FailedPreconditionError(
        `${cannot} before the ${inner.owner} context inside it. Leave that first`,
      );
    leaveAllBut(depth);
  }

  [DISPOSE](): void {
    this.leave();
  }
}

/** Calls a user's callback, which must be synchronous. Contexts that it enters end with it. */
export function runBody<A extends unknown[], R>(owner: string, body: (...args: A) => R, ...args: A): R {
  if (typeof body !== 'function') {
    throw new InvalidArgumentError(
      `${owner}: the last argument must be a function, but is ${describe(body)}`,
    );
  }
  if ((body as { [Symbol.toStringTag]?: string })[Symbol.toStringTag] !== 'AsyncFunction') {
    const outer = openOutsideCallback;
    const openBefore = (openOutsideCallback = open.length);
    try {
      const result = body(...args);
      if (!isPromise(result)) return result;
    } finally {
      leaveAllBut(openBefore);
      openOutsideCallback = outer;
    }
  }
  throw new InvalidArgumentError(
    `${owner}: the callback must not be async, because the context ends at its first await. Await outside it`,
  );
}

/** The callback form of a context: runs `body` in it, and then leaves it. */
export function runInside<T, R>(owner: string, entered: Entered<T>, body: (value: T) => R): R {
  try {
    const { value } = entered;
    return value === undefined ? runBody(owner, body as () => R) : runBody(owner, body, value);
  } finally {
    entered.undo();
  }
}

/** Leaves every context that `tf.enter` opened. */
export function leaveAll(owner: string): void {
  if (openOutsideCallback !== null)
    throw new FailedPreconditionError(
      `${owner}: call it outside the callbacks of scopes, tapes, tidy and functions`,
    );
  leaveAllBut(0);
}
