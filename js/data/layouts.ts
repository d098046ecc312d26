// How each kind of tensor is laid out as dense parts, cut into rows and stacked.
import type { DType } from '../base/dtypes.js';
import { InvalidArgumentError } from '../base/errors.js';
import { shapeText, type PartialShape } from '../base/shape.js';
import { Spec } from '../control/tensor-spec.js';
import { RaggedTensor } from '../ops/composite/ragged-tensor.js';
import { Sparse } from '../ops/composite/sparse-tensor.js';
import { INSPECT } from '../tensor/ndarray.js';
import type { Tensor } from '../tensor/operand.js';
import {
  concatenate,
  int64s,
  numbersOf,
  refuseElement,
  rowReader,
  rowsBetween,
  stack,
  type Stored,
} from './stored.js';

export interface Rows {
  count: number;
  /** Adds the parts of one row to `element`. */
  take(row: number, element: Stored[]): void;
}

const denseSpec = (shape: PartialShape, dtype: DType): Spec => new Spec(shape, dtype, null);

export const tensorShapeText = (shape: PartialShape): string =>
  `TensorShape(${shape ? `[${shape.map((size) => size ?? 'None').join(', ')}]` : 'None'})`;

export abstract class Layout {
  constructor(
    readonly shape: PartialShape,
    readonly dtype: DType,
  ) {}

  abstract get parts(): Spec[];
  abstract build(parts: Tensor[]): unknown;
  /** The same kind with another shape, which has `addedAxes` more at its front. */
  abstract reshaped(shape: PartialShape, addedAxes: number): Layout;
  abstract rows(parts: Stored[]): Rows;
  /** `column` gives one part of every item. */
  abstract stack(column: (part: number) => Stored[]): Stored[];

  /** What `elementSpec` shows. */
  get spec(): object {
    return this;
  }

  batched(size: number | null): Layout {
    return this.reshaped(this.shape && [size, ...this.shape], 1);
  }

  unbatched(): Layout {
    if (this.shape?.length === 0)
      throw new InvalidArgumentError('Unbatching a tensor is only supported for rank >= 1');
    return this.reshaped(this.shape && this.shape.slice(1), -1);
  }

  [INSPECT](): string {
    return (this.spec as Spec).toString();
  }
}

export class DenseLayout extends Layout {
  get parts(): Spec[] {
    return [this.spec];
  }

  override get spec(): Spec {
    return denseSpec(this.shape, this.dtype);
  }

  build([tensor]: Tensor[]): unknown {
    return tensor;
  }

  reshaped(shape: PartialShape): Layout {
    return new DenseLayout(shape, this.dtype);
  }

  rows([value]: [Stored]): Rows {
    const rowAt = rowReader(value);
    const count = value.shape[0] ?? refuseElement('a scalar cannot be cut into rows');
    return { count, take: (row, element) => void element.push(rowAt(row)) };
  }

  stack(column: (part: number) => Stored[]): Stored[] {
    return [stack(column(0))];
  }
}

function splitsOf(lengths: number[]): Stored {
  let total = 0;
  return int64s([0, ...lengths.map((length) => (total += length))]);
}

const lengthsOf = (splits: number[]): number[] => splits.slice(1).map((end, i) => end - (splits[i] ?? 0));

/** Row splits for each ragged axis, and then the values. With no such axis it is a tensor whose batches are ragged. */
export class RaggedLayout extends Layout {
  constructor(
    shape: PartialShape,
    dtype: DType,
    readonly raggedRank: number,
  ) {
    super(shape, dtype);
  }

  get parts(): Spec[] {
    const { shape, raggedRank } = this;
    const splits = Array.from({ length: raggedRank }, () => denseSpec([null], 'int64'));
    return [...splits, denseSpec(shape && [null, ...shape.slice(raggedRank + 1)], this.dtype)];
  }

  build(parts: Tensor[]): unknown {
    return (parts as (Tensor | RaggedTensor)[]).reduceRight(
      (values, splits) => new RaggedTensor(values, splits as Tensor),
    );
  }

  reshaped(shape: PartialShape, addedAxes: number): Layout {
    const rank = this.raggedRank + addedAxes;
    if (rank < 0) return new DenseLayout(shape, this.dtype);
    const sizes = shape?.map((size, axis) => (addedAxes > 0 && axis === 1 ? null : size));
    return new RaggedLayout(sizes ?? null, this.dtype, rank);
  }

