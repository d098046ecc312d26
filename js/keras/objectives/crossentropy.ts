// Cross-entropies. Where predictions came straight from a softmax or a sigmoid, they use its logits, as Keras does.
import { areCompatible } from '../../base/shape.js';
import { where } from '../../ops/array/mask.js';
import { sizeAlong, squeeze } from '../../ops/array/shape.js';
import { divide, subtract } from '../../ops/elementwise/arithmetic.js';
import { castTo } from '../../ops/elementwise/cast.js';
import { clipByValue } from '../../ops/elementwise/clip.js';
import { notEqual } from '../../ops/elementwise/logic.js';
import { log, sigmoid } from '../../ops/elementwise/unary.js';
import { reduceSum } from '../../ops/reduction.js';
import {
  sigmoidCrossEntropyWithLogits,
  softmax,
  softmaxCrossEntropyWithLogits,
  sparseSoftmaxCrossEntropyWithLogits,
} from '../../ops/softmax.js';
import { transpose } from '../../ops/transpose.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { epsilon } from '../base/settings.js';
import { rankOf, upTo } from '../base/sizes.js';
import { setMask } from '../engine/masks.js';
import { sigmoidLogits, softmaxLogits } from '../parts/activations.js';
import { lossFunction } from './definition.js';
import { meanAlong, refuseLabels, tensorOf } from './weighting.js';

/** Probabilities whose logarithm is finite. */
export const offTheEdges = (p: Tensor): Tensor => clipByValue(p, epsilon(), 1 - epsilon());

export const complement = (x: Tensor): Tensor => subtract(1, x);

function oneHotLabels(yTrue: Tensor, yPred: Tensor, smoothing: number, axis: number): Tensor {
  if (!areCompatible(yTrue.shape, yPred.shape))
    refuseLabels(
      yTrue,
      yPred,
      yTrue.ndim === yPred.ndim && yTrue.shape?.at(axis) !== 1
        ? 'The last layer needs one unit for each class'
        : "For labels that are class numbers use 'sparse_categorical_crossentropy', or make them one-hot with keras.utils.toCategorical",
    );
  return smoothing
    ? yTrue.mul(1 - smoothing).add(divide(smoothing, tensorOf(sizeAlong(yTrue, axis), yTrue.dtype)))
    : yTrue;
}

const normalized = (p: Tensor, axis: number): Tensor => offTheEdges(p.div(reduceSum(p, axis, true)));

/**
 * The cross-entropy of each sample, for one-hot labels.
 * @example
 * tf.keras.losses.categoricalCrossentropy([[0, 1]], [[0.2, 0.8]]); // [0.22314353]
 */
export const categoricalCrossentropy = lossFunction(
  'categoricalCrossentropy(yTrue, yPred, fromLogits?, labelSmoothing?, axis?)',
  (yTrue, yPred, fromLogits?: boolean, labelSmoothing: number = 0, axis: number = -1) => {
    const labels = oneHotLabels(yTrue, yPred, labelSmoothing, axis);
    const logits = softmaxLogits.of(yPred) ?? (fromLogits && yPred);
    if (logits) return softmaxCrossEntropyWithLogits(labels, logits, axis);
    return reduceSum(labels.mul(log(normalized(yPred, axis))), axis).neg();
  },
);

/** `categoricalCrossentropy`, with less weight on the samples that are already well classified. */
export const categoricalFocalCrossentropy = lossFunction(
  'categoricalFocalCrossentropy(yTrue, yPred, alpha?, gamma?, fromLogits?, labelSmoothing?, axis?)',
  (
    yTrue,
    yPred,
    alpha: TensorLike = 0.25,
    gamma: number = 2,
    fromLogits?: boolean,
    labelSmoothing: number = 0,
    axis: number = -1,
  ) => {
    const labels = oneHotLabels(yTrue, yPred, labelSmoothing, axis);
    const p = normalized(fromLogits ? softmax(yPred, axis) : yPred, axis);
    return reduceSum(complement(p).pow(gamma).mul(alpha).mul(labels).mul(log(p)), axis).neg();
  },
);

function withAxisLast(x: Tensor, axis: number): Tensor {
  if (axis === -1) return x;
  const order = upTo(rankOf(x));
  order.push(...order.splice(axis, 1));
  return transpose(x, order);
}

