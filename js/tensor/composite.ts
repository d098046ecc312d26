import { markAsOwn } from '../base/copies.js';
import { EagerTensor } from './eager-tensor.js';
import type { NDArray } from './ndarray.js';
import type { Tensor } from './operand.js';

/** A value made of several tensors, such as a SparseTensor. Sessions, functions and `tidy` see through it. */
export abstract class Composite {
  /** @internal */
  abstract components(): Tensor[];
  /** @internal One like this, made of other tensors. */
  abstract withComponents(components: Tensor[]): Composite;
  /** What `sess.run` gives for it. */
  abstract fetched(components: NDArray[]): unknown;
  /** @internal The values for its components, given what the user fed for the whole. */
  abstract fed(value: unknown): unknown[];

  /** @internal A handle of its own for a component, so that disposing of the caller's spares it. */
  protected held(component: Tensor): Tensor {
    return component instanceof EagerTensor ? component.alias() : component;
  }

  /** Frees the tensors that it is made of. This is never required. */
  dispose(): void {
    for (const component of this.components()) component.dispose();
  }
}
markAsOwn(Composite);
