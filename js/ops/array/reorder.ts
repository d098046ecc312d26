// Putting elements in another order.
import { api } from '../../runtime/api.js';
import { op } from '../../runtime/dispatch.js';
import type { TensorLike } from '../../tensor/operand.js';

/**
 * Reverses the listed axes.
 * @example
 * tf.reverse([[1, 2], [3, 4]], [1]);
 */
export const reverse = api(
  'reverse(tensor, axis, name?)',
  (tensor: TensorLike, axis: TensorLike, name?: string) => op('ReverseV2', [tensor, axis], undefined, name),
);

/**
 * Reverses the first elements of each sequence in a batch, up to that sequence's given length.
 * @example
 * tf.reverseSequence([[1, 2, 0], [3, 4, 5]], [2, 3], 1);
 */
export const reverseSequence = api(
  'reverseSequence(input, seqLengths, seqAxis, batchAxis?, name?)',
  (input: TensorLike, seqLengths: TensorLike, seqAxis: number, batchAxis?: number, name?: string) =>
    op('ReverseSequence', [input, seqLengths], { seq_dim: seqAxis, batch_dim: batchAxis }, name),
);

/**
 * Moves elements along one or more axes. Those that leave one end come in at the other.
 * @example
 * tf.roll([1, 2, 3, 4], 1, 0);
 */
export const roll = api(
  'roll(input, shift, axis, name?)',
  (input: TensorLike, shift: TensorLike, axis: TensorLike, name?: string) =>
    op('Roll', [input, shift, axis], undefined, name),
);

/**
 * Unfolds the channels of NHWC images into square blocks of pixels.
 * @example
 * tf.nn.depthToSpace([[[[1, 2, 3, 4]]]], 2);
 */
export const depthToSpace = api(
  'depthToSpace(input, blockSize, dataFormat?, name?)',
  (input: TensorLike, blockSize: number, dataFormat?: string, name?: string) =>
    op('DepthToSpace', [input], { block_size: blockSize, data_format: dataFormat }, name),
);

/**
 * Folds square blocks of pixels of NHWC images into channels.
 * @example
 * tf.nn.spaceToDepth([[[[1], [2]], [[3], [4]]]], 2);
 */
export const spaceToDepth = api(
  'spaceToDepth(input, blockSize, dataFormat?, name?)',
  (input: TensorLike, blockSize: number, dataFormat?: string, name?: string) =>
    op('SpaceToDepth', [input], { block_size: blockSize, data_format: dataFormat }, name),
);

/**
 * Pads the axes after the batch, and makes a batch entry of each position within their blocks.
 * @example
 * tf.spaceToBatch([[1, 2, 3]], [2], [[0, 1]]);
 */
export const spaceToBatch = api(
  'spaceToBatch(input, blockShape, paddings, name?)',
  (input: TensorLike, blockShape: TensorLike, paddings: TensorLike, name?: string) =>
    op('SpaceToBatchND', [input, blockShape, paddings], undefined, name),
);

/**
 * Undoes `tf.spaceToBatch`, cropping where that pads.
 * @example
 * tf.batchToSpace([[1, 3], [2, 0]], [2], [[0, 1]]);
 */
export const batchToSpace = api(
  'batchToSpace(input, blockShape, crops, name?)',
  (input: TensorLike, blockShape: TensorLike, crops: TensorLike, name?: string) => {
    const blocks = typeof blockShape === 'number' ? [blockShape, blockShape] : blockShape;
    return op('BatchToSpaceND', [input, blocks, crops], undefined, name);
  },
);
