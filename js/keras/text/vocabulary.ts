// The tokens of a lookup layer, and their indices: the mask's first, then those for unknown tokens, then the rest.
import { describe } from '../../base/describe.js';
import { FailedPreconditionError, InvalidArgumentError } from '../../base/errors.js';
import { encodeText } from '../../engine/stage.js';
import type { Sparse } from '../../ops/composite/sparse-tensor.js';
import { castTo } from '../../ops/elementwise/cast.js';
import { guarded, isRagged, mapFlat, rankOf, type Rows } from '../../ops/ragged/rows.js';
import { readLines } from '../../ops/text/host.js';
import { eagerly, TableHandle } from '../../ops/text/table-handle.js';
import { context } from '../../runtime/context.js';
import { convert } from '../../runtime/convert.js';
import { op } from '../../runtime/dispatch.js';
import { NDArray } from '../../tensor/ndarray.js';
import { Operand, type Tensor, type TensorLike } from '../../tensor/operand.js';
import { asOutput, encode, type Encoding } from './encoding.js';

export type Token = string | number | bigint;

export interface VocabularySettings extends Encoding {
  maxTokens: number | null;
  numOovIndices: number;
  maskToken: Token | null;
  oovToken: Token;
  invert: boolean;
  padToMaxTokens: boolean;
}

function listOf(values: TensorLike): unknown[] {
  const list =
    values instanceof Operand
      ? values.numpy().tolist()
      : values instanceof NDArray
        ? values.tolist()
        : values;
  if (typeof list === 'object' && Symbol.iterator in list) return [...(list as Iterable<unknown>)];
  throw new InvalidArgumentError(`an array or a vector is needed, not ${describe(values)}`);
}

/** Strings go by their UTF-8 bytes, as in Keras. */
function compareTokens(a: Token, b: Token): number {
  if (typeof a !== 'string' || typeof b !== 'string') return a < b ? -1 : Number(a > b);
  const [left, right] = [encodeText(a), encodeText(b)];
  const at = left.findIndex((byte, i) => byte !== right[i]);
  return at < 0 ? left.length - right.length : (left[at] ?? 0) - (right[at] ?? -1);
}

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

export class Vocabulary {
  /** Without the special ones. Null until it is set or adapted. */
  tokens: Token[] | null = null;
  /** One for each of `tokens`. */
  idfWeights: number[] | null = null;
  #specialWeights: number[] = [];
  readonly #settings: VocabularySettings;
  readonly #dtype: 'string' | 'int64';
  /** It is refilled and never replaced, so that functions which were traced see a new vocabulary. */
  readonly #table: TableHandle;
  readonly #special: Token[];

  /** `bucketOf` picks among the indices for unknown tokens. */
  constructor(
    settings: VocabularySettings,
    dtype: 'string' | 'int64',
    readonly bucketOf?: (tokens: Tensor) => Tensor,
  ) {
    const { maskToken, oovToken, numOovIndices, outputMode, invert, padToMaxTokens, maxTokens } = settings;
    if (invert && outputMode !== 'int') throw new InvalidArgumentError("invert needs the outputMode 'int'");
    if (padToMaxTokens && maxTokens === null)
      throw new InvalidArgumentError('padToMaxTokens needs maxTokens');
    this.#settings = settings;
    this.#dtype = dtype;
    this.#table = eagerly(() => (invert ? new TableHandle('int64', dtype) : new TableHandle(dtype, 'int64')));
    const masks = maskToken !== null && outputMode === 'int' ? [maskToken] : [];
    this.#special = [...masks, ...Array<Token>(numOovIndices).fill(oovToken)];
  }

