// Convolution layers that filter each channel by itself.
import { expandDims } from '../../../ops/array/shape.js';
import { convolution } from '../../../ops/extra/windows.js';
import { depthwiseConv2d } from '../../../ops/window/convolution.js';
import { asOneRow } from '../../../ops/window/parameters.js';
import type { Tensor } from '../../../tensor/operand.js';
import { withParameters } from '../../base/configurable.js';
import { count, dataFormat, flag, savedIfSet } from '../../base/parameters.js';
import { publish } from '../../base/registry.js';
import type { Weight } from '../../engine/weight.js';
import { activationParameter } from '../../parts/activations.js';
import { constraints } from '../../parts/constraints.js';
import { initializers } from '../../parts/initializers.js';
import { regularizers } from '../../parts/regularizers.js';
import { weightOptions } from '../kernel-parameters.js';
import { BaseConvolution } from './convolution-base.js';
import { opPadding, PADDING, perAxis, requireRoom } from './window.js';

abstract class ChannelFilter extends BaseConvolution {
  declare depthMultiplier: number;

  protected addDepthwiseKernel(name: string, channels: number): Weight {
    const shape = [...this.kernelSize, channels, this.depthMultiplier];
    return this.addWeight(shape, { ...weightOptions(this, 'depthwise'), name });
  }

  protected filterChannels(x: Tensor, kernel: Weight): Tensor {
    if (this.padding === 'valid') requireRoom(x, this.span);
    // For a sequence, the one stride and the one rate serve the row too, where they change nothing.
    const filter = (images: Tensor, taps: Tensor | Weight): Tensor =>
      depthwiseConv2d(images, taps, this.strides, opPadding(this.padding), undefined, this.dilationRate);
    return this.rank === 2
      ? filter(x, kernel)
      : asOneRow(x, undefined, (row) => filter(row, expandDims(kernel, 0)));
  }
}

abstract class Depthwise extends ChannelFilter {
  declare kernel: Weight;

  protected override makeKernels(channels: number): number {
    this.kernel = this.addDepthwiseKernel('kernel', channels);
    return channels * this.depthMultiplier;
  }

  protected override convolve(x: Tensor): Tensor {
    return this.filterChannels(x, this.kernel);
  }
}

const depthwise = (rank: number) =>
  withParameters(Depthwise, [
    perAxis('kernelSize', rank),
    perAxis('strides', rank, 1),
    PADDING,
    count('depthMultiplier', 1),
    dataFormat,
    perAxis('dilationRate', rank, 1),
    activationParameter('activation'),
    flag('useBias', true),
    initializers.parameter('depthwiseInitializer', 'glorot_uniform'),
    initializers.parameter('biasInitializer', 'zeros'),
    regularizers.parameter('depthwiseRegularizer'),
    regularizers.parameter('biasRegularizer'),
    savedIfSet(regularizers.parameter('activityRegularizer')),
    constraints.parameter('depthwiseConstraint'),
    constraints.parameter('biasConstraint'),
  ]);

/**
 * Filters each channel of a sequence by itself, into `depthMultiplier` outputs.
 * @example
 * tf.keras.layers.DepthwiseConv1D(3)(tf.ones([1, 10, 2])).shape; // [1, 8, 2]
 */
export const DepthwiseConv1D = publish('DepthwiseConv1D', depthwise(1));
/**
 * Filters each channel of an image by itself, into `depthMultiplier` outputs.
 * @example
 * tf.keras.layers.DepthwiseConv2D(3, { depthMultiplier: 2 })(tf.ones([1, 8, 8, 3])).shape; // [1, 6, 6, 6]
 */
export const DepthwiseConv2D = publish('DepthwiseConv2D', depthwise(2));

abstract class Separable extends ChannelFilter {
  declare filters: number;
  declare depthwiseKernel: Weight;
  declare pointwiseKernel: Weight;

  protected override makeKernels(channels: number): number {
    this.depthwiseKernel = this.addDepthwiseKernel('depthwise_kernel', channels);
    const shape = [...this.kernelSize.map(() => 1), channels * this.depthMultiplier, this.filters];
    this.pointwiseKernel = this.addWeight(shape, {
      ...weightOptions(this, 'pointwise'),
      name: 'pointwise_kernel',
    });
    return this.filters;
  }

  protected override convolve(x: Tensor): Tensor {
    return convolution(this.filterChannels(x, this.depthwiseKernel), this.pointwiseKernel);
  }
}

const separable = (rank: number) =>
  withParameters(Separable, [
    count('filters'),
    perAxis('kernelSize', rank),
    perAxis('strides', rank, 1),
    PADDING,
    dataFormat,
    perAxis('dilationRate', rank, 1),
    count('depthMultiplier', 1),
    activationParameter('activation'),
    flag('useBias', true),
    initializers.parameter('depthwiseInitializer', 'glorot_uniform'),
    initializers.parameter('pointwiseInitializer', 'glorot_uniform'),
    initializers.parameter('biasInitializer', 'zeros'),
    regularizers.parameter('depthwiseRegularizer'),
    regularizers.parameter('pointwiseRegularizer'),
    regularizers.parameter('biasRegularizer'),
    savedIfSet(regularizers.parameter('activityRegularizer')),
    constraints.parameter('depthwiseConstraint'),
    constraints.parameter('pointwiseConstraint'),
    constraints.parameter('biasConstraint'),
  ]);

/**
 * `DepthwiseConv1D`, and then a convolution of width 1 that mixes the channels.
 * @example
 * tf.keras.layers.SeparableConv1D(4, 3)(tf.ones([1, 10, 2])).shape; // [1, 8, 4]
 */
export const SeparableConv1D = publish('SeparableConv1D', separable(1), 'SeparableConvolution1D');
/**
 * `DepthwiseConv2D`, and then a 1×1 convolution that mixes the channels.
 * @example
 * tf.keras.layers.SeparableConv2D(4, 3)(tf.ones([1, 8, 8, 3])).shape; // [1, 6, 6, 4]
 */
export const SeparableConv2D = publish('SeparableConv2D', separable(2), 'SeparableConvolution2D');
