// The fully connected layer.
import { biasAdd } from '../../ops/elementwise/activations.js';
import { castTo } from '../../ops/elementwise/cast.js';
import { matmul } from '../../ops/matmul.js';
import type { Tensor } from '../../tensor/operand.js';
import { withParameters } from '../base/configurable.js';
import { count, flag, unsaved, unsupported } from '../base/parameters.js';
import { publish } from '../base/registry.js';
import { InputSpec } from '../engine/input-spec.js';
import type { LayerShape } from '../engine/keras-tensor.js';
import { Layer } from '../engine/layer.js';
import type { Weight } from '../engine/weight.js';
import { activate, activationParameter } from '../parts/activations.js';
import { KERNEL_AND_BIAS, knownSize, weightOptions } from './kernel-parameters.js';

/** Keras's parameters for low-rank adaptation and quantization. */
export const COMPRESSION = [
  unsaved(unsupported('loraRank')),
  unsaved(unsupported('loraAlpha')),
  unsaved(unsupported('quantizationConfig')),
] as const;

class DenseLayer extends withParameters(Layer, [
  count('units'),
  activationParameter('activation'),
  flag('useBias', true),
  ...KERNEL_AND_BIAS,
  ...COMPRESSION,
]) {
  declare kernel: Weight;
  declare bias: Weight | null;
  override inputSpec = InputSpec({ minNdim: 2 });
  override supportsMasking = true;

  override build(inputShape: LayerShape): void {
    const features = knownSize(inputShape, -1);
    this.kernel = this.addWeight([features, this.units], weightOptions(this, 'kernel'));
    this.bias = this.useBias ? this.addWeight([this.units], weightOptions(this, 'bias')) : null;
    this.inputSpec = InputSpec({ minNdim: 2, axes: { [-1]: features } });
  }

  override call(inputs: Tensor): Tensor {
    const product = matmul(castTo(inputs, this.computeDtype), this.kernel);
    return activate(this.activation, this.bias ? biasAdd(product, this.bias) : product);
  }
}

/**
 * A fully connected layer: `activation(inputs · kernel + bias)`, along the last axis.
 * @example
 * const dense = tf.keras.layers.Dense(2, { activation: 'relu' });
 * dense([[1, 2, 3]]).shape; // [1, 2]
 */
export const Dense = publish('Dense', DenseLayer);
export type Dense = DenseLayer;
