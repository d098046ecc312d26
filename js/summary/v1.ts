// Version 1's summaries: string tensors that a session computes, and that a FileWriter is then given.
import { describe } from '../base/describe.js';
import { InvalidArgumentError } from '../base/errors.js';
import { joinBytes } from '../io/common/bytes.js';
import { hostCall } from '../io/common/host-call.js';
import { snapshot } from '../io/common/snapshot.js';
import { api } from '../runtime/api.js';
import { context } from '../runtime/context.js';
import { convert } from '../runtime/convert.js';
import { named } from '../runtime/dispatch.js';
import type { Graph } from '../runtime/graph.js';
import { Operation, type GraphTensor, type RunArguments } from '../runtime/operation.js';
import { CallSignature, keywordMethods, keywords } from '../tensor/keywords.js';
import { NDArray } from '../tensor/ndarray.js';
import type { Operand, Tensor, TensorLike } from '../tensor/operand.js';
import { getCollection } from '../v1/collections.js';
import { EventFile } from './event-file.js';
import { encodeSummary, V1_ENCODERS, type Kind } from './values.js';
import { report } from './writer.js';

const SUMMARIES = 'summaries';

/** A serialized Summary. Like an op, it can also be `run`. */
export type SummaryTensor = GraphTensor & Pick<Operation, 'run'>;

// Strings reach programs as text, which arbitrary bytes would not survive. So a Summary travels as a character for
// each of its bytes.
const asText = (bytes: Uint8Array): string => Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
const asBytes = (text: string): Uint8Array => Uint8Array.from(text, (letter) => letter.charCodeAt(0));

function summaryTensor(
  inputs: Tensor[],
  after: Operation[],
  encode: (values: Operand[]) => Uint8Array,
  name: string | undefined,
): SummaryTensor {
  const compute = (values: Operand[]) => [{ dtype: 'string' as const, shape: [], raw: [encode(values)] }];
  const add = () => hostCall(inputs, [{ dtype: 'string', shape: null }], compute, name)[0] as GraphTensor;
  const tensor = context.graph ? context.graph.controlDependencies(after, add) : add();
  return Object.assign(tensor, {
    run: (...args: RunArguments) => void tensor.eval(...args),
  });
}

function summarizer<K extends Kind>(kind: K) {
  return api(
    `${kind}(name, data?, step?, collections?, family?, maxOutputs?, tensor?, values?)`,
    (
      name: string,
      data?: TensorLike,
      step?: TensorLike,
      collections: readonly string[] = [SUMMARIES],
      family?: string,
      count?: number,
      tensor?: TensorLike,
      values?: TensorLike,
    ): SummaryTensor => {
      const input = convert((data ?? tensor ?? values) as TensorLike);
      const node = report(kind, { tag: name, count }, input, step);
      // The tensor takes the op's place in the collection.
      context.graph?.getCollectionRef(SUMMARIES).pop();
      const prefix = family ? `${family}/` : '';
      const cleaned = prefix + name.replace(/[^-/\w.]/g, '_').replace(/^[-/_]+/, '');
      const summary = named(undefined, cleaned || 'summary', (scope) => {
        const tag = prefix + (scope?.replace(/\/$/, '') ?? cleaned);
        const encode = ([value]: Operand[]) =>
          new TextEncoder().encode(asText(V1_ENCODERS[kind](value as Operand, { tag, count })));
        return summaryTensor([input], node ? [node] : [], encode, scope);
      });
      for (const key of collections) context.graph?.addToCollection(key, summary);
      return summary;
    },
  );
}

/**
 * A summary of one number. Running it also reports the number to the playground.
 * @example
 * new tf.Graph().asDefault(() => tf.compat.v1.summary.scalar('loss', 0.5).name);
 */
export const scalar = summarizer('scalar');

/**
 * A summary of how a tensor's elements are distributed.
 * @example
 * new tf.Graph().asDefault(() => tf.compat.v1.summary.histogram('weights', [1, 2, 2]).name);
 */
export const histogram = summarizer('histogram');

/**
 * A summary of the first `maxOutputs` (3) images of a batch. Floats are scaled to the full range.
 * @example
 * new tf.Graph().asDefault(() => tf.compat.v1.summary.image('blank', tf.zeros([1, 2, 2, 1])).name);
 */
