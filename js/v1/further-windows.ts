// Version 1's forms of the full entry's convolutions and poolings.
import { conv3d, conv3dTranspose, convolution, pool, type VolumeFormat } from '../ops/extra/windows.js';
import type { DataFormat, Padding, PerAxis } from '../ops/window/parameters.js';
import { api } from '../runtime/api.js';
import { renamed } from '../tensor/keywords.js';
import type { TensorLike } from '../tensor/operand.js';

/**
 * 3-D convolution of a batch of volumes with `filter`, of shape `[depth, height, width, channels in, channels out]`.
 * @example
 * tf.compat.v1.nn.conv3d(tf.ones([1, 2, 2, 3, 1]), tf.ones([2, 2, 2, 1, 1]), [1, 1, 1, 1, 1], 'VALID');
 */
export const conv3dV1 = api(
  'conv3d(input, filter?, strides?, padding?, dataFormat?, dilations?, name?, filters?)',
  (
    input: TensorLike,
    filter?: TensorLike,
    strides: PerAxis = 1,
    padding?: Padding,
    dataFormat?: VolumeFormat,
    dilations?: PerAxis,
    name?: string,
    filters?: TensorLike,
  ) =>
    conv3d(
      input,
      renamed('filters', filters, 'filter', filter) as TensorLike,
      strides,
      padding as Padding,
      dataFormat,
      dilations,
      name,
    ),
);

/**
 * The transpose of `conv3d`. `filter` has the shape `[depth, height, width, channels out, channels in]`.
 * @example
 * tf.compat.v1.nn.conv3dTranspose(tf.ones([1, 1, 1, 1, 1]), tf.ones([2, 2, 2, 1, 1]), [1, 2, 2, 2, 1], 2).shape;
 */
export const conv3dTransposeV1 = api(
  'conv3dTranspose(value, filter, outputShape, strides, padding?, dataFormat?, name?)',
  (
    value: TensorLike,
    filter: TensorLike,
    outputShape: TensorLike,
    strides: PerAxis,
    padding?: Padding,
    dataFormat?: VolumeFormat,
    name?: string,
  ) => conv3dTranspose(value, filter, outputShape, strides, padding, dataFormat, undefined, name),
);

/**
 * Convolution of a batch of sequences, images or volumes, as the input's rank says.
 * @example
 * tf.compat.v1.nn.convolution([[[1], [2], [4]]], [[[-1]], [[1]]], 'VALID');
 */
export const convolutionV1 = api(
  'convolution(input, filter, padding, strides?, dilationRate?, name?, dataFormat?)',
  (
    input: TensorLike,
    filter: TensorLike,
    padding: Padding,
    strides?: PerAxis,
    dilationRate?: PerAxis,
    name?: string,
    dataFormat?: DataFormat | VolumeFormat,
  ) => convolution(input, filter, strides, padding, dataFormat, dilationRate, name),
);

/**
 * Max or average pooling of a batch of sequences, images or volumes. Windows cannot be dilated.
 * @example
 * tf.compat.v1.nn.pool([[[1], [3], [2], [0]]], [2], 'MAX', 'VALID');
 */
export const poolV1 = api(
  'pool(input, windowShape, poolingType, padding, dilationRate?, strides?, name?, dataFormat?)',
  (
    input: TensorLike,
    windowShape: PerAxis,
    poolingType: 'MAX' | 'AVG',
    padding: Padding,
    dilationRate?: PerAxis,
    strides?: PerAxis,
    name?: string,
    dataFormat?: DataFormat | VolumeFormat,
  ) => pool(input, windowShape, poolingType, strides, padding, dataFormat, dilationRate, name),
);
