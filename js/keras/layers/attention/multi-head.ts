// The attention of transformers.
import { InvalidArgumentError } from '../../../base/errors.js';
import { areCompatible } from '../../../base/shape.js';
import { where } from '../../../ops/array/mask.js';
import { expandDims } from '../../../ops/array/shape.js';
import { einsum } from '../../../ops/contraction.js';
import { greaterEqual, less } from '../../../ops/elementwise/logic.js';
import { abs } from '../../../ops/elementwise/unary.js';
import { softmax } from '../../../ops/softmax.js';
import type { Tensor } from '../../../tensor/operand.js';
import { Configurable, withParameters } from '../../base/configurable.js';
import { anything, count, flag, integers, nullable, real, seed, transient } from '../../base/parameters.js';
import { publish } from '../../base/registry.js';
import { rankOf, sizeOf, upTo } from '../../base/sizes.js';
import { tupleText, type LayerShape } from '../../engine/keras-tensor.js';
import { Layer, type CallOptions } from '../../engine/layer.js';
import { Softmax } from '../activation.js';
import { Dropout } from '../dropout.js';
import { EinsumDense } from '../einsum-dense.js';
import { KERNEL_AND_BIAS, knownSize } from '../kernel-parameters.js';
import { allOf, alongQueries, alongValues, lags, type AttentionOutput, type MaybeMask } from './masks.js';

interface MultiHeadOptions extends CallOptions {
  value?: Tensor;
  key?: Tensor | null;
  queryMask?: MaybeMask;
  valueMask?: MaybeMask;
  keyMask?: MaybeMask;
  attentionMask?: MaybeMask;
  returnAttentionScores?: boolean;
  useCausalMask?: boolean;
}

const CALL = [
  'query',
  'value',
  'key',
  'queryMask',
  'valueMask',
  'keyMask',
  'attentionMask',
  'returnAttentionScores',
  'training',
  'useCausalMask',
];

const letters = (axes: number[]): string => String.fromCharCode(...axes.map((axis) => 97 + axis));

const letterRun = (first: number, length: number): string => letters(upTo(length).map((i) => first + i));

/** The einsums that give the scores and that apply them, for projections with `rank` axes. */
function equationsFor(rank: number, attended: number[]): [scores: string, combine: string] {
  const batch = upTo(rank - 1).filter((axis) => !attended.includes(axis));
  const ofValue = (axis: number): number => (attended.includes(axis) ? rank + axis : axis);
  const [query, value] = [letters(upTo(rank)), letters(upTo(rank).map(ofValue))];
  const scores = letters([...batch, ...attended, ...attended.map(ofValue)]);
  return [`${query},${value}->${scores}`, `${scores},${value}->${query}`];
}

/** An initializer gives the same numbers each time, so each projection needs a new one. */
const renewed = <T>(initializer: T): T =>
  initializer instanceof Configurable
    ? ((initializer.constructor as typeof Configurable).fromConfig(initializer.getConfig()) as T)
    : initializer;

function refuseLoneQuery(): never {
  throw new InvalidArgumentError('it needs a query and a value. For self-attention, call it as layer(x, x)');
}

