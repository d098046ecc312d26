// Repeating tensors and their elements.
import { api } from '../../runtime/api.js';
import { convert, convertAlike } from '../../runtime/convert.js';
import { describe } from '../../base/describe.js';
import { named, op } from '../../runtime/dispatch.js';
import { isInteger } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { labelled } from '../../tensor/keywords.js';
import { isPlainObject } from '../../base/nest.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { areCompatible, shapeText } from '../../base/shape.js';
import { resolveAxis } from './axes.js';
import { castTo } from '../elementwise/cast.js';
import { alongAxis, sizeAlong } from './shape.js';

/**
 * Broadcasts a tensor to a shape, by repeating axes of size 1 and adding leading axes.
 * @example
 * tf.broadcastTo([1, 2, 3], [2, 3]);
 */
export const broadcastTo = api(
  'broadcastTo(input, shape, name?)',
  (input: TensorLike, shape: TensorLike, name?: string) => op('BroadcastTo', [input, shape], undefined, name),
);

/**
 * Repeats the whole tensor, a number of times along each axis.
 * @example
 * tf.tile([[1, 2]], [2, 3]);
 */
export const tile = api(
  'tile(input, multiples, name?)',
  (input: TensorLike, multiples: TensorLike, name?: string) =>
    op('Tile', [input, multiples], undefined, name),
);

/** Each index below `size`, as many times as its count says. */
function repeatedIndices(size: number | Tensor, counts: Tensor): Tensor {
  if (counts.shape?.every((length) => length === 1)) {
    const column = op('ExpandDims', [op('Range', [0, size, 1]), 1]);
    return op('Reshape', [op('Tile', [column, [1, op('Reshape', [counts, []])]]), [-1]]);
  }
  if (typeof size === 'number' && !areCompatible(counts.shape, [size])) {
    throw new InvalidArgumentError(
      `repeat: 'repeats' has shape ${shapeText(counts.shape)}, but must be one count, or ${size}: one for each element`,
    );
  }
  // The index goes up by one wherever a run ends.
  const each = op('Maximum', [op('BroadcastTo', [counts, [size]]), 0]);
  const ends = op('ExpandDims', [op('Cumsum', [each, 0]), 1]);
  const total = op('Sum', [each, 0]);
  const marks = op('ScatterNd', [ends, op('OnesLike', [each]), [op('AddV2', [total, 1])]]);
  return op('Slice', [op('Cumsum', [marks, 0]), [0], [total]]);
}

/**
 * Repeats each element along an axis, or of the flattened tensor. `repeats` is one count, or one for each.
 * @example
 * tf.repeat([1, 2, 3], [2, 0, 1]);
 */
export const repeat = api(
  'repeat(input, repeats, axis?, name?)',
  (input: TensorLike, repeats: TensorLike, axis?: number, name?: string) =>
    named(name, 'Repeat', (scope) => {
      const given = convert(input, { name: 'input' });
      const x = axis === undefined || given.ndim === 0 ? op('Reshape', [given, [-1]]) : given;
      const along = x.ndim === null ? (axis ?? 0) : resolveAxis('repeat', axis ?? 0, x.ndim);
      const [counts] = convertAlike([repeats], ['repeats'], undefined, 'int32') as [Tensor];
      if (!isInteger(counts.dtype)) {
        throw new InvalidArgumentError(`repeat: 'repeats' must hold whole numbers, but is ${counts.dtype}`);
      }
      const indices = repeatedIndices(sizeAlong(x, along), castTo(counts, 'int64'));
      return op('GatherV2', [x, indices, along], undefined, scope);
    }),
);

const gridsOf = api(
  'meshgrid(vectors, indexing?, name?)',
  (vectors: readonly TensorLike[], indexing: string = 'xy', name?: string) => {
    if (indexing !== 'xy' && indexing !== 'ij') {
      throw new InvalidArgumentError(`meshgrid: indexing is ${describe(indexing)} but must be 'xy' or 'ij'`);
    }
    return named(name, 'meshgrid', () => {
      const tensors = convertAlike(vectors);
      const axisOf = (i: number): number => (indexing === 'xy' && tensors.length > 1 && i < 2 ? 1 - i : i);
      const shape = convert(tensors.map((_, i) => op('Size', [tensors[axisOf(i)] as Tensor])));
      // TensorFlow gets its grids by multiplying, and so names them.
      return tensors.map((x, i) =>
        op('BroadcastTo', [alongAxis(x, axisOf(i), tensors.length), shape], undefined, 'mul'),
      );
    });
  },
);

export interface GridOptions {
  indexing?: 'xy' | 'ij';
  name?: string;
}

/**
 * A grid of coordinates for each vector. With `indexing: 'xy'`, the default, the first runs along the columns.
 * @example
 * tf.meshgrid([1, 2, 3], [4, 5], { indexing: 'ij' });
 */
export const meshgrid = labelled((...args: TensorLike[] | [...TensorLike[], GridOptions]): Tensor[] => {
  const options = isPlainObject(args.at(-1)) ? (args.pop() as GridOptions) : {};
  return gridsOf(args as TensorLike[], options);
}, 'meshgrid(...vectors, indexing?, name?)');
