// The losses and cells for sequences in version 1's `tf.contrib`.
import { InvalidArgumentError } from '../../base/errors.js';
import type { Nest } from '../../base/nest.js';
import { shapeText } from '../../base/shape.js';
import * as tf from '../../index.js';
import { withParameters } from '../../keras/base/configurable.js';
import { anything, checked, REQUIRED } from '../../keras/base/parameters.js';
import { publish } from '../../keras/base/registry.js';
import { api } from '../../runtime/api.js';
import { convert } from '../../runtime/convert.js';
import { named } from '../../runtime/dispatch.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { RNNCell, type State, type Step } from '../../v1/extra/rnn-cell.js';
import { activate, inputDepth, type Activation } from '../../v1/layer.js';

function crossEntropy(caller: string, labels: TensorLike, logits: TensorLike, own: unknown): Tensor {
  if (own)
    throw new InvalidArgumentError(`${caller}: leave out softmaxLossFunction, or weight your own losses`);
  return tf.nn.sparseSoftmaxCrossEntropyWithLogits(labels, logits);
}

/** The weighted cross-entropy of `[batch, steps, classes]` logits. */
export const sequenceLoss = api(
  'sequenceLoss(logits, targets, weights, averageAcrossTimesteps?, averageAcrossBatch?, softmaxLossFunction?, name?)',
  (
    given: TensorLike,
    targets: TensorLike,
    weights: TensorLike,
    acrossSteps: boolean = true,
    acrossBatch: boolean = true,
    own?: unknown,
    name?: string,
  ) =>
    named(name, 'sequence_loss', () => {
      const logits = convert(given);
      if (logits.ndim !== 3)
        throw new InvalidArgumentError(
          `sequenceLoss: the logits need 3 axes, not ${shapeText(logits.shape)}`,
        );
      const factors = convert(weights, { dtype: logits.dtype });
      const losses = crossEntropy('sequenceLoss', targets, logits, own).mul(factors);
      const axes = [...(acrossBatch ? [0] : []), ...(acrossSteps ? [1] : [])];
      return axes.length
        ? tf.math.divideNoNan(tf.reduceSum(losses, axes), tf.reduceSum(factors, axes))
        : losses;
    }),
);

/** The same for each sequence, from lists with a tensor for each step. */
export const sequenceLossByExample = api(
  'sequenceLossByExample(logits, targets, weights, averageAcrossTimesteps?, softmaxLossFunction?, name?)',
  (
    logits: TensorLike[],
    targets: TensorLike[],
    weights: TensorLike[],
    acrossSteps: boolean = true,
    own?: unknown,
    name?: string,
  ) =>
    named(name, 'sequence_loss_by_example', () => {
      if (targets.length !== logits.length || weights.length !== logits.length)
        throw new InvalidArgumentError('sequenceLossByExample: logits, targets and weights differ in length');
      const losses = logits.map((step, i) => {
        const labels = tf.reshape(targets[i] as TensorLike, [-1]);
        return crossEntropy('sequenceLossByExample', labels, step, own).mul(weights[i] as TensorLike);
      });
      return acrossSteps ? tf.math.divideNoNan(tf.addN(losses), tf.addN(weights)) : tf.addN(losses);
    }),
);

class OutputProjectionWrapperClass extends withParameters(RNNCell, [
  checked('cell', REQUIRED, 'an RNNCell', (given: RNNCell) => given instanceof RNNCell),
  checked(
    'outputSize',
    REQUIRED,
    'a whole number above 0',
    (given: number) => Number.isInteger(given) && given > 0,
  ),
  anything('activation', null as Activation | null),
]) {
  override readonly stateSize: Nest<number> = this.cell.stateSize;

  override call(inputs: Tensor, state: State): Step {
    const [output, next] = this.cell(inputs, state);
    const shape = [inputDepth('OutputProjectionWrapper', output, 2), this.outputSize];
    const kernel = this.weight('kernel', shape, output.dtype);
    const bias = this.weight('bias', [this.outputSize], output.dtype, tf.zerosInitializer);
    const projected = tf.nn.biasAdd(tf.matmul(output, kernel), bias);
    return [
      this.activation ? activate('OutputProjectionWrapper', this.activation, projected) : projected,
      next,
    ];
  }
}

/** A cell whose outputs pass through a dense layer. */
export const OutputProjectionWrapper: object = publish(
  'OutputProjectionWrapper',
  OutputProjectionWrapperClass,
);
