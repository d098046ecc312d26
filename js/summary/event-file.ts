// TensorBoard's event files: Event messages, each framed as a TFRecord.
import { describe } from '../base/describe.js';
import { FailedPreconditionError, InvalidArgumentError } from '../base/errors.js';
import { joinBytes } from '../io/common/bytes.js';
import { maskedChecksum, wordsOf } from '../io/common/checksum.js';
import { appendBytes, writeBytes } from '../io/files/files.js';
import type { Message, NodeDef, Schema } from '../io/graph/graph-def.js';
import { writeBinary } from '../io/graph/write-binary.js';
import { Graph } from '../runtime/graph.js';

const EVENT: Schema = {
  wallTime: [1, 'double'],
  step: [2, 'int'],
  fileVersion: [3, 'string'],
  graphDef: [4, 'bytes'],
  summary: [5, 'bytes'],
};

/** As a TFRecord file holds it. */
export function framedRecord(body: Uint8Array): Uint8Array {
  const length = wordsOf([body.length, 0]);
  return joinBytes([length, wordsOf([maskedChecksum(length)]), body, wordsOf([maskedChecksum(body)])]);
}

const recordOf = (event: Message): Uint8Array =>
  framedRecord(writeBinary({ wallTime: Date.now() / 1000, ...event }, EVENT));

/** What TensorBoard draws: names, edges and shapes. Unlike an export, this works for ops that call JavaScript. */
function outlineOf(graph: Graph): NodeDef[] {
  return graph.getOperations().map(({ name, type, inputs, controlInputs, outputs }) => {
    const shape = outputs.map((output) =>
      output.shape ? { dim: output.shape.map((size) => ({ size: size ?? -1 })) } : { unknownRank: true },
    );
    const input = [
      ...inputs.map((tensor) => tensor.name.replace(/:0$/, '')),
      ...controlInputs.map((other) => `^${other.name}`),
    ];
    return { name, op: type, input, attr: { _output_shapes: { list: { shape } } } };
  });
}

/** Each event is written at once, so none is lost if the program stops. */
export class EventFile {
  readonly #path: string;
  isClosed = false;

  constructor(logdir: string, suffix: string) {
    if (typeof logdir !== 'string' || !logdir)
      throw new InvalidArgumentError(`logdir must be the path of a folder, but is ${describe(logdir)}`);
    const unique = Math.random().toString(36).slice(2);
    this.#path = `${logdir}/events.out.tfevents.${Date.now()}.${unique}${suffix}`;
    writeBytes(this.#path, recordOf({ fileVersion: 'brain.Event:2' }));
  }

  #add(event: Message): void {
    if (this.isClosed) throw new FailedPreconditionError('this summary writer is closed. Make a new one');
    appendBytes(this.#path, recordOf(event));
  }

  addSummary(summary: Uint8Array, step: number): void {
    if (!Number.isInteger(step))
      throw new InvalidArgumentError(`summary: the step must be a whole number, but is ${describe(step)}`);
    this.#add({ step, summary });
  }

  addGraph(graph: Graph | Message): void {
    if (!(graph instanceof Graph || 'node' in Object(graph)))
      throw new InvalidArgumentError(`summary: pass a Graph or a GraphDef, not ${describe(graph)}`);
    this.#add({ graphDef: writeBinary(graph instanceof Graph ? { node: outlineOf(graph) } : graph) });
  }
}
