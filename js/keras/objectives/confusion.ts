// Metrics that count true and false positives and negatives at some thresholds.
import { areCompatible } from '../../base/shape.js';
import { onesLike } from '../../ops/array/creation.js';
import { oneHot, where } from '../../ops/array/mask.js';
import { reshape, sizeAlong } from '../../ops/array/shape.js';
import { add, divideNoNan, maximum, minimum, subtract } from '../../ops/elementwise/arithmetic.js';
import { castTo } from '../../ops/elementwise/cast.js';
import { greater, greaterEqual, notEqual } from '../../ops/elementwise/logic.js';
import { log, sigmoid } from '../../ops/elementwise/unary.js';
import { topK } from '../../ops/ranking.js';
import { reduceMax, reduceSum } from '../../ops/reduction.js';
import type { Variable } from '../../runtime/variable.js';
import type { Tensor } from '../../tensor/operand.js';
import { withParameters } from '../base/configurable.js';
import {
  checked,
  choice,
  count,
  flag,
  integer,
  nullable,
  real,
  REQUIRED,
  savedIfSet,
  unsupported,
} from '../base/parameters.js';
import { publish } from '../base/registry.js';
import { epsilon } from '../base/settings.js';
import { upTo } from '../base/sizes.js';
import { complement } from './crossentropy.js';
import { ComparingMetric, METRIC_DTYPE, metricName } from './metric.js';
import { product, refuseLabels, withSameRank } from './weighting.js';

type Outcome = 'true_positives' | 'true_negatives' | 'false_positives' | 'false_negatives';

const ALL: Outcome[] = ['true_positives', 'true_negatives', 'false_positives', 'false_negatives'];

const THRESHOLDS = nullable(
  checked(
    'thresholds',
    null as never,
    'a number from 0 to 1, or an array of them',
    (given: number | number[]) =>
      [given].flat().every((item) => typeof item === 'number' && item >= 0 && item <= 1),
  ),
);
const TOP_K = nullable(count('topK'));
const CLASS_ID = nullable(integer('classId', null, 0));
const NUM_THRESHOLDS = count('numThresholds', 200);

/** Lower than any prediction. */
const LOWEST = -1e10;

