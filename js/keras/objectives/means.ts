// Metrics that sum or average values.
import { broadcastTo } from '../../ops/array/repeat.js';
import { shape } from '../../ops/array/shape.js';
import { divideNoNan } from '../../ops/elementwise/arithmetic.js';
import { reduceMean, reduceSum } from '../../ops/reduction.js';
import type { Variable } from '../../runtime/variable.js';
import { keywordMethods } from '../../tensor/keywords.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { callUser } from '../../tensor/ownership.js';
import { withParameters, type Config } from '../base/configurable.js';
import { parameter, REQUIRED } from '../base/parameters.js';
import { publish } from '../base/registry.js';
import { rankOf, upTo } from '../base/sizes.js';
import { maskOf, withMaskOf } from '../engine/masks.js';
import { serializeObjective, type Comparison } from './definition.js';
import { ComparingMetric, insideMetric, Metric, metricName, metrics, type SampleWeight } from './metric.js';
import { countOf, maskedWeights, optionalTensor, product, tensorOf, withSameRank } from './weighting.js';

type Reducer = (x: Tensor, axes: number[]) => Tensor;

const beyond = (rank: number, x: Tensor, reducer: Reducer): Tensor =>
  (x.ndim ?? 0) > rank ? reducer(x, upTo(rankOf(x)).slice(rank)) : x;

const total = (x: Tensor): Tensor => (x.ndim === 0 ? x : reduceSum(x));

/** One weighted value for each sample, and its weight. */
function bySample(values: Tensor, sampleWeight: Tensor | null, reducer: Reducer): [Tensor, Tensor | null] {
  if (!sampleWeight) return [beyond(1, values, reducer), null];
  const [aligned, weights] = withSameRank(
    values,
    maskedWeights(sampleWeight, maskOf(values), values.dtype) as Tensor,
  );
  const reduced = beyond(rankOf(weights), aligned, reducer);
  const weighted = product(reduced, weights);
  const spread = weighted.ndim ? broadcastTo(weights, shape(weighted)) : weights;
  return [beyond(1, weighted, reducer), beyond(1, spread, reducer)];
}

/** The state of a running mean. */
interface Averaging {
  total: Variable;
  count: Variable;
}

export function addToMean(mean: Averaging, given: Tensor, sampleWeight: Tensor | null): void {
  const [values, weights] = bySample(given, sampleWeight, reduceMean);
  mean.total.assignAdd(total(values));
  mean.count.assignAdd(weights ? total(weights) : countOf(values, values.dtype));
}

class SumMetric extends withParameters(Metric, [metricName('sum')]) {
  total = this.addVariable({ name: 'total' });

  /** Takes in some values. */
  override updateState(values: TensorLike, sampleWeight?: SampleWeight): void {
    insideMetric(this, () =>
      this.accumulate(
        withMaskOf(values, tensorOf(values, this.dtype)),
        optionalTensor(sampleWeight, this.dtype),
      ),
    );
  }

  /** @internal */
  accumulate(values: Tensor, weights: Tensor | null): void {
    this.total.assignAdd(total(bySample(values, weights, reduceSum)[0]));
  }

  override result(): Tensor {
    return this.total.readValue();
  }
}
keywordMethods(SumMetric, 'updateState(values, sampleWeight?)');

/** The weighted sum of the values that it is given. */
export const Sum = publish('Sum', SumMetric);

class MeanMetric extends withParameters(SumMetric, [metricName('mean')]) {
  count = this.addVariable({ name: 'count' });

  /** @internal */
  override accumulate(values: Tensor, weights: Tensor | null): void {
    addToMean(this, values, weights);
  }

  override result(): Tensor {
    return insideMetric(this, () => divideNoNan(this.total, this.count));
  }
}

/**
 * The weighted mean of the values that it is given.
 * @example
 * const mean = tf.keras.metrics.Mean();
 * mean.updateState([1, 3]);
 * mean.updateState(8);
 * mean.result(); // 4
 */
export const Mean = publish('Mean', MeanMetric);
export type Mean = MeanMetric;

/** The mean over samples of what `measure` gives. */
export abstract class MeanOfComparison extends ComparingMetric {
  total = this.addVariable({ name: 'total' });
  count = this.addVariable({ name: 'count' });

  /** @internal */
  abstract measure(yTrue: Tensor, yPred: Tensor): unknown;

  /** @internal */
  accumulate(yTrue: Tensor, yPred: Tensor, weights: Tensor | null): void {
    const values = this.measure(yTrue, yPred);
    addToMean(
      this,
      withMaskOf(values, tensorOf(values, this.dtype)),
      maskedWeights(weights, maskOf(yPred), this.dtype),
    );
  }

  /** @internal */
  value(): Tensor {
    return divideNoNan(this.total, this.count);
  }
}

const FUNCTION = parameter(
  'fn',
  REQUIRED,
  (given: Comparison | Config) => metrics.get(given) as Comparison,
  serializeObjective,
);

class Wrapper extends MeanOfComparison {
  /** The function whose mean it takes. */
  declare fn: Comparison;

  /** @internal */
  measure(yTrue: Tensor, yPred: Tensor): unknown {
    return callUser(this.fn, yTrue, yPred);
  }
}

/**
 * Makes a metric of a function that gives a value for each sample.
 * @example
 * tf.keras.metrics.MeanMetricWrapper((yTrue, yPred) => yPred.sub(yTrue), { name: 'bias' })([1, 2], [2, 5]); // 2
 */
export const MeanMetricWrapper = publish('MeanMetricWrapper', withParameters(Wrapper, [FUNCTION]));
