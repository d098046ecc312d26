import { runBody } from '../base/contexts.js';
import { EagerTensor } from './eager-tensor.js';
import { Operand } from './operand.js';
import { newestLease, now } from '../memory/residency.js';

/** Every tensor and variable that can be reached from a value, through any kind of container. */
function operandsIn(value: unknown): Set<unknown> {
  const seen = new Set([value]);
  for (const item of seen) {
    if (typeof item !== 'object' || !item || item instanceof Operand || ArrayBuffer.isView(item)) continue;
    const children: Iterable<unknown> =
      item instanceof Map || item instanceof Set ? item : Object.values(item);
    for (const child of children) if (typeof child === 'object') seen.add(child);
  }
  return seen;
}

/** Disposes of the tensors made after `start`, except those in `result`. They are all at the list's new end. */
export function sweep(start: number, result: unknown): void {
  let kept: Set<unknown> | undefined;
  for (let lease = newestLease(); lease.usedAt > start;) {
    const { resident } = lease;
    lease = lease.older;
    if (resident === result || !(resident instanceof EagerTensor) || resident.madeAt <= start) continue;
    if (result instanceof Operand || !(kept ??= operandsIn(result)).has(resident)) resident.dispose();
  }
}

/**
 * Runs `body`, and then disposes of the tensors that it made, except those that it returns. Variables stay.
 * @example
 * const y = tf.tidy(() => tf.constant([1, 2]).mul(3).add(1));
 */
export function tidy<R>(body: () => R): R {
  const start = now();
  let result: R | undefined;
  try {
    return (result = runBody('tidy', body));
  } finally {
    sweep(start, result);
  }
}

/**
 * Exempts a tensor from every `tidy` around it.
 * @example
 * let kept;
 * tf.tidy(() => void (kept = tf.keep(tf.range(3))));
 * kept;
 */
export function keep<T extends Operand>(tensor: T): T {
  if (tensor instanceof EagerTensor) tensor.madeAt = 0;
  return tensor;
}

/**
 * Disposes of every tensor and variable in an array or object.
 * @example
 * const parts = { x: tf.ones([2]), y: [tf.zeros([3])] };
 * tf.dispose(parts);
 */
export function dispose(container: unknown): void {
  for (const item of operandsIn(container)) if (item instanceof Operand) item.dispose();
}
