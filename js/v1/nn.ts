// Version 1's forms of softmax, cross-entropy, dropout and embedding lookup.
import { api } from '../runtime/api.js';
import type { TensorLike } from '../tensor/operand.js';
import { alongAxis, crossEntropy } from '../ops/softmax.js';
import { op } from '../runtime/dispatch.js';
import { InvalidArgumentError } from '../base/errors.js';
import type { Seed } from '../runtime/seeds.js';
import { dropout, type NoiseShape } from '../ops/dropout.js';
import { lookUp, wholeTable } from '../ops/embedding.js';

/**
 * As `tf.nn.softmax`. `dim` is an older name for `axis`.
 * @example
 * tf.compat.v1.nn.softmax([[1, 2], [3, 5]], { dim: 0 });
 */
export const softmaxV1 = api(
  'softmax(logits, axis?, name?, dim?)',
  (logits: TensorLike, axis?: number, name?: string, dim?: number) =>
    alongAxis('Softmax', logits, axis ?? dim, name),
);

/**
 * As `tf.nn.logSoftmax`. `dim` is an older name for `axis`.
 * @example
 * tf.compat.v1.nn.logSoftmax([[1, 2], [3, 5]], { dim: 0 });
 */
export const logSoftmaxV1 = api(
  'logSoftmax(logits, axis?, name?, dim?)',
  (logits: TensorLike, axis?: number, name?: string, dim?: number) =>
    alongAxis('LogSoftmax', logits, axis ?? dim, name),
);

/**
 * As `tf.nn.softmaxCrossEntropyWithLogits`, but no gradient reaches the labels.
 * @example
 * tf.compat.v1.nn.softmaxCrossEntropyWithLogits({ labels: [[0, 1]], logits: [[2, 5]] });
 */
export const softmaxCrossEntropyWithLogitsV1 = api(
  'softmaxCrossEntropyWithLogits(labels, logits, dim?, name?, axis?)',
  (labels: TensorLike, logits: TensorLike, dim?: number, name?: string, axis?: number) =>
    crossEntropy(labels, logits, axis ?? dim, name, true),
);

/**
 * Version 1's name for `tf.nn.softmaxCrossEntropyWithLogits`.
 * @example
 * tf.compat.v1.nn.softmaxCrossEntropyWithLogitsV2([[0, 1]], [[2, 5]]);
 */
export const softmaxCrossEntropyWithLogitsV2 = api(
  'softmaxCrossEntropyWithLogitsV2(labels, logits, axis?, name?, dim?)',
  (labels: TensorLike, logits: TensorLike, axis?: number, name?: string, dim?: number) =>
    crossEntropy(labels, logits, axis ?? dim, name),
);

/** As `tf.nn.dropout`, but the second parameter is the probability of keeping an element. */
export const dropoutV1 = api(
  'dropout(x, keepProb?, noiseShape?, seed?, name?, rate?)',
  (
    x: TensorLike,
    keepProb?: TensorLike,
    noiseShape?: NoiseShape,
    seed?: Seed,
    name?: string,
    rate?: TensorLike,
  ) => {
    if ((keepProb === undefined) === (rate === undefined))
      throw new InvalidArgumentError('dropout: give either keepProb or rate');
    const share =
      rate ??
      (typeof keepProb === 'number'
        ? 1 - keepProb
        : op('Sub', [1, keepProb as TensorLike], undefined, 'sub'));
    return dropout(x, share, noiseShape, seed, name);
  },
);

/** As `tf.nn.embeddingLookup`, but by default rows are interleaved across the shards ('mod'). */
export const embeddingLookupV1 = api(
  'embeddingLookup(params, ids, partitionStrategy?, name?, validateIndices?, maxNorm?)',
  (
    params: TensorLike,
    ids: TensorLike,
    partitionStrategy: string = 'mod',
    name?: string,
    _validateIndices?: boolean,
    maxNorm?: TensorLike,
  ) => lookUp(() => wholeTable(params, partitionStrategy), ids, maxNorm, name),
);