/**
 * The cross-entropy of each sample, for labels that are class numbers.
 * @example
 * tf.keras.losses.sparseCategoricalCrossentropy([1], [[0.2, 0.8]]); // [0.22314353]
 */
export const sparseCategoricalCrossentropy = lossFunction(
  'sparseCategoricalCrossentropy(yTrue, yPred, fromLogits?, ignoreClass?, axis?)',
  (yTrue, yPred, fromLogits?: boolean, ignoreClass?: number, axis: number = -1) => {
    const labels = yTrue.ndim === yPred.ndim && yTrue.shape?.at(axis) === 1 ? squeeze(yTrue, axis) : yTrue;
    const known = ignoreClass === undefined ? softmaxLogits.of(yPred) : null;
    const logits = withAxisLast(known ?? (fromLogits ? yPred : log(offTheEdges(yPred))), axis);
    if (!areCompatible(labels.shape, logits.shape?.slice(0, -1) ?? null))
      refuseLabels(
        yTrue,
        yPred,
        "Give one class number for each prediction, or for one-hot labels use 'categorical_crossentropy'",
      );
    if (ignoreClass === undefined)
      return sparseSoftmaxCrossEntropyWithLogits(castTo(labels, 'int32'), logits);
    const counts = notEqual(labels, ignoreClass);
    const losses = where(
      counts,
      sparseSoftmaxCrossEntropyWithLogits(castTo(where(counts, labels, 0), 'int32'), logits),
      0,
    );
    setMask(losses, counts);
    return losses;
  },
);

function binaryLabels(yTrue: Tensor, yPred: Tensor, smoothing: number): Tensor {
  if (!areCompatible(yTrue.shape, yPred.shape))
    refuseLabels(
      yTrue,
      yPred,
      "For two classes end the model with one unit, and for more use 'sparse_categorical_crossentropy'",
    );
  return smoothing ? yTrue.mul(1 - smoothing).add(smoothing / 2) : yTrue;
}

function binaryTerms(labels: Tensor, yPred: Tensor, fromLogits?: boolean): Tensor {
  const logits = sigmoidLogits.of(yPred) ?? (fromLogits && yPred);
  if (logits) return sigmoidCrossEntropyWithLogits(labels, logits);
  const p = offTheEdges(yPred);
  return labels
    .mul(log(p))
    .add(complement(labels).mul(log(complement(p))))
    .neg();
}

/**
 * The cross-entropy of each sample, for labels that are 0 or 1.
 * @example
 * tf.keras.losses.binaryCrossentropy([[1]], [[0.8]]); // [0.22314353]
 */
export const binaryCrossentropy = lossFunction(
  'binaryCrossentropy(yTrue, yPred, fromLogits?, labelSmoothing?, axis?)',
  (yTrue, yPred, fromLogits?: boolean, labelSmoothing: number = 0, axis: number = -1) =>
    meanAlong(binaryTerms(binaryLabels(yTrue, yPred, labelSmoothing), yPred, fromLogits), axis),
  'bce',
);

/** `binaryCrossentropy`, with less weight on the samples that are already well classified. */
export const binaryFocalCrossentropy = lossFunction(
  'binaryFocalCrossentropy(yTrue, yPred, applyClassBalancing?, alpha?, gamma?, fromLogits?, labelSmoothing?, axis?)',
  (
    yTrue,
    yPred,
    applyClassBalancing?: boolean,
    alpha: number = 0.25,
    gamma: number = 2,
    fromLogits?: boolean,
    labelSmoothing: number = 0,
    axis: number = -1,
  ) => {
    const labels = binaryLabels(yTrue, yPred, labelSmoothing);
    const p = fromLogits ? sigmoid(yPred) : yPred;
    const byLabel = (ifOne: TensorLike): Tensor =>
      labels.mul(ifOne).add(complement(labels).mul(complement(tensorOf(ifOne, p.dtype))));
    const terms = complement(byLabel(p))
      .pow(gamma)
      .mul(binaryTerms(labels, yPred, fromLogits));
    return meanAlong(applyClassBalancing ? terms.mul(byLabel(alpha)) : terms, axis);
  },
);
