// Version 1's forms of the ops that make, measure and rearrange tensors.
import { api } from '../runtime/api.js';
import type { DType } from '../base/dtypes.js';
import type { Tensor, TensorLike } from '../tensor/operand.js';
import { filledLike } from '../ops/array/creation.js';
import { expandDims, measure, squeeze, type Axes } from '../ops/array/shape.js';
import {
  batchToSpace,
  depthToSpace,
  reverseSequence,
  spaceToBatch,
  spaceToDepth,
} from '../ops/array/reorder.js';
import { pad } from '../ops/array/slice.js';
import { paddedConstant } from '../ops/array/source.js';

const likeV1 =
  (digit: 0 | 1): ((tensor: TensorLike, dtype?: DType, name?: string, optimize?: boolean) => Tensor) =>
  (tensor, dtype, name) =>
    filledLike(digit, tensor, dtype, name);

/** As `tf.zerosLike`, with version 1's names for the parameters. */
export const zerosLikeV1 = api('zerosLike(tensor, dtype?, name?, optimize?)', likeV1(0));

/** As `tf.onesLike`, with version 1's names for the parameters. */
export const onesLikeV1 = api('onesLike(tensor, dtype?, name?, optimize?)', likeV1(1));

/** As `tf.shape`, with version 1's order of parameters. */
export const shapeV1 = api(
  'shape(input, name?, outType?)',
  (input: TensorLike, name?: string, outType?: DType) => measure('Shape', input, outType, name),
);

/** As `tf.size`, with version 1's order of parameters. */
export const sizeV1 = api(
  'size(input, name?, outType?)',
  (input: TensorLike, name?: string, outType?: DType) => measure('Size', input, outType, name),
);

/** As `tf.expandDims`; `dim` is the older name of `axis`. */
export const expandDimsV1 = api(
  'expandDims(input, axis?, name?, dim?)',
  (input: TensorLike, axis?: TensorLike, name?: string, dim?: TensorLike) =>
    expandDims(input, (axis ?? dim) as TensorLike, name),
);

/** As `tf.squeeze`; `squeezeDims` is the older name of `axis`. */
export const squeezeV1 = api(
  'squeeze(input, axis?, name?, squeezeDims?)',
  (input: TensorLike, axis?: Axes, name?: string, squeezeDims?: Axes) =>
    squeeze(input, axis ?? squeezeDims, name),
);

/** As `tf.reverseSequence`; `seqDim` and `batchDim` are the older names of the axes. */
export const reverseSequenceV1 = api(
  'reverseSequence(input, seqLengths, seqAxis?, batchAxis?, name?, seqDim?, batchDim?)',
  (
    input: TensorLike,
    seqLengths: TensorLike,
    seqAxis?: number,
    batchAxis?: number,
    name?: string,
    seqDim?: number,
    batchDim?: number,
  ) => reverseSequence(input, seqLengths, (seqAxis ?? seqDim) as number, batchAxis ?? batchDim, name),
);

/** As `tf.nn.depthToSpace`, with version 1's order of parameters. */
export const depthToSpaceV1 = api(
  'depthToSpace(input, blockSize, name?, dataFormat?)',
  (input: TensorLike, blockSize: number, name?: string, dataFormat?: string) =>
    depthToSpace(input, blockSize, dataFormat, name),
);

/** As `tf.nn.spaceToDepth`, with version 1's order of parameters. */
export const spaceToDepthV1 = api(
  'spaceToDepth(input, blockSize, name?, dataFormat?)',
  (input: TensorLike, blockSize: number, name?: string, dataFormat?: string) =>
    spaceToDepth(input, blockSize, dataFormat, name),
);

/** As `tf.spaceToBatch`, for square blocks of images. */
export const spaceToBatchV1 = api(
  'spaceToBatch(input, paddings, blockSize, name?)',
  (input: TensorLike, paddings: TensorLike, blockSize: number, name?: string) =>
    spaceToBatch(input, [blockSize, blockSize], paddings, name),
);

/** As `tf.batchToSpace`, for square blocks of images. */
export const batchToSpaceV1 = api(
  'batchToSpace(input, crops, blockSize, name?)',
  (input: TensorLike, crops: TensorLike, blockSize: number, name?: string) =>
    batchToSpace(input, blockSize, crops, name),
);

/** As `tf.pad`, with version 1's order of parameters. */
export const padV1 = api(
  'pad(tensor, paddings, mode?, name?, constantValues?)',
  (tensor: TensorLike, paddings: TensorLike, mode?: string, name?: string, constantValues?: TensorLike) =>
    pad(tensor, paddings, mode, constantValues, name),
);

/** As `tf.constant`, but the last of too few values is repeated to fill the shape. */
export const constantV1 = api('constant(value, dtype?, shape?, name?, verifyShape?)', paddedConstant);
