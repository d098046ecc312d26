// Telling the library's values apart, and keeping eager ones.
import { withPinned } from '../memory/pin.js';
import { RaggedTensorValue, type RaggedTensor } from '../ops/composite/ragged-tensor.js';
import { SparseValue, type Sparse } from '../ops/composite/sparse-tensor.js';
import { EagerVariable } from '../runtime/variable.js';
import { Composite } from '../tensor/composite.js';
import { EagerTensor } from '../tensor/eager-tensor.js';
import { NDArray } from '../tensor/ndarray.js';
import type { Operand } from '../tensor/operand.js';
import { Held, holdsNaN } from './held.js';

export type EagerValue = Operand | Sparse | RaggedTensor;

export const isComposite = (value: unknown): value is Sparse | RaggedTensor => value instanceof Composite;
export const isEagerVariable = (value: unknown): value is EagerVariable => value instanceof EagerVariable;

export function isEagerValue(value: unknown): value is EagerValue {
  const first: unknown = isComposite(value) ? value.components()[0] : value;
  return first instanceof EagerTensor ? !first.isDisposed : isEagerVariable(first);
}

/** What `numpy()` and `sess.run` give. */
export const isFetchedValue = (value: unknown): boolean =>
  value instanceof NDArray || value instanceof SparseValue || value instanceof RaggedTensorValue;

const partsOf = (value: EagerValue): Operand[] => (isComposite(value) ? value.components() : [value]);

/** An eager value as it is now, whatever is disposed of or assigned later. */
export class Snapshot {
  readonly bytes: number;
  readonly #parts: Held[];
  readonly #composite: Composite | undefined;

  static holdsNaN(value: EagerValue): boolean {
    return partsOf(value).some((part) => withPinned(part, holdsNaN));
  }

  constructor(value: EagerValue) {
    this.#parts = partsOf(value).map((part) => Held.of(part));
    this.#composite = isComposite(value) ? value : undefined;
    this.bytes = this.#parts.reduce((sum, part) => sum + part.bytes, 0);
  }

  /** What `sess.run` would give for it. Undefined once it is released. */
  numpy(): unknown {
    const arrays = this.#parts.map((part) => part.numpy());
    return this.#composite && arrays.length ? this.#composite.fetched(arrays) : arrays[0];
  }

  release(): void {
    for (const part of this.#parts.splice(0)) part.release();
  }
}
