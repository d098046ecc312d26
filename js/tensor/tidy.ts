// How users free tensors. The library frees its own through ownership.ts.
import { runBody } from '../base/contexts.js';
import { EagerTensor } from './eager-tensor.js';
import { Operand } from './operand.js';
import { operandsIn, sweep } from './ownership.js';
import { now } from '../memory/residency.js';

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
    sweep(start, result, 'anyone');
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
  tensor.parts?.forEach(keep);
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
