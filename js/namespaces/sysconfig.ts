// `tf.sysconfig`
import { engine } from '../core/engine.js';
import { isRelaxed, isShared } from '../core/load.js';

/**
 * Which engine was loaded, and how many threads a large op would get now. Helpers start with the first large work.
 * @example
 * tf.sysconfig.getBuildInfo();
 */
export const getBuildInfo = (): { relaxedSimd: boolean; sharedMemory: boolean; threads: number } => ({
  relaxedSimd: isRelaxed,
  sharedMemory: isShared,
  threads: engine.readyThreads(),
});
