// Losses over very many classes, which score only the true ones and a sample of the rest.
import { api } from '../../runtime/api.js';
import { convert, convertFloat } from '../../runtime/convert.js';
import { named, op } from '../../runtime/dispatch.js';
import type { Seed } from '../../runtime/seeds.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { castTo } from '../elementwise/cast.js';
import { embeddingLookup } from '../embedding.js';
import { matmul } from '../matmul.js';
import { reduce } from '../reduction.js';
import { sigmoidCrossEntropyWithLogits, softmaxCrossEntropyWithLogits } from '../softmax.js';
import { logUniformCandidateSampler } from './distributions.js';

type Problem = [
  weights: TensorLike,
  biases: TensorLike,
  labels: TensorLike,
  inputs: TensorLike,
  numSampled: number,
  numClasses: number,
  numTrue?: number,
  sampledValues?: readonly TensorLike[],
  removeAccidentalHits?: boolean,
];

/** The targets and logits of the true classes, then of the sampled. Each logit is corrected for how often it is sampled. */
function sampledLogits(
  [weights, biases, labels, inputs, numSampled, numClasses, numTrue = 1, sampledValues, removesHits]: Problem,
  seed?: Seed,
): [targets: Tensor, logits: Tensor] {
  const x = convertFloat(inputs, 'inputs');
  const classes = op('Reshape', [castTo(convert(labels), 'int64'), [-1, numTrue]]);
  const [sampled, trueCounts, sampledCounts] = (
    sampledValues ?? logUniformCandidateSampler(classes, numTrue, numSampled, true, numClasses, seed)
  ).map((value, i) => op('StopGradient', [castTo(convert(value), i ? x.dtype : 'int64')])) as [
    Tensor,
    Tensor,
    Tensor,
  ];
  const offsets = (ids: Tensor, counts: Tensor): Tensor =>
    op('GatherV2', [biases, ids, 0]).sub(op('Log', [counts]));
  const products = embeddingLookup(weights, classes).mul(op('ExpandDims', [x, 1]));
  const right = reduce('Sum', products, -1).add(offsets(classes, trueCounts));
  let wrong = matmul(x, embeddingLookup(weights, sampled), false, true).add(offsets(sampled, sampledCounts));
  if (removesHits) {
    const isHit = reduce('Any', op('Equal', [op('ExpandDims', [classes, -1]), sampled]), 1);
    wrong = op('SelectV2', [isHit, -3.4e38, wrong]);
  }
  const targets = [op('OnesLike', [right]).div(numTrue), op('ZerosLike', [wrong])];
  return [op('ConcatV2', [targets, 1]), op('ConcatV2', [[right, wrong], 1])];
}

/**
 * The noise-contrastive estimation loss of each example. `weights` has a row for each class, and `labels` a row of
 * `numTrue` classes for each example.
 * @example
 * tf.nn.nceLoss(tf.ones([50, 2]), tf.zeros([50]), [[3]], [[0.5, -1]], 4, 50, { sampledValues: [[0, 1, 2, 9], [[0.2]], [0.6, 0.4, 0.3, 0.1]] });
 */
export const nceLoss = api(
  'nceLoss(weights, biases, labels, inputs, numSampled, numClasses, numTrue?, sampledValues?, removeAccidentalHits?, name?)',
  (...args: [...Problem, name?: string]) =>
    named(args[9], 'nce_loss', () =>
      reduce('Sum', sigmoidCrossEntropyWithLogits(...sampledLogits(args.slice(0, 9) as Problem)), 1),
    ),
);

/**
 * The softmax cross-entropy of each example over its true classes and a sample of the others. It is for training only.
 * @example
 * tf.nn.sampledSoftmaxLoss(tf.ones([50, 2]), tf.zeros([50]), [[3]], [[0.5, -1]], 2, 50, { sampledValues: [[0, 9], [[0.2]], [0.6, 0.1]] });
 */
export const sampledSoftmaxLoss = api(
  'sampledSoftmaxLoss(weights, biases, labels, inputs, numSampled, numClasses, numTrue?, sampledValues?, removeAccidentalHits?, seed?, name?)',
  (...args: [...Problem, seed?: Seed, name?: string]) =>
    named(args[10], 'sampled_softmax_loss', () => {
      const problem = args.slice(0, 9) as Problem;
      problem[8] ??= true;
      return softmaxCrossEntropyWithLogits(...sampledLogits(problem, args[9]));
    }),
);
