// Metrics with a state for each class or column: overlap, F-scores and R².
import type { DType } from '../../base/dtypes.js';
import { areCompatible } from '../../base/shape.js';
import { onesLike, zeros } from '../../ops/array/creation.js';
import { diagPart } from '../../ops/array/diagonal.js';
import { gather } from '../../ops/array/gather.js';
import { stack } from '../../ops/array/join.js';
import { where } from '../../ops/array/mask.js';
import { scatterNd } from '../../ops/array/scatter.js';
import { expandDims, reshape } from '../../ops/array/shape.js';
import { divideNoNan, squaredDifference } from '../../ops/elementwise/arithmetic.js';
import { castTo } from '../../ops/elementwise/cast.js';
import { greater, greaterEqual, isInf, logicalAnd, notEqual } from '../../ops/elementwise/logic.js';
import { abs, square } from '../../ops/elementwise/unary.js';
import { argmax } from '../../ops/ranking.js';
import { reduceMax, reduceMean, reduceSum } from '../../ops/reduction.js';
import type { Variable } from '../../runtime/variable.js';
import type { Tensor } from '../../tensor/operand.js';
import { withParameters } from '../base/configurable.js';
import { choice, count, flag, integers, nullable, real, REQUIRED, unsupported } from '../base/parameters.js';
import { publish } from '../base/registry.js';
import { epsilon, floatx } from '../base/settings.js';
import { complement } from './crossentropy.js';
import { AXIS, IGNORE_CLASS } from './losses.js';
import { ComparingMetric, METRIC_DTYPE, metricName } from './metric.js';
import { product, refuseLabels } from './weighting.js';

