// `tf.test`: what a program asks before it uses a GPU.
import { keywords } from '../../tensor/keywords.js';

/**
 * False: there is only the CPU.
 * @example
 * tf.test.isGpuAvailable();
 */
export const isGpuAvailable = keywords(
  'isGpuAvailable(cudaOnly?, minCudaComputeCapability?)',
  (_cudaOnly?: boolean, _capability?: unknown) => false,
);

/**
 * False: there is only the CPU.
 * @example
 * tf.test.isBuiltWithCuda();
 */
export const isBuiltWithCuda = keywords('isBuiltWithCuda()', () => false);

/**
 * False: there is only the CPU.
 * @example
 * tf.test.isBuiltWithGpuSupport();
 */
export const isBuiltWithGpuSupport = keywords('isBuiltWithGpuSupport()', () => false);

/**
 * Empty: there is only the CPU.
 * @example
 * tf.test.gpuDeviceName();
 */
export const gpuDeviceName = keywords('gpuDeviceName()', () => '');
