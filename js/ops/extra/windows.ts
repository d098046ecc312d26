// Convolution and pooling of volumes, the forms that take any rank, and local response normalisation.
import { describe } from '../../base/describe.js';
import { InvalidArgumentError, UnimplementedError } from '../../base/errors.js';
import { api } from '../../runtime/api.js';
import { convert, convertFloat } from '../../runtime/convert.js';
import { named, op } from '../../runtime/dispatch.js';
import type { Attrs } from '../../tensor/attrs.js';
import { Operand, type Tensor, type TensorLike } from '../../tensor/operand.js';
import { shapeOfFirst } from '../../tensor/values.js';
import { conv1d, conv2d, conv2dTranspose } from '../window/convolution.js';
import { asOneRow, windowAttrs, type DataFormat, type Padding, type PerAxis } from '../window/parameters.js';
import { avgPool as flatAvgPool, maxPool as flatMaxPool } from '../window/pooling.js';

export type VolumeFormat = 'NDHWC' | 'NCDHW';

function volumeAttrs(
  caller: string,
  padding: Padding,
  format: VolumeFormat | undefined,
  lists: Record<string, PerAxis | undefined>,
): Attrs {
  return {
    ...windowAttrs(caller, 3, padding, format === 'NCDHW' ? 'NCHW' : undefined, lists),
    data_format: format,
  };
}

/**
 * 3-D convolution of a batch of volumes with `filters`, of shape `[depth, height, width, channels in, channels out]`.
 * @example
 * tf.nn.conv3d(tf.ones([1, 2, 2, 3, 1]), tf.ones([2, 2, 2, 1, 1]), 1, 'VALID');
 */
export const conv3d = api(
  'conv3d(input, filters, strides, padding, dataFormat?, dilations?, name?)',
  (
    input: TensorLike,
    filters: TensorLike,
    strides: PerAxis,
    padding: Padding,
    dataFormat?: VolumeFormat,
    dilations?: PerAxis,
    name?: string,
  ) =>
    op('Conv3D', [input, filters], volumeAttrs('conv3d', padding, dataFormat, { strides, dilations }), name),
);

/**
 * The transpose of `conv3d`. `filters` has the shape `[depth, height, width, channels out, channels in]`.
 * @example
 * tf.nn.conv3dTranspose(tf.ones([1, 1, 1, 1, 1]), tf.ones([2, 2, 2, 1, 1]), [1, 2, 2, 2, 1], 2).shape;
 */
export const conv3dTranspose = api(
  'conv3dTranspose(input, filters, outputShape, strides, padding?, dataFormat?, dilations?, name?)',
  (
    input: TensorLike,
    filters: TensorLike,
    outputShape: TensorLike,
    strides: PerAxis,
    padding: Padding = 'SAME',
    dataFormat?: VolumeFormat,
    dilations?: PerAxis,
    name: string = 'conv3d_transpose',
  ) => {
    const attrs = volumeAttrs('conv3dTranspose', padding, dataFormat, { strides, dilations });
    return op('Conv3DBackpropInputV2', [outputShape, filters, input], attrs, name);
  },
);

/**
 * The transpose of `conv1d`. `filters` has the shape `[width, channels out, channels in]`.
 * @example
 * tf.nn.conv1dTranspose([[[1], [2]]], [[[1]], [[10]]], [1, 4, 1], 2);
 */
export const conv1dTranspose = api(
  'conv1dTranspose(input, filters, outputShape, strides, padding?, dataFormat?, dilations?, name?)',
  (
    input: TensorLike,
    filters: TensorLike,
    outputShape: TensorLike,
    strides: PerAxis,
    padding: Padding = 'SAME',
    dataFormat?: DataFormat,
    dilations?: PerAxis,
    name?: string,
  ) =>
    named(name, 'conv1d_transpose', () => {
      const attrs = windowAttrs('conv1dTranspose', 1, padding, dataFormat, { strides, dilations });
      const [sizes, row] = [convert(outputShape), dataFormat === 'NCW' ? 2 : 1];
      const imageSizes = op('ConcatV2', [[sizes.at(`:${row}`), [1], sizes.at(`${row}:`)], 0]);
      const filter = op('ExpandDims', [convertFloat(filters), 0]);
      return asOneRow(convertFloat(input), dataFormat, (x) =>
        op('Conv2DBackpropInput', [imageSizes, filter, x], attrs),
      );
    }),
);

/** The one of three functions that suits a batch of sequences, of images or of volumes. */
function forRank<F>(caller: string, x: Tensor, choices: readonly F[]): F {
  const chosen = choices[(x.ndim ?? 0) - 3];
  if (chosen) return chosen;
  throw new InvalidArgumentError(
    `${caller}: the input needs 3, 4 or 5 axes, but has shape ${describe(x.shape)}`,
    {
      pythonClass: 'ValueError',
    },
  );
}

/**
 * `conv1d`, `conv2d` or `conv3d`, as the input's rank says.
 * @example
 * tf.nn.convolution([[[1], [2], [4]]], [[[-1]], [[1]]]);
 */
export const convolution = api(
  'convolution(input, filters, strides?, padding?, dataFormat?, dilations?, name?)',
  (
    input: TensorLike,
    filters: TensorLike,
    strides: PerAxis = 1,
    padding: Padding = 'VALID',
    dataFormat?: DataFormat | VolumeFormat,
    dilations?: PerAxis,
    name: string = 'convolution',
  ): Tensor => {
    const x = convertFloat(input);
    const convolve = forRank('convolution', x, [conv1d, conv2d, conv3d] as (typeof conv2d)[]);
    return convolve(x, filters, strides, padding, dataFormat as DataFormat, dilations, name);
  },
);

