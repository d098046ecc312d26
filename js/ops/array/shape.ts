// Asking for a tensor's shape, and giving its elements another.
import { api } from '../../runtime/api.js';
import { Composite } from '../../tensor/composite.js';
import { context } from '../../runtime/context.js';
import { convert } from '../../runtime/convert.js';
import { named, op, opAll } from '../../runtime/dispatch.js';
import type { DType } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { isFullyKnown, shapeText, type PartialShape } from '../../base/shape.js';

/** Of a sparse tensor, the shape that it stands for. */
const denseShapeOf = (input: unknown): Tensor | undefined =>
  input instanceof Composite ? (input as { denseShape?: Tensor }).denseShape : undefined;

/** Where a graph knows the answer it gets a constant, which needs no feed. */
export function measure(
  type: 'Shape' | 'Size' | 'Rank',
  input: TensorLike,
  outType?: DType,
  name?: string,
): Tensor {
  return named(name, type, (scope) => {
    const dense = denseShapeOf(input);
    if (dense) {
      if (type === 'Rank') return op('Size', [dense], undefined, scope);
      const wide = type === 'Size' ? op('Prod', [dense, 0]) : dense;
      return op('Cast', [wide], { DstT: outType ?? 'int32' }, scope);
    }
    const x = convert(input, { name: 'input' });
    const sizes = x.shape;
    if (context.graph && sizes) {
      const known = { dtype: outType ?? 'int32', name: scope };
      if (type === 'Rank') return convert(sizes.length, known);
      if (type === 'Shape' && isFullyKnown(sizes)) return convert(sizes, known);
      const count = isFullyKnown(sizes) ? sizes.reduce((a, b) => a * b, 1) : Infinity;
      if (count < 2 ** 31) return convert(count, known);
    }
    return op(type, [x], outType && { out_type: outType }, scope);
  });
}

/** The size of an axis: a number if it is known, else a scalar tensor. */
export function sizeAlong(x: Tensor, axis: number): number | Tensor {
  const size = x.shape ? x.shape.at(axis) : null;
  if (size === undefined) {
    throw new InvalidArgumentError(`axis ${axis} is out of range for shape ${shapeText(x.shape)}`);
  }
  return size ?? op('StridedSlice', [op('Shape', [x]), [axis], [axis + 1], [1]], { shrink_axis_mask: 1 });
}

/** The rank of a tensor, for the functions whose ops depend on it. */
export function knownRank(x: Tensor, caller: string, parameter: string): number {
  if (x.ndim !== null) return x.ndim;
  throw new InvalidArgumentError(
    `${caller}: the rank of '${parameter}' must be known. State it with tf.ensureShape; the sizes may be null`,
  );
}

/** A vector as a tensor of `rank` axes that lies along `axis`, ready to broadcast. */
export const alongAxis = (vector: TensorLike, axis: number, rank: number): Tensor =>
  op('Reshape', [vector, Array.from({ length: rank }, (_, i) => (i === axis ? -1 : 1))]);

/**
 * The sizes of the axes, as a tensor. Unlike `x.shape`, in a graph it includes sizes that are known only at run time.
 * @example
 * tf.shape(tf.zeros([2, 3]));
 */
export const shape = api(
  'shape(input, outType?, name?)',
  (input: TensorLike, outType?: DType, name?: string) => measure('Shape', input, outType, name),
);

/**
 * The shape of each of several tensors.
 * @example
 * tf.shapeN([tf.zeros([2, 3]), tf.zeros([4])]);
 */
export const shapeN = api(
  'shapeN(input, outType?, name?)',
  (input: readonly TensorLike[], outType?: DType, name?: string) =>
    opAll('ShapeN', [input], { out_type: outType }, name),
);

/**
 * The number of elements.
 * @example
 * tf.size(tf.zeros([2, 3]));
 */
export const size = api('size(input, outType?, name?)', (input: TensorLike, outType?: DType, name?: string) =>
  measure('Size', input, outType, name),
);

/**
 * The number of axes.
 * @example
 * tf.rank(tf.zeros([2, 3]));
 */
export const rank = api('rank(input, name?)', (input: TensorLike, name?: string) =>
  measure('Rank', input, undefined, name),
);

/**
 * The same elements in another shape. One size may be -1, and is then inferred.
 * @example
 * tf.reshape(tf.range(6), [2, -1]);
 */
export const reshape = api(
  'reshape(tensor, shape, name?)',
  (tensor: TensorLike, sizes: TensorLike, name?: string) => op('Reshape', [tensor, sizes], undefined, name),
);

/**
 * Adds an axis of size 1.
 * @example
 * tf.expandDims([1, 2, 3], -1);
 */
export const expandDims = api(
  'expandDims(input, axis, name?)',
  (input: TensorLike, axis: TensorLike, name?: string) => op('ExpandDims', [input, axis], undefined, name),
);

export type Axes = number | readonly number[];

/**
 * Removes the given axes, which have size 1, or else all such axes.
 * @example
 * tf.squeeze(tf.zeros([1, 3, 1]), 0);
 */
export const squeeze = api(
  'squeeze(input, axis?, name?)',
  (input: TensorLike, axis: Axes = [], name?: string) =>
    op('Squeeze', [input], { squeeze_dims: [axis].flat() }, name),
);

/**
 * The same value, checked to have this shape when it is computed. A null size matches any size.
 * @example
 * tf.ensureShape(tf.zeros([2, 3]), [null, 3]);
 */
export const ensureShape = api(
  'ensureShape(x, shape, name?)',
  (x: TensorLike, sizes: PartialShape, name?: string) =>
    op('EnsureShape', [x], { shape: sizes ?? null }, name),
);
