// Layers that keep the maximum or the mean of each window, or of all positions.
import { where } from '../../../ops/array/mask.js';
import { expandDims } from '../../../ops/array/shape.js';
import { castTo } from '../../../ops/elementwise/cast.js';
import { avgPool, maxPool } from '../../../ops/extra/windows.js';
import { reduceMax, reduceMean, reduceSum } from '../../../ops/reduction.js';
import type { Tensor } from '../../../tensor/operand.js';
import { withParameters, type AnyClass } from '../../base/configurable.js';
import { dataFormat, flag, nullable } from '../../base/parameters.js';
import { publish } from '../../base/registry.js';
import { rankOf, upTo } from '../../base/sizes.js';
import { InputSpec } from '../../engine/input-spec.js';
import { WeightlessLayer, type CallOptions } from '../../engine/layer.js';
import { withChannelsLast } from '../reshaping.js';
import { opPadding, PADDING, perAxis, requireRoom, type ChannelOrder } from './window.js';

abstract class Pooling extends WeightlessLayer {
  declare poolSize: number[];
  declare strides: number[] | null;
  declare padding: string;
  declare dataFormat: ChannelOrder;
  override supportsMasking = false;
  protected abstract readonly pool: typeof maxPool;

  constructor(...args: unknown[]) {
    super(...(args as []));
    this.strides ??= this.poolSize;
    this.inputSpec = InputSpec({ ndim: this.poolSize.length + 2 });
  }

  override call(inputs: Tensor): Tensor {
    return withChannelsLast(this.dataFormat, castTo(inputs, this.computeDtype), (x) => {
      if (this.padding === 'valid') requireRoom(x, this.poolSize);
      return this.pool(x, this.poolSize, this.strides, opPadding(this.padding));
    });
  }
}

class MaxPooling extends Pooling {
  protected override readonly pool = maxPool;
}

class AveragePooling extends Pooling {
  protected override readonly pool = avgPool;
}

const pooling = (kind: AnyClass<Pooling>, rank: number, usualSize?: number) =>
  withParameters(kind, [
    perAxis('poolSize', rank, usualSize),
    nullable(perAxis('strides', rank)),
    PADDING,
    dataFormat,
  ]);

/**
 * The largest value of each window of a sequence.
 * @example
 * tf.keras.layers.MaxPooling1D(2)(tf.ones([1, 4, 3])).shape; // [1, 2, 3]
 */
export const MaxPooling1D = publish('MaxPooling1D', pooling(MaxPooling, 1, 2), 'MaxPool1D');
/**
 * The largest value of each window of an image.
 * @example
 * tf.keras.layers.MaxPooling2D(2)(tf.ones([1, 4, 4, 3])).shape; // [1, 2, 2, 3]
 */
export const MaxPooling2D = publish('MaxPooling2D', pooling(MaxPooling, 2, 2), 'MaxPool2D');
/**
 * The largest value of each window of a volume.
 * @example
 * tf.keras.layers.MaxPooling3D(2)(tf.ones([1, 4, 4, 4, 3])).shape; // [1, 2, 2, 2, 3]
 */
export const MaxPooling3D = publish('MaxPooling3D', pooling(MaxPooling, 3, 2), 'MaxPool3D');

/**
 * The mean of each window of a sequence.
 * @example
 * tf.keras.layers.AveragePooling1D(2)(tf.ones([1, 4, 3])).shape; // [1, 2, 3]
 */
export const AveragePooling1D = publish('AveragePooling1D', pooling(AveragePooling, 1), 'AvgPool1D');
/**
 * The mean of each window of an image.
 * @example
 * tf.keras.layers.AveragePooling2D(2)(tf.ones([1, 4, 4, 3])).shape; // [1, 2, 2, 3]
 */
export const AveragePooling2D = publish('AveragePooling2D', pooling(AveragePooling, 2), 'AvgPool2D');
/**
 * The mean of each window of a volume.
 * @example
 * tf.keras.layers.AveragePooling3D(2)(tf.ones([1, 4, 4, 4, 3])).shape; // [1, 2, 2, 2, 3]
 */
export const AveragePooling3D = publish('AveragePooling3D', pooling(AveragePooling, 3), 'AvgPool3D');

class GlobalPooling extends withParameters(WeightlessLayer, [dataFormat, flag('keepdims', false)]) {
  override supportsMasking = false;
  declare protected readonly reduce: typeof reduceMax;

  override call(inputs: Tensor): Tensor {
    const first = this.dataFormat === 'channels_first' ? 2 : 1;
    const axes = upTo(rankOf(inputs) - 2).map((axis) => first + axis);
    return this.reduce(castTo(inputs, this.computeDtype), axes, this.keepdims);
  }
}

const globalPooling = (reduce: typeof reduceMax, rank: number): typeof GlobalPooling =>
  class extends GlobalPooling {
    override inputSpec = InputSpec({ ndim: rank + 2 });
    protected override readonly reduce = reduce;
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
