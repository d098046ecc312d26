// The loops of `fit`, `evaluate` and `predict`, and the traced steps that they run.
import { arrayTypeOf } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { flattenNest, mapNest, packNest } from '../../base/nest.js';
import { elementCount } from '../../base/shape.js';
import { context } from '../../runtime/context.js';
import { unobserved } from '../../runtime/observer.js';
import { NDArray } from '../../tensor/ndarray.js';
import { Operand, type Tensor } from '../../tensor/operand.js';
import { withTemporaries } from '../../tensor/ownership.js';
import { callMethod } from '../base/configurable.js';
import { snakeCase, withKeys } from '../base/names.js';
import { integer, refuseArgument } from '../base/parameters.js';
import { History, type Logs, type TrainedModel } from '../callbacks/callback.js';
import { tupleText, type KerasTensor } from '../engine/keras-tensor.js';
import type { Batch } from './arrays.js';
import { Audience, readLogs, type Phase } from './audience.js';
import { classWeightTable, withClassWeights } from './class-weights.js';
import type { Loop } from './drive.js';
import { batchOf, feedOf, feedOfSamples, isStream, samplesOf, type Reader } from './feed.js';
import type { EvaluateSettings, FitSettings, PredictSettings } from './options.js';
import { free, freeBatch, Passes, type Work } from './passes.js';
import { Step } from './step.js';

/** What the loops need of a model. */
export interface Runnable extends TrainedModel {
  runEagerly: boolean;
  stopEvaluating: boolean;
  stopPredicting: boolean;
  history: History | null;
  resetMetrics(): void;
  getMetricsResult(): Record<string, Operand>;
  /** Whether its steps are sure to give what `getMetricsResult` would. */
  stepsReportMetrics(): boolean;
  /** A functional model's. */
  readonly network?: { inputs: KerasTensor[]; outputs: KerasTensor[] };
}

const PHASES = ['Train', 'Test', 'Predict'] as const;

/** A step gets an array, as Python's gets a tuple, or `x` alone if that cannot be mistaken for one. */
const asData = (parts: unknown[]): unknown =>
  parts.length === 1 && !Array.isArray(parts[0]) ? parts[0] : parts;

function joined(parts: NDArray[]): NDArray {
  const [first] = parts as [NDArray];
  if (parts.length === 1) return first;
  const sample = first.shape.slice(1);
  const odd = parts.find(({ shape }) => shape.slice(1).join() !== sample.join());
  if (odd)
    throw new InvalidArgumentError(
      `the outputs of batches have shapes ${tupleText(first.shape)} and ${tupleText(odd.shape)}, which cannot be joined. Use predictOnBatch`,
    );
  const count = parts.reduce((total, { shape }) => total + (shape[0] ?? 1), 0);
  if (first.dtype === 'string')
    return new NDArray(
      'string',
      [count, ...sample],
      parts.flatMap(({ data }) => data as string[]),
    );
  const data = new (arrayTypeOf(first.dtype))(count * elementCount(sample));
  let at = 0;
  for (const part of parts) {
    data.set(part.data as never, at);
    at += part.size;
  }
  return new NDArray(first.dtype, [count, ...sample], data);
}

const fetched = (outputs: unknown): unknown =>
  mapNest(outputs, (leaf) => (leaf instanceof Operand ? leaf.numpy() : leaf));

export class Runner {
  readonly #steps: Record<Phase, Step>;
  #isFitting = false;

  constructor(readonly model: Runnable) {
    const stepOf = (phase: Phase): Step => {
      const method = `${phase.toLowerCase()}Step`;
      return new Step(snakeCase(method), (parts, classWeights?: Tensor) => {
        const data = classWeights ? withClassWeights(parts, classWeights) : parts;
        return callMethod(model, method, asData(data));
      });
    };
    this.#steps = { Train: stepOf('Train'), Test: stepOf('Test'), Predict: stepOf('Predict') };
  }