abstract class Counting extends ComparingMetric {
  declare thresholds: number | number[] | null;
  declare topK?: number | null;
  declare classId?: number | null;
  readonly #cuts = this.cuts();
  readonly #counts = new Map(
    this.outcomes().map((name) => [name, this.addVariable({ name, shape: [this.#cuts.length] })]),
  );

  /** @internal */
  outcomes(): Outcome[] {
    return ALL;
  }

  /** @internal The thresholds in use. */
  cuts(): number[] {
    return [this.thresholds ?? (this.topK ? LOWEST : 0.5)].flat();
  }

  /** @internal */
  counted(outcome: Outcome): Tensor {
    return (this.#counts.get(outcome) as Variable).readValue();
  }

  /** @internal The share of the first outcome in both, at each threshold. */
  share(outcome: Outcome, other: Outcome): Tensor {
    const part = this.counted(outcome);
    return divideNoNan(part, part.add(this.counted(other)));
  }

  /** @internal */
  accumulate(yTrue: Tensor, yPred: Tensor, sampleWeight: Tensor | null): void {
    const { dtype, topK: k, classId } = this;
    const [labels, given] = withSameRank(yTrue, yPred);
    if (!areCompatible(labels.shape, given.shape))
      refuseLabels(yTrue, yPred, 'It needs a label of 0 or 1 for each prediction');
    const isAmongTop = k && greater(reduceSum(oneHot(topK(given, k)[1], sizeAlong(given, -1)), -2), 0);
    const scores = isAmongTop ? where(isAmongTop, given, LOWEST) : given;
    const asRow = (x: Tensor): Tensor =>
      reshape(typeof classId === 'number' ? x.at('...', classId) : x, [1, -1]);
    const weights = asRow(product(onesLike(scores), sampleWeight));
    const positives = asRow(castTo(notEqual(labels, 0), dtype)).mul(weights);
    const above = castTo(
      greater(
        asRow(scores),
        this.#cuts.map((cut) => [cut]),
      ),
      dtype,
    );
    for (const [outcome, variable] of this.#counts) {
      const saysYes = outcome.endsWith('positives');
      const ofClass = saysYes === outcome.startsWith('true') ? positives : weights.sub(positives);
      variable.assignAdd(reduceSum(ofClass.mul(saysYes ? above : complement(above)), 1));
    }
  }
}

/** Its result is one outcome's count, or with two outcomes the first one's share. */
function counter(first: Outcome, second?: Outcome): typeof Counting {
  return class extends Counting {
    override outcomes(): Outcome[] {
      return second ? [first, second] : [first];
    }

    value(): Tensor {
      const values = second ? this.share(first, second) : this.counted(first);
      return values.shape?.[0] === 1 ? reshape(values, []) : values;
    }
  };
}

/** The number of positive labels whose prediction is above each of `thresholds`, 0.5 by default. */
export const TruePositives = publish(
  'TruePositives',
  withParameters(counter('true_positives'), [THRESHOLDS]),
);
/** The number of negative labels whose prediction is not above the threshold. */
export const TrueNegatives = publish(
  'TrueNegatives',
  withParameters(counter('true_negatives'), [THRESHOLDS]),
);
/** The number of negative labels whose prediction is above the threshold. */
export const FalsePositives = publish(
  'FalsePositives',
  withParameters(counter('false_positives'), [THRESHOLDS]),
);
/** The number of positive labels whose prediction is not above the threshold. */
export const FalseNegatives = publish(
  'FalseNegatives',
  withParameters(counter('false_negatives'), [THRESHOLDS]),
);

/**
 * The share of positive predictions that are right.
 * @example
 * tf.keras.metrics.Precision()([0, 1, 1, 1], [1, 0, 1, 1]); // 0.6666667
 */
export const Precision = publish(
  'Precision',
  withParameters(counter('true_positives', 'false_positives'), [THRESHOLDS, TOP_K, CLASS_ID]),
);
/** The share of positive labels that are found. */
export const Recall = publish(
  'Recall',
  withParameters(counter('true_positives', 'false_negatives'), [THRESHOLDS, TOP_K, CLASS_ID]),
);

const RATES = {
  precision: ['true_positives', 'false_positives'],
  recall: ['true_positives', 'false_negatives'],
  sensitivity: ['true_positives', 'false_negatives'],
  specificity: ['true_negatives', 'false_positives'],
} satisfies Record<string, [Outcome, Outcome]>;

type Rate = keyof typeof RATES;

const between = (cuts: number): number[] => upTo(cuts - 2).map((i) => (i + 1) / (cuts - 1));

/** The best value of one rate among the thresholds at which another is high enough. */
function bestAt<Held extends Rate>(best: Rate, held: Held) {
  class Best extends Counting {
    declare numThresholds: number;

    override cuts(): number[] {
      return this.numThresholds === 1 ? [0.5] : [0, ...between(this.numThresholds), 1];
    }

    value(): Tensor {
      const rate = (name: Rate): Tensor => this.share(RATES[name][0], RATES[name][1]);
      return reduceMax(
        where(greaterEqual(rate(held), Reflect.get(this, held as string) as number), rate(best), 0),
      );
    }
  }
  return withParameters(Best as typeof Counting, [real(held, REQUIRED, 0, 1), NUM_THRESHOLDS, CLASS_ID]);
}

/** The best precision at which recall is at least `recall`. */
export const PrecisionAtRecall = publish('PrecisionAtRecall', bestAt('precision', 'recall'));
/** The best recall at which precision is at least `precision`. */
export const RecallAtPrecision = publish('RecallAtPrecision', bestAt('recall', 'precision'));
/** The best sensitivity at which specificity is at least `specificity`. */
export const SensitivityAtSpecificity = publish(
  'SensitivityAtSpecificity',
  bestAt('sensitivity', 'specificity'),
);
/** The best specificity at which sensitivity is at least `sensitivity`. */
export const SpecificityAtSensitivity = publish(
  'SpecificityAtSensitivity',
  bestAt('specificity', 'sensitivity'),
);

/** The values at the lower and at the upper threshold of each interval. */
const ends = (x: Tensor): [Tensor, Tensor] => [x.at(':-1'), x.at('1:')];
const drops = (x: Tensor): Tensor => subtract(...ends(x));

class Area extends withParameters(Counting, [
  integer('numThresholds', 200, 2),
  { ...choice('curve', 'roc', ['roc', 'pr']), write: (curve: string) => curve.toUpperCase() },
  choice('summationMethod', 'interpolation', ['interpolation', 'minoring', 'majoring']),
  metricName(),
  METRIC_DTYPE,
  savedIfSet(THRESHOLDS),
  unsupported('multiLabel', false),
  unsupported('numLabels'),
  unsupported('labelWeights'),
  flag('fromLogits', false),
]) {
  /** @internal */
  override cuts(): number[] {
    const inner =
      this.thresholds === null ? between(this.numThresholds) : [this.thresholds].flat().sort((a, b) => a - b);
    this.numThresholds = inner.length + 2;
    return [-epsilon(), ...inner, 1 + epsilon()];
  }

  /** @internal */
  override accumulate(yTrue: Tensor, yPred: Tensor, weights: Tensor | null): void {
    super.accumulate(yTrue, this.fromLogits ? sigmoid(yPred) : yPred, weights);
  }

  /** @internal */
  override value(): Tensor {
    const { curve, summationMethod: method } = this;
    if (curve === 'pr' && method === 'interpolation') return this.#interpolatedPrecision();
    const recall = this.share('true_positives', 'false_negatives');
    const [x, y] =
      curve === 'roc'
        ? [this.share('false_positives', 'true_negatives'), recall]
        : [recall, this.share('true_positives', 'false_positives')];
    const heights =
      method === 'interpolation'
        ? add(...ends(y)).div(2)
        : (method === 'minoring' ? minimum : maximum)(...ends(y));
    return reduceSum(drops(x).mul(heights));
  }

  /** Between thresholds it is the counts, and not the precision, that are linear (Davis and Goadrich, 2006). */
  #interpolatedPrecision(): Tensor {
    const hits = this.counted('true_positives');
    const claims = hits.add(this.counted('false_positives'));
    const [more, fewer] = ends(claims);
    const slope = divideNoNan(drops(hits), drops(claims));
    const intercept = ends(hits)[1].sub(slope.mul(fewer));
    const growth = log(where(greater(fewer, 0), divideNoNan(more, fewer), 1));
    const positives = ends(hits.add(this.counted('false_negatives')))[1];
    return reduceSum(divideNoNan(slope.mul(drops(hits).add(intercept.mul(growth))), positives));
  }
}

/**
 * The area under the ROC curve, or with `curve: 'PR'` under that of precision against recall.
 * @example
 * tf.keras.metrics.AUC({ numThresholds: 3 })([0, 0, 1, 1], [0, 0.5, 0.3, 0.9]); // 0.75
 */
export const AUC = publish('AUC', Area);
