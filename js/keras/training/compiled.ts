// The losses and metrics that `compile` was given, matched with a model's outputs once those are known.
import { describe, nearest } from '../../base/describe.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { isPlainObject } from '../../base/nest.js';
import type { Variable } from '../../runtime/variable.js';
import { Operand, type Tensor } from '../../tensor/operand.js';
import { callMethod, Configurable, markAsLibrary } from '../base/configurable.js';
import { snakeCase } from '../base/names.js';
import { findByName, isSerialized } from '../base/serialization.js';
import { floatx } from '../base/settings.js';
import { sortedLeaves } from '../engine/keras-tensor.js';
import { LOSSES, METRICS, type Comparison } from '../objectives/definition.js';
import { Loss, lossCalling, losses } from '../objectives/loss.js';
import { Mean, MeanMetricWrapper } from '../objectives/means.js';
import { Metric, metrics } from '../objectives/metric.js';
import { tensorOf } from '../objectives/weighting.js';

/** The outputs' names in a functional model. */
type Names = () => string[] | null;

interface Outputs {
  /** The key of each in an object of outputs, or else its layer's name, if it has one. */
  names: (string | undefined)[];
  tensors: Tensor[];
}

function outputsOf(yPred: unknown, layerNames: string[] | null): Outputs {
  const tensors = sortedLeaves(yPred) as Tensor[];
  const keys = isPlainObject(yPred) ? Object.keys(yPred).sort() : layerNames;
  return { tensors, names: tensors.map((_, i) => (keys?.length === tensors.length ? keys[i] : undefined)) };
}

/** What a setting holds for each output. It may be an array, an object by name, or one value for them all. */
function forEachOutput(what: string, setting: unknown, { names }: Outputs): unknown[] {
  if (isPlainObject(setting) && !isSerialized(setting)) {
    const keys = Object.keys(setting);
    const stray = keys.find((key) => !names.includes(key));
    if (stray === undefined) return names.map((name) => setting[name ?? ''] ?? null);
    if (names.includes(undefined) && keys.length === names.length) return sortedLeaves(setting);
    throw new InvalidArgumentError(
      `${what} names the output '${stray}', but the outputs are ${describe(names)}.`,
      {
        suggestions: nearest(stray, names.filter(Boolean) as string[]),
      },
    );
  }
  if (!Array.isArray(setting)) return names.map(() => setting ?? null);
  if (setting.length === names.length) return setting as unknown[];
  throw new InvalidArgumentError(
    `${what} needs one entry for each of the model's ${names.length} output(s), but has ${setting.length}`,
  );
}

function targetsOf(y: unknown, outputs: Outputs): (Tensor | null)[] {
  if (y instanceof Operand && outputs.tensors.length > 1)
    throw new InvalidArgumentError(
      `the model has ${outputs.tensors.length} outputs, so y must be an array or an object with targets for each`,
    );
  return forEachOutput('y', y, outputs) as (Tensor | null)[];
}

/** Which accuracy or cross-entropy suits these shapes. */
function kindOfLabels(yTrue: Tensor | null, yPred: Tensor): string {
  if (yPred.shape?.at(-1) === 1 || yPred.ndim === 1) return 'binary';
  const isSparse = (yTrue?.ndim ?? 0) < (yPred.ndim ?? 0) || yTrue?.shape?.at(-1) === 1;
  return isSparse ? 'sparse_categorical' : 'categorical';
}

function resolved(given: unknown, yTrue: Tensor | null, yPred: Tensor): unknown {
  const word = typeof given === 'string' ? given.toLowerCase() : '';
  if (word === 'accuracy' || word === 'acc') return `${kindOfLabels(yTrue, yPred)}_accuracy`;
  return word === 'crossentropy' || word === 'ce' ? `${kindOfLabels(yTrue, yPred)}_crossentropy` : given;
}

function nameOf(given: unknown, found: { name: string }): string {
  if (typeof given === 'string') return given;
  return found instanceof Configurable ? found.name : snakeCase(found.name) || 'lambda';
}

/** Refuses an unknown name when the model is compiled, and not at its first step. */
function checkNames(setting: unknown, module: string, noun: string): void {
  if (typeof setting === 'string') {
    if (!/^(acc|accuracy|ce|crossentropy)$/i.test(setting)) findByName(setting, module, noun);
  } else if (Array.isArray(setting) || (isPlainObject(setting) && !isSerialized(setting)))
    for (const item of Object.values(setting)) checkNames(item, module, noun);
}

export class CompiledLoss {
  /** The mean of each output's loss, if there are several. */
  readonly metrics: Mean[] = [];
  #terms: ({ loss: Loss; weight: number | null; tracker: Mean | null } | null)[] | undefined;

  constructor(
    readonly loss: unknown,
    readonly weights: unknown,
    readonly names: Names,
  ) {
    checkNames(loss, LOSSES, 'loss');
  }

