// Layers that keep the maximum or the mean of each window, or of all positions.
import { where } from '../../../ops/array/mask.js';
import { expandDims } from '../../../ops/array/shape.js';
import { castTo } from '../../../ops/elementwise/cast.js';
import { avgPool, maxPool } from '../../../ops/extra/windows.js';
import { reduceMax, reduceMean, reduceSum } from '../../../ops/reduction.js';
import type { Tensor } from '../../../tensor/operand.js';
import { withParameters } from '../../base/configurable.js';
import { dataFormat, flag, nullable } from '../../base/parameters.js';
import { publish } from '../../base/registry.js';
import { upTo } from '../../base/sizes.js';
import { InputSpec } from '../../engine/input-spec.js';
import { WeightlessLayer, type CallOptions } from '../../engine/layer.js';
import { opPadding, PADDING, perAxis, requireRoom, withChannelsLast } from './window.js';

const pooling = (pool: typeof maxPool, rank: number) =>
  class extends withParameters(WeightlessLayer, [
    pool === maxPool ? perAxis('poolSize', rank, 2) : perAxis('poolSize', rank),
    nullable(perAxis('strides', rank)),
    PADDING,
    dataFormat,
  ]) {
    override strides: number[] = (this as { strides: number[] | null }).strides ?? this.poolSize;
    override inputSpec = InputSpec({ ndim: rank + 2 });
    override supportsMasking = false;

    override call(inputs: Tensor): Tensor {
      return withChannelsLast(this.dataFormat, castTo(inputs, this.computeDtype), (x) => {
        if (this.padding === 'valid') requireRoom(x, this.poolSize);
        return pool(x, this.poolSize, this.strides, opPadding(this.padding));
      });
    }
  };

/**
 * The largest value of each window of a sequence.
 * @example
 * tf.keras.layers.MaxPooling1D(2)(tf.ones([1, 4, 3])).shape; // [1, 2, 3]
 */
export const MaxPooling1D = publish('MaxPooling1D', pooling(maxPool, 1), 'MaxPool1D');
/**
 * The largest value of each window of an image.
 * @example
 * tf.keras.layers.MaxPooling2D(2)(tf.ones([1, 4, 4, 3])).shape; // [1, 2, 2, 3]
 */
export const MaxPooling2D = publish('MaxPooling2D', pooling(maxPool, 2), 'MaxPool2D');
/**
 * The largest value of each window of a volume.
 * @example
 * tf.keras.layers.MaxPooling3D(2)(tf.ones([1, 4, 4, 4, 3])).shape; // [1, 2, 2, 2, 3]
 */
export const MaxPooling3D = publish('MaxPooling3D', pooling(maxPool, 3), 'MaxPool3D');

/**
 * The mean of each window of a sequence.
 * @example
 * tf.keras.layers.AveragePooling1D(2)(tf.ones([1, 4, 3])).shape; // [1, 2, 3]
 */
export const AveragePooling1D = publish('AveragePooling1D', pooling(avgPool, 1), 'AvgPool1D');
/**
 * The mean of each window of an image.
 * @example
 * tf.keras.layers.AveragePooling2D(2)(tf.ones([1, 4, 4, 3])).shape; // [1, 2, 2, 3]
 */
export const AveragePooling2D = publish('AveragePooling2D', pooling(avgPool, 2), 'AvgPool2D');
/**
 * The mean of each window of a volume.
 * @example
 * tf.keras.layers.AveragePooling3D(2)(tf.ones([1, 4, 4, 4, 3])).shape; // [1, 2, 2, 2, 3]
 */
export const AveragePooling3D = publish('AveragePooling3D', pooling(avgPool, 3), 'AvgPool3D');

const globalPooling = (reduce: typeof reduceMax, rank: number) =>
  class extends withParameters(WeightlessLayer, [dataFormat, flag('keepdims', false)]) {
    override inputSpec = InputSpec({ ndim: rank + 2 });
    override supportsMasking = false;

    override call(inputs: Tensor): Tensor {
      const first = this.dataFormat === 'channels_first' ? 2 : 1;
      const axes = upTo(rank).map((axis) => first + axis);
      return reduce(castTo(inputs, this.computeDtype), axes, this.keepdims);
    }
  };

class SequenceAverage extends globalPooling(reduceMean, 1) {
  override supportsMasking = true;

  override call(inputs: Tensor, { mask }: CallOptions = {}): Tensor {
    if (!mask) return super.call(inputs);
    const [steps, channels] = this.dataFormat === 'channels_first' ? [2, 1] : [1, 2];
    const isKept = expandDims(castTo(mask, 'bool'), channels);
    const total = (x: Tensor): Tensor => reduceSum(castTo(x, this.computeDtype), steps, this.keepdims);
    return total(where(isKept, inputs, 0)).div(total(isKept));
  }

  override computeMask(): null {
    return null;
  }
}

/**
 * The largest value of each channel over a whole sequence.
 * @example
 * tf.keras.layers.GlobalMaxPooling1D()(tf.ones([1, 4, 3])).shape; // [1, 3]
 */
export const GlobalMaxPooling1D = publish(
  'GlobalMaxPooling1D',
  globalPooling(reduceMax, 1),
  'GlobalMaxPool1D',
);
/**
 * The largest value of each channel over a whole image.
 * @example
 * tf.keras.layers.GlobalMaxPooling2D()(tf.ones([1, 4, 4, 3])).shape; // [1, 3]
 */
export const GlobalMaxPooling2D = publish(
  'GlobalMaxPooling2D',
  globalPooling(reduceMax, 2),
  'GlobalMaxPool2D',
);
/**
 * The largest value of each channel over a whole volume.
 * @example
 * tf.keras.layers.GlobalMaxPooling3D()(tf.ones([1, 4, 4, 4, 3])).shape; // [1, 3]
 */
export const GlobalMaxPooling3D = publish(
  'GlobalMaxPooling3D',
  globalPooling(reduceMax, 3),
  'GlobalMaxPool3D',
);

/**
 * The mean of each channel over a whole sequence. Masked steps do not count.
 * @example
 * tf.keras.layers.GlobalAveragePooling1D()(tf.ones([1, 4, 3])).shape; // [1, 3]
 */
export const GlobalAveragePooling1D = publish('GlobalAveragePooling1D', SequenceAverage, 'GlobalAvgPool1D');
/**
 * The mean of each channel over a whole image.
 * @example
 * tf.keras.layers.GlobalAveragePooling2D()(tf.ones([1, 4, 4, 3])).shape; // [1, 3]
 */
export const GlobalAveragePooling2D = publish(
  'GlobalAveragePooling2D',
  globalPooling(reduceMean, 2),
  'GlobalAvgPool2D',
);
/**
 * The mean of each channel over a whole volume.
 * @example
 * tf.keras.layers.GlobalAveragePooling3D()(tf.ones([1, 4, 4, 4, 3])).shape; // [1, 3]
 */
export const GlobalAveragePooling3D = publish(
  'GlobalAveragePooling3D',
  globalPooling(reduceMean, 3),
  'GlobalAvgPool3D',
);
