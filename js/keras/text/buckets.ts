// The categorical layers that need no vocabulary.
import { prefixErrors } from '../../base/blame.js';
import { isFloat, type DType } from '../../base/dtypes.js';
import { FailedPreconditionError, InvalidArgumentError } from '../../base/errors.js';
import { castTo } from '../../ops/elementwise/cast.js';
import { guarded, isRagged, mapFlat, type Rows } from '../../ops/ragged/rows.js';
import { op } from '../../runtime/dispatch.js';
import { keywordMethods } from '../../tensor/keywords.js';
import type { Tensor } from '../../tensor/operand.js';
import { withParameters, type Config } from '../base/configurable.js';
import { anything, checked, choice, count, flag, nullable, real, unsaved } from '../base/parameters.js';
import { publish } from '../base/registry.js';
import { Layer, type CallOptions } from '../engine/layer.js';
import { asOutput, countIndices, encode, ENCODINGS, forEachBatch } from './encoding.js';
import type { AdaptData } from '../engine/adapt-data.js';
import { boundariesOf, withBatch, type Summary } from './quantiles.js';

type Salt = number | number[];

const isSalt = (given: Salt): boolean =>
  Array.isArray(given) ? given.length === 2 && given.every(Number.isInteger) : Number.isInteger(given);

export const salt = nullable(checked('salt', null as never, 'a whole number, or a pair of them', isSalt));

/** A number is hashed as its digits. */
export function hashed(values: Tensor, buckets: number, key: Salt | null): Tensor {
  const texts = values.dtype === 'string' ? values : op('AsString', [castTo(values, 'int64')]);
  if (key === null) return op('StringToHashBucketFast', [texts], { num_buckets: buckets });
  return op('StringToHashBucketStrong', [texts], {
    num_buckets: buckets,
    key: Array.isArray(key) ? key : [key, key],
  });
}

const outputMode = choice('outputMode', 'int', ['int', ...ENCODINGS]);

class CategoryEncodingLayer extends withParameters(Layer, [
  count('numTokens'),
  choice('outputMode', 'multi_hot', ENCODINGS),
  unsaved(flag('sparse', false)),
]) {
  override autocast = false;

  override callParameters(): string[] {
    return ['inputs', 'countWeights'];
  }

  override call(inputs: Rows, { countWeights }: CallOptions & { countWeights?: Tensor | null } = {}): Tensor {
    const { numTokens, outputMode: mode, computeDtype } = this;
    const indices = mapFlat(inputs, (values) => {
      const ids = castTo(values, 'int64');
      const fits = op('LogicalAnd', [op('GreaterEqual', [ids, 0]), op('Less', [ids, numTokens])]);
      return guarded(
        ids,
        fits,
        `each input must be from 0 to ${numTokens - 1}, since numTokens is ${numTokens}`,
      );
    });
    if (!countWeights) return asOutput(encode(indices, mode, numTokens, computeDtype), this) as Tensor;
    if (mode !== 'count') throw new InvalidArgumentError("countWeights needs the outputMode 'count'");
    return asOutput(countIndices(indices, numTokens, castTo(countWeights, computeDtype)), this) as Tensor;
  }
}

/**
 * Encodes integers from 0 to `numTokens` - 1: each on its own with 'one_hot', or a sample at a time with 'multi_hot'
 * or 'count'.
 * @example
 * tf.keras.layers.CategoryEncoding(4, 'count')([[0, 1], [3, 3]]);
 */
export const CategoryEncoding = publish('CategoryEncoding', CategoryEncodingLayer);
export type CategoryEncoding = CategoryEncodingLayer;

class HashingLayer extends withParameters(Layer, [
  count('numBins'),
  anything('maskValue', null as string | number | null),
  salt,
  outputMode,
  flag('sparse', false),
]) {
  override autocast = false;

  override get inputDtype(): DType {
    return 'int64';
  }

  #binsOf(values: Tensor): Tensor {
    if (this.maskValue === null || this.numBins === 1) return hashed(values, this.numBins, this.salt);
    const bins = hashed(values, this.numBins - 1, this.salt).add(1);
    return op('SelectV2', [op('Equal', [values, this.maskValue]), 0, bins]);
  }

  override call(inputs: Rows): Tensor {
    const bins = mapFlat(inputs, (values) => this.#binsOf(values));
    return asOutput(encode(bins, this.outputMode, this.numBins, this.computeDtype), this) as Tensor;
  }
}

/**
 * Hashes strings or integers into `numBins` bins, the same ones as in Keras. With `maskValue`, bin 0 is kept for that.
 * @example
 * tf.keras.layers.Hashing(3)([['A'], ['B'], ['C']]);
 */
export const Hashing = publish('Hashing', HashingLayer);
export type Hashing = HashingLayer;

const isRising = (given: number[]): boolean =>
  Array.isArray(given) && given.every((value, i) => value >= (given[i - 1] ?? -Infinity));

const DiscretizationBase = withParameters(Layer, [
  nullable(checked('binBoundaries', null as never, 'an array of rising numbers', isRising)),
  nullable(count('numBins')),
  real('epsilon', 0.01, 1e-6, 1),
  outputMode,
  flag('sparse', false),
]);

class DiscretizationLayer extends DiscretizationBase {
  override autocast = false;

  constructor(...args: ConstructorParameters<typeof DiscretizationBase>) {
    super(...args);
    if (this.binBoundaries === null && this.numBins === null)
      throw new InvalidArgumentError(
        `${this.name}: give binBoundaries, or numBins and then call adapt(data)`,
      );
  }

  /** Learns boundaries between which about equally many of the values lie. */
  adapt(data: AdaptData, steps?: number | { steps: number } | null): void {
    prefixErrors(this.name, () => {
      if (this.numBins === null)
        throw new InvalidArgumentError('adapt needs numBins, in place of binBoundaries');
      let summary: Summary = [];
      forEachBatch(data, 'float32', (steps ?? undefined) as number | undefined, (batch) => {
        const values = castTo(isRagged(batch) ? batch.flatValues : batch, 'float64').numpy();
        summary = withBatch(summary, values.data as Float64Array, this.epsilon);
      });
      this.binBoundaries = boundariesOf(summary, this.numBins);
    });
  }

  override call(inputs: Rows): Tensor {
    const boundaries = this.binBoundaries;
    if (!boundaries) throw new FailedPreconditionError('it has no boundaries yet. Call adapt(data) first');
    const bins = mapFlat(inputs, (values) =>
      castTo(op('Bucketize', [values], { boundaries }), this.outputMode === 'int' ? 'int32' : 'int64'),
    );
    const dtype = isFloat(this.computeDtype) ? this.computeDtype : 'float32';
    return asOutput(encode(bins, this.outputMode, boundaries.length + 1, dtype), this) as Tensor;
  }

  /** Keras's constructor takes no `trainable`. */
  override getConfig(): Config {
    const { trainable: _trainable, ...config } = super.getConfig();
    return config;
  }
}
keywordMethods(DiscretizationLayer, 'adapt(data, steps?)');

/**
 * Gives the bin of each number. A bin includes its lower boundary. The boundaries are given, or learned with `adapt`.
 * @example
 * tf.keras.layers.Discretization([0, 1, 2])([[-1.5, 1, 3.4]]); // [[0, 2, 3]]
 */
export const Discretization = publish('Discretization', DiscretizationLayer);
export type Discretization = DiscretizationLayer;
