// `tf.compat.v1.metrics`: totals in local variables, a tensor that reads them, and one that adds a batch first.
import { FailedPreconditionError, InvalidArgumentError } from '../../base/errors.js';
import { zeros } from '../../ops/array/creation.js';
import { reshape } from '../../ops/array/shape.js';
import { divideNoNan, subtract } from '../../ops/elementwise/arithmetic.js';
import { equal, greater, notEqual } from '../../ops/elementwise/logic.js';
import { abs, sqrt, square } from '../../ops/elementwise/unary.js';
import { reduceSum } from '../../ops/reduction.js';
import { GraphKeys, makeVariable } from '../../ops/variables.js';
import { api } from '../../runtime/api.js';
import { context } from '../../runtime/context.js';
import { convert } from '../../runtime/convert.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { libraryFunction } from '../../tensor/ownership.js';
import { settingAs } from '../../train/slots.js';
import { asFloat, requireSameShape, trimmed, weightsFor } from './weighting.js';

const ENDING = 'weights?, metricsCollections?, updatesCollections?, name?';
type Ending = [
  weights?: TensorLike,
  metricsCollections?: string[],
  updatesCollections?: string[],
  name?: string,
];
type Streamed = [value: Tensor, updateOp: Tensor];

/** `batch` gives what to add to each total, by its variable's name. `result` takes the totals in that order. */
function streamed(
  kind: string,
  [, metricsCollections, updatesCollections, name = kind]: Ending,
  batch: () => Record<string, Tensor>,
  result: (...totals: Tensor[]) => Tensor,
): Streamed {
  const { graph } = context;
  if (!graph)
    throw new FailedPreconditionError(`metrics.${kind} needs a graph. In eager mode, use tf.keras.metrics`, {
      pythonClass: 'RuntimeError',
    });
  return graph.nameScope(name, () => {
    const collections = [GraphKeys.LOCAL_VARIABLES, 'metric_variables'];
    const totals = Object.entries(batch()).map(([label, amount]) => {
      const first = libraryFunction(() => zeros(amount.shape as number[]));
      return [makeVariable(first, { name: label, trainable: false, collections }), amount] as const;
    });
    const value = result(...totals.map(([total]) => total.readValue()));
    const update = result(...totals.map(([total, amount]) => total.assignAdd(amount).asTensor()));
    for (const key of metricsCollections ?? []) graph.addToCollection(key, value);
    for (const key of updatesCollections ?? []) graph.addToCollection(key, update);
    return [value, update];
  });
}

function pair(kind: string, labels: TensorLike, predictions: TensorLike): [Tensor, Tensor] {
  const [wanted, predicted] = [convert(labels), convert(predictions)];
  const both: [Tensor, Tensor] = [
    trimmed(wanted, predicted.shape?.length),
    trimmed(predicted, wanted.shape?.length),
  ];
  requireSameShape(kind, ...both);
  return both;
}

function average(
  kind: string,
  ending: Ending,
  compute: () => TensorLike,
  finish = (x: Tensor) => x,
): Streamed {
  const batch = () => {
    const values = asFloat(compute());
    const weights = weightsFor(kind, values, ending[0]);
    return { total: reduceSum(values.mul(weights)), count: reduceSum(weights) };
  };
  return streamed(kind, ending, batch, (total, count) => finish(divideNoNan(total, count)));
}

/** The mean of all the values so far. */
export const mean = api(`mean(values, ${ENDING})`, (values: TensorLike, ...ending: Ending) =>
  average('mean', ending, () => values),
);

const averaging = <N extends string>(
  caller: N,
  kind: string,
  score: (labels: Tensor, predictions: Tensor) => Tensor,
  finish?: (mean: Tensor) => Tensor,
) =>
  api(
    `${caller}(labels, predictions, ${ENDING})` as const,
    (labels: TensorLike, predictions: TensorLike, ...ending: Ending) =>
      average(kind, ending, () => score(...pair(caller, labels, predictions)), finish),
  );

/**
 * The share of predictions so far that equal their labels, and the tensor that counts a batch.
 * @example
 * const v1 = tf.compat.v1;
 * v1.disableV2Behavior();
 * const [accuracy, update] = v1.metrics.accuracy([1, 2, 3, 4], [1, 2, 3, 0]);
 * const sess = new v1.Session();
 * sess.run(v1.localVariablesInitializer());
 * sess.run(update);
 * sess.run(accuracy); // 0.75
 */
export const accuracy = averaging('accuracy', 'accuracy', (labels, predictions) =>
  equal(labels, settingAs(predictions, labels.dtype)),
);

const error = (labels: Tensor, predictions: Tensor): Tensor => asFloat(predictions).sub(asFloat(labels));

