// Convolutions. As in TensorFlow, the filter is not flipped.
import { api } from '../../runtime/api.js';
import type { Attrs } from '../../tensor/attrs.js';
import { convertAlike } from '../../runtime/convert.js';
import { named, op } from '../../runtime/dispatch.js';
import { InvalidArgumentError } from '../../base/errors.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { sizeAlong } from '../array/shape.js';
import { asOneRow, windowAttrs, type DataFormat, type Padding, type PerAxis } from './parameters.js';

const operands = (input: TensorLike, filter: TensorLike) =>
  convertAlike([input, filter], ['input', 'filter'], 'float32') as [Tensor, Tensor];

/** Every axis before the last three is a batch. */
function convolve(x: Tensor, filter: Tensor, attrs: Attrs, name: string | undefined): Tensor {
  if ((x.ndim ?? 4) <= 4) return op('Conv2D', [x, filter], attrs, name);
  const sizes = (of: Tensor) => (of.shape ?? []).map((_, axis) => sizeAlong(of, axis));
  const y = op('Conv2D', [op('Reshape', [x, [-1, ...sizes(x).slice(-3)]]), filter], attrs);
  return op('Reshape', [y, [...sizes(x).slice(0, -3), ...sizes(y).slice(1)]], undefined, name);
}

/**
 * 2-D convolution of a batch of images with `filters`, of shape `[height, width, channels in, channels out]`. A filter
 * with a fraction of the input's channels makes a grouped convolution.
 * @example
 * tf.nn.conv2d(tf.ones([1, 5, 5, 3]), tf.ones([3, 3, 3, 8]), 2, 'SAME'); // shape [1, 3, 3, 8]
 */
export const conv2d = api(
  'conv2d(input, filters, strides, padding, dataFormat?, dilations?, name?)',
  (
    input: TensorLike,
    filters: TensorLike,
    strides: PerAxis,
    padding: Padding,
    dataFormat?: DataFormat,
    dilations?: PerAxis,
    name?: string,
  ) =>
    named(name, 'Conv2D', (scope) =>
      convolve(
        ...operands(input, filters),
        windowAttrs('conv2d', 2, padding, dataFormat, { strides, dilations }),
        scope,
      ),
    ),
);

/**
 * 1-D convolution of a batch of sequences with `filters`, of shape `[width, channels in, channels out]`.
 * @example
 * tf.nn.conv1d([[[1], [2], [4]]], [[[-1]], [[1]]], 1, 'VALID'); // [[[1], [2]]]
 */
export const conv1d = api(
  'conv1d(input, filters, stride, padding, dataFormat?, dilations?, name?)',
  (
    input: TensorLike,
    filters: TensorLike,
    stride: PerAxis,
    padding: Padding,
    dataFormat?: DataFormat,
    dilations?: PerAxis,
    name?: string,
  ) =>
    named(name, 'conv1d', (scope) => {
      const attrs = windowAttrs('conv1d', 1, padding, dataFormat, { strides: stride, dilations });
      const [x, filter] = operands(input, filters);
      return asOneRow(x, dataFormat, (images) =>
        convolve(images, op('ExpandDims', [filter, 0]), attrs, scope),
      );
    }),
);

/**
 * The transpose of the `conv2d` that takes `outputShape` to the shape of `input`. `filters` has the shape
 * `[height, width, channels out, channels in]`.
 * @example
 * tf.nn.conv2dTranspose(tf.ones([1, 2, 2, 4]), tf.ones([3, 3, 1, 4]), [1, 4, 4, 1], 2);
 */
export const conv2dTranspose = api(
  'conv2dTranspose(input, filters, outputShape, strides, padding?, dataFormat?, dilations?, name?)',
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
    named(name, 'conv2d_transpose', (scope) => {
      const attrs = windowAttrs('conv2dTranspose', 2, padding, dataFormat, { strides, dilations });
      const [x, filter] = operands(input, filters);
      return op('Conv2DBackpropInput', [outputShape, filter, x], attrs, scope);
    }),
);

/**
 * Depthwise convolution, which filters each channel separately. `filter` has the shape `[height, width, channels,
 * multiplier]`, and each channel gives `multiplier` neighbouring outputs.
 * @example
 * tf.nn.depthwiseConv2d(tf.ones([1, 4, 4, 3]), tf.ones([3, 3, 3, 2]), [1, 1, 1, 1], 'SAME'); // shape [1, 4, 4, 6]
 */
export const depthwiseConv2d = api(
  'depthwiseConv2d(input, filter, strides, padding, dataFormat?, dilations?, name?)',
  (
    input: TensorLike,
    filter: TensorLike,
    strides: PerAxis,
    padding: Padding,
    dataFormat?: DataFormat,
    dilations?: PerAxis,
    name?: string,
  ) =>
    named(name, 'depthwise', (scope) => {
      const attrs = windowAttrs('depthwiseConv2d', 2, padding, dataFormat, { strides, dilations });
      const [isStrided, isDilated] = [strides, dilations ?? 1].map((list) =>
        [list].flat().some((n) => n > 1),
      );
      if (isStrided && isDilated) {
        throw new InvalidArgumentError('depthwiseConv2d: with dilations above 1, the strides must be 1');
      }
      const y = op('DepthwiseConv2dNative', operands(input, filter), attrs, scope);
      // TensorFlow dilates by moving space to the batch and back, and the result is named for that.
      return scope && isDilated ? op('Identity', [y], undefined, 'BatchToSpaceND') : y;
    }),
);

/**
 * `depthwiseConv2d`, and then a 1×1 convolution that mixes the channels.
 * @example
 * tf.nn.separableConv2d(tf.ones([1, 4, 4, 3]), tf.ones([3, 3, 3, 1]), tf.ones([1, 1, 3, 8]), [1, 1, 1, 1], 'SAME');
 */
export const separableConv2d = api(
  'separableConv2d(input, depthwiseFilter, pointwiseFilter, strides, padding, dataFormat?, dilations?, name?)',
  (
    input: TensorLike,
    depthwiseFilter: TensorLike,
    pointwiseFilter: TensorLike,
    strides: PerAxis,
    padding: Padding,
    dataFormat?: DataFormat,
    dilations?: PerAxis,
    name?: string,
  ) =>
    named(name, 'separable_conv2d', (scope) => {
      const [x, filter] = operands(
        depthwiseConv2d(input, depthwiseFilter, strides, padding, dataFormat, dilations),
        pointwiseFilter,
      );
      if (filter.shape?.slice(0, 2).some((size) => (size ?? 1) !== 1)) {
        throw new InvalidArgumentError(
          'separableConv2d: pointwiseFilter must have a height and a width of 1',
        );
      }
      return conv2d(x, filter, 1, 'VALID', dataFormat, 1, scope);
    }),
);