  rows(parts: Stored[]): Rows {
    const values = parts.at(-1) as Stored;
    const [outer, ...inner] = parts.slice(0, -1).map(numbersOf);
    if (!outer) return new DenseLayout(this.shape, this.dtype).rows([values]);
    return {
      count: outer.length - 1,
      take(row, element) {
        let [start = 0, end = 0] = outer.slice(row, row + 2);
        for (const splits of inner) {
          element.push(splitsOf(lengthsOf(splits.slice(start, end + 1))));
          [start, end] = [splits[start] ?? 0, splits[end] ?? 0];
        }
        element.push(rowsBetween(values, start, end));
      },
    };
  }

  stack(column: (part: number) => Stored[]): Stored[] {
    const { raggedRank } = this;
    const outer = column(0).map(({ shape }) => (shape[0] ?? 0) - (raggedRank ? 1 : 0));
    const inner = Array.from({ length: raggedRank }, (_, axis) =>
      column(axis).flatMap((splits) => lengthsOf(numbersOf(splits))),
    );
    return [...[outer, ...inner].map(splitsOf), concatenate(column(raggedRank))];
  }

  override toString(): string {
    return `RaggedTensorSpec(${tensorShapeText(this.shape)}, tf.${this.dtype}, ${this.raggedRank}, tf.int64)`;
  }
}

function coordinatesOf(indices: Stored): number[][] {
  const [count = 0, rank = 0] = indices.shape;
  const flat = numbersOf(indices);
  return Array.from({ length: count }, (_, i) => flat.slice(i * rank, (i + 1) * rank));
}

/** Indices, values and the dense shape. */
export class SparseLayout extends Layout {
  get parts(): Spec[] {
    const rank = this.shape?.length ?? null;
    return [denseSpec([null, rank], 'int64'), denseSpec([null], this.dtype), denseSpec([rank], 'int64')];
  }

  build(parts: Tensor[]): unknown {
    return new Sparse(parts, 'graph' in (parts[0] as Tensor) ? this.shape : undefined);
  }

  reshaped(shape: PartialShape): Layout {
    return new SparseLayout(shape, this.dtype);
  }

  rows([indices, values, denseShape]: [Stored, Stored, Stored]): Rows {
    const [count = 0, ...rest] = numbersOf(denseShape);
    const coordinates = coordinatesOf(indices);
    const entries: (number[] | undefined)[] = [];
    coordinates.forEach(([row = 0], entry) => (entries[row] ??= []).push(entry));
    return {
      count,
      take(row, element) {
        const own = entries[row] ?? [];
        const inner = own.flatMap((entry) => coordinates[entry]?.slice(1) ?? []);
        const pieces = own.map((entry) => rowsBetween(values, entry, entry + 1));
        const joined = concatenate([rowsBetween(values, 0, 0), ...pieces]);
        element.push(int64s(inner, [own.length, rest.length]), joined, int64s(rest));
      },
    };
  }

  stack(column: (part: number) => Stored[]): Stored[] {
    const shapes = column(2).map(numbersOf);
    const sizes = shapes.reduce((a, b) =>
      a.length === b.length
        ? a.map((size, axis) => Math.max(size, b[axis] ?? 0))
        : refuseElement(`Cannot batch sparse tensors of shapes ${shapeText(a)} and ${shapeText(b)}`),
    );
    const indices = column(0).flatMap((own, row) => coordinatesOf(own).map((at) => [row, ...at]));
    return [
      int64s(indices.flat(), [indices.length, sizes.length + 1]),
      concatenate(column(1)),
      int64s([shapes.length, ...sizes]),
    ];
  }

  override toString(): string {
    return `SparseTensorSpec(${tensorShapeText(this.shape)}, tf.${this.dtype})`;
  }
}

/** The layout of a tensor of any kind, and its parts. */
export function takeApart<T extends Pick<Spec, 'shape' | 'dtype'>>(value: T): [Layout, (T | Tensor)[]] {
  const { shape, dtype } = value;
  if (value instanceof Sparse) return [new SparseLayout(shape, dtype), value.components()];
  if (!(value instanceof RaggedTensor)) return [new DenseLayout(shape, dtype), [value]];
  const parts = value.components();
  return [new RaggedLayout(shape, dtype, parts.length - 1), parts];
}

/** The layout that a user's spec of any kind stands for. */
export function layoutOf(spec: unknown): Layout | undefined {
  if (spec instanceof Layout) return spec;
  const { shape, dtype, raggedRank } = Object(spec) as Partial<RaggedLayout>;
  if (shape === undefined || !dtype) return undefined;
  if (raggedRank !== undefined) return new RaggedLayout(shape, dtype, raggedRank);
  return String(spec).startsWith('Sparse') ? new SparseLayout(shape, dtype) : new DenseLayout(shape, dtype);
}
