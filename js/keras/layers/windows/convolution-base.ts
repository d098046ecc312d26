// The part of a convolution layer that does not depend on its kind.
import { describe } from '../../../base/describe.js';
import { InvalidArgumentError } from '../../../base/errors.js';
import { biasAdd } from '../../../ops/elementwise/activations.js';
import { castTo } from '../../../ops/elementwise/cast.js';
import type { Tensor } from '../../../tensor/operand.js';
import { InputSpec } from '../../engine/input-spec.js';
import type { LayerShape } from '../../engine/keras-tensor.js';
import { Layer } from '../../engine/layer.js';
import type { Weight } from '../../engine/weight.js';
import { activate, type ActivationFunction } from '../../parts/activations.js';
import { knownSize, weightOptions } from '../kernel-parameters.js';
import { withChannelsLast } from '../reshaping.js';
import { type ChannelOrder } from './window.js';

export abstract class BaseConvolution extends Layer {
  declare kernelSize: number[];
  declare strides: number[];
  declare dilationRate: number[];
  declare padding: string;
  declare dataFormat: ChannelOrder;
  /** What it applies to its output. */
  declare activation: ActivationFunction;
  declare useBias: boolean;
  declare bias: Weight | null;

  constructor(...args: unknown[]) {
    super(...(args as []));
    this.inputSpec = InputSpec({ minNdim: this.rank + 2 });
    if (Math.max(...this.strides) > 1 && Math.max(...this.dilationRate) > 1)
      throw new InvalidArgumentError(
        `${this.name}: strides ${describe(this.strides)} and dilationRate ${describe(this.dilationRate)} cannot both be above 1`,
      );
  }

  /** How many spatial axes it has. */
  get rank(): number {
    return this.kernelSize.length;
  }

  /** How far the dilated kernel reaches along each spatial axis. */
  protected get span(): number[] {
    return this.kernelSize.map((size, axis) => (size - 1) * (this.dilationRate[axis] as number) + 1);
  }

  /** Gives the number of output channels. */
  protected abstract makeKernels(channels: number): number;

  /** The channels of `x` are last. */
  protected abstract convolve(x: Tensor): Tensor;

  override build(inputShape: LayerShape): void {
    const axis = this.dataFormat === 'channels_first' ? 1 : -1;
    const channels = knownSize(inputShape, axis);
    const outputs = this.makeKernels(channels);
    this.bias = this.useBias ? this.addWeight([outputs], weightOptions(this, 'bias')) : null;
    this.inputSpec = InputSpec({ minNdim: this.rank + 2, axes: { [axis]: channels } });
  }

  override call(inputs: Tensor): Tensor {
    const outputs = withChannelsLast(this.dataFormat, castTo(inputs, this.computeDtype), (x) => {
      const y = this.convolve(x);
      return this.bias ? biasAdd(y, this.bias) : y;
    });
    return activate(this.activation, outputs);
  }
}
