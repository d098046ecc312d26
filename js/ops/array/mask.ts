// Making masks, and choosing elements by them.
import { api } from '../../runtime/api.js';
import { convert, convertAlike } from '../../runtime/convert.js';
import { named, op } from '../../runtime/dispatch.js';
import type { DType } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { areCompatible, shapeText } from '../../base/shape.js';
import { knownRank } from './shape.js';

export const chooser =
  (select: string) =>
  (condition: TensorLike, x?: TensorLike, y?: TensorLike, name?: string): Tensor => {
    if (x !== undefined && y !== undefined) return op(select, [condition, x, y], undefined, name);
    if (x === y) return op('Where', [condition], undefined, name);
    throw new InvalidArgumentError(
      'where: give both x and y to choose between them, or neither for the indices',
    );
  };

/**
 * `x` where the condition holds and `y` elsewhere, all three broadcast. Without them, the positions where it holds.
 * @example
 * tf.where([true, false], [1, 2], 0);
 */
export const where = api('where(condition, x?, y?, name?)', chooser('SelectV2'));

/** `x` with the axes that the mask covers, from `axis` on, made into one. */
function mergeMaskedAxes(x: Tensor, mask: Tensor, axis: number): Tensor {
  const end = axis + knownRank(mask, 'booleanMask', 'mask');
  if (end === axis || !areCompatible(x.shape && x.shape.slice(axis, end), mask.shape)) {
    throw new InvalidArgumentError(
      `booleanMask: the mask's shape, ${shapeText(mask.shape)}, must be that of one or more axes of ${shapeText(x.shape)}, from axis ${axis} on`,
    );
  }
  const shape = op('Shape', [x]);
  const before = op('StridedSlice', [shape, [0], [axis], [1]]);
  const after = op('StridedSlice', [shape, [end], [0], [1]], { end_mask: 1 });
  return op('Reshape', [x, op('ConcatV2', [[before, [op('Size', [mask])], after], 0])]);
}

/**
 * The slices for which the mask is true. The axes that it covers become one.
 * @example
 * tf.booleanMask([[1, 2], [3, 4], [5, 6]], [true, false, true]);
 */
export const booleanMask = api(
  'booleanMask(tensor, mask, axis?, name?)',
  (tensor: TensorLike, mask: TensorLike, axis: number = 0, name?: string) =>
    named(name, 'boolean_mask', () => {
      const x = convert(tensor, { name: 'tensor' });
      const flags = convert(mask, { name: 'mask' });
      const merged = mergeMaskedAxes(x, flags, axis);
      const indices = op('Squeeze', [op('Where', [op('Reshape', [flags, [-1]])])], { squeeze_dims: [1] });
      return op('GatherV2', [merged, indices, axis]);
    }),
);

/**
 * One-hot encodes indices along a new axis of size `depth`.
 * @example
 * tf.oneHot([0, 2], 3);
 */
export const oneHot = api(
  'oneHot(indices, depth, onValue?, offValue?, axis?, dtype?, name?)',
  (
    indices: TensorLike,
    depth: TensorLike,
    onValue?: TensorLike,
    offValue?: TensorLike,
    axis?: number,
    dtype?: DType,
    name?: string,
  ) =>
    named(name, 'one_hot', (scope) => {
      const hint = dtype ?? ((onValue ?? offValue) === undefined ? 'float32' : undefined);
      const values = convertAlike([onValue ?? 1, offValue ?? 0], ['on_value', 'off_value'], hint);
      return op(
        'OneHot',
        [indices, depth, ...values.map((value) => convert(value, { dtype }))],
        { axis },
        scope,
      );
    }),
);

/**
 * A mask with a row for each length, whose first `length` elements are true. Rows have `maxlen` elements, by default
 * the largest length.
 * @example
 * tf.sequenceMask([1, 3, 2], 4);
 */
export const sequenceMask = api(
  'sequenceMask(lengths, maxlen?, dtype?, name?)',
  (lengths: TensorLike, maxlen?: TensorLike, dtype: DType = 'bool', name?: string) =>
    named(name, 'SequenceMask', () => {
      const column = op('ExpandDims', [lengths, -1]);
      const width = maxlen ?? op('Maximum', [op('Max', [op('Reshape', [column, [-1]]), 0]), 0]);
      const positions = op('Range', [0, width, 1]);
      const mask = op('Less', [positions, op('Cast', [column], { DstT: positions.dtype })]);
      return dtype === 'bool' ? mask : op('Cast', [mask], { DstT: dtype });
    }),
);
