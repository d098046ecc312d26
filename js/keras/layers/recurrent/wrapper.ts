// Layers that hold another.
import { reshape } from '../../../ops/array/shape.js';
import { stack, unstack } from '../../../ops/array/join.js';
import type { DType } from '../../../base/dtypes.js';
import type { Tensor } from '../../../tensor/operand.js';
import { withParameters, type Config } from '../../base/configurable.js';
import { parameter, refuseArgument, REQUIRED } from '../../base/parameters.js';
import { publish } from '../../base/registry.js';
import { deserializeObject, isSerialized, serializeObject } from '../../base/serialization.js';
import { sizesOf, times, type Size } from '../../base/sizes.js';
import { InputSpec } from '../../engine/input-spec.js';
import type { LayerShape } from '../../engine/keras-tensor.js';
import { Layer, type CallOptions } from '../../engine/layer.js';
import { BatchNormalization } from '../normalization/batch.js';

/** A layer, from itself or its config. */
export function asLayer(name: string, given: unknown): Layer {
  const layer = isSerialized(given) ? deserializeObject(given) : given;
  return layer instanceof Layer ? layer : refuseArgument(name, 'an instance of a layer', given);
}

export const layerParameter = <Name extends string>(name: Name) =>
  parameter(name, REQUIRED, (given: Layer | Config) => asLayer(name, given), serializeObject);

/** The shape of one step of a batch of sequences. */
export const stepShape = (shape: LayerShape): LayerShape => shape.filter((_, axis) => axis !== 1);

class WrapperLayer extends withParameters(Layer, [layerParameter('layer')]) {
  override build(inputShape: LayerShape): void {
    if (!this.layer.built) this.layer.build(inputShape);
  }
}
/**
 * A base for a layer that holds another, as its `layer`, and builds it.
 * @example
 * class Residual extends tf.keras.layers.Wrapper {
 *   call(x) {
 *     return x.add(this.layer(x));
 *   }
 * }
 * new Residual(tf.keras.layers.ReLU())([[-1, 2]]); // [[-1, 4]]
 */
export const Wrapper = publish('Wrapper', WrapperLayer);

/** Makes each step a sample. */
function foldSteps(x: Tensor): Tensor {
  const [batch, steps, ...rest] = sizesOf(x) as [Size, Size, ...Size[]];
  return reshape(x, [times(batch, steps), ...rest]);
}

class TimeDistributedLayer extends WrapperLayer {
  override inputSpec = InputSpec({ minNdim: 3 });
  override supportsMasking = true;

  override get inputDtype(): DType {
    return this.layer.inputDtype;
  }

  override build(inputShape: LayerShape): void {
    super.build(stepShape(inputShape));
  }

  override call(inputs: Tensor, { training, mask }: CallOptions = {}): Tensor {
    const steps = inputs.shape?.[1];
    if (training && steps && this.#learnsFromBatches()) {
      const masks = mask && unstack(mask, steps, 1);
      return stack(
        unstack(inputs, steps, 1).map((x, i) => this.layer(x, { training, mask: masks?.[i] })),
        1,
      );
    }
    const outputs = this.layer(foldSteps(inputs), { training, mask: mask && foldSteps(mask) });
    return reshape(outputs, [...sizesOf(inputs).slice(0, 2), ...sizesOf(outputs).slice(1)]);
  }

  /** Keras gives each step its own batch statistics, so such steps cannot share a call. */
  #learnsFromBatches(): boolean {
    return [...this.flattenLayers()].some((layer) => layer.trainable && layer instanceof BatchNormalization);
  }
}
/**
 * Applies one layer, with the same weights, to each step of a sequence.
 * @example
 * const { Conv2D, TimeDistributed } = tf.keras.layers;
 * TimeDistributed(Conv2D(4, 3))(tf.ones([1, 5, 8, 8, 3])).shape; // [1, 5, 6, 6, 4]
 */
export const TimeDistributed = publish('TimeDistributed', TimeDistributedLayer);
export type TimeDistributed = TimeDistributedLayer;
