// Softmax and the cross-entropy losses. The ops work along the last axis, so other axes are moved there and back.
import { api } from '../runtime/api.js';
import { context } from '../runtime/context.js';
import { convert, convertAlike, convertFloat } from '../runtime/convert.js';
import { describe } from '../base/describe.js';
import { named, op } from '../runtime/dispatch.js';
import { InvalidArgumentError } from '../base/errors.js';
import type { Tensor, TensorLike } from '../tensor/operand.js';
import { areCompatible, shapeText, type PartialShape } from '../base/shape.js';
import { add, multiply, subtract } from './elementwise/arithmetic.js';
import { castTo } from './elementwise/cast.js';

/** The permutation that moves `axis` to the end, or undefined if it is there already. */
function movingLast(owner: string, x: Tensor, axis: number): TensorLike | undefined {
  const rank = x.ndim;
  if (axis === -1) return undefined;
  if (!Number.isInteger(axis) || (rank !== null && (axis < -rank || axis >= rank))) {
    throw new InvalidArgumentError(
      `${owner}: ${describe(axis)} is not an axis of shape ${shapeText(x.shape)}`,
    );
  }
  if (rank === null) {
    const count = op('Rank', [x]);
    const moved = axis < 0 ? add(count, axis) : axis;
    return op('ConcatV2', [
      [op('Range', [0, moved, 1]), op('Range', [add(moved, 1), count, 1]), op('Pack', [[moved]])],
      0,
    ]);
  }
  const axes = [...Array(rank).keys()];
  return axis === rank - 1 ? undefined : [...axes.toSpliced(axis, 1), axes.at(axis) ?? 0];
}

export function alongAxis(type: string, logits: TensorLike, axis = -1, name?: string): Tensor {
  if (axis === -1) return op(type, [logits], undefined, name);
  const x = convertFloat(logits);
  const order = movingLast(type, x, axis);
  if (!order) return op(type, [x], undefined, name);
  const result = op(type, [op('Transpose', [x, order], undefined, 'transpose')]);
  const back = Array.isArray(order)
    ? order.map((_, i) => order.indexOf(i))
    : op('InvertPermutation', [order]);
  return op('Transpose', [result, back], undefined, name ?? 'transpose');
}

/**
 * Turns scores into probabilities that sum to 1 along `axis`, by default the last.
 * @example
 * tf.nn.softmax([1, 2, 3]);
 */
export const softmax = api(
  'softmax(logits, axis?, name?)',
  (logits: TensorLike, axis?: number, name?: string) => alongAxis('Softmax', logits, axis, name),
);

/**
 * The logarithm of `softmax`, accurate where that would round to 0.
 * @example
 * tf.nn.logSoftmax([0, 200]);
 */
export const logSoftmax = api(
  'logSoftmax(logits, axis?, name?)',
  (logits: TensorLike, axis?: number, name?: string) => alongAxis('LogSoftmax', logits, axis, name),
);

/** The shape of `x` up to its last axis, or that axis alone. */
const sizesOf = (x: Tensor, part: 'begin_mask' | 'end_mask'): Tensor =>
  op('StridedSlice', [op('Shape', [x]), [-1], [-1], [1]], { [part]: 1 });

const asRows = (x: Tensor): Tensor =>
  x.ndim === 2 ? x : op('Reshape', [x, op('ConcatV2', [[[-1], sizesOf(x, 'end_mask')], 0])]);

/** One loss for each row of `logits`, back in the shape of those rows, under the name that TensorFlow gives it. */
const shapedLike = (losses: Tensor, logits: Tensor): Tensor =>
  op('Reshape', [losses, sizesOf(logits, 'begin_mask')], undefined, 'Reshape_2');

function convertLogits(owner: string, logits: TensorLike): Tensor {
  const x = convertFloat(logits, 'logits');
  if (x.ndim === 0)
    throw new InvalidArgumentError(`${owner}: the logits are a scalar, but need an axis of classes`);
  return x;
}

export function crossEntropy(
  labels: TensorLike,
  logits: TensorLike,
  axis = -1,
  name?: string,
  freezesLabels = false,
): Tensor {
  const owner = 'softmaxCrossEntropyWithLogits';
  return named(name, `softmax_cross_entropy_with_logits${freezesLabels ? '_sg' : ''}`, () => {
    let x = convertLogits(owner, logits);
    let y = castTo(convert(labels, { hint: x.dtype, name: 'labels' }), x.dtype);
    if (freezesLabels) y = op('StopGradient', [y], undefined, 'labels_stop_gradient');
    // One row of labels, or one column, may serve them all.
    const stretched = y.shape?.map((size) => (size === 1 ? null : size)) ?? null;
    if (y.ndim === x.ndim && !areCompatible(stretched, x.shape)) requireLabelShape(owner, y, x, x.shape);
    const order = movingLast(owner, x, axis);
    if (order) [x, y] = [op('Transpose', [x, order]), op('Transpose', [y, order])];
    const losses = op('SoftmaxCrossEntropyWithLogits', [asRows(x), asRows(y)]);
    return !context.graph && x.ndim === 2 && losses.shape?.[0] === x.shape?.[0]
      ? losses
      : shapedLike(losses, x);
  });
}