/**
 * `conv1dTranspose`, `conv2dTranspose` or `conv3dTranspose`, as the input's rank says.
 * @example
 * tf.nn.convTranspose([[[1], [2]]], [[[1]], [[10]]], [1, 4, 1], 2);
 */
export const convTranspose = api(
  'convTranspose(input, filters, outputShape, strides, padding?, dataFormat?, dilations?, name?)',
  (
    input: TensorLike,
    filters: TensorLike,
    outputShape: TensorLike,
    strides: PerAxis,
    padding?: Padding,
    dataFormat?: DataFormat | VolumeFormat,
    dilations?: PerAxis,
    name?: string,
  ): Tensor => {
    const x = convertFloat(input);
    const choices = [conv1dTranspose, conv2dTranspose, conv3dTranspose] as (typeof conv2dTranspose)[];
    return forRank('convTranspose', x, choices)(
      x,
      filters,
      outputShape,
      strides,
      padding,
      dataFormat as DataFormat,
      dilations,
      name,
    );
  },
);

/**
 * `conv2d` with its taps `rate` apart.
 * @example
 * tf.nn.atrousConv2d(tf.ones([1, 3, 3, 1]), tf.ones([2, 2, 1, 1]), 2, 'VALID');
 */
export const atrousConv2d = api(
  'atrousConv2d(value, filters, rate, padding, name?)',
  (value: TensorLike, filters: TensorLike, rate: number, padding: Padding, name?: string) =>
    conv2d(value, filters, 1, padding, undefined, rate, name),
);

/** With `flat`, inputs that are not volumes go to that function. */
const pooling = <Name extends string>(label: Name, type: string, flat?: typeof flatMaxPool) =>
  api(
    `${label}(input, ksize, strides, padding, dataFormat?, name?)` as const,
    (
      input: TensorLike,
      ksize: PerAxis,
      strides: PerAxis | null,
      padding: Padding,
      dataFormat?: DataFormat | VolumeFormat,
      name?: string,
    ): Tensor => {
      if (
        flat &&
        (input instanceof Operand ? (input.ndim ?? dataFormat?.length) : shapeOfFirst(input).length) !== 5
      )
        return flat(input, ksize, strides, padding, dataFormat as DataFormat, name);
      const attrs = volumeAttrs(label, padding, dataFormat as VolumeFormat, { ksize, strides: strides ?? 1 });
      return op(type, [input], attrs, name);
    },
  );

/**
 * The largest value in each window of a batch of volumes.
 * @example
 * tf.nn.maxPool3d(tf.ones([1, 4, 4, 4, 3]), 2, 2, 'VALID').shape;
 */
export const maxPool3d = pooling('maxPool3d', 'MaxPool3D');

/**
 * The mean of each window of a batch of volumes.
 * @example
 * tf.nn.avgPool3d(tf.ones([1, 4, 4, 4, 3]), 2, 2, 'VALID').shape;
 */
export const avgPool3d = pooling('avgPool3d', 'AvgPool3D');

/**
 * The largest value in each window of a batch of sequences, images or volumes.
 * @example
 * tf.nn.maxPool([[[1], [3], [2], [0]]], 2, 2, 'VALID'); // [[[3], [2]]]
 */
export const maxPool = pooling('maxPool', 'MaxPool3D', flatMaxPool);

/**
 * The mean of each window of a batch of sequences, images or volumes.
 * @example
 * tf.nn.avgPool([[[1], [3], [2], [0]]], 2, 2, 'VALID'); // [[[2], [1]]]
 */
export const avgPool = pooling('avgPool', 'AvgPool3D', flatAvgPool);

/**
 * `maxPool` or `avgPool`, as `poolingType` says. Windows cannot be dilated.
 * @example
 * tf.nn.pool([[[1], [3], [2], [0]]], [2], 'MAX');
 */
export const pool = api(
  'pool(input, windowShape, poolingType, strides?, padding?, dataFormat?, dilations?, name?)',
  (
    input: TensorLike,
    windowShape: PerAxis,
    poolingType: 'MAX' | 'AVG',
    strides: PerAxis = 1,
    padding: Padding = 'VALID',
    dataFormat?: DataFormat | VolumeFormat,
    dilations: PerAxis = 1,
    name?: string,
  ) => {
    if (!['MAX', 'AVG'].includes(poolingType))
      throw new InvalidArgumentError(
        `pool: poolingType is ${describe(poolingType)} but must be 'MAX' or 'AVG'`,
      );
    if ([dilations].flat().some((rate) => rate !== 1))
      throw new UnimplementedError(`pool: dilations is ${describe(dilations)}, but only 1 is supported`);
    return (poolingType === 'MAX' ? maxPool : avgPool)(
      input,
      windowShape,
      strides,
      padding,
      dataFormat,
      name,
    );
  },
);

/**
 * Divides each element of a batch of images by (`bias` + `alpha` Σ x²) ^ `beta`, summed over the channels within
 * `depthRadius` of it.
 * @example
 * tf.nn.localResponseNormalization([[[[3, 4]]]], { bias: 0 });
 */
export const localResponseNormalization = api(
  'localResponseNormalization(input, depthRadius?, bias?, alpha?, beta?, name?)',
  (input: TensorLike, depthRadius?: number, bias?: number, alpha?: number, beta?: number, name?: string) =>
    op('LRN', [input], { depth_radius: depthRadius, bias, alpha, beta }, name),
);