  get all(): Token[] {
    return [...this.#special, ...(this.tokens ?? [])];
  }

  /** One for each of `all`, or null. */
  get allIdfWeights(): number[] | null {
    return this.idfWeights && [...this.#specialWeights, ...this.idfWeights];
  }

  get size(): number {
    return this.#special.length + (this.tokens?.length ?? 0);
  }

  /** A string is the path of a file with a token on each line. The special tokens may come first. */
  set(given: TensorLike, idfWeights?: TensorLike | null): void {
    const { maskToken, oovToken, maxTokens, outputMode } = this.#settings;
    if ((outputMode === 'tf_idf') !== Boolean(idfWeights))
      throw new InvalidArgumentError(
        "a vocabulary comes with idfWeights if, and only if, outputMode is 'tf_idf'",
      );
    const lines = typeof given === 'string' ? readLines(given) : undefined;
    const listed = (this.#dtype === 'string' ? lines : lines?.map(Number)) ?? (listOf(given) as Token[]);
    const weights = idfWeights ? listOf(idfWeights).map(Number) : null;
    if (!listed.length) throw new InvalidArgumentError('the vocabulary is empty');
    if (weights && weights.length !== listed.length)
      throw new InvalidArgumentError(`there are ${weights.length} idfWeights for ${listed.length} tokens`);
    const skipped = this.#special.every((token, i) => listed[i] === token) ? this.#special.length : 0;
    const tokens = listed.slice(skipped);
    const seen = new Set([maskToken, this.#settings.invert ? oovToken : null]);
    for (const token of tokens) {
      if (seen.has(token))
        throw new InvalidArgumentError(
          `the vocabulary has ${describe(token)} twice, or as a special token too`,
        );
      seen.add(token);
    }
    const size = this.#special.length + tokens.length;
    if (size > (maxTokens ?? size))
      throw new InvalidArgumentError(
        `the vocabulary has ${size} tokens with the special ones, but maxTokens is ${maxTokens}`,
      );
    this.#store(tokens, weights && weights.slice(skipped), skipped ? weights?.slice(0, skipped) : undefined);
  }

  #store(tokens: Token[], weights: number[] | null, specialWeights?: number[]): void {
    const first = this.#special.length;
    const keys = this.#settings.invert ? [...this.#special, ...tokens] : tokens;
    const indices = keys.map((_, i) => (this.#settings.invert ? i : first + i));
    eagerly(() =>
      this.#settings.invert ? this.#table.fill(indices, keys) : this.#table.fill(keys, indices),
    );
    this.tokens = tokens;
    this.idfWeights = weights;
    this.#specialWeights = specialWeights ?? this.#special.map(() => mean(weights ?? [0]));
  }

  /** Takes the commonest tokens of the batches that `walk` shows it. Each row of a batch is a document. */
  adapt(walk: (visit: (batch: Rows) => void) => void): void {
    const { maskToken, oovToken, maxTokens, outputMode } = this.#settings;
    const tallies = new Map<Token, { count: number; documents: number; latest: number }>();
    let documents = 0;
    walk((batch) => {
      const rows = mapFlat(batch, (values) => this.#asTokens(values));
      const lists = isRagged(rows) ? rows.toList() : rows.numpy().tolist();
      for (const document of rankOf(rows) > 1 ? (lists as unknown[]) : [lists]) {
        documents++;
        for (const token of [document].flat(rankOf(rows) + 1) as Token[]) {
          const tally = tallies.get(token) ?? { count: 0, documents: 0, latest: 0 };
          tallies.set(token, tally);
          tally.count++;
          if (tally.latest < documents) tally.documents++;
          tally.latest = documents;
        }
      }
    });
    const commonest = [...tallies]
      .filter(([token]) => token !== maskToken && token !== oovToken)
      .sort(([a, first], [b, second]) => second.count - first.count || compareTokens(b, a))
      .slice(0, (maxTokens ?? Infinity) - this.#special.length);
    const weights = commonest.map(([, tally]) => Math.log(1 + documents / (1 + tally.documents)));
    this.#store(
      commonest.map(([token]) => token),
      outputMode === 'tf_idf' ? weights : null,
    );
  }

  #asTokens(values: Tensor): Tensor {
    return this.#dtype === 'string' ? convert(values, { dtype: 'string' }) : castTo(values, 'int64');
  }

  #indicesOf(values: Tensor): Tensor {
    const { maskToken, numOovIndices, outputMode } = this.#settings;
    const tokens = this.#asTokens(values);
    const firstOov = this.#special.length - numOovIndices;
    const isMask = maskToken === null ? undefined : op('Equal', [tokens, maskToken]);
    let indices = this.#table.find(tokens, numOovIndices === 1 ? firstOov : -1);
    if (isMask) indices = op('SelectV2', [isMask, 0, indices]);
    const isKnown = (): Tensor => op('GreaterEqual', [indices, 0]);
    if (!numOovIndices)
      indices = guarded(
        indices,
        isKnown(),
        'a token is not in the vocabulary, and numOovIndices is 0. Set that to 1',
      );
    if (numOovIndices > 1 && this.bucketOf)
      indices = op('SelectV2', [isKnown(), indices, this.bucketOf(tokens).add(firstOov)]);
    return isMask && outputMode !== 'int' ? op('SelectV2', [isMask, -1, indices]) : indices;
  }

  lookUp(inputs: Rows): Rows | Sparse {
    const { outputMode, invert, oovToken, padToMaxTokens, maxTokens } = this.#settings;
    // A model can be put together before its vocabulary is known, if no shape or weight depends on that.
    const canWait = context.graph && (outputMode === 'int' || (padToMaxTokens && outputMode !== 'tf_idf'));
    if (!this.tokens && !canWait)
      throw new FailedPreconditionError(
        'it has no vocabulary yet. Call adapt(data) or setVocabulary(tokens) first',
      );
    if (invert) return mapFlat(inputs, (values) => this.#table.find(castTo(values, 'int64'), oovToken));
    const depth = (padToMaxTokens ? maxTokens : null) ?? this.size;
    const indices = mapFlat(inputs, (values) => this.#indicesOf(values));
    if (!this.idfWeights) return asOutput(encode(indices, outputMode, depth, 'int64'), this.#settings);
    const weights = [
      ...this.#specialWeights,
      ...this.idfWeights,
      ...Array<number>(depth - this.size).fill(0),
    ];
    return asOutput(encode(indices, outputMode, depth, 'float32').mul(weights), this.#settings);
  }
}
