// The entry points in this folder are thin. What they do is in cores.ts, which loads when one is first called.
import { lazyModule, whenReady } from '../common/pending.js';
import type * as Cores from './cores.js';

const cores = lazyModule(() => import('./cores.js'));

/** Once the module has loaded, `use` runs before this returns. */
export const withCores = <R>(use: (loaded: typeof Cores) => R): Promise<Awaited<R>> =>
  whenReady(() => use(cores())) as Promise<Awaited<R>>;