  forgetTraces(): void {
    for (const phase of PHASES) this.#steps[phase].dispose();
  }

  *fit(settings: Partial<FitSettings>): Loop<History> {
    const { model } = this;
    const { epochs = 1, initialEpoch = 0, validationFreq = 1, verbose = 'auto' } = settings;
    if (this.#isFitting)
      throw new InvalidArgumentError(
        `${model.name}: it is being fitted already. Await the earlier fit first`,
      );
    for (const [name, value] of Object.entries({ epochs, initialEpoch })) integer(name, 0, 0).read(value);
    const [training, validation] = this.#trainingData(settings);
    const history = new History();
    const audience = new Audience(
      model,
      'Train',
      [[settings.callbacks ?? []].flat(), history],
      verbose,
      epochs,
      training.length,
    );
    const extra = settings.classWeight ? [classWeightTable(settings.classWeight)] : [];
    const work = this.#work('Train', () => model.stopTraining, extra);
    let logs: Logs = {};
    model.stopTraining = false;
    model.history = history;
    this.#isFitting = true;
    try {
      yield* audience.tell('onTrainBegin', {});
      for (
        let epoch = initialEpoch;
        epoch < epochs && !(epoch > initialEpoch && model.stopTraining);
        epoch++
      ) {
        unobserved(() => model.resetMetrics());
        yield* audience.tell('onEpochBegin', epoch, {});
        audience.beginPass(epoch);
        logs = this.#finalLogs(yield* training.run(work, audience), audience.wants('onTrainBatchEnd'));
        const isDue =
          typeof validationFreq === 'number'
            ? (epoch + 1) % validationFreq === 0
            : validationFreq.includes(epoch + 1);
        if (validation && isDue)
          Object.assign(
            logs,
            withKeys(yield* this.#test(validation, audience), (key) => `val_${key}`),
          );
        yield* audience.tell('onEpochEnd', epoch, logs);
        audience.endPass(logs);
      }
      yield* audience.tell('onTrainEnd', logs);
      return history;
    } finally {
      this.#isFitting = false;
      training.close();
      free(extra);
    }
  }

  *evaluate({
    x,
    y,
    sampleWeight,
    batchSize,
    steps,
    callbacks,
    verbose = 'auto',
  }: Partial<EvaluateSettings>): Loop<Logs> {
    const passes = new Passes(
      feedOf([x, y, sampleWeight], this.#reader(), { batchSize, steps, needsTargets: true }),
      steps,
    );
    const audience = new Audience(this.model, 'Test', callbacks, verbose, 1, passes.length);
    audience.beginPass();
    const logs = yield* this.#test(passes, audience);
    audience.endPass(logs);
    return logs;
  }

  *predict({ x, batchSize, steps, callbacks, verbose = 'auto' }: Partial<PredictSettings>): Loop<unknown> {
    const { model } = this;
    const passes = new Passes(feedOf([x], this.#reader(), { batchSize, steps, needsTargets: false }), steps);
    const audience = new Audience(model, 'Predict', callbacks, verbose, 1, passes.length);
    const work = this.#work('Predict', () => model.stopPredicting);
    const outputs: unknown[] = [];
    function run(batch: Batch): unknown {
      const results = work.run(batch);
      outputs.push(fetched(results));
      return results;
    }
    model.stopPredicting = false;
    try {
      yield* audience.tell('onPredictBegin', {});
      audience.beginPass();
      if (!(yield* passes.run({ ...work, run }, audience))) refuseEmptyData();
    } finally {
      passes.close();
    }
    audience.endPass({});
    yield* audience.tell('onPredictEnd', {});
    const leaves = outputs.map(flattenNest) as NDArray[][];
    return packNest(
      outputs[0],
      (leaves[0] as NDArray[]).map((_, i) => joined(leaves.map((batch) => batch[i] as NDArray))),
    );
  }

  /** One step. It gives logs, or for `'Predict'` the outputs. */
  onBatch(phase: Phase, parts: unknown[], classWeight?: FitSettings['classWeight']): unknown {
    const extra = classWeight ? [classWeightTable(classWeight)] : [];
    const batch = batchOf(parts, this.#reader());
    let results: unknown;
    try {
      results = this.#work(phase, () => false, extra).run(batch);
      return phase === 'Predict' ? fetched(results) : readLogs(results);
    } finally {
      free([results, extra]);
      freeBatch(batch);
    }
  }

  #reader(): Reader {
    const { network, name } = this.model;
    if (context.graph)
      throw new InvalidArgumentError(
        `${name}: fit, evaluate and predict run eagerly only. In a tf.function or a graph, call the model: model(x)`,
        { pythonClass: 'RuntimeError' },
      );
    return { inputs: network?.inputs ?? [], outputCount: network?.outputs.length ?? 1 };
  }

  #work(phase: Phase, shouldStop: () => boolean, extra: Tensor[] = []): Work {
    const { model } = this;
    const step = this.#steps[phase];
    return { phase, shouldStop, run: (batch) => step.run(batch, extra, model.runEagerly) };
  }

  #trainingData(settings: Partial<FitSettings>): [training: Passes, validation?: Passes] {
    const {
      x,
      y,
      sampleWeight,
      batchSize,
      stepsPerEpoch,
      validationData,
      validationSplit,
      validationSteps,
      shuffle: isShuffled = true,
    } = settings;
    const validationBatchSize = settings.validationBatchSize ?? batchSize;
    const reader = this.#reader();
    if (validationSplit && !validationData) {
      if (isStream(x))
        throw new InvalidArgumentError(
          'validationSplit needs arrays or tensors. With a dataset or a generator, give validationData',
        );
      const [first, second] = samplesOf([x, y, sampleWeight], reader).split(validationSplit);
      return [
        new Passes(feedOfSamples(first, batchSize, isShuffled), stepsPerEpoch),
        new Passes(feedOfSamples(second, validationBatchSize), validationSteps),
      ];
    }
    const training = new Passes(
      feedOf([x, y, sampleWeight], reader, {
        batchSize,
        steps: stepsPerEpoch,
        isShuffled,
        needsTargets: true,
      }),
      stepsPerEpoch,
    );
    if (!validationData) return [training];
    const parts: unknown[] = Array.isArray(validationData) ? validationData : [validationData];
    if (parts.length > 3)
      refuseArgument('validationData', '[x, y], [x, y, sampleWeight] or a dataset', validationData);
    return [
      training,
      new Passes(
        feedOf(parts, reader, { batchSize: validationBatchSize, steps: validationSteps, needsTargets: true }),
        validationSteps,
      ),
    ];
  }

  *#test(passes: Passes, audience: Audience): Loop<Logs> {
    const { model } = this;
    model.stopEvaluating = false;
    try {
      yield* audience.tell('onTestBegin', {});
      unobserved(() => model.resetMetrics());
      const logs = this.#finalLogs(
        yield* passes.run(
          this.#work('Test', () => model.stopEvaluating),
          audience,
        ),
        audience.wants('onTestBatchEnd'),
      );
      yield* audience.tell('onTestEnd', logs);
      return logs;
    } finally {
      passes.close();
    }
  }

  /** The metrics' results if the step reports just those, and otherwise what the last step gave. */
  #finalLogs(last: Logs | null, hasCallbackRunSince: boolean): Logs {
    if (!last) return refuseEmptyData();
    if (!hasCallbackRunSince && this.model.stepsReportMetrics()) return last;
    const results = unobserved(() => withTemporaries(() => readLogs(this.model.getMetricsResult())));
    return Object.keys(results).sort().join() === Object.keys(last).sort().join() ? results : last;
  }
}

function refuseEmptyData(): never {
  throw new InvalidArgumentError(
    'the data gave no batch. A generator can be read only once: pass the function that makes it, or a dataset',
  );
}
