// What users see of the engine's memory, and their one setting for it.
import { describe } from '../base/describe.js';
import { InvalidArgumentError } from '../base/errors.js';
import { onReset } from '../base/reset.js';
import { engine } from '../engine/engine.js';
import { fixBudget, heldBytes, leaseCount } from './residency.js';

export interface MemoryInfo {
  /** Eager tensors, variables and filled tapes that hold elements in the engine's memory. */
  numTensors: number;
  /** The bytes of those elements. A buffer counts once, however many of them share it. */
  numBytes: number;
  /** The bytes of all the engine's buffers: those, and what graphs, sessions and packed weights hold. */
  totalBytes: number;
  /** The size of the WebAssembly memory, which never shrinks. */
  heapBytes: number;
}

/**
 * What the engine holds now.
 * @example
 * Object.keys(tf.memory());
 */
export function memory(): MemoryInfo {
  return {
    numTensors: leaseCount(),
    numBytes: heldBytes(),
    totalBytes: engine.bufferBytes(),
    heapBytes: engine.HEAPU8.length,
  };
}

/**
 * Fixes how many bytes of eager values stay in the engine's memory. Beyond that, the least recently used are moved
 * to JavaScript's heap until they are needed again. With null, the default, the budget adapts to the program.
 * @example
 * tf.config.setMemoryBudget(null);
 */
export function setMemoryBudget(bytes: number | null): void {
  if (bytes !== null && !(typeof bytes === 'number' && bytes >= 0)) {
    throw new InvalidArgumentError(
      `setMemoryBudget: pass a number of bytes from 0 up, or null for a budget that adapts, not ${describe(bytes)}`,
    );
  }
  fixBudget(bytes);
}

onReset(() => {
  fixBudget(null);
});
