// Layers that rearrange the axes after the batch axis.
import { describe } from '../../base/describe.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { elementCount, isFullyKnown } from '../../base/shape.js';
import { tile } from '../../ops/array/repeat.js';
import { expandDims, reshape } from '../../ops/array/shape.js';
import { transpose } from '../../ops/transpose.js';
import type { Tensor } from '../../tensor/operand.js';
import { withParameters } from '../base/configurable.js';
import { checked, count, dataFormat, integers, REQUIRED } from '../base/parameters.js';
import { publish } from '../base/registry.js';
import { rankOf, sizeOf, upTo } from '../base/sizes.js';
import { InputSpec } from '../engine/input-spec.js';
import { tupleText } from '../engine/keras-tensor.js';
import { Layer } from '../engine/layer.js';

/** Gives each sample this shape, in which one size may be -1. */
function reshapeSamples(x: Tensor, target: readonly number[]): Tensor {
  const sample = x.shape?.slice(1) ?? null;
  if (!isFullyKnown(sample)) return reshape(x, [sizeOf(x, 0), ...target]);
  const total = elementCount(sample);
  const rest = total / elementCount(target.filter((size) => size >= 0));
  const sizes = target.map((size) => (size < 0 ? rest : size));
  if (sizes.every(Number.isInteger) && elementCount(sizes) === total)
    return reshape(x, [total ? -1 : sizeOf(x, 0), ...sizes]);
  throw new InvalidArgumentError(
    `each sample has shape ${tupleText(sample)}, and its ${total} elements do not fit ${tupleText(target)}. The target shape leaves out the batch axis`,
  );
}

const toChannelsLast = (x: Tensor): Tensor => transpose(x, [0, ...upTo(rankOf(x)).slice(2), 1]);

export function withChannelsLast(order: string, inputs: Tensor, apply: (x: Tensor) => Tensor): Tensor {
  if (order === 'channels_last') return apply(inputs);
  const last = rankOf(inputs) - 1;
  return transpose(apply(toChannelsLast(inputs)), [0, last, ...upTo(last).slice(1)]);
}

class FlattenLayer extends withParameters(Layer, [dataFormat]) {
  override inputSpec = InputSpec({ minNdim: 1 });

  override call(inputs: Tensor): Tensor {
    const isMoved = this.dataFormat === 'channels_first' && rankOf(inputs) > 1;
    return reshapeSamples(isMoved ? toChannelsLast(inputs) : inputs, [-1]);
  }
}
/**
 * Makes a vector of each sample.
 * @example
 * tf.keras.layers.Flatten()(tf.ones([5, 28, 28])).shape; // [5, 784]
 */
export const Flatten = publish('Flatten', FlattenLayer);

class ReshapeLayer extends withParameters(Layer, [integers('targetShape', REQUIRED, { least: -1 })]) {
  override built = true;

  override call(inputs: Tensor): Tensor {
    if (this.targetShape.filter((size) => size < 0).length > 1)
      throw new InvalidArgumentError(
        `only one size of targetShape may be -1, but it is ${describe(this.targetShape)}`,
      );
    return reshapeSamples(inputs, this.targetShape);
  }
}
/** Gives each sample the shape `targetShape`, in which one size may be -1. */
export const Reshape = publish('Reshape', ReshapeLayer);

const isPermutation = (dims: readonly number[]): boolean =>
  Array.isArray(dims) && dims.every((_, i) => dims.includes(i + 1));

class PermuteLayer extends withParameters(Layer, [
  checked('dims', REQUIRED, 'the axes from 1 up in some order, such as [2, 1]', isPermutation),
]) {
  override inputSpec = InputSpec({ ndim: this.dims.length + 1 });

  override call(inputs: Tensor): Tensor {
    return transpose(inputs, [0, ...this.dims]);
  }
}
/** Reorders the axes after the batch axis, which are numbered from 1. */
export const Permute = publish('Permute', PermuteLayer);

class RepeatVectorLayer extends withParameters(Layer, [count('n')]) {
  override inputSpec = InputSpec({ ndim: 2 });

  override call(inputs: Tensor): Tensor {
    return tile(expandDims(inputs, 1), [1, this.n, 1]);
  }
}
/** Makes a sequence of `n` copies of each vector. */
export const RepeatVector = publish('RepeatVector', RepeatVectorLayer);
