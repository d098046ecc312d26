// Set before any engine loads, since the peers cannot change it later.
export const settings = { threads: 1 };

export const isPage = typeof document !== 'undefined';

/** The address of a file in the installed peers. */
export const peerFile = (path) =>
  new URL(`node_modules/${path}`, isPage ? new URL('/tests/bench/', location.href) : import.meta.url);

/** For peers that choose their threads by the number of cores. */
export function claimCores(value) {
  Object.defineProperty(navigator, 'hardwareConcurrency', { value, configurable: true });
}
