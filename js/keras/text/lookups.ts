// The layers that turn tokens into indices through a vocabulary.
import { prefixErrors } from '../../base/blame.js';
import type { DType } from '../../base/dtypes.js';
import type { Rows } from '../../ops/ragged/rows.js';
import { op } from '../../runtime/dispatch.js';
import { keywordMethods } from '../../tensor/keywords.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { argumentsOf, withParameters, type Config } from '../base/configurable.js';
import { anything, choice, count, flag, integer, nullable, text, transient } from '../base/parameters.js';
import { publish } from '../base/registry.js';
import { Layer } from '../engine/layer.js';
import { hashed, salt } from './buckets.js';
import { ENCODINGS, forEachBatch } from './encoding.js';
import type { AdaptData } from '../engine/adapt-data.js';
import { Vocabulary, type Token } from './vocabulary.js';

export const maxTokens = nullable(integer('maxTokens', null, 2));
export const outputMode = choice('outputMode', 'int', ['int', ...ENCODINGS, 'tf_idf']);
export const vocabulary = transient(anything('vocabulary', null as TensorLike | null));
export const idfWeights = transient(anything('idfWeights', null as TensorLike | null));
export const encoding = choice('encoding', 'utf-8', ['utf-8']);
/** A config states it, but it follows from the vocabulary. */
export const statedSize = transient(nullable(count('vocabularySize')));

/** What the layers with a vocabulary share. */
export class VocabularyLayer extends Layer {
  override autocast = false;
  #vocabulary!: Vocabulary;

  /** @internal A subclass's constructor calls it. */
  protected useVocabulary(make: () => Vocabulary): void {
    this.#vocabulary = prefixErrors(this.name, make);
    const given = argumentsOf(this) as { vocabulary: TensorLike | null; idfWeights: TensorLike | null };
    if (given.vocabulary !== null) this.setVocabulary(given.vocabulary, given.idfWeights);
  }

  /** @internal */
  protected tokensOf(inputs: Rows): Rows {
    return inputs;
  }

  override call(inputs: Rows): Tensor {
    return this.#vocabulary.lookUp(this.tokensOf(inputs)) as Tensor;
  }

  /** Learns the vocabulary from data: the commonest tokens, in that order. `batchSize` is accepted and ignored. */
  adapt(data: AdaptData, options?: { batchSize?: number; steps?: number }): void;
  adapt(data: AdaptData, batchSize: number | null, steps?: number): void;
  adapt(data: AdaptData, _batchSize?: unknown, steps?: number | null): void {
    prefixErrors(this.name, () =>
      this.#vocabulary.adapt((visit) =>
        forEachBatch(data, this.inputDtype, steps ?? undefined, (batch) => visit(this.tokensOf(batch))),
      ),
    );
  }

  /** Takes the tokens from an array, or from a file with one on each line. */
  setVocabulary(tokens: TensorLike, weights?: TensorLike | null): void {
    prefixErrors(this.name, () => this.#vocabulary.set(tokens, weights));
  }

  /** The token of each index. */
  getVocabulary(includeSpecialTokens?: boolean | { includeSpecialTokens: boolean }): Token[] {
    return includeSpecialTokens === false ? [...(this.#vocabulary.tokens ?? [])] : this.#vocabulary.all;
  }

  /** @internal One for each index, or null. */
  getIdfWeights(): number[] | null {
    return this.#vocabulary.allIdfWeights;
  }

  /** How many indices there are, with those for the mask and for unknown tokens. */
  vocabularySize(): number {
    return this.#vocabulary.size;
  }

  /** It holds the vocabulary, even one that was adapted. */
  override getConfig(): Config {
    const { tokens, idfWeights: weights, size } = this.#vocabulary;
    return {
      ...super.getConfig(),
      vocabulary: tokens && [...tokens],
      idf_weights: weights && [...weights],
      vocabulary_size: size,
    };
  }
}
keywordMethods(
  VocabularyLayer,
  'adapt(data, batchSize?, steps?)',
  'setVocabulary(vocabulary, idfWeights?)',
  'getVocabulary(includeSpecialTokens?)',
);

const numOovIndices = integer('numOovIndices', 1, 0);
const oovMethod = choice('oovMethod', 'floormod', ['floormod', 'farmhash']);

const StringBase = withParameters(VocabularyLayer, [
  maxTokens,
  numOovIndices,
  nullable(text('maskToken')),
  text('oovToken', '[UNK]'),
  vocabulary,
  idfWeights,
  flag('invert', false),
  outputMode,
  flag('padToMaxTokens', false),
  flag('sparse', false),
  encoding,
  salt,
  oovMethod,
  statedSize,
]);

class StringLookupLayer extends StringBase {
  constructor(...args: ConstructorParameters<typeof StringBase>) {
    super(...args);
    this.useVocabulary(
      () => new Vocabulary(this, 'string', (tokens) => hashed(tokens, this.numOovIndices, this.salt)),
    );
  }

  override get inputDtype(): DType {
    return this.invert ? 'int64' : 'string';
  }
}

/**
 * Gives the index of each string in a vocabulary, which is given or learned with `adapt`. Unknown strings get the
 * first `numOovIndices` indices. With `invert` it goes the other way.
 * @example
 * tf.keras.layers.StringLookup({ vocabulary: ['a', 'b', 'c'] })([['c', 'z']]); // [[3, 0]]
 */
export const StringLookup = publish('StringLookup', StringLookupLayer);
export type StringLookup = StringLookupLayer;

const IntegerBase = withParameters(VocabularyLayer, [
  maxTokens,
  numOovIndices,
  nullable(integer('maskToken')),
  integer('oovToken', -1),
  vocabulary,
  choice('vocabularyDtype', 'int64', ['int64']),
  idfWeights,
  flag('invert', false),
  outputMode,
  flag('sparse', false),
  flag('padToMaxTokens', false),
  oovMethod,
  salt,
  statedSize,
]);

class IntegerLookupLayer extends IntegerBase {
  constructor(...args: ConstructorParameters<typeof IntegerBase>) {
    super(...args);
    const bucketOf = (tokens: Tensor): Tensor =>
      this.oovMethod === 'floormod'
        ? op('FloorMod', [tokens, this.numOovIndices])
        : hashed(tokens, this.numOovIndices, this.salt);
    this.useVocabulary(() => new Vocabulary(this, 'int64', bucketOf));
  }

  override get inputDtype(): DType {
    return 'int64';
  }
}

/**
 * As `StringLookup`, for integers.
 * @example
 * tf.keras.layers.IntegerLookup({ vocabulary: [12, 36, 1138], outputMode: 'multi_hot' })([[12, 1138]]);
 */
export const IntegerLookup = publish('IntegerLookup', IntegerLookupLayer);
export type IntegerLookup = IntegerLookupLayer;
