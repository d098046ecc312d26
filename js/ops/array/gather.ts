// Picking elements by index.
import { api } from '../../runtime/api.js';
import { convert } from '../../runtime/convert.js';
import { describe } from '../../base/describe.js';
import { named, op } from '../../runtime/dispatch.js';
import { InvalidArgumentError } from '../../base/errors.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { areCompatible, shapeText } from '../../base/shape.js';
import { range } from './creation.js';
import { alongAxis, knownRank, sizeAlong } from './shape.js';

/**
 * The slices at `indices` along an axis. With `batchDims`, each entry of a batch has its own indices.
 * @example
 * tf.gather([[1, 2, 3], [4, 5, 6]], [2, 0], { axis: 1 });
 */
export const gather = api(
  'gather(params, indices, validateIndices?, axis?, batchDims?, name?)',
  (
    params: TensorLike,
    indices: TensorLike,
    validateIndices?: boolean,
    axis?: TensorLike,
    batchDims?: number,
    name?: string,
  ) => {
    // TensorFlow ignores this argument, which would hide the slip.
    if (typeof validateIndices === 'number' && validateIndices !== 0) {
      throw new InvalidArgumentError(
        `gather: the third parameter is validateIndices, not the axis. Pass { axis: ${String(validateIndices)} }`,
      );
    }
    return op(
      'GatherV2',
      [params, indices, axis ?? batchDims ?? 0],
      batchDims ? { batch_dims: batchDims } : undefined,
      name,
    );
  },
);

/** The positions, each with the place of its batch entry put in front. */
function withBatchPositions(params: Tensor, indices: Tensor, batchDims: number): Tensor {
  const rank = knownRank(indices, 'gatherNd', 'indices');
  const batchOf = ({ shape }: Tensor) => shape && shape.slice(0, batchDims);
  if (
    !Number.isInteger(batchDims) ||
    batchDims < 0 ||
    batchDims >= rank ||
    !areCompatible(batchOf(params), batchOf(indices))
  ) {
    throw new InvalidArgumentError(
      `gatherNd: batchDims is ${describe(batchDims)}, so shapes ${shapeText(params.shape)} and ${shapeText(indices.shape)} must share that many leading sizes, and have more axes`,
    );
  }
  const shape = Array.from({ length: rank }, (_, axis) => (axis < rank - 1 ? sizeAlong(indices, axis) : 1));
  const places = Array.from({ length: batchDims }, (_, axis) => {
    const numbers = range(sizeAlong(params, axis), { dtype: indices.dtype });
    return op('BroadcastTo', [alongAxis(numbers, axis, rank), shape]);
  });
  return op('ConcatV2', [[...places, indices], -1]);
}

/**
 * The elements or slices at positions, which lie along the last axis of `indices`.
 * @example
 * tf.gatherNd([[1, 2], [3, 4]], [[0, 1], [1, 0]]);
 */
export const gatherNd = api(
  'gatherNd(params, indices, batchDims?, name?)',
  (params: TensorLike, indices: TensorLike, batchDims: number = 0, name?: string) => {
    if (batchDims === 0) return op('GatherNd', [params, indices], undefined, name);
    return named(name, 'BatchGatherND', (scope) => {
      const x = convert(params, { name: 'params' });
      const positions = withBatchPositions(x, convert(indices, { name: 'indices' }), batchDims);
      return op('GatherNd', [x, positions], undefined, scope);
    });
  },
);
