import { engine, type Pointer } from '../../../js/engine/engine.js';
import { NDArray } from '../../../js/tensor/ndarray.js';
import type { Operand } from '../../../js/tensor/operand.js';
import { bytesAt } from '../../../js/engine/transfer.js';
import { withPinned } from '../../../js/memory/pin.js';

/** A reference to an eager value that copies nothing, outlives `dispose`, and does not count in `tf.memory()`. */
export class Held {
  readonly bytes: number;
  readonly #pointer: Pointer;

  constructor(value: Operand) {
    this.#pointer = withPinned(value, engine.retain);
    this.bytes = withPinned(value, bytesAt);
  }

  numpy(): NDArray {
    return NDArray.from(this.#pointer);
  }

  release(): void {
    engine.release(this.#pointer);
  }
}
