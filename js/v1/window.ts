// Version 1's forms of convolution and pooling.
import { api } from '../runtime/api.js';
import { renamed } from '../tensor/keywords.js';
import type { Tensor, TensorLike } from '../tensor/operand.js';
import type { DataFormat, Padding, PerAxis } from '../ops/window/parameters.js';
import {
  conv1d,
  conv2d,
  conv2dTranspose,
  depthwiseConv2d,
  separableConv2d,
} from '../ops/window/convolution.js';
import { pooling } from '../ops/window/pooling.js';

/** As `tf.nn.conv2d`, with version 1's parameters. */
export const conv2dV1 = api(
  'conv2d(input, filter?, strides?, padding?, useCudnnOnGpu?, dataFormat?, dilations?, name?, filters?)',
  (
    input: TensorLike,
    filter?: TensorLike,
    strides: PerAxis = 1,
    padding?: Padding,
    _useCudnnOnGpu?: boolean,
    dataFormat?: DataFormat,
    dilations?: PerAxis,
    name?: string,
    filters?: TensorLike,
  ) =>
    conv2d(
      input,
      renamed('filters', filters, 'filter', filter) as TensorLike,
      strides,
      padding as Padding,
      dataFormat,
      dilations,
      name,
    ),
);

/** As `tf.nn.conv1d`, with version 1's parameters. */
export const conv1dV1 = api(
  'conv1d(value?, filters?, stride?, padding?, useCudnnOnGpu?, dataFormat?, name?, input?, dilations?)',
  (
    value?: TensorLike,
    filters?: TensorLike,
    stride: PerAxis = 1,
    padding?: Padding,
    _useCudnnOnGpu?: boolean,
    dataFormat?: DataFormat,
    name?: string,
    input?: TensorLike,
    dilations?: PerAxis,
  ) =>
    conv1d(
      renamed('input', input, 'value', value) as TensorLike,
      filters as TensorLike,
      stride,
      padding as Padding,
      dataFormat,
      dilations,
      name,
    ),
);

/** As `tf.nn.conv2dTranspose`, with version 1's parameters. */
export const conv2dTransposeV1 = api(
  'conv2dTranspose(value?, filter?, outputShape?, strides?, padding?, dataFormat?, name?, input?, filters?, dilations?)',
  (
    value?: TensorLike,
    filter?: TensorLike,
    outputShape?: TensorLike,
    strides: PerAxis = 1,
    padding?: Padding,
    dataFormat?: DataFormat,
    name?: string,
    input?: TensorLike,
    filters?: TensorLike,
    dilations?: PerAxis,
  ) =>
    conv2dTranspose(
      renamed('input', input, 'value', value) as TensorLike,
      renamed('filters', filters, 'filter', filter) as TensorLike,
      outputShape as TensorLike,
      strides,
      padding,
      dataFormat,
      dilations,
      name,
    ),
);

/** As `tf.nn.depthwiseConv2d`, with version 1's parameters. */
export const depthwiseConv2dV1 = api(
  'depthwiseConv2d(input, filter, strides, padding, rate?, name?, dataFormat?, dilations?)',
  (
    input: TensorLike,
    filter: TensorLike,
    strides: PerAxis,
    padding: Padding,
    rate?: PerAxis,
    name?: string,
    dataFormat?: DataFormat,
    dilations?: PerAxis,
  ) =>
    depthwiseConv2d(
      input,
      filter,
      strides,
      padding,
      dataFormat,
      renamed('dilations', dilations, 'rate', rate),
      name,
    ),
);

/** As `tf.nn.separableConv2d`, with version 1's parameters. */
export const separableConv2dV1 = api(
  'separableConv2d(input, depthwiseFilter, pointwiseFilter, strides, padding, rate?, name?, dataFormat?, dilations?)',
  (
    input: TensorLike,
    depthwiseFilter: TensorLike,
    pointwiseFilter: TensorLike,
    strides: PerAxis,
    padding: Padding,
    rate?: PerAxis,
    name?: string,
    dataFormat?: DataFormat,
    dilations?: PerAxis,
  ) =>
    separableConv2d(
      input,
      depthwiseFilter,
      pointwiseFilter,
      strides,
      padding,
      dataFormat,
      renamed('dilations', dilations, 'rate', rate),
      name,
    ),
);

const poolingV1 = <N extends string>(caller: N, type: string) => {
  const pool = pooling(caller as string, type, type, 2);
  return api(
    `${caller}(value?, ksize?, strides?, padding?, dataFormat?, name?, input?)` as const,
    (
      value?: TensorLike,
      ksize?: PerAxis,
      strides?: PerAxis,
      padding?: Padding,
      dataFormat?: DataFormat,
      name?: string,
      input?: TensorLike,
    ): Tensor =>
      pool(
        renamed('input', input, 'value', value) as TensorLike,
        ksize as PerAxis,
        strides ?? 1,
        padding as Padding,
        dataFormat,
        name,
      ),
  );
};

/** As `tf.nn.maxPool2d`, with version 1's parameters. */
export const maxPoolV1 = poolingV1('maxPool', 'MaxPool');
/** As `tf.nn.avgPool2d`, with version 1's parameters. */
export const avgPoolV1 = poolingV1('avgPool', 'AvgPool');
