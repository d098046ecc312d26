// Attention with one head and no projections: Luong's and Bahdanau's.
import { describe } from '../../../base/describe.js';
import { InvalidArgumentError } from '../../../base/errors.js';
import { where } from '../../../ops/array/mask.js';
import { expandDims } from '../../../ops/array/shape.js';
import { greaterEqual } from '../../../ops/elementwise/logic.js';
import { tanh } from '../../../ops/elementwise/unary.js';
import { matmul } from '../../../ops/matmul.js';
import { reduceSum } from '../../../ops/reduction.js';
import { softmax } from '../../../ops/softmax.js';
import type { Tensor } from '../../../tensor/operand.js';
import { withParameters } from '../../base/configurable.js';
import { choice, flag, real, seed, unsaved } from '../../base/parameters.js';
import { dropout, SeedGenerator } from '../../base/random.js';
import { publish } from '../../base/registry.js';
import { sizeOf } from '../../base/sizes.js';
import type { LayerShape } from '../../engine/keras-tensor.js';
import { Layer, type CallOptions } from '../../engine/layer.js';
import type { Weight } from '../../engine/weight.js';
import { knownSize } from '../kernel-parameters.js';
import { allOf, alongQueries, alongValues, lags, type AttentionOutput, type MaybeMask } from './masks.js';

interface AttentionOptions extends CallOptions<MaybeMask[]> {
  returnAttentionScores?: boolean;
  useCausalMask?: boolean;
}

const SCORE_MODE = choice('scoreMode', 'dot', ['dot', 'concat']);
const DROPOUT = real('dropout', 0, 0, 1);

/** The sum of each query and each key. */
const pairSums = (query: Tensor, key: Tensor): Tensor => expandDims(query, -2).add(expandDims(key, -3));

function requireInputs(inputs: unknown): void {
  if (
    Array.isArray(inputs) &&
    [2, 3].includes(inputs.length) &&
    inputs.every((item) => item && typeof item === 'object')
  )
    return;
  throw new InvalidArgumentError(
    `call it on [query, value] or [query, value, key], not on ${describe(inputs)}`,
  );
}

class AttentionLayer extends withParameters(Layer, [flag('useScale', false), SCORE_MODE, DROPOUT, seed]) {
  scale: Weight | null = null;
  concatScoreWeight: Weight | null = null;
  readonly seedGenerator = this.dropout ? new SeedGenerator(this.seed) : null;

  override callParameters(): readonly string[] {
    return ['inputs', 'mask', 'training', 'returnAttentionScores', 'useCausalMask'];
  }

  override build(inputShapes: LayerShape[]): void {
    requireInputs(inputShapes);
    const factor = (name: string): Weight => this.addWeight([], { name, initializer: 'ones' });
    if (this.useScale) this.scale = factor('scale');
    if (this.scoreMode === 'concat') this.concatScoreWeight = factor('concat_score_weight');
  }

  protected scores(query: Tensor, key: Tensor): Tensor {
    const scaled = (x: Tensor): Tensor => (this.scale ? x.mul(this.scale) : x);
    if (!this.concatScoreWeight) return scaled(matmul(query, key, false, true));
    return reduceSum(tanh(scaled(pairSums(query, key))), -1).mul(this.concatScoreWeight);
  }

  override call(inputs: Tensor[], options: AttentionOptions = {}): AttentionOutput {
    requireInputs(inputs);
    const [query, value, key = value] = inputs as [Tensor, Tensor, Tensor?];
    const { mask, training, useCausalMask } = options;
    if (mask) requireMasks(mask);
    const scores = this.scores(query, key);
    const isSeen = allOf(
      alongValues(mask?.[1]),
      useCausalMask && greaterEqual(lags(sizeOf(scores, -2), sizeOf(scores, -1)), 0),
    );
    const penalty = scores.dtype === 'float16' ? 65504 : 1e9;
    const shares = softmax(isSeen ? where(isSeen, scores, scores.sub(penalty)) : scores);
    const weights = training ? dropout(shares, this.dropout, undefined, this.seedGenerator) : shares;
    const [attended, isAsked] = [matmul(weights, value), allOf(alongQueries(mask?.[0]))];
    const output = isAsked ? where(isAsked, attended, 0) : attended;
    return (options.returnAttentionScores ? [output, weights] : output) as AttentionOutput;
  }

  override computeMask(_inputs: unknown, masks?: unknown): unknown {
    return (masks as MaybeMask[] | null)?.[0] ?? null;
  }
}

function requireMasks(masks: unknown): void {
  if (!Array.isArray(masks))
    throw new InvalidArgumentError(
      `mask must be [queryMask, valueMask], in which either may be null, but is ${describe(masks)}`,
    );
}

/**
 * Dot-product (Luong) attention. It is called on `[query, value]` or `[query, value, key]`.
 * @example
 * const [query, value] = [tf.ones([1, 2, 4]), tf.ones([1, 5, 4])];
 * tf.keras.layers.Attention()([query, value]).shape; // [1, 2, 4]
 */
export const Attention = publish('Attention', AttentionLayer);

class AdditiveAttentionLayer extends withParameters(AttentionLayer, [
  flag('useScale', true),
  DROPOUT,
  unsaved(SCORE_MODE),
]) {
  override build(inputShapes: LayerShape[]): void {
    requireInputs(inputShapes);
    if (this.useScale)
      this.scale = this.addWeight([knownSize(inputShapes[0] ?? null, -1)], { name: 'scale' });
  }

  protected override scores(query: Tensor, key: Tensor): Tensor {
    const terms = tanh(pairSums(query, key));
    return reduceSum(this.scale ? terms.mul(this.scale) : terms, -1);
  }
}
/**
 * Additive (Bahdanau) attention. It is called on `[query, value]` or `[query, value, key]`.
 * @example
 * const [query, value] = [tf.ones([1, 2, 4]), tf.ones([1, 5, 4])];
 * tf.keras.layers.AdditiveAttention()([query, value]).shape; // [1, 2, 4]
 */
export const AdditiveAttention = publish('AdditiveAttention', AdditiveAttentionLayer);
