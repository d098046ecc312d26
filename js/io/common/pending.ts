// Lets one synchronous reader serve both kinds of caller. What it lacks, a file or a module, it asks for by throwing.
import { FailedPreconditionError } from '../../base/errors.js';
import { loadLazily } from '../../base/lazy.js';

/** Thrown before a reader has changed anything, since `whenReady` will start it again. */
export class Pending extends Error {
  constructor(
    what: string,
    readonly fetch: () => Promise<unknown>,
  ) {
    super(`${what} has to be fetched first`);
  }
}

/** Runs `read`, again after fetching each thing that it lacked. */
export function whenReady<R>(read: () => R | Promise<R>): Promise<R> {
  try {
    const value = read();
    return value instanceof Promise ? value : settledAs(() => value);
  } catch (error) {
    if (error instanceof Pending) return error.fetch().then(() => whenReady(read));
    return settledAs(() => {
      throw error;
    });
  }
}

/** The promises that had nothing to wait for, with what returns their value or throws their error. */
const outcomes = new WeakMap<Promise<unknown>, () => unknown>();

function settledAs<R>(outcome: () => R): Promise<R> {
  const promise = new Promise<R>((resolve) => resolve(outcome()));
  outcomes.set(promise, outcome);
  return promise;
}

/** For Python, which cannot wait: the value of a promise from `whenReady` or `andThen` that had no need to. */
export function valueNow<R>(promise: Promise<R>): R {
  promise.catch(() => undefined);
  const outcome = outcomes.get(promise);
  if (outcome) return outcome() as R;
  throw new FailedPreconditionError(
    'this call has to wait, as for a download, and cannot here. Use a local file',
  );
}

/** `promise.then(next)`, but at once if there is nothing to wait for. */
export function andThen<V, R>(promise: Promise<V>, next: (value: V) => R | Promise<R>): Promise<R> {
  return outcomes.has(promise) ? whenReady(() => next(valueNow(promise))) : promise.then(next);
}

const loaders: (() => Promise<unknown>)[] = [];

/** Gives a module, or throws Pending until that has loaded. Call this at the top of a file, where `preload` sees it. */
export function lazyModule<M>(load: () => Promise<M>): () => M {
  let module: M | undefined;
  const fetch = async (): Promise<M> => (module ??= await loadLazily(load));
  loaders.push(fetch);
  return () => {
    if (module) return module;
    throw new Pending('the code for this format', fetch);
  };
}

/** Loads every lazy module, and those that they name in turn. */
export async function preload(): Promise<void> {
  for (const fetch of loaders) await fetch();
}
