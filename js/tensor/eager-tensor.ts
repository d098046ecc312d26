import type { DType } from '../base/dtypes.js';
import { engine, type Pointer } from '../engine/engine.js';
import { FailedPreconditionError } from '../base/errors.js';
import { NDArray } from './ndarray.js';
import { Tensor } from './operand.js';
import { admit, endLease, Lease, now, readmit, touch, type Resident } from '../memory/residency.js';
import { shapeText, type Shape } from '../base/shape.js';
import { isRetainedByCore, Parked } from '../memory/parked.js';
import { withPinned } from '../memory/pin.js';
import { borrow, declareTensor, dtypeAt, shapeAt, textAt } from '../engine/transfer.js';

/** TensorFlow starts a value of several lines on a line of its own. */
export const onOwnLine = (text: string): string => (text.includes('\n') ? `\n${text}` : text);

/** Quicker than instanceof, which walks the prototypes. */
export const isEager = (value: unknown): value is EagerTensor =>
  (value as object | null | undefined)?.constructor === EagerTensor;

/** How many calls of users' functions the library has under way. `callUser` counts them. */
export const userCode = { depth: 0 };

/** A tensor with elements. It needs no finalizer: until it is parked, its lease keeps it alive. */
export class EagerTensor extends Tensor implements Resident {
  declare readonly dtype: DType;
  /** @internal What `tidy` goes by. Zero keeps the tensor. */
  declare madeAt: number;
  /** @internal Tells the library's temporaries from what a user's function made meanwhile. */
  declare madeAtDepth: number;
  /** @internal */
  declare private readonly lease: Lease;
  /** @internal Zero while parked and after dispose. */
  declare private address: Pointer;
  /** @internal */
  declare private knownShape: Shape | null;
  /** @internal */
  declare private parked: { id: number; elements: Parked } | null;

  /** @internal Takes over the reference. */
  constructor(pointer: Pointer) {
    super();
    this.dtype = dtypeAt(pointer);
    this.madeAt = now() + 1;
    this.madeAtDepth = userCode.depth;
    this.lease = new Lease(this);
    this.address = pointer;
    this.knownShape = null;
    this.parked = null;
    admit(this.lease, engine.hold(pointer) >>> 0);
  }

  /** @internal */
  pin(): Pointer {
    if (this.address) touch(this.lease);
    else this.restore();
    this.lease.pins++;
    return this.address;
  }

  /** @internal */
  override unpin(): void {
    this.lease.pins--;
  }

  get shape(): Shape {
    return (this.knownShape ??= withPinned(this, shapeAt) as Shape);
  }

  get isDisposed(): boolean {
    return !this.address && !this.parked;
  }

  /** @internal */
  park(): void {
    const { address } = this;
    // Nothing would be freed, and a graph knows what it captured by the address.
    if (isRetainedByCore(address)) return;
    this.knownShape ??= shapeAt(address) as Shape;
    const elements = Parked.claim(address);
    this.parked = { id: engine.tensorIdentity(address), elements };
    this.address = 0;
    endLease(this.lease);
    engine.drop(address);
    elements.park();
  }

  /** @internal */
  private restore(): void {
    if (!this.parked) {
      throw new FailedPreconditionError(
        `this ${this.dtype} tensor was disposed, by dispose(), using or tf.tidy. Dispose of it later or not at all, or return it from the tidy`,
      );
    }
    const { id, elements } = this.parked;
    borrow(declareTensor(this.dtype, this.shape), (tensor) => {
      const copied = elements.restore(tensor);
      engine.setTensorIdentity(tensor, id);
      engine.hold(engine.retain(tensor));
      this.address = tensor;
      this.parked = null;
      readmit(this.lease, copied);
    });
  }

  /** @internal The same value, to tapes as well, but disposed of separately. */
  alias(): EagerTensor {
    return new EagerTensor(withPinned(this, engine.retain));
  }

  numpy(): NDArray {
    return withPinned(this, (tensor) => NDArray.from(tensor));
  }

  dispose(): void {
    endLease(this.lease);
    engine.drop(this.address);
    this.address = 0;
    this.parked?.elements.abandon();
    this.parked = null;
  }

  toString(): string {
    return `tf.Tensor(${onOwnLine(withPinned(this, (tensor) => textAt(tensor, 'str')))}, shape=${shapeText(this.shape)}, dtype=${this.dtype})`;
  }

  toJSON(): unknown {
    return this.numpy().tolist();
  }
}
