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
export async function whenReady<R>(read: () => R): Promise<R> {
  for (;;) {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof Pending)) throw error;
      await error.fetch();
    }
  }
}

/** Runs `read` for a caller that cannot wait. */
export function withoutWaiting<R>(read: () => R): R {
  try {
    return read();
  } catch (error) {
    throw error instanceof Pending ? new FailedPreconditionError(error.message) : error;
  }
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