  compute(y: unknown, yPred: unknown, sampleWeight: unknown): Tensor[] {
    const outputs = outputsOf(yPred, this.names());
    const targets = targetsOf(y, outputs);
    const sampleWeights = forEachOutput('sampleWeight', sampleWeight, outputs);
    this.#terms ??= this.#build(outputs, targets);
    return this.#terms.flatMap((term, i) => {
      if (!term) return [];
      const [target, output] = [targets[i], outputs.tensors[i] as Tensor];
      if (!target)
        throw new InvalidArgumentError(
          `${term.loss.name}: there are no targets. Pass y, or batches that are [x, y]`,
        );
      const value = tensorOf(term.loss(target, output, sampleWeights[i] as Tensor | null), floatx());
      term.tracker?.updateState(value);
      return term.weight === null ? value : value.mul(term.weight);
    });
  }

  #build(outputs: Outputs, targets: (Tensor | null)[]) {
    const given = forEachOutput('loss', this.loss, outputs);
    const weights = forEachOutput('lossWeights', this.weights, outputs) as (number | null)[];
    return given.map((identifier, i) => {
      const found = losses.get(
        resolved(identifier, targets[i] ?? null, outputs.tensors[i] as Tensor) as string | null,
      );
      if (!found) return null;
      const loss =
        found instanceof Loss ? found : new (lossCalling(found))({ name: nameOf(identifier, found) });
      const tracker =
        given.filter(Boolean).length > 1 ? new Mean(`${outputs.names[i] ?? loss.name}_loss`) : null;
      if (tracker) this.metrics.push(tracker);
      return { loss, weight: weights[i] ?? null, tracker };
    });
  }
}

interface Entry {
  metric: Metric;
  output: number;
  isWeighted: boolean;
  /** Its key in the logs. */
  key: string;
}

/** All of them as one metric, whose result is an object. */
export class CompiledMetrics extends Metric {
  #entries: Entry[] | undefined;
  readonly #given: [plain: unknown, weighted: unknown];
  readonly #names: Names;

  constructor(plain: unknown, weighted: unknown, names: Names) {
    super('compile_metrics');
    this.#given = [plain, weighted];
    this.#names = names;
    checkNames(this.#given, METRICS, 'metric');
  }

  get metrics(): Metric[] {
    return this.#entries?.map(({ metric }) => metric) ?? [];
  }

  override get variables(): Variable[] {
    return this.metrics.flatMap(({ variables }) => variables);
  }

  override updateState(y: unknown, yPred: unknown, given?: unknown): void {
    const sampleWeight = isPlainObject(given) && 'sampleWeight' in given ? given.sampleWeight : given;
    const outputs = outputsOf(yPred, this.#names());
    const targets = targetsOf(y, outputs);
    const weights = forEachOutput('sampleWeight', sampleWeight, outputs);
    for (const { metric, output, isWeighted } of (this.#entries ??= this.#build(outputs, targets)))
      callMethod(
        metric,
        'updateState',
        targets[output],
        outputs.tensors[output],
        ...(isWeighted && weights[output] ? [weights[output]] : []),
      );
  }

  override result(): Record<string, Operand> {
    const results = this.#entries?.flatMap(({ metric, key }) => Object.entries(resultsOf(metric, key)));
    return Object.fromEntries(results ?? []);
  }

  override resetState(): void {
    for (const metric of this.metrics) metric.resetState();
  }

  #build(outputs: Outputs, targets: (Tensor | null)[]): Entry[] {
    const isSingle = outputs.tensors.length === 1;
    const uses = new Map<string, number>();
    return this.#given.flatMap((setting, isWeighted) => {
      if (!setting) return [];
      const lists = forEachOutput(
        isWeighted ? 'weightedMetrics' : 'metrics',
        isSingle && Array.isArray(setting) ? [setting] : setting,
        outputs,
      );
      return lists.flatMap((list, output) =>
        [list ?? []].flat(2).map((identifier: unknown): Entry => {
          const found = metrics.get(
            resolved(identifier, targets[output] ?? null, outputs.tensors[output] as Tensor) as string,
          ) as Metric | Comparison;
          const metric =
            found instanceof Metric
              ? found
              : new MeanMetricWrapper(found, { name: nameOf(identifier, found) });
          metric.name = nameOf(identifier, metric);
          const prefix = isSingle ? undefined : outputs.names[output];
          let key = prefix ? `${prefix}_${metric.name}` : metric.name;
          if (isWeighted && uses.has(key)) key = `${prefix ? `${prefix}_` : ''}weighted_${metric.name}`;
          const earlier = uses.get(key) ?? 0;
          uses.set(key, earlier + 1);
          return { metric, output, isWeighted: !!isWeighted, key: earlier ? `${key}_${earlier}` : key };
        }),
      );
    });
  }
}

markAsLibrary(CompiledMetrics.prototype);

/** A metric's result under `key`, or its several results under their own. */
export function resultsOf(metric: Metric, key = metric.name): Record<string, Operand> {
  const result = callMethod(metric, 'result') as Operand | Record<string, Operand>;
  return isPlainObject(result) ? result : { [key]: result };
}
