// The arguments of `compile`, `fit`, `evaluate` and `predict`.
import { isPlainObject, type Nest } from '../../base/nest.js';
import type { Composite } from '../../tensor/composite.js';
import { CallSignature } from '../../tensor/keywords.js';
import { NDArray } from '../../tensor/ndarray.js';
import { Operand, type TensorLike } from '../../tensor/operand.js';
import type { Callback, Hooks } from '../callbacks/callback.js';
import { isLiteral } from '../engine/call-arguments.js';
import type { Comparison } from '../objectives/definition.js';
import type { Loss } from '../objectives/loss.js';
import type { Metric } from '../objectives/metric.js';
import type { Optimizer } from '../optimizers/optimizer.js';
import type { Verbosity } from './audience.js';
import type { PyDataset } from './feed.js';

type Optional<T> = { [K in keyof T]?: T[K] | null };

/** Arrays or tensors with the samples along their first axis, in any nest. */
export type Data = Nest<TensorLike | Composite | null>;
/** Also a dataset, a generator or a function that makes one: anything that gives batches. */
export type Inputs =
  | Data
  | Iterable<unknown>
  | AsyncIterable<unknown>
  | (() => Iterable<unknown> | AsyncIterable<unknown>)
  | PyDataset;

type Objective<T> = Nest<string | T | Comparison | null>;

export type CompileOptions = Optional<{
  optimizer: string | Optimizer;
  loss: Objective<Loss>;
  lossWeights: Nest<number>;
  metrics: Objective<Metric>;
  weightedMetrics: Objective<Metric>;
  /** Runs each step op by op, for debugging. */
  runEagerly: boolean;
  /** Accepted and ignored, like `jitCompile` and `autoScaleLoss`. */
  stepsPerExecution: number;
  jitCompile: boolean | 'auto';
  autoScaleLoss: boolean;
}>;

interface LoopSettings {
  x: Inputs;
  /** 32 by default. A dataset makes its own batches. */
  batchSize: number;
  /** 0 prints nothing, 1 a progress bar, and 2 a line for each epoch. */
  verbose: Verbosity;
  callbacks: Callback | Hooks | readonly (Callback | Hooks)[];
  /** Aborting it ends the loop after the present step, with the signal's reason as the error. */
  signal: AbortSignal;
}

interface Targets {
  y: Data;
  sampleWeight: Data;
}

export interface FitSettings extends LoopSettings, Targets {
  epochs: number;
  /** The share of the samples, from the end, that is held out for validation. */
  validationSplit: number;
  /** `[x, y]`, `[x, y, sampleWeight]` or a dataset. */
  validationData: Inputs;
  shuffle: boolean;
  /** The weight of each class's samples in the loss, by class number. */
  classWeight: Record<number, number> | Map<number, number>;
  initialEpoch: number;
  stepsPerEpoch: number;
  validationSteps: number;
  validationBatchSize: number;
  /** Validates after every so many epochs, or after those listed, counting from 1. */
  validationFreq: number | readonly number[];
}

export interface PredictSettings extends LoopSettings {
  steps: number;
}

export interface EvaluateSettings extends PredictSettings, Targets {
  returnDict: boolean;
}

export type FitOptions = Optional<FitSettings>;
export type EvaluateOptions = Optional<EvaluateSettings>;
export type PredictOptions = Optional<PredictSettings>;
export type BatchOptions = Optional<Targets & Pick<FitSettings, 'classWeight'> & { returnDict: boolean }>;

export const COMPILE =
  'optimizer?, loss*?, lossWeights?, metrics?, weightedMetrics?, runEagerly?, stepsPerExecution?, jitCompile?, autoScaleLoss?';
export const FIT =
  'x*, y*?, batchSize?, epochs?, verbose?, callbacks?, validationSplit?, validationData?, shuffle?, classWeight?, sampleWeight?, initialEpoch?, stepsPerEpoch?, validationSteps?, validationBatchSize?, validationFreq?, signal?';
export const EVALUATE =
  'x*, y*?, batchSize?, verbose?, sampleWeight?, steps?, callbacks?, returnDict?, signal?';
export const PREDICT = 'x*, batchSize?, verbose?, steps?, callbacks?, signal?';
export const TRAIN_ON_BATCH = 'x*, y*?, sampleWeight?, classWeight?, returnDict?';
export const TEST_ON_BATCH = 'x*, y*?, sampleWeight?, returnDict?';

/** A call's arguments by the names of its parameters, without those that are null. */
export function byName<T>(method: string, parameters: string, args: unknown[]): Partial<T> {
  const names: string[] = parameters.match(/\w+/g) ?? [];
  const last = args.at(-1);
  // Targets by output name could pass for misspelt keywords.
  const isData = ([key, value]: [string, unknown]): boolean =>
    !names.includes(key) &&
    (isLiteral(value) || ArrayBuffer.isView(value) || value instanceof NDArray || value instanceof Operand);
  const endsInData =
    args.length === 2 &&
    names[1] === 'y' &&
    isPlainObject(last) &&
    Object.entries(last).every(isData) &&
    Object.keys(last).length;
  const values = new CallSignature(`${method}(${parameters})`).bind(endsInData ? [...args, {}] : args);
  return Object.fromEntries(
    names.flatMap((name, i) => (values[i] === undefined ? [] : [[name, values[i]]])),
  ) as Partial<T>;
}
