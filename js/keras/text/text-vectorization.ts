// From sentences to indices.
import type { DType } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { toDense } from '../../ops/ragged/convert.js';
import { asRagged, asRows, isRagged, mapFlat, rankOf, type Rows } from '../../ops/ragged/rows.js';
import { splitRagged } from '../../ops/strings.js';
import { ngrams, regexReplace, unicodeSplit } from '../../ops/text/strings.js';
import { op } from '../../runtime/dispatch.js';
import type { Tensor } from '../../tensor/operand.js';
import { callUser } from '../../tensor/ownership.js';
import { withParameters } from '../base/configurable.js';
import { checked, choice, count, flag, nullable, parameter } from '../base/parameters.js';
import { publish } from '../base/registry.js';
import {
  encoding,
  idfWeights,
  maxTokens,
  outputMode,
  statedSize,
  vocabulary,
  VocabularyLayer,
} from './lookups.js';
import { Vocabulary } from './vocabulary.js';

type Step = (texts: Tensor) => Rows;

/** One of Keras's ways, the first by default; a function; or null for none. */
const step = <Name extends string, const Way extends string>(name: Name, ways: readonly [Way, ...Way[]]) =>
  parameter(name, ways[0], (given: Way | Step | null): Way | Step | null =>
    typeof given === 'string' ? choice(name, null, ways).read(given) : given,
  );

const isWidth = (width: number): boolean => Number.isInteger(width) && width > 0;

const Base = withParameters(VocabularyLayer, [
  maxTokens,
  step('standardize', ['lower_and_strip_punctuation', 'lower', 'strip_punctuation']),
  step('split', ['whitespace', 'character']),
  nullable(
    checked('ngrams', null as never, 'a width from 1 up, or an array of them', (given: number | number[]) =>
      [given].flat().every(isWidth),
    ),
  ),
  outputMode,
  nullable(count('outputSequenceLength')),
  flag('padToMaxTokens', false),
  vocabulary,
  idfWeights,
  flag('sparse', false),
  flag('ragged', false),
  encoding,
  statedSize,
]);

class TextVectorizationLayer extends Base {
  constructor(...args: ConstructorParameters<typeof Base>) {
    super(...args);
    this.useVocabulary(() => {
      const { maxTokens, outputMode, padToMaxTokens, sparse, ragged, outputSequenceLength } = this;
      if (Number(outputMode !== 'int') + Number(ragged) + Number(outputSequenceLength !== null) > 1)
        throw new InvalidArgumentError(
          "ragged and outputSequenceLength need the outputMode 'int', and rule out each other",
        );
      const specials = { maskToken: '', oovToken: '[UNK]', numOovIndices: 1, invert: false };
      return new Vocabulary({ maxTokens, outputMode, padToMaxTokens, sparse, ...specials }, 'string');
    });
  }

  override get inputDtype(): DType {
    return 'string';
  }

  #standardized(texts: Tensor): Rows {
    const way = this.standardize;
    if (typeof way === 'function') return asRows(callUser(way, texts));
    const lowered = way?.includes('lower') ? op('StringLower', [texts]) : texts;
    return way?.includes('strip') ? regexReplace(lowered, '[[:punct:]]', '') : lowered;
  }

  #split(given: Rows): Rows {
    const way = this.split;
    if (way === null) return given;
    const isColumn = rankOf(given) > 1;
    if (isColumn && (given.shape?.at(-1) ?? 1) !== 1)
      throw new InvalidArgumentError(
        'to be split, the texts must be a vector, or have a last axis of size 1',
      );
    const texts = isColumn && !isRagged(given) ? op('Squeeze', [given], { squeeze_dims: [-1] }) : given;
    if (typeof way === 'function') return asRows(callUser(way, texts as Tensor));
    return way === 'whitespace' ? splitRagged(texts, undefined, undefined) : unicodeSplit(texts, 'UTF-8');
  }

  /** @internal */
  protected override tokensOf(inputs: Rows): Rows {
    if (inputs.dtype !== 'string') {
      throw new InvalidArgumentError(
        `it takes strings, but the input is ${inputs.dtype}. In a model, give keras.Input the dtype 'string'`,
      );
    }
    const tokens = this.#split(mapFlat(inputs, (texts) => this.#standardized(texts)));
    if (this.ngrams === null) return tokens;
    return ngrams(
      tokens,
      Array.isArray(this.ngrams) ? this.ngrams : Array.from({ length: this.ngrams }, (_, i) => i + 1),
    );
  }

  override call(inputs: Rows): Tensor {
    const indices = super.call(inputs) as Rows;
    const length = this.outputSequenceLength;
    if (this.outputMode !== 'int' || this.ragged || (length === null && !isRagged(indices)))
      return indices as Tensor;
    const rank = rankOf(indices);
    if (rank < 2) return toDense(asRagged(op('Reshape', [indices as Tensor, [1, -1]])), 0, [1, length]).at(0);
    const sizes = Array.from({ length: rank }, (_, axis) => (axis === rank - 1 ? length : null));
    return toDense(asRagged(indices), 0, sizes);
  }
}

/**
 * Standardizes texts, splits them into tokens or n-grams, and gives their indices, padded with 0, or counts them. Index 1
 * stands for unknown tokens. The vocabulary is given, or learned with `adapt`.
 * @example
 * const vectorize = tf.keras.layers.TextVectorization({ outputSequenceLength: 4 });
 * vectorize.adapt(['The cat sat.', 'The dog!']);
 * vectorize(['the dog sat down', 'cat']);
 */
export const TextVectorization = publish('TextVectorization', TextVectorizationLayer);
export type TextVectorization = TextVectorizationLayer;
