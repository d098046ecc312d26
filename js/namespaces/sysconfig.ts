// `tf.sysconfig`
import { engine } from '../engine/engine.js';
import { isRelaxed, isShared } from '../engine/load.js';

/**
 * Which engine was loaded, and how many threads a large op would get now. Worker threads start once there is enough
 * large work.
 * @example
 * Object.keys(tf.sysconfig.getBuildInfo());
 */
export const getBuildInfo = (): { relaxedSimd: boolean; sharedMemory: boolean; threads: number } => ({
  relaxedSimd: isRelaxed,
  sharedMemory: isShared,
  threads: engine.readyThreads(),
});
