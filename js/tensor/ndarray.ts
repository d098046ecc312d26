import { markAsOwn } from '../base/copies.js';
import {
  arrayTypeOf,
  asDType,
  dtypeOfArray,
  isComplex,
  partCount,
  type DType,
  type DTypeAlias,
} from '../base/dtypes.js';
import type { Pointer } from '../engine/engine.js';
import { InvalidArgumentError } from '../base/errors.js';
import { isArrayOfType } from '../base/realms.js';
import { asShape, elementCount, shapeText, type Shape } from '../base/shape.js';
import { CallSignature } from './keywords.js';
import { borrow, download, dtypeAt, shapeAt, textAt, upload, type Elements } from '../engine/transfer.js';

export type Scalar = number | bigint | boolean | string;
export type NestedList = Scalar | NestedList[];

const CONSTRUCTOR = new CallSignature('NDArray(dtype, shape, data)');

export const INSPECT = Symbol.for('nodejs.util.inspect.custom');

/**
 * A value that JavaScript owns, as `numpy()` and `sess.run` give it. It needs no disposing.
 * @example
 * tf.eye(2).numpy().tolist();
 */
export class NDArray {
  readonly dtype: DType;
  readonly shape: Shape;
  /** @internal Set if it stands for a plain float, which takes the dtype of other operands. */
  declare readonly plainValue?: number;
  /** @internal Set on one that takes the dtype of a tensor in the same op. */
  declare readonly adaptsToTensors?: boolean;
  /** Flat and row-major. The 16-bit floats come as a Float32Array, and bool as a Uint8Array. Complex numbers come as pairs of parts. */
  readonly data: Iterable<number> & Elements;

  constructor(dtype: DType | DTypeAlias, shape: Shape, data: Elements | { data: Elements });
  constructor(dtype: DType | DTypeAlias, keywords: { shape: Shape; data: Elements });
  constructor(keywords: { dtype: DType | DTypeAlias; shape: Shape; data: Elements });
  constructor(...args: unknown[]) {
    const [given, shape, data] = CONSTRUCTOR.bindKeywords(args) as [unknown, Shape, Elements];
    const dtype = (this.dtype = asDType(given));
    this.shape = asShape(shape);
    this.data = data as NDArray['data'];
    const wanted = dtype === 'string' ? Array : arrayTypeOf(dtype);
    const fits =
      dtype === 'string' ? Array.isArray(data) : isArrayOfType(data, wanted) || dtypeOfArray(data) === dtype;
    const length = elementCount(shape) * partCount(dtype);
    if (!fits || data.length !== length) {
      throw new InvalidArgumentError(
        `NDArray: ${dtype} data of shape ${shapeText(shape)} must be a ${wanted.name} of length ${length}`,
      );
    }
  }

  /** @internal A copy of a tensor in the engine's memory. */
  static from(tensor: Pointer): NDArray {
    return new NDArray(dtypeAt(tensor), shapeAt(tensor) as Shape, download(tensor));
  }

  get ndim(): number {
    return this.shape.length;
  }

  get size(): number {
    return elementCount(this.shape);
  }

  /** Nested arrays. 64-bit integers come as numbers if all of them fit exactly, and otherwise as BigInts. Complex numbers come as `{ real, imag }`. */
  tolist<T extends NestedList = NestedList>(): T;
  tolist(): NestedList {
    let items: NestedList[] = Array.from<Scalar>(this.data);
    if (isComplex(this.dtype))
      items = items.flatMap((real, i, parts) => (i % 2 ? [] : ({ real, imag: parts[i + 1] } as never)));
    if (this.dtype === 'bool') items = items.map(Boolean);
    if (typeof items[0] === 'bigint' && items.every((item) => Number.isSafeInteger(Number(item))))
      items = items.map(Number);
    for (let axis = this.ndim - 1; axis >= 0; axis--) {
      const [flat, size] = [items, this.shape[axis] ?? 0];
      items = Array.from({ length: elementCount(this.shape.slice(0, axis)) }, (_, i) =>
        flat.slice(i * size, (i + 1) * size),
      );
    }
    return items[0] as NestedList;
  }

  /** The one element of an array that has only one. */
  item<T extends Scalar = number>(): T;
  item(): Scalar {
    if (this.size === 1) return new NDArray(this.dtype, [], this.data).tolist<Scalar>();
    throw new InvalidArgumentError(
      `an array of shape ${shapeText(this.shape)} is not one number: read its .data or .tolist()`,
    );
  }

  valueOf(): Scalar | this {
    return this.ndim ? this : this.item();
  }

  [Symbol.toPrimitive](hint: string): Scalar {
    return hint === 'string' || (hint === 'default' && this.ndim) ? this.toString() : this.item();
  }

  toJSON(): NestedList {
    return this.tolist();
  }

  /** @internal NumPy's str() or repr(). */
  text(style: 'str' | 'repr'): string {
    return borrow(upload(this.dtype, this.shape, this.data), (tensor) => textAt(tensor, style));
  }

  /** The text that NumPy prints. */
  toString(): string {
    return this.text('str');
  }

  [INSPECT](): string {
    return this.toString();
  }
}
markAsOwn(NDArray);
