import { Composite } from '../../tensor/composite.js';
import type { DType } from '../../base/dtypes.js';
import { UnimplementedError } from '../../base/errors.js';
import { INSPECT, type NDArray, type NestedList } from '../../tensor/ndarray.js';
import type { Tensor } from '../../tensor/operand.js';
import { GraphTensor } from '../../runtime/operation.js';
import type { PartialShape } from '../../base/shape.js';
import { raggedText } from './ragged-text.js';

function rowsOf(items: NestedList[], rowSplits: NDArray): NestedList[][] {
  const splits = rowSplits.tolist<number[]>();
  return splits.slice(1).map((end, row) => items.slice(splits[row], end));
}

/** What `sess.run` gives for a RaggedTensor. */
export class RaggedTensorValue {
  /** @internal */
  constructor(
    readonly values: NDArray | RaggedTensorValue,
    readonly rowSplits: NDArray,
  ) {}

  /** The rows, as nested arrays. */
  toList(): NestedList[][] {
    const { values } = this;
    return rowsOf(
      values instanceof RaggedTensorValue ? values.toList() : values.tolist<NestedList[]>(),
      this.rowSplits,
    );
  }

  /** @internal */
  text(): string {
    return raggedText(this.toList());
  }

  toString(): string {
    return `<tf.RaggedTensorValue ${this.text()}>`;
  }

  [INSPECT](): string {
    return this.toString();
  }
}

/**
 * Rows of different lengths, as `tf.strings.split` and `tf.ragged` give them. Row `i` is `values[rowSplits[i]:rowSplits[i + 1]]`.
 * @example
 * tf.strings.split(['a b c', 'd']).toList();
 */
export class RaggedTensor extends Composite {
  /** All the rows, end to end. */
  readonly values: Tensor | RaggedTensor;
  readonly rowSplits: Tensor;

  /** @internal */
  constructor(
    values: Tensor | RaggedTensor,
    rowSplits: Tensor,
    /** The length of every row, if they are known to be equally long. */
    readonly uniformRowLength: number | null = null,
  ) {
    super();
    this.values = values instanceof RaggedTensor ? values : this.held(values);
    this.rowSplits = this.held(rowSplits);
  }

  get dtype(): DType {
    return this.values.dtype;
  }

  /** The size of a ragged axis is null. */
  get shape(): PartialShape {
    const splitCount = this.rowSplits.shape?.[0];
    return [splitCount ? splitCount - 1 : null, this.uniformRowLength, ...(this.values.shape ?? []).slice(1)];
  }

  /** Every element, in one vector. */
  get flatValues(): Tensor {
    return this.values instanceof RaggedTensor ? this.values.flatValues : this.values;
  }

  /** The rows, as nested arrays. Only an eager value has any. */
  toList(): NestedList[][] {
    return this.#value().toList();
  }

  #value(): RaggedTensorValue {
    return this.fetched(this.components().map((part) => part.numpy()));
  }

  /** @internal */
  components(): Tensor[] {
    return [
      this.rowSplits,
      ...(this.values instanceof RaggedTensor ? this.values.components() : [this.values]),
    ];
  }

  /** @internal */
  withComponents([rowSplits, ...rest]: Tensor[]): RaggedTensor {
    return new RaggedTensor(
      this.values instanceof RaggedTensor ? this.values.withComponents(rest) : (rest[0] as Tensor),
      rowSplits as Tensor,
    );
  }

  fetched([rowSplits, ...rest]: NDArray[]): RaggedTensorValue {
    return new RaggedTensorValue(
      this.values instanceof RaggedTensor ? this.values.fetched(rest) : (rest[0] as NDArray),
      rowSplits as NDArray,
    );
  }

  /** @internal */
  fed(): never {
    throw new UnimplementedError('a RaggedTensor cannot be fed whole: feed its values and its rowSplits');
  }

  override toString(): string {
    if (this.rowSplits instanceof GraphTensor)
      return `tf.RaggedTensor(values=${String(this.values)}, row_splits=${String(this.rowSplits)})`;
    return `<tf.RaggedTensor ${this.#value().text()}>`;
  }

  [INSPECT](): string {
    return this.toString();
  }
}
