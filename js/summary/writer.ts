// `tf.summary` with writers: what the core reports to listeners also goes to the default writer's event file.
import { OpenContext, runInside, type Entered } from '../base/contexts.js';
import { describe } from '../base/describe.js';
import { InvalidArgumentError } from '../base/errors.js';
import { onReset } from '../base/reset.js';
import * as reported from '../ops/summary.js';
import { api } from '../runtime/api.js';
import { context } from '../runtime/context.js';
import { convert } from '../runtime/convert.js';
import type { Graph } from '../runtime/graph.js';
import { whenRun } from '../runtime/host.js';
import type { Operation } from '../runtime/operation.js';
import { keywordMethods, keywords } from '../tensor/keywords.js';
import type { Operand, TensorLike } from '../tensor/operand.js';
import { EventFile } from './event-file.js';
import { ENCODERS, type Kind, type Labels } from './values.js';

let current: { file: EventFile; step: TensorLike | undefined } | undefined;

onReset(() => {
  current = undefined;
});

/**
 * Writes summaries to an event file. `tf.summary.createFileWriter` makes one.
 * @example
 * tf.summary.createFileWriter('logs').asDefault(() => tf.summary.scalar('loss', 0.5, 1));
 */
export class SummaryWriter {
  readonly #file: EventFile;

  /** @internal */
  constructor(file: EventFile) {
    this.#file = file;
  }

  /** Runs `body` with this as the writer of summaries. `step` is for those that give none. */
  asDefault<R>(body: () => R): R;
  asDefault<R>(step: TensorLike | { step: TensorLike }, body: () => R): R;
  asDefault(step: unknown, body?: unknown): unknown {
    const entered = this.#enter(body ? (step as TensorLike | null) : null);
    return runInside('asDefault', entered, (body ?? step) as () => unknown);
  }

  /** The same as `asDefault`, until the result's `leave` is called. */
  enterAsDefault(step?: TensorLike): OpenContext<undefined> {
    return new OpenContext('asDefault', this.#enter(step));
  }

  /** Makes this the writer of summaries from now on. */
  setAsDefault(step?: TensorLike): void {
    this.#enter(step);
  }

  #enter(step: TensorLike | null | undefined): Entered {
    const outer = current;
    current = { file: this.#file, step: step ?? outer?.step };
    return { value: undefined, undo: () => void (current = outer) };
  }

  /** Does nothing, since each summary is written at once. */
  flush(): void {
    // Nothing is buffered.
  }

  /** Refuses further summaries. */
  close(): void {
    this.#file.isClosed = true;
  }
}

keywordMethods(SummaryWriter, 'asDefault(step?, body?)', 'enterAsDefault(step?)', 'setAsDefault(step?)');

/**
 * Starts an event file for TensorBoard in a folder. Nothing is queued, so `maxQueue` and `flushMillis` are ignored.
 * @example
 * const writer = tf.summary.createFileWriter('logs/train');
 * writer.asDefault(() => tf.summary.scalar('loss', 0.5, { step: 1 }));
 * writer.close();
 */
export const createFileWriter = keywords(
  'createFileWriter(logdir, maxQueue?, flushMillis?, filenameSuffix?, name?)',
  (logdir: string, _maxQueue?: number, _flushMillis?: number, filenameSuffix?: string, _name?: string) =>
    new SummaryWriter(new EventFile(logdir, filenameSuffix ?? '.v2')),
);

/** Checks a summary, and tells the listeners. To them a histogram or a text is a tensor. */
export function report(
  kind: Kind,
  { tag, count }: Labels,
  data: TensorLike,
  step?: TensorLike,
): Operation | null {
  if (count !== undefined && !(Number.isInteger(count) && count > 0))
    throw new InvalidArgumentError(
      `summary.${kind}: the count must be a whole number from 1 up, not ${describe(count)}`,
    );
  if (kind === 'scalar') return reported.scalar(tag, data, step);
  return (kind === 'image' ? reported.image : reported.tensor)(tag, data, step);
}

function write(
  kind: Kind,
  labels: Labels,
  data: TensorLike,
  given: TensorLike | undefined,
): Operation | null {
  const traced = current;
  const step = given ?? traced?.step;
  const node = report(kind, labels, data, step);
  const record = ([value, at]: Operand[]): void => {
    const writer = traced ?? current;
    if (!writer) return;
    if (!at) throw new InvalidArgumentError(`summary.${kind}: No step set. Give '${labels.tag}' a step`);
    writer.file.addSummary(ENCODERS[kind](value as Operand, labels), Number(at.numpy().item()));
  };
  const add = () =>
    whenRun(
      (step === undefined ? [data] : [data, step]).map((input) => convert(input)),
      record,
      'write_summary',
    );
  if (context.graph && node) return context.graph.controlDependencies([node], add);
  return traced ? add() : null;
}

/**
 * Reports one number of a series, which the playground and TensorBoard draw as a curve. In a graph it gives the op
 * that does so.
 * @example
 * for (let step = 0; step < 20; step++) tf.summary.scalar('loss', 1 / (step + 1), step);
 */
export const scalar = api(
  'scalar(name, data, step?, description?)',
  (tag: string, data: TensorLike, step?: TensorLike, description?: string) =>
    write('scalar', { tag, description }, data, step),
);

/**
 * Reports how a tensor's elements are distributed, in 30 `buckets` by default. The playground shows the tensor.
 * @example
 * tf.summary.histogram('weights', tf.random.normal([4, 6]), 0);
 */
export const histogram = api(
  'histogram(name, data, step?, buckets?, description?)',
  (tag: string, data: TensorLike, step?: TensorLike, count?: number, description?: string) =>
    write('histogram', { tag, count, description }, data, step),
);

/**
 * Reports a batch of images, with floats from 0 to 1 or integers from 0 to 255. An event file gets the first
 * `maxOutputs`, which is 3 by default.
 * @example
 * tf.summary.image('noise', tf.random.uniform([1, 8, 8, 3]));
 */
export const image = api(
  'image(name, data, step?, maxOutputs?, description?)',
  (tag: string, data: TensorLike, step?: TensorLike, count?: number, description?: string) =>
    write('image', { tag, count, description }, data, step),
);

/**
 * Reports strings, which TensorBoard shows as Markdown.
 * @example
 * tf.summary.text('note', 'first run', 0);
 */
export const text = api(
  'text(name, data, step?, description?)',
  (tag: string, data: TensorLike, step?: TensorLike, description?: string) =>
    write('text', { tag, description }, data, step),
);

/**
 * Writes a graph for TensorBoard to draw, and says whether there was a default writer.
 * @example
 * const { graph } = tf.function((x) => x.mul(2)).getConcreteFunction(tf.TensorSpec([3]));
 * tf.summary.createFileWriter('logs').asDefault(() => tf.summary.graph(graph)); // true
 */
export const graph = keywords('graph(graphData*)', (graphData: Graph): boolean => {
  current?.file.addGraph(graphData);
  return !!current;
});
