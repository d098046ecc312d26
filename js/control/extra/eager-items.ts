// What a TensorArray holds in eager mode, where it changes in place.
import { describe } from '../../base/describe.js';
import type { DType } from '../../base/dtypes.js';
import { InvalidArgumentError, OutOfRangeError } from '../../base/errors.js';
import { isFullyKnown, type PartialShape } from '../../base/shape.js';
import { zeros } from '../../ops/array/creation.js';
import { staticValue } from '../../runtime/convert.js';
import { op } from '../../runtime/dispatch.js';
import { Tensor, type TensorLike } from '../../tensor/operand.js';
import { withTemporaries } from '../../tensor/ownership.js';
import { keep } from '../../tensor/tidy.js';

/** As many as a list in a graph holds. */
const MAX_ITEMS = 2 ** 24;

export interface ArraySettings {
  readonly dtype: DType;
  /** Null if it may change, or is not known. */
  readonly size: number | null;
  readonly grows: boolean;
  readonly clears: boolean;
  infersShape: boolean;
  elementShape: PartialShape;
}

export function wholeNumbers(role: string, given: TensorLike): number[] {
  const numbers =
    typeof given === 'number'
      ? [given]
      : Array.from<unknown, number>(staticValue(given)?.data ?? [NaN], Number);
  const wrong = numbers.find((number) => !Number.isInteger(number) || number < 0 || number > MAX_ITEMS);
  if (wrong === undefined) return numbers;
  throw new OutOfRangeError(
    `TensorArray: the ${role} must be a whole number from 0 to ${MAX_ITEMS}, not ${describe(wrong)}`,
  );
}

function oneIndex(given: TensorLike): number {
  const [index, ...rest] = wholeNumbers('index', given);
  if (index !== undefined && !rest.length) return index;
  throw new InvalidArgumentError(
    'TensorArray: the index must be one number. For several, use gather or scatter',
  );
}

/** It stands where a graph has the list's handle, so that an eager loop passes it along. No op can take it. */
export class EagerItems extends Tensor {
  readonly dtype = 'variant' as DType;
  readonly shape = [];
  /** Undefined where nothing was written, and null where a read has cleared the item. */
  tensors: (Tensor | null | undefined)[];
  readonly #settings: ArraySettings;

  constructor(settings: ArraySettings, size: number) {
    super();
    this.#settings = settings;
    this.tensors = new Array<undefined>(size);
  }

  #at(index: number): Tensor {
    const { tensors } = this;
    if (index >= tensors.length)
      throw new OutOfRangeError(`Tried to read from index ${index} but array size is: ${tensors.length}`);
    const item = tensors[index];
    const { elementShape, dtype } = this.#settings;
    if (item || isFullyKnown(elementShape)) return item ?? zeros(elementShape as number[], dtype);
    throw new InvalidArgumentError(
      `TensorArray: nothing was written at index ${index}, and the shape of its zeros is unknown. Give an elementShape`,
    );
  }

  read(given: TensorLike): Tensor {
    const index = oneIndex(given);
    // Only a second read is refused: stacking or gathering gives zeros for what was cleared.
    if (this.tensors[index] === null) {
      throw new InvalidArgumentError(
        `Could not read index ${index} twice because it was cleared after a previous read. Make the TensorArray with { clearAfterRead: false }`,
        { pythonClass: 'InvalidArgumentError' },
      );
    }
    const item = withTemporaries(() => op('Identity', [this.#at(index)]));
    if (this.#settings.clears) this.#set(index, null);
    return item;
  }

  /** The array keeps a tensor of its own, which no `tidy` frees. */
  #set(index: number, value: Tensor | null): void {
    const own = value && keep(op('Identity', [value]));
    this.tensors[index]?.dispose();
    this.tensors[index] = own;
  }

  write(given: TensorLike, value: Tensor): this {
    const index = oneIndex(given);
    const { length } = this.tensors;
    if (index >= length && !this.#settings.grows) {
      throw new OutOfRangeError(
        `Tried to write to index ${index} but array is not resizeable and size is: ${length}. Make the TensorArray with { dynamicSize: true }`,
      );
    }
    this.#set(index, value);
    return this;
  }

  scatter(given: TensorLike, values: Tensor[]): this {
    const indices = wholeNumbers('index', given);
    if (indices.length !== values.length)
      throw new InvalidArgumentError(
        `TensorArray: ${indices.length} indices need as many slices, not ${values.length}`,
      );
    indices.forEach((index, i) => this.write(index, values[i] as Tensor));
    return this;
  }

  replace(values: Tensor[]): this {
    const { size } = this.#settings;
    if (size !== null && values.length > size)
      throw new InvalidArgumentError(
        `Cannot unstack ${values.length} tensors into a TensorArray of static size ${size}`,
      );
    this.dispose();
    values.forEach((value, i) => {
      this.#set(i, value);
    });
    return this;
  }

  join(type: 'Pack' | 'ConcatV2', indices?: TensorLike): Tensor {
    return withTemporaries(() => {
      const chosen = indices === undefined ? [...this.tensors.keys()] : wholeNumbers('index', indices);
      const items = chosen.map((index) => this.#at(index));
      if (items.length) return op(type, type === 'Pack' ? [items] : [items, 0]);
      const { elementShape, dtype } = this.#settings;
      return zeros(
        [0, ...(isFullyKnown(elementShape) ? elementShape.slice(type === 'Pack' ? 0 : 1) : [])],
        dtype,
      );
    });
  }

  pin(): never {
    throw new InvalidArgumentError('an eager TensorArray cannot be passed here: pass its stack() instead');
  }

  numpy(): never {
    return this.pin();
  }

  dispose(): void {
    for (const tensor of this.tensors) tensor?.dispose();
    this.tensors = [];
  }

  toString(): string {
    return `<${this.tensors.length} tensors>`;
  }
}