class MultiHeadAttentionLayer extends withParameters(Layer, [
  count('numHeads'),
  count('keyDim'),
  nullable(count('valueDim')),
  real('dropout', 0, 0, 1),
  flag('useBias', true),
  nullable(integers('outputShape', null, { least: 1 })),
  nullable(integers('attentionAxes')),
  nullable(count('slidingWindow')),
  transient(anything('flashAttention', null as boolean | null)),
  ...KERNEL_AND_BIAS,
  flag('useGate', false),
  seed,
]) {
  /** Projects the query into heads. */
  declare queryDense: EinsumDense;
  /** Projects the key into heads. */
  declare keyDense: EinsumDense;
  declare gateDense?: EinsumDense;
  /** Projects the value into heads. */
  declare valueDense: EinsumDense;
  /** Turns logits into scores. */
  declare softmax: Softmax;
  /** Drops scores while training. */
  declare dropoutLayer: Dropout;
  /** Projects the heads into the output. */
  declare outputDense: EinsumDense;
  override valueDim: number = (this as { valueDim: number | null }).valueDim ?? this.keyDim;
  override supportsMasking = true;
  #attended: number[] = [];

  override callParameters(): readonly string[] {
    return CALL;
  }

  /** The other shapes come in an object, or after the query's. */
  override build(
    queryShape: LayerShape,
    others?: LayerShape | Record<string, LayerShape | undefined>,
    third?: LayerShape,
  ): void {
    const shapes = Array.isArray(others) ? { valueShape: others, keyShape: third } : { ...others };
    const { valueShape = refuseLoneQuery(), keyShape } = shapes as Record<string, LayerShape | undefined>;
    const rank = queryShape.length;
    if (
      rank < 3 ||
      valueShape.length !== rank ||
      !areCompatible(valueShape.slice(1, -1), (keyShape ?? valueShape).slice(1, -1))
    )
      throw new InvalidArgumentError(
        `its query ${tupleText(queryShape)}, value ${tupleText(valueShape)} and key ${tupleText(keyShape ?? valueShape)} must each be like (batch, steps, features), with as many keys as values`,
      );
    const { numHeads, keyDim, valueDim, dtype } = this;
    const attended =
      this.attentionAxes?.map((axis) => (axis < 0 ? rank + axis : axis)) ?? upTo(rank - 1).slice(1);
    if (!attended.length || attended.some((axis) => axis < 0 || axis >= rank - 1))
      throw new InvalidArgumentError(
        `attentionAxes is [${attended.join(', ')}], but must be axes of ${tupleText(queryShape)} before its last`,
      );
    this.attentionAxes = this.#attended = attended;

    this.queryDense = this.#projection('query', queryShape, 1, [numHeads, keyDim]);
    this.keyDense = this.#projection('key', keyShape ?? valueShape, 1, [numHeads, keyDim]);
    if (this.useGate)
      this.gateDense = this.#projection('gate', queryShape, 1, [numHeads, valueDim], 'sigmoid');
    this.valueDense = this.#projection('value', valueShape, 1, [numHeads, valueDim]);
    this.softmax = Softmax(
      attended.map((_, i) => i - attended.length),
      { dtype },
    );
    this.dropoutLayer = Dropout(this.dropout, { seed: this.seed, dtype });
    const heads = [...queryShape.slice(0, -1), numHeads, valueDim];
    this.outputDense = this.#projection(
      'attention_output',
      heads,
      2,
      this.outputShape ?? [knownSize(queryShape, -1)],
    );
  }

  override call(query: Tensor, options: MultiHeadOptions = {}): AttentionOutput {
    const value = options.value ?? refuseLoneQuery();
    const [scoring, combining] = equationsFor(rankOf(query) + 1, this.#attended);
    const queries = this.queryDense(query).mul(this.keyDim ** -0.5);
    const logits = einsum(scoring, queries, this.keyDense(options.key ?? value));
    const scores = this.#normalize(logits, this.#maskFor(query, value, options), options);
    const kept = this.dropout ? this.dropoutLayer(scores, { training: options.training }) : scores;
    const heads = einsum(combining, kept, this.valueDense(value));
    const output = this.outputDense(this.gateDense ? heads.mul(this.gateDense(query)) : heads);
    return (options.returnAttentionScores ? [output, scores] : output) as AttentionOutput;
  }

  /** A built layer that replaces the last `summed` axes of its input by `sizes`. */
  #projection(
    name: string,
    inputShape: LayerShape,
    summed: number,
    sizes: number[],
    activation?: string,
  ): EinsumDense {
    const rank = inputShape.length;
    const [kept, inner, made] = [
      letterRun(0, rank - summed),
      letterRun(rank - summed, summed),
      letterRun(rank, sizes.length),
    ];
    const outputShape = [...Array<null>(kept.length - 1).fill(null), ...sizes];
    const {
      kernelRegularizer,
      biasRegularizer,
      activityRegularizer,
      kernelConstraint,
      biasConstraint,
      dtype,
    } = this;
    const layer = EinsumDense(`${kept}${inner},${inner}${made}->${kept}${made}`, outputShape, {
      ...{
        name,
        activation,
        dtype,
        kernelRegularizer,
        biasRegularizer,
        activityRegularizer,
        kernelConstraint,
        biasConstraint,
      },
      biasAxes: this.useBias ? made : null,
      kernelInitializer: renewed(this.kernelInitializer),
      biasInitializer: renewed(this.biasInitializer),
      trainable: this.trainable,
    });
    layer.build(inputShape);
    return layer;
  }

  #maskFor(query: Tensor, value: Tensor, options: MultiHeadOptions): Tensor | null {
    const lag = (): Tensor => lags(sizeOf(query, 1), sizeOf(value, 1));
    return allOf(
      alongQueries(options.queryMask),
      alongValues(options.valueMask),
      alongValues(options.keyMask),
      options.useCausalMask && greaterEqual(lag(), 0),
      !!this.slidingWindow && less(abs(lag()), this.slidingWindow),
      options.attentionMask,
    );
  }

  #normalize(logits: Tensor, allowed: Tensor | null, { returnAttentionScores }: MultiHeadOptions): Tensor {
    let mask = allowed;
    while (mask && rankOf(mask) < rankOf(logits)) mask = expandDims(mask, -2 * this.#attended.length - 1);
    // Keras has two formulas. A query with nothing to see gets equal scores from this one, and zeros from the layer.
    if (mask && !this.dropout && !returnAttentionScores && rankOf(logits) === 4)
      return softmax(where(mask, logits, logits.dtype === 'float16' ? -6e4 : -1e38));
    return this.softmax(logits, { mask });
  }
}
/**
 * Attention with several heads, each with its own learned projections. Call it as `layer(query, value)`, or as
 * `layer(x, x)` for self-attention. Its keywords are `key`, `attentionMask` (of shape `[batch, queries, values]`),
 * `useCausalMask` and `returnAttentionScores`. `flashAttention` is ignored.
 * @example
 * const x = tf.ones([1, 5, 8]);
 * const attention = tf.keras.layers.MultiHeadAttention(2, 4);
 * const [output, scores] = attention(x, x, { useCausalMask: true, returnAttentionScores: true });
 * scores.shape; // [1, 2, 5, 5]
 */
export const MultiHeadAttention = publish('MultiHeadAttention', MultiHeadAttentionLayer);
export type MultiHeadAttention = MultiHeadAttentionLayer;