/** The mean of the absolute errors so far. */
export const meanAbsoluteError = averaging('meanAbsoluteError', 'mean_absolute_error', (...both) =>
  abs(error(...both)),
);
/** The mean of the squared errors so far. */
export const meanSquaredError = averaging('meanSquaredError', 'mean_squared_error', (...both) =>
  square(error(...both)),
);
/** The root of the mean of the squared errors so far. */
export const rootMeanSquaredError = averaging(
  'rootMeanSquaredError',
  'root_mean_squared_error',
  (...both) => square(error(...both)),
  (x) => sqrt(x),
);

const OUTCOMES = ['true_positives', 'false_negatives', 'true_negatives', 'false_positives'] as const;
type Outcome = (typeof OUTCOMES)[number];

/** 1 where the outcome holds, and otherwise 0. */
function holds(outcome: Outcome, labels: Tensor, predictions: Tensor): Tensor {
  const is = (x: Tensor, wanted: boolean): Tensor => asFloat((wanted ? notEqual : equal)(asFloat(x), 0));
  const isPositive = outcome.endsWith('positives');
  return is(predictions, isPositive).mul(is(labels, outcome.startsWith('true') === isPositive));
}

/** The count of one outcome or, with a second, the first's share of both. */
const counting = <N extends string>(caller: N, ...outcomes: [Outcome, Outcome?]) =>
  api(
    `${caller}(labels, predictions, ${ENDING})` as const,
    (labels: TensorLike, predictions: TensorLike, ...ending: Ending) => {
      const both = pair(caller, labels, predictions);
      const count = (outcome: Outcome): Tensor => {
        const hits = holds(outcome, ...both);
        return reduceSum(hits.mul(weightsFor(caller, hits, ending[0])));
      };
      const [first, second] = outcomes;
      if (!second)
        return streamed(
          first,
          ending,
          () => ({ count: count(first) }),
          (total) => total,
        );
      const batch = () => ({ [`${first}/count`]: count(first), [`${second}/count`]: count(second) });
      return streamed(caller, ending, batch, (hits, misses) => divideNoNan(hits, hits.add(misses)));
    },
  );

/** How many true labels were predicted true. */
export const truePositives = counting('truePositives', 'true_positives');
/** How many false labels were predicted true. */
export const falsePositives = counting('falsePositives', 'false_positives');
/** How many false labels were predicted false. */
export const trueNegatives = counting('trueNegatives', 'true_negatives');
/** How many true labels were predicted false. */
export const falseNegatives = counting('falseNegatives', 'false_negatives');
/** The share of true predictions that were right. */
export const precision = counting('precision', 'true_positives', 'false_positives');
/** The share of true labels that were predicted. */
export const recall = counting('recall', 'true_positives', 'false_negatives');

/** The area under the ROC or precision-recall curve of probabilities, by trapezoids. */
export const auc = api(
  'auc(labels, predictions, weights?, numThresholds?, metricsCollections?, updatesCollections?, curve?, name?)',
  (
    labels: TensorLike,
    predictions: TensorLike,
    weights?: TensorLike,
    count: number = 200,
    metrics?: string[],
    updates?: string[],
    curve: 'ROC' | 'PR' = 'ROC',
    name?: string,
  ) => {
    if (!['ROC', 'PR'].includes(curve))
      throw new InvalidArgumentError(`auc: curve must be 'ROC' or 'PR', not '${curve}'`, {
        pythonClass: 'ValueError',
      });
    const thresholds = Array.from({ length: count }, (_, i) => (i ? i / (count - 1) : -1e-7));
    thresholds[count - 1] = 1 + 1e-7;
    const batch = () => {
      const [wanted, predicted] = pair('auc', labels, predictions).map(asFloat) as [Tensor, Tensor];
      const column = (x: Tensor): Tensor => reshape(x, [-1, 1]);
      const isAbove = greater(column(predicted), thresholds);
      const each = column(weightsFor('auc', predicted, weights));
      return Object.fromEntries(
        OUTCOMES.map((outcome) => [outcome, reduceSum(holds(outcome, column(wanted), isAbove).mul(each), 0)]),
      );
    };
    return streamed('auc', [weights, metrics, updates, name], batch, (tp, fn, tn, fp) => {
      const share = (part: Tensor, rest: Tensor): Tensor => part.add(1e-6).div(part.add(rest).add(1e-6));
      const [x, y] =
        curve === 'ROC' ? [subtract(1, share(tn, fp)), share(tp, fn)] : [share(tp, fn), share(tp, fp)];
      return reduceSum(
        x
          .at(':-1')
          .sub(x.at('1:'))
          .mul(y.at(':-1').add(y.at('1:'))),
      ).div(2);
    });
  },
);
