// Set before any engine loads, since the peers cannot change it later.
export const settings = { threads: 1 };

export const isPage = typeof document !== 'undefined';

/** The address of a file, from the project's top folder. */
export const projectFile = (path) =>
  new URL(path, isPage ? location.origin : new URL('../..', import.meta.url));

/** The address of a file in the installed peers. */
export const peerFile = (path) => projectFile(`tests/bench/node_modules/${path}`);

/** For peers that choose their threads by the number of cores. */
export function claimCores(value) {
  Object.defineProperty(navigator, 'hardwareConcurrency', { value, configurable: true });
}
