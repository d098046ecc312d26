// What a target uses to tell a refusal from a finding.
import * as tf from 'tensorscope';

/** Shared with the watchdog: the running case's seed, and whether that case has a right to go on for ever. */
export const progress = new Int32Array(new SharedArrayBuffer(8));

export function rethrowUnlessRefusal(error) {
  if (!(error instanceof tf.errors.OpError)) throw error;
}

/** For steps that should go on after a refusal. */
export function attempt(action) {
  try {
    return action();
  } catch (error) {
    return rethrowUnlessRefusal(error);
  }
}

export function mayNeverEnd(action) {
  Atomics.store(progress, 1, 1);
  try {
    return action();
  } finally {
    Atomics.store(progress, 1, 0);
  }
}
