// Pooling. Padding is never a maximum, and does not count towards an average.
import { api } from '../../runtime/api.js';
import { convert, convertFloat } from '../../runtime/convert.js';
import { named, op } from '../../runtime/dispatch.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { asOneRow, windowAttrs, type DataFormat, type Padding, type PerAxis } from './parameters.js';

/** Without `spatial`, the input's rank says how many axes are pooled. */
export const pooling = <N extends string>(caller: N, type: string, defaultName: string, spatial?: number) =>
  api(
    `${caller}(input, ksize, strides, padding, dataFormat?, name?)` as const,
    (
      input: TensorLike,
      ksize: PerAxis,
      strides: PerAxis | null,
      padding: Padding,
      dataFormat?: DataFormat,
      name?: string,
    ): Tensor =>
      named(name, defaultName, (scope) => {
        const x = type === 'AvgPool' ? convertFloat(input, 'input') : convert(input, { name: 'input' });
        const axes = spatial ?? ((x.ndim ?? dataFormat?.length) === 3 ? 1 : 2);
        const attrs = windowAttrs(caller, axes, padding, dataFormat, { ksize, strides: strides ?? 1 });
        const pool = (images: Tensor) => op(type, [images], attrs, scope);
        return axes === 1 ? asOneRow(x, dataFormat, pool) : pool(x);
      }),
  );

/**
 * The largest value in each window of a batch of images or sequences.
 * @example
 * tf.nn.maxPool([[[1], [3], [2], [0]]], 2, 2, 'VALID'); // [[[3], [2]]]
 */
export const maxPool = pooling('maxPool', 'MaxPool', 'MaxPool');

/**
 * The largest value in each window of a batch of sequences.
 * @example
 * tf.nn.maxPool1d([[[1], [3], [2], [0]]], 2, 2, 'VALID'); // [[[3], [2]]]
 */
export const maxPool1d = pooling('maxPool1d', 'MaxPool', 'MaxPool1d', 1);

/**
 * The largest value in each window of a batch of images.
 * @example
 * tf.nn.maxPool2d(tf.ones([1, 4, 4, 3]), 2, 2, 'VALID'); // shape [1, 2, 2, 3]
 */
export const maxPool2d = pooling('maxPool2d', 'MaxPool', 'MaxPool2d', 2);

/**
 * The mean of each window of a batch of images or sequences.
 * @example
 * tf.nn.avgPool([[[1], [3], [2], [0]]], 2, 2, 'VALID'); // [[[2], [1]]]
 */
export const avgPool = pooling('avgPool', 'AvgPool', 'AvgPool');

/**
 * The mean of each window of a batch of sequences.
 * @example
 * tf.nn.avgPool1d([[[1], [3], [2], [0]]], 2, 2, 'VALID'); // [[[2], [1]]]
 */
export const avgPool1d = pooling('avgPool1d', 'AvgPool', 'AvgPool1D', 1);

/**
 * The mean of each window of a batch of images.
 * @example
 * tf.nn.avgPool2d(tf.ones([1, 4, 4, 3]), 2, 2, 'VALID'); // shape [1, 2, 2, 3]
 */
export const avgPool2d = pooling('avgPool2d', 'AvgPool', 'AvgPool2D', 2);