/**
 * The cross-entropy between `labels`, which sum to 1 along `axis`, and the softmax of `logits`.
 * @example
 * tf.nn.softmaxCrossEntropyWithLogits([[0, 1]], [[2, 5]]);
 */
export const softmaxCrossEntropyWithLogits = api(
  'softmaxCrossEntropyWithLogits(labels, logits, axis?, name?)',
  (labels: TensorLike, logits: TensorLike, axis?: number, name?: string) =>
    crossEntropy(labels, logits, axis, name),
);

function requireLabelShape(owner: string, labels: Tensor, logits: Tensor, wanted: PartialShape): void {
  if (areCompatible(labels.shape, wanted)) return;
  throw new InvalidArgumentError(
    `${owner}: logits of shape ${shapeText(logits.shape)} need labels of shape ${shapeText(wanted)}, not ${shapeText(labels.shape)}`,
  );
}

/**
 * The cross-entropy of the softmax of `logits`, where each label is the index of the correct class.
 * @example
 * tf.nn.sparseSoftmaxCrossEntropyWithLogits([1], [[2, 5]]);
 */
export const sparseSoftmaxCrossEntropyWithLogits = api(
  'sparseSoftmaxCrossEntropyWithLogits(labels, logits, name?)',
  (labels: TensorLike, logits: TensorLike, name?: string) => {
    const type = 'SparseSoftmaxCrossEntropyWithLogits';
    return named(name, type, (scope) => {
      const classes = convert(labels, { hint: 'int64', name: 'labels' });
      const x = convertLogits(type, logits);
      requireLabelShape(type, classes, x, x.shape?.slice(0, -1) ?? null);
      if (x.ndim === 2) return op(type, [x, classes]);
      return shapedLike(op(type, [asRows(x), op('Reshape', [classes, [-1]])], undefined, scope), x);
    });
  },
);

function logisticInputs(
  owner: string,
  labels: TensorLike,
  logits: TensorLike,
): [labels: Tensor, logits: Tensor] {
  const [x, z] = convertAlike([logits, labels], ['logits', 'labels'], 'float32') as [Tensor, Tensor];
  requireLabelShape(owner, z, x, x.shape);
  return [z, x];
}

/**
 * The cross-entropy between each label, from 0 to 1, and the sigmoid of its logit.
 * @example
 * tf.nn.sigmoidCrossEntropyWithLogits([1, 0], [2, -3]);
 */
export const sigmoidCrossEntropyWithLogits = api(
  'sigmoidCrossEntropyWithLogits(labels, logits, name?)',
  (labels: TensorLike, logits: TensorLike, name?: string) =>
    named(name, 'logistic_loss', (scope) => {
      const [z, x] = logisticInputs('sigmoidCrossEntropyWithLogits', labels, logits);
      // softplus(x) - x z, split so that nothing large cancels. Relu and Abs would lose the gradient at 0.
      const isNegative = op('Less', [x, 0]);
      const positive = op('SelectV2', [isNegative, 0, x]);
      const farSide = op('SelectV2', [isNegative, x, op('Neg', [x])]);
      return add(subtract(positive, multiply(x, z)), op('Softplus', [farSide]), scope);
    }),
);

/**
 * As `sigmoidCrossEntropyWithLogits`, with the cost of missing a positive label multiplied by `posWeight`.
 * @example
 * tf.nn.weightedCrossEntropyWithLogits([1, 0], [2, -3], 5);
 */
export const weightedCrossEntropyWithLogits = api(
  'weightedCrossEntropyWithLogits(labels, logits, posWeight, name?)',
  (labels: TensorLike, logits: TensorLike, posWeight: TensorLike, name?: string) =>
    named(name, 'logistic_loss', (scope) => {
      const [z, x] = logisticInputs('weightedCrossEntropyWithLogits', labels, logits);
      const missed = multiply(multiply(z, posWeight), op('Softplus', [op('Neg', [x])]));
      return add(missed, multiply(subtract(1, z), op('Softplus', [x])), scope);
    }),
);
