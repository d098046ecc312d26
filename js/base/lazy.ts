let latest: Promise<unknown> = Promise.resolve();

/**
 * Runs dynamic imports one at a time. Each lazy chunk imports the library, which has a top-level await, and WebKit
 * gives the second of two simultaneous importers such a module before it has run (WebKit bug 242740).
 * `load` must not call this in turn: it would wait for itself.
 */
export function loadLazily<M>(load: () => Promise<M>): Promise<M> {
  const loading = latest.then(load, load);
  latest = loading;
  return loading;
}
