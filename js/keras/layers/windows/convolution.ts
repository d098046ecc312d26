// Plain and transposed convolution layers.
import { describe } from '../../../base/describe.js';
import { InvalidArgumentError } from '../../../base/errors.js';
import { pad } from '../../../ops/array/slice.js';
import { convolution, convTranspose } from '../../../ops/extra/windows.js';
import type { Tensor } from '../../../tensor/operand.js';
import { withParameters } from '../../base/configurable.js';
import { choice, count, dataFormat, flag, integers, nullable } from '../../base/parameters.js';
import { publish } from '../../base/registry.js';
import { sizeOf } from '../../base/sizes.js';
import type { Weight } from '../../engine/weight.js';
import { activationParameter } from '../../parts/activations.js';
import { COMPRESSION } from '../dense.js';
import { KERNEL_AND_BIAS, weightOptions } from '../kernel-parameters.js';
import { BaseConvolution } from './convolution-base.js';
import { opPadding, PADDING, perAxis, requireRoom } from './window.js';

abstract class Convolution extends BaseConvolution {
  declare filters: number;
  declare groups: number;
  declare kernel: Weight;

  protected override makeKernels(channels: number): number {
    const { filters, groups } = this;
    if (channels % groups || filters % groups)
      throw new InvalidArgumentError(
        `groups is ${groups}, but must divide both the ${channels} input channels and the ${filters} filters`,
      );
    const shape = [...this.kernelSize, channels / groups, filters];
    this.kernel = this.addWeight(shape, weightOptions(this, 'kernel'));
    return filters;
  }

  protected override convolve(x: Tensor): Tensor {
    const { padding, span } = this;
    if (padding === 'valid') requireRoom(x, span);
    const padded =
      padding === 'causal'
        ? pad(x, [
            [0, 0],
            [(span[0] as number) - 1, 0],
            [0, 0],
          ])
        : x;
    return convolution(padded, this.kernel, this.strides, opPadding(padding), undefined, this.dilationRate);
  }
}

const plain = (rank: number) =>
  withParameters(Convolution, [
    count('filters'),
    perAxis('kernelSize', rank),
    perAxis('strides', rank, 1),
    choice('padding', 'valid', rank === 1 ? ['valid', 'same', 'causal'] : ['valid', 'same']),
    dataFormat,
    perAxis('dilationRate', rank, 1),
    count('groups', 1),
    activationParameter('activation'),
    flag('useBias', true),
    ...KERNEL_AND_BIAS,
    ...COMPRESSION,
  ]);

/**
 * Convolution along the steps of sequences. With padding `'causal'`, no output depends on a later step.
 * @example
 * tf.keras.layers.Conv1D(4, 3, { padding: 'causal' })(tf.ones([1, 10, 2])).shape; // [1, 10, 4]
 */
export const Conv1D = publish('Conv1D', plain(1), 'Convolution1D');
/**
 * Convolution over the rows and columns of images.
 * @example
 * tf.keras.layers.Conv2D(8, 3, { activation: 'relu' })(tf.ones([1, 28, 28, 1])).shape; // [1, 26, 26, 8]
 */
export const Conv2D = publish('Conv2D', plain(2), 'Convolution2D');
/**
 * Convolution over volumes.
 * @example
 * tf.keras.layers.Conv3D(2, 3)(tf.ones([1, 4, 4, 4, 1])).shape; // [1, 2, 2, 2, 2]
 */
export const Conv3D = publish('Conv3D', plain(3), 'Convolution3D');

abstract class TransposedConvolution extends BaseConvolution {
  declare filters: number;
  declare outputPadding: number[] | null;
  declare kernel: Weight;

  protected override makeKernels(channels: number): number {
    if (this.outputPadding?.some((extra, axis) => extra >= (this.strides[axis] as number)))
      throw new InvalidArgumentError(
        `outputPadding ${describe(this.outputPadding)} must be less than strides ${describe(this.strides)}`,
      );
    this.kernel = this.addWeight([...this.kernelSize, this.filters, channels], weightOptions(this, 'kernel'));
    return this.filters;
  }

  protected override convolve(x: Tensor): Tensor {
    const sizes = this.strides.map((stride, axis) => {
      const [size, growth] = [sizeOf(x, axis + 1), this.#lastReach(axis) - stride];
      return typeof size === 'number' ? size * stride + growth : size.mul(stride).add(growth);
    });
    const shape = [sizeOf(x, 0), ...sizes, this.filters];
    return convTranspose(
      x,
      this.kernel,
      shape,
      this.strides,
      opPadding(this.padding),
      undefined,
      this.dilationRate,
    );
  }

  /** How many outputs the last position along an axis adds. Each earlier one adds a stride. */
  #lastReach(axis: number): number {
    const [stride, span] = [this.strides[axis], this.span[axis]] as [number, number];
    const extra = this.outputPadding?.[axis];
    if (this.padding === 'same') return extra === undefined ? stride : (span % 2) + extra;
    return extra === undefined ? Math.max(span, stride) : span + extra;
  }
}

const transposed = (rank: number) =>
  withParameters(TransposedConvolution, [
    count('filters'),
    perAxis('kernelSize', rank),
    perAxis('strides', rank, 1),
    PADDING,
    nullable(integers('outputPadding', null, { length: rank, least: 0 })),
    dataFormat,
    perAxis('dilationRate', rank, 1),
    activationParameter('activation'),
    flag('useBias', true),
    ...KERNEL_AND_BIAS,
  ]);

/**
 * The transpose of `Conv1D`, which lengthens sequences by its stride.
 * @example
 * tf.keras.layers.Conv1DTranspose(1, 3, 2, 'same')(tf.ones([1, 5, 2])).shape; // [1, 10, 1]
 */
export const Conv1DTranspose = publish('Conv1DTranspose', transposed(1), 'Convolution1DTranspose');
/**
 * The transpose of `Conv2D`, also called deconvolution, which enlarges images by its strides.
 * @example
 * tf.keras.layers.Conv2DTranspose(1, 3, 2, 'same')(tf.ones([1, 7, 7, 4])).shape; // [1, 14, 14, 1]
 */
export const Conv2DTranspose = publish('Conv2DTranspose', transposed(2), 'Convolution2DTranspose');
/**
 * The transpose of `Conv3D`.
 * @example
 * tf.keras.layers.Conv3DTranspose(1, 2, 2)(tf.ones([1, 2, 2, 2, 1])).shape; // [1, 4, 4, 4, 1]
 */
export const Conv3DTranspose = publish('Conv3DTranspose', transposed(3), 'Convolution3DTranspose');
