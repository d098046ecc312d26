// A tensor that travels with another, as a mask does with a layer's output.
import { isEager } from '../../tensor/eager-tensor.js';
import type { Tensor } from '../../tensor/operand.js';
import { keep } from '../../tensor/tidy.js';

/** A handle that outlives the caller's, and every `tidy`. */
export const held = <T>(value: T): T => (isEager(value) ? (keep(value.alias()) as T) : value);

/** Companions of disposed tensors. They wait, because a `tidy` may be walking the list that they are in. */
const orphans: Tensor[] = [];

/** One kind of companion. An eager one is freed soon after the tensor that it accompanies. */
export class Attachment {
  readonly #companions = new WeakMap<object, Tensor>();

  of(tensor: unknown): Tensor | null {
    return this.#companions.get(tensor as object) ?? null;
  }

  set(tensor: unknown, given: unknown): void {
    if (!tensor || !given) return;
    for (const orphan of orphans.splice(0)) orphan.dispose();
    const companion = held(given as Tensor);
    this.#companions.set(tensor, companion);
    if (!isEager(tensor)) return;
    const disposeOfTensor = tensor.dispose.bind(tensor);
    function dispose(): void {
      disposeOfTensor();
      orphans.push(companion);
    }
    Object.defineProperty(tensor, 'dispose', { value: dispose, configurable: true });
  }
}
