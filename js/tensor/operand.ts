import { markAsOwn } from '../base/copies.js';
import type { DType, TypedArray } from '../base/dtypes.js';
import type { Pointer } from '../engine/engine.js';
import { FailedPreconditionError, InvalidArgumentError } from '../base/errors.js';
import { DISPOSE } from '../base/dispose.js';
import { INSPECT, type NDArray, type Scalar } from './ndarray.js';
import type { TensorSizes } from '../base/shape.js';

/** Whatever can stand where a tensor is wanted. */
export type TensorLike = Operand | NDArray | Scalar | TypedArray | Uint8ClampedArray | readonly TensorLike[];

/** What tensors and variables share. The files in js/ops add Python's operators to it with defineOperator. */
export abstract class Operand {
  abstract readonly dtype: DType;
  /** In a graph an unknown size is null, and so is a shape of unknown rank. */
  abstract readonly shape: TensorSizes;
  /** @internal The tensors that it holds, if it is made of others. They live as long as it does. */
  declare readonly parts?: readonly Operand[];
  /** @internal The core's Tensor, which stays in place until `unpin`. Use it through js/memory/pin.ts. */
  abstract pin(): Pointer;
  /** @internal Its value, as the next op should see it. */
  abstract asTensor(): Tensor;
  /** A copy of the elements. Only eager values have any. */
  abstract numpy(): NDArray;
  /** Frees an eager value's memory now. This is never required. */
  abstract dispose(): void;
  abstract toString(): string;

  /** @internal */
  unpin(): void {
    // Only eager values are ever parked.
  }

  /** The number of axes, or null if it is unknown. */
  get ndim(): number | null {
    return this.shape?.length ?? null;
  }

  /** The same as `shape`. */
  getShape(): TensorSizes {
    return this.shape;
  }

  [DISPOSE](): void {
    this.dispose();
  }

  [Symbol.toPrimitive](hint: string): string {
    if (hint === 'string') return this.toString();
    throw new InvalidArgumentError(
      "JavaScript's operators do not work on tensors: write a.add(b), a.sub(b), a.mul(b) or a.div(b). For the text use String(t), and for the value t.numpy()",
    );
  }

  [INSPECT](): string {
    try {
      return this.toString();
    } catch (error) {
      if (error instanceof FailedPreconditionError) return `<disposed ${this.constructor.name}>`;
      throw error;
    }
  }
}
markAsOwn(Operand);

/** An immutable value: an EagerTensor, which has elements, or a GraphTensor, which a session computes. */
export abstract class Tensor extends Operand {
  /** @internal */
  asTensor(): this {
    return this;
  }
}

/**
 * Adds a method to tensors and variables. Declare it beside the call:
 * `declare module './operand.js' { interface Operand { neg(): Tensor } }`.
 */
export function defineOperator(
  name: keyof Operand,
  apply: (self: Operand, ...rest: never[]) => unknown,
): void {
  function method(this: Operand, ...rest: never[]): unknown {
    return apply(this, ...rest);
  }
  Object.defineProperty(Operand.prototype, name, { value: method, writable: true, configurable: true });
}
