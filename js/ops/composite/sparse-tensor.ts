// A tensor that lists only some of its elements, and what a session gives for one.
import { api } from '../../runtime/api.js';
import { Composite } from '../../tensor/composite.js';
import { convert, staticValue } from '../../runtime/convert.js';
import { describe } from '../../base/describe.js';
import { named } from '../../runtime/dispatch.js';
import type { DType } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { constructible, keywordMethods, keywords } from '../../tensor/keywords.js';
import { INSPECT, NDArray } from '../../tensor/ndarray.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { runFetch, type RunArguments } from '../../runtime/operation.js';
import { areCompatible, MAX_RANK, shapeText, type PartialShape } from '../../base/shape.js';

/** The three arrays of a sparse tensor. It can be unpacked as `[indices, values, denseShape]`. */
export class SparseValue<T = NDArray> {
  constructor(
    readonly indices: T,
    readonly values: T,
    readonly denseShape: T,
  ) {}

  [Symbol.iterator](): Iterator<T> {
    return [this.indices, this.values, this.denseShape].values();
  }

  toString(): string {
    const text = (part: T): string => (part instanceof NDArray ? part.text('repr') : describe(part));
    return `SparseTensorValue(indices=${text(this.indices)}, values=${text(this.values)}, dense_shape=${text(this.denseShape)})`;
  }

  [INSPECT](): string {
    return this.toString();
  }
}

function staticShape(denseShape: Tensor): PartialShape {
  const rank = denseShape.shape?.[0] ?? null;
  if (rank === null) return null;
  if (rank > MAX_RANK)
    throw new InvalidArgumentError(
      `SparseTensor: denseShape has ${rank} sizes, but a tensor can have at most ${MAX_RANK} axes`,
    );
  const sizes = staticValue(denseShape)?.data;
  return Array.from({ length: rank }, (_, axis) => {
    const size = Number(sizes?.[axis] ?? -1);
    if (size < -1) throw new InvalidArgumentError(`SparseTensor: denseShape holds the negative size ${size}`);
    return size < 0 ? null : size;
  });
}

export class Sparse extends Composite {
  /** A row of int64 coordinates for each listed element. */
  readonly indices: Tensor;
  readonly values: Tensor;
  /** The shape of the dense form, as an int64 tensor. */
  readonly denseShape: Tensor;
  /** The shape of the dense form, as far as it is known. */
  readonly shape: PartialShape;

  /** @internal `shape` is what the caller knows of the dense shape. */
  constructor([indices, values, denseShape]: readonly Tensor[], shape?: PartialShape) {
    super();
    this.indices = this.held(indices as Tensor);
    this.values = this.held(values as Tensor);
    this.denseShape = this.held(denseShape as Tensor);
    const [count = null, rank = null] = this.indices.shape ?? [];
    if (
      !areCompatible(this.indices.shape, [count, rank]) ||
      !areCompatible(this.values.shape, [count]) ||
      !areCompatible(this.denseShape.shape, [rank])
    ) {
      const shapes = this.components().map((part) => shapeText(part.shape));
      throw new InvalidArgumentError(
        `SparseTensor: indices, values and denseShape must have shapes (n, rank), (n,) and (rank,), but have ${shapes.join(', ')}`,
      );
    }
    this.shape = shape ?? staticShape(this.denseShape);
  }

  get dtype(): DType {
    return this.values.dtype;
  }

  /** The same as `shape`. */
  getShape(): PartialShape {
    return this.shape;
  }

  /** One with other values at the same indices. */
  withValues(newValues: TensorLike | { newValues: TensorLike }): Sparse;
  withValues(values: TensorLike): Sparse {
    return SparseTensor(this.indices, values, this.denseShape);
  }

  /** Its value in the given or the default session. */
  eval(...args: RunArguments): SparseValue {
    return Reflect.apply(runFetch, this, args) as SparseValue;
  }

  /** @internal */
  components(): Tensor[] {
    return [this.indices, this.values, this.denseShape];
  }

  /** @internal */
  withComponents(components: Tensor[]): Sparse {
    return new Sparse(components);
  }

  fetched(components: NDArray[]): SparseValue {
    return new SparseValue(...(components as [NDArray, NDArray, NDArray]));
  }

  /** @internal */
  fed(value: unknown): unknown[] {
    const parts = sparseParts(value) ?? value;
    if (Array.isArray(parts) && parts.length === 3) return parts;
    throw new InvalidArgumentError(
      `feed a SparseTensor a SparseTensorValue or [indices, values, denseShape], not ${describe(value)}`,
    );
  }

  override toString(): string {
    return `SparseTensor(indices=${String(this.indices)}, values=${String(this.values)}, dense_shape=${String(this.denseShape)})`;
  }

  [INSPECT](): string {
    return this.toString();
  }
}

/** Any value that is accepted as a sparse tensor. */
export type SparseLike = Sparse | SparseValue<TensorLike>;

export const isSparse = (value: unknown): value is SparseLike =>
  value instanceof Sparse || value instanceof SparseValue;

const sparseParts = (value: unknown): [TensorLike, TensorLike, TensorLike] | undefined =>
  isSparse(value) ? [value.indices, value.values, value.denseShape] : undefined;

export function asSparse(value: unknown, owner: string): Sparse {
  if (value instanceof Sparse) return value;
  const parts = sparseParts(value);
  if (parts) return SparseTensor(...parts);
  throw new InvalidArgumentError(
    `${owner}: ${describe(value)} is not a SparseTensor. Make one with tf.SparseTensor or tf.sparse.fromDense`,
  );
}

export type SparseTensor = Sparse;

/**
 * A tensor that is zero except for `values`, at `indices`. It works with or without `new`.
 * @example
 * tf.SparseTensor({ indices: [[0, 0], [1, 2]], values: [1, 2], denseShape: [3, 4] });
 */
export const SparseTensor = constructible(
  api(
    'SparseTensor(indices, values, denseShape)',
    (indices: TensorLike, values: TensorLike, denseShape: TensorLike): Sparse =>
      named(
        undefined,
        'SparseTensor',
        () =>
          new Sparse([
            convert(indices, { dtype: 'int64', name: 'indices' }),
            convert(values, { name: 'values' }),
            convert(denseShape, { dtype: 'int64', name: 'dense_shape' }),
          ]),
      ),
  ),
  Sparse,
);

export type SparseTensorValue = SparseValue;

/** What `sess.run` gives for a sparse tensor, and takes as a feed for one. */
export const SparseTensorValue = constructible(
  keywords(
    'SparseTensorValue(indices, values, denseShape)',
    (indices: TensorLike, values: TensorLike, denseShape: TensorLike) =>
      new SparseValue(indices, values, denseShape),
  ),
  SparseValue,
);

keywordMethods(Sparse, 'withValues(newValues)');