export const image = summarizer('image');

/**
 * A summary of strings.
 * @example
 * new tf.Graph().asDefault(() => tf.compat.v1.summary.text('note', 'first run').name);
 */
export const text = summarizer('text');

/**
 * One summary that holds several.
 * @example
 * const { merge, scalar } = tf.compat.v1.summary;
 * new tf.Graph().asDefault(() => merge([scalar('a', 1), scalar('b', 2)]).name);
 */
export const merge = api(
  'merge(inputs, collections?, name?)',
  (inputs: readonly (Tensor | Operation)[], collections: readonly string[] = [], name?: string) => {
    const tensors = inputs.flatMap((input) =>
      input instanceof Operation ? [] : convert(input, { dtype: 'string' }),
    );
    const join = (values: Operand[]) =>
      joinBytes(values.flatMap((value) => snapshot(value).raw as Uint8Array[]));
    const ops = inputs.filter((input) => input instanceof Operation);
    const merged = named(name, 'Merge', () => summaryTensor(tensors, ops, join, 'MergeSummary'));
    for (const key of collections) context.graph?.addToCollection(key, merged);
    return merged;
  },
);

/**
 * One summary that holds all the default graph's, or null if it has none.
 * @example
 * new tf.Graph().asDefault(() => {
 *   tf.compat.v1.summary.scalar('half', 0.5);
 *   return tf.compat.v1.summary.mergeAll().name;
 * });
 */
export const mergeAll = keywords(
  'mergeAll(key?, scope?, name?)',
  (key?: string, scope?: string, name?: string) => {
    const summaries = getCollection(key ?? SUMMARIES, scope) as Tensor[];
    return summaries.length ? merge(summaries, [], name) : null;
  },
);

const FILE_WRITER = new CallSignature(
  'FileWriter(logdir, graph?, maxQueue?, flushSecs?, graphDef?, filenameSuffix?)',
);

/**
 * Writes what a session gave for summaries, and graphs, to an event file for TensorBoard.
 * @example
 * const v1 = tf.compat.v1;
 * new tf.Graph().asDefault(() => {
 *   const summary = v1.summary.scalar('loss', 0.5);
 *   const sess = new v1.Session();
 *   new v1.summary.FileWriter('logs', sess.graph).addSummary(sess.run(summary), 1);
 * });
 */
export class FileWriter {
  readonly #file: EventFile;
  readonly #logdir: string;

  constructor(logdir: string, graph?: Graph | null | { graph?: Graph; filenameSuffix?: string });
  constructor(...args: unknown[]) {
    const [logdir, graph, , , graphDef, suffix] = FILE_WRITER.bind(args);
    this.#logdir = logdir as string;
    this.#file = new EventFile(this.#logdir, (suffix as string | undefined) ?? '');
    if (graph ?? graphDef) this.addGraph((graph ?? graphDef) as Graph);
  }

  /** Takes what `sess.run` gave for a summary, or numbers as `{ value: [{ tag, simpleValue }] }`. */
  addSummary(
    summary: NDArray | string | { value: { tag: string; simpleValue: number }[] },
    globalStep?: number | bigint | NDArray | { globalStep: number | bigint | NDArray },
  ): void {
    const given: unknown = summary instanceof NDArray ? summary.item() : summary;
    const { value } = Object(given) as { value?: unknown };
    if (typeof given !== 'string' && !Array.isArray(value))
      throw new InvalidArgumentError(
        `addSummary: pass what sess.run gave for a summary, not ${describe(summary)}`,
      );
    const bytes = typeof given === 'string' ? asBytes(given) : encodeSummary(...(value as []));
    this.#file.addSummary(bytes, Number(globalStep ?? 0));
  }

  /** Writes a graph for TensorBoard to draw. */
  addGraph(graph: Graph): void {
    this.#file.addGraph(graph);
  }

  /** The folder that it writes to. */
  getLogdir(): string {
    return this.#logdir;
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

keywordMethods(FileWriter, 'addSummary(summary*, globalStep?)', 'addGraph(graph*, globalStep?)');