class Overlap extends ComparingMetric {
  declare numClasses?: number;
  declare targetClassIds?: number[];
  declare ignoreClass?: number | null;
  declare sparseYTrue?: boolean;
  declare sparseYPred?: boolean;
  declare axis?: number;
  /** Only `BinaryIoU` has one. */
  declare threshold?: number;
  readonly #classes = this.numClasses ?? 2;
  totalCm = this.addVariable({ name: 'total_confusion_matrix', shape: [this.#classes, this.#classes] });

  /** @internal */
  accumulate(yTrue: Tensor, yPred: Tensor, sampleWeight: Tensor | null): void {
    const { dtype, ignoreClass, threshold } = this;
    const classesOf = (x: Tensor, isSparse = true): Tensor =>
      castTo(isSparse ? x : argmax(x, this.axis), 'int32');
    const labels = classesOf(yTrue, this.sparseYTrue);
    const guesses = classesOf(
      threshold === undefined ? yPred : greaterEqual(yPred, threshold),
      this.sparseYPred,
    );
    const counts = typeof ignoreClass === 'number' ? notEqual(labels, ignoreClass) : onesLike(labels, 'bool');
    const [rows, columns] = [labels, guesses].map((x) =>
      where(reshape(counts, [-1]), reshape(x, [-1]), 0),
    ) as [Tensor, Tensor];
    const weights = reshape(product(castTo(counts, dtype), sampleWeight), [-1]);
    this.totalCm.assignAdd(scatterNd(stack([rows, columns], 1), weights, this.totalCm.shape));
  }

  /** @internal */
  value(): Tensor {
    const shared = diagPart(this.totalCm);
    const union = reduceSum(this.totalCm, 0).add(reduceSum(this.totalCm, 1)).sub(shared);
    const wanted = (x: Tensor): Tensor => (this.targetClassIds ? gather(x, this.targetClassIds) : x);
    const total = reduceSum(wanted(divideNoNan(shared, union)));
    return castTo(divideNoNan(total, reduceSum(castTo(greater(wanted(union), 0), this.dtype))), floatx());
  }
}

/** Keras counts in int64. Float64 is as exact, and keeps fractional weights. */
const COUNTS_DTYPE = {
  ...METRIC_DTYPE,
  read: (given: DType | null) => METRIC_DTYPE.read(given?.startsWith('float') ? given : 'float64'),
};
const NAMED = [metricName(), COUNTS_DTYPE] as const;
const CLASSES = count('numClasses');
const TARGETS = integers('targetClassIds', REQUIRED, { least: 0 });
const ENCODING = [
  ...NAMED,
  IGNORE_CLASS,
  flag('sparseYTrue', true),
  flag('sparseYPred', true),
  AXIS,
] as const;

/** Intersection over union, averaged over `targetClassIds`. */
export const IoU = publish('IoU', withParameters(Overlap, [CLASSES, TARGETS, ...ENCODING]));
/**
 * Intersection over union, averaged over the classes that occur.
 * @example
 * tf.keras.metrics.MeanIoU(2)([0, 0, 1, 1], [0, 1, 0, 1]); // 0.33333334
 */
export const MeanIoU = publish('MeanIoU', withParameters(Overlap, [CLASSES, ...ENCODING]));
/** Intersection over union for two classes, of which predictions from `threshold` up are the second. */
export const BinaryIoU = publish(
  'BinaryIoU',
  withParameters(Overlap, [integers('targetClassIds', [0, 1]), real('threshold', 0.5), ...NAMED]),
);

/** Sums over the samples for each column. They are made at the first batch, which tells how many columns there are. */
abstract class ByColumn extends ComparingMetric {
  #sums: Record<string, Variable> | undefined;

  /** @internal What each sample adds to each sum. */
  abstract terms(yTrue: Tensor, yPred: Tensor): Record<string, Tensor>;
  /** @internal */
  abstract score(sum: (name: string) => Tensor): Tensor;

  /** @internal */
  accumulate(yTrue: Tensor, yPred: Tensor, weights: Tensor | null): void {
    const [labels, predictions] = [yTrue, yPred].map((x) => (x.ndim === 1 ? expandDims(x, 1) : x)) as [
      Tensor,
      Tensor,
    ];
    const columns = predictions.shape?.[1];
    if (predictions.ndim !== 2 || !columns || !areCompatible(labels.shape, predictions.shape))
      refuseLabels(
        yTrue,
        yPred,
        'Both must be (samples, columns): make class numbers one-hot with keras.utils.toCategorical',
      );
    for (const [name, term] of Object.entries(this.terms(labels, predictions))) {
      const sum = ((this.#sums ??= {})[name] ??= this.addVariable({ name, shape: [columns] }));
      sum.assignAdd(reduceSum(weights ? term.mul(reshape(weights, [-1, 1])) : term, 0));
    }
  }

  /** @internal */
  value(): Tensor {
    const sums = this.#sums;
    return sums ? this.score((name) => (sums[name] as Variable).readValue()) : zeros([], this.dtype);
  }
}

class FScore extends ByColumn {
  declare average: 'micro' | 'macro' | 'weighted' | null;
  declare beta?: number;
  declare threshold: number | null;

  /** @internal */
  terms(yTrue: Tensor, yPred: Tensor): Record<string, Tensor> {
    const isChosen =
      this.threshold === null
        ? logicalAnd(greaterEqual(yPred, reduceMax(yPred, 1, true)), greater(abs(yPred), 1e-9))
        : greater(yPred, this.threshold);
    const chosen = castTo(isChosen, yPred.dtype);
    return { true_positives: chosen.mul(yTrue), predicted: chosen, actual: yTrue };
  }

  /** @internal */
  score(sum: (name: string) => Tensor): Tensor {
    const { average, beta = 1 } = this;
    const pooled = (name: string): Tensor => (average === 'micro' ? reduceSum(sum(name)) : sum(name));
    const [precision, recall] = ['predicted', 'actual'].map((name) =>
      pooled('true_positives').div(pooled(name).add(epsilon())),
    ) as [Tensor, Tensor];
    const scores = precision
      .mul(recall)
      .mul(1 + beta ** 2)
      .div(
        precision
          .mul(beta ** 2)
          .add(recall)
          .add(epsilon()),
      );
    if (average === 'weighted')
      return divideNoNan(reduceSum(scores.mul(sum('actual'))), reduceSum(sum('actual')));
    return average ? reduceMean(scores) : scores;
  }
}

const AVERAGE = nullable(choice('average', null, ['micro', 'macro', 'weighted']));
const THRESHOLD = nullable(real('threshold', null, 0, 1));

/** The harmonic mean of precision and recall, for each class or as an `average`. */
export const F1Score = publish(
  'F1Score',
  withParameters(FScore, [AVERAGE, THRESHOLD, metricName('f1_score')]),
);
/** As `F1Score`, with recall `beta` times as important as precision. */
export const FBetaScore = publish(
  'FBetaScore',
  withParameters(FScore, [AVERAGE, real('beta', 1, 0), THRESHOLD, metricName('fbeta_score')]),
);

class Determination extends withParameters(ByColumn, [
  nullable(choice('classAggregation', 'uniform_average', ['uniform_average', 'variance_weighted_average'])),
  unsupported('numRegressors', 0),
  metricName('r2_score'),
]) {
  /** @internal */
  override terms(yTrue: Tensor, yPred: Tensor): Record<string, Tensor> {
    return {
      squared_sum: square(yTrue),
      sum: yTrue,
      residual: squaredDifference(yTrue, yPred),
      count: onesLike(yTrue),
    };
  }

  /** @internal */
  override score(sum: (name: string) => Tensor): Tensor {
    const spread = sum('squared_sum').sub(sum('sum').mul(sum('sum').div(sum('count'))));
    const raw = complement(sum('residual').div(spread));
    const scores = where(isInf(raw), 0, raw);
    if (this.classAggregation === 'variance_weighted_average')
      return reduceSum(spread.mul(scores)).div(reduceSum(spread));
    return this.classAggregation ? reduceMean(scores) : scores;
  }
}

/** The coefficient of determination: the share of the targets' variance that the predictions explain. */
export const R2Score = publish('R2Score', Determination);
