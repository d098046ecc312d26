// tf.TensorArray. In eager mode it is a JavaScript array of tensors, and in a graph a TensorList.
import { asDType, type DType } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { asPartialShape, shapeText, type PartialShape } from '../../base/shape.js';
import { split } from '../../ops/array/join.js';
import { mergedShape } from '../../ops/extra/tensor-shape.js';
import { context } from '../../runtime/context.js';
import { convert, staticValue } from '../../runtime/convert.js';
import { op, opAll } from '../../runtime/dispatch.js';
import { unobserved } from '../../runtime/observer.js';
import { Composite } from '../../tensor/composite.js';
import { CallSignature, keywordMethods } from '../../tensor/keywords.js';
import { INSPECT } from '../../tensor/ndarray.js';
import { Operand, type Tensor, type TensorLike } from '../../tensor/operand.js';
import { withTemporaries } from '../../tensor/ownership.js';
import { EagerItems, wholeNumbers, type ArraySettings } from './eager-items.js';

const CONSTRUCTOR = new CallSignature(
  'TensorArray(dtype, size?, dynamicSize?, clearAfterRead?, tensorArrayName?, handle?, flow?, inferShape?, elementShape?, colocateWithFirstWriteCall?, name?)',
);

export interface TensorArrayOptions {
  dtype?: DType;
  size?: TensorLike;
  /** Whether writing past the end makes it grow. */
  dynamicSize?: boolean;
  /** In eager mode, whether an item can be read only once. True by default. */
  clearAfterRead?: boolean;
  /** Whether all items must have the shape of the first. True by default. */
  inferShape?: boolean;
  elementShape?: PartialShape;
  name?: string;
}

type Name = string | { name?: string };

const shaped = (x: Tensor, shape: PartialShape): Tensor => (shape ? op('EnsureShape', [x], { shape }) : x);
const asIndex = (index: TensorLike): Tensor =>
  op('Cast', [convert(index, { hint: 'int32' })], { DstT: 'int32' });

/**
 * A list of tensors that a loop can fill, with gradients. Use what `write` returns: in a graph it is a new array.
 * @example
 * let squares = new tf.TensorArray(tf.int32, { size: 0, dynamicSize: true });
 * for (let i = 0; i < 4; i++) squares = squares.write(i, i * i);
 * squares.stack();
 */
export class TensorArray extends Composite {
  /** Shared by all versions of an array, so that what a loop's body learns of the shape is known after the loop. */
  #settings: ArraySettings;
  #list: Tensor;

  constructor(dtype: DType | TensorArrayOptions, size?: TensorLike | TensorArrayOptions, ...rest: unknown[]);
  /** @internal Another version of an array. */
  constructor(earlier: TensorArray, list: Tensor | undefined);
  constructor(...args: unknown[]) {
    super();
    if (args[0] instanceof TensorArray) {
      this.#settings = args[0].#settings;
      this.#list = args[1] as Tensor;
      return;
    }
    const [dtype, size, grows, clears = true, , , , infersShape = true, shape] = CONSTRUCTOR.bind(args);
    if (size === undefined)
      throw new InvalidArgumentError('TensorArray: give a size, which may be 0 with { dynamicSize: true }');
    const isKnown = !!staticValue(size as TensorLike);
    const [count = null] = isKnown ? wholeNumbers('size', size as TensorLike) : [];
    const settings = (this.#settings = {
      dtype: asDType(dtype),
      size: grows ? null : count,
      grows: Boolean(grows),
      clears: Boolean(clears),
      infersShape: Boolean(infersShape),
      elementShape: asPartialShape(shape),
    });
    this.#list = context.graph ? this.#reserve(size as TensorLike) : new EagerItems(settings, count ?? 0);
  }

  get dtype(): DType {
    return this.#settings.dtype;
  }

  /** The shape of the items, as far as it is known. */
  get elementShape(): PartialShape {
    return this.#settings.elementShape;
  }

  /** Whether writing past the end makes it grow. */
  get dynamicSize(): boolean {
    return this.#settings.grows;
  }

  /** The element shape as the list ops take it. */
  get #sizes(): Tensor {
    return convert(this.elementShape?.map((size) => size ?? -1) ?? -1, { dtype: 'int32' });
  }

  get #typed(): { element_dtype: DType } {
    return { element_dtype: this.dtype };
  }

  /** Set in eager mode only. */
  get #items(): EagerItems | undefined {
    return !context.graph && this.#list instanceof EagerItems ? this.#list : undefined;
  }

  /** The list in the graph that is being built, to which an eager array's items are copied. */
  get #handle(): Tensor {
    const list = this.#list;
    if (!(list instanceof EagerItems)) return list;
    return list.tensors.reduce<Tensor>(
      (handle, item, i) => (item ? op('TensorListSetItem', [handle, i, item]) : handle),
      this.#reserve(list.tensors.length),
    );
  }

  #reserve(size: TensorLike): Tensor {
    return op('TensorListReserve', [this.#sizes, asIndex(size)], this.#typed);
  }

  #accept(value: TensorLike, leadingAxes: 0 | 1): Tensor {
    const { dtype, elementShape, infersShape } = this.#settings;
    const tensor = convert(value, value instanceof Operand ? {} : { dtype });
    if (tensor.dtype !== dtype) {
      throw new InvalidArgumentError(
        `TensorArray dtype is ${dtype} but Op is trying to write dtype ${tensor.dtype}`,
        { reason: 'needs-cast', pythonClass: 'InvalidArgumentError' },
      );
    }
    const shape = tensor.shape?.slice(leadingAxes) ?? null;
    const merged = mergedShape(elementShape, shape);
    if (merged === undefined) {
      throw new InvalidArgumentError(
        `TensorArray: Incompatible shape for value (${shapeText(shape)}), expected (${shapeText(elementShape)}). For items of different shapes, pass { inferShape: false }`,
      );
    }
    if (infersShape) this.#settings.elementShape = merged;
    return tensor;
  }

  /** The item at an index. One that was never written is zeros. */
  read(index: TensorLike, _name?: Name): Tensor {
    return (
      this.#items?.read(index) ??
      shaped(
        op('TensorListGetItem', [this.#handle, asIndex(index), this.#sizes], this.#typed),
        this.elementShape,
      )
    );
  }

  /** The array with `value` at an index. */
  write(index: TensorLike, value: TensorLike, _name?: Name): TensorArray {
    return withTemporaries(() => {
      const tensor = this.#accept(value, 0);
      if (this.#items?.write(index, tensor)) return this;
      const attrs = { resize_if_index_out_of_bounds: this.dynamicSize };
      return new TensorArray(this, op('TensorListSetItem', [this.#handle, asIndex(index), tensor], attrs));
    });
  }

  /** All the items, along a new first axis. */
  stack(_name?: Name): Tensor {
    const { size, elementShape } = this.#settings;
    return (
      this.#items?.join('Pack') ??
      shaped(
        op('TensorListStack', [this.#handle, this.#sizes], this.#typed),
        elementShape && [size, ...elementShape],
      )
    );
  }

  /** The items at these indices, along a new first axis. */
  gather(indices: TensorLike, _name?: Name): Tensor {
    if (this.#items) return this.#items.join('Pack', indices);
    const { elementShape } = this;
    const rows = asIndex(indices);
    const items = op('TensorListGather', [this.#handle, rows, this.#sizes], this.#typed);
    return shaped(items, elementShape && [rows.shape?.[0] ?? null, ...elementShape]);
  }

  /** All the items, joined along their first axis. */
  concat(_name?: Name): Tensor {
    if (this.#items) return this.#items.join('ConcatV2');
    const { elementShape } = this;
    const joined = op('TensorListConcatV2', [this.#handle, this.#sizes, new BigInt64Array()], this.#typed);
    return shaped(joined, elementShape && [null, ...elementShape.slice(1)]);
  }

  /** The array with the slices of `value` along its first axis as its items. */
  unstack(value: TensorLike, _name?: Name): TensorArray {
    return withTemporaries(() => {
      const tensor = this.#accept(value, 1);
      if (this.#items?.replace(rowsOf(tensor))) return this;
      const array = new TensorArray(this, op('TensorListFromTensor', [tensor, this.#sizes]));
      if (!this.dynamicSize) array.#settings = { ...this.#settings, size: tensor.shape?.[0] ?? null };
      return array;
    });
  }

  /** The array with the slices of `value` at these indices. */
  scatter(indices: TensorLike, value: TensorLike, _name?: Name): TensorArray {
    return withTemporaries(() => {
      const tensor = this.#accept(value, 1);
      if (this.#items?.scatter(indices, rowsOf(tensor))) return this;
      return new TensorArray(
        this,
        op('TensorListScatterIntoExistingList', [this.#handle, tensor, asIndex(indices)]),
      );
    });
  }

  /** The array with `value` cut along its first axis into items of these lengths. */
  split(value: TensorLike, lengths: TensorLike, _name?: Name): TensorArray {
    return withTemporaries(() => {
      const pieces = split(convert(value, { dtype: this.dtype }), lengths);
      // The pieces differ in their first size only.
      if (this.#settings.infersShape) {
        this.#settings.elementShape = pieces[0]?.shape?.map((size, axis) => (axis ? size : null)) ?? null;
        this.#settings.infersShape = false;
      }
      return pieces.reduce<TensorArray>((array, piece, i) => array.write(i, piece), this);
    });
  }

  /** The number of items. */
  size(_name?: Name): Tensor {
    const size = this.#items?.tensors.length ?? this.#settings.size;
    return size === null ? op('TensorListLength', [this.#handle]) : convert(size);
  }

  /** The array itself. */
  identity(): this {
    return this;
  }

  /** Frees an eager array's items. This is never required. */
  close(_name?: Name): void {
    this.#list.dispose();
  }

  /** @internal */
  components(): Tensor[] {
    return [context.graph ? this.#handle : this.#list];
  }

  /** @internal */
  withComponents([list]: Tensor[]): TensorArray {
    if (list === this.#list) return this;
    if (context.graph || list instanceof EagerItems || 'graph' in (list as Tensor))
      return new TensorArray(this, list);
    // A function has returned it to eager mode.
    const items = new EagerItems(this.#settings, 0);
    const unpack = (): void => {
      const length = Number(
        op('TensorListLength', [list as Tensor])
          .numpy()
          .item(),
      );
      const read = (_: unknown, i: number): Tensor =>
        op('TensorListGetItem', [list as Tensor, i, this.#sizes], this.#typed);
      items.replace(Array.from({ length }, read));
    };
    unobserved(() => {
      withTemporaries(unpack);
    });
    list?.dispose();
    return new TensorArray(this, items);
  }

  /** A session cannot fetch it: fetch its `stack()`. */
  fetched(): never {
    throw new InvalidArgumentError('a TensorArray cannot be fetched or fed: use its stack() or unstack()');
  }

  /** @internal */
  fed(): never {
    return this.fetched();
  }

  override toString(): string {
    return `<tf.TensorArray dtype=${this.dtype} element_shape=${shapeText(this.elementShape)}>`;
  }

  [INSPECT](): string {
    return this.toString();
  }
}

/** The slices of an eager tensor along its first axis. */
export const rowsOf = (x: Tensor): Tensor[] => opAll('Unpack', [x], { num: x.shape?.[0] ?? 0 });

keywordMethods(
  TensorArray,
  'read(index, name?)',
  'write(index, value, name?)',
  'stack(name?)',
  'gather(indices, name?)',
  'concat(name?)',
  'unstack(value, name?)',
  'scatter(indices, value, name?)',
  'split(value, lengths, name?)',
  'size(name?)',
  'close(name?)',
);
