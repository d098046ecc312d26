// Puts what the recorder saw into plain data for the page, and answers the page's questions.
import { Composite } from '../../../js/tensor/composite.js';
import { describe, didYouMean, nearest } from '../../../js/base/describe.js';
import { isFloat } from '../../../js/base/dtypes.js';
import { NDArray } from '../../../js/tensor/ndarray.js';
import { GraphTensor, Operation } from '../../../js/runtime/operation.js';
import { shapeText } from '../../../js/base/shape.js';
import { GraphVariable } from '../../../js/runtime/variable.js';
import { encodeGraph } from '../../../js/io/graph/export-graph.js';
import { saveCsv, saveNpy, type FileBytes } from '../../../js/io/tensor-files.js';
import { RaggedTensorValue } from '../../../js/ops/composite/ragged-tensor.js';
import { SparseValue } from '../../../js/ops/composite/sparse-tensor.js';
import { describeGraph, kindOf, type NodeDescription } from '../../model/graph.js';
import { failure, read, type DenseValue, type Reading } from '../../model/value.js';
import type { FeedSource } from '../../model/feed-source.js';
import { makeFeed } from './make-feed.js';
import type { Typed } from '../literal.js';
import { EAGER, type Drawing, type Place, type Printed, type Profile, type Questions } from '../protocol.js';
import { MAX_PASSES, type Output } from './eager-record.js';
import { firstNaN, holdsNaN } from './first-nan.js';
import type { GraphSubject } from './graph-subject.js';
import { isAssignment, isRandom, isVariable } from './op-kinds.js';
import { Lacking } from './probe.js';
import { profile } from './profile.js';
import { isEagerValue, type Recorder } from './recorder.js';
import { capturesOf, kindOfGraph } from './traced.js';

const nameOf = ({ node, index }: Output): string => `${node.name}:${index}`;

const noteOn = (op: Operation): string | undefined =>
  isAssignment(op)
    ? 'Looking does not run this assignment: the value is what the variable holds now'
    : isRandom(op)
      ? 'The value is a fresh draw, and need not be one that the program got'
      : undefined;

function describeSubject(subject: GraphSubject): Drawing {
  const { graph, origins, id } = subject;
  const description = describeGraph(graph);
  const operations = graph.getOperations();
  description.nodes.forEach((node, i) => {
    node.line = origins.lines[i];
    const notes = [origins.noteOn(node.name), noteOn(operations[i] as Operation)];
    node.note = notes.filter(Boolean).join('. ') || undefined;
  });
  for (const [{ op }, { isVariable }] of capturesOf(graph)) {
    const kind = isVariable ? 'variable' : 'constant';
    const note = `The function takes this ${kind} from outside`;
    Object.assign(description.nodes[operations.indexOf(op)] ?? {}, { kind, note });
  }
  const last = operations.findLast((op) => op.outputs.length && !isAssignment(op) && !isVariable(op));
  return {
    id,
    title: `${kindOfGraph(graph)} ${id}`,
    graph: description,
    feeds: subject.feeds(),
    highlight: (subject.lastFetched ?? last?.outputs[0])?.name,
    caveat: '',
  };
}

export class Reporter implements Questions {
  constructor(private readonly recorder: Recorder) {}

  #eagerOutputs(): Output[] {
    return this.recorder.eager.nodes.flatMap((node) => node.outputs);
  }

  #describeEager(): Drawing {
    const { eager } = this.recorder;
    const nodes = eager.nodes.map(({ name, type, line, inputs, outputs }): NodeDescription => ({
      name,
      type,
      line,
      kind: kindOf(type),
      inputs: inputs.map(nameOf),
      controlInputs: [],
      outputs: outputs.map(({ dtype, shape }) => ({ dtype, shape })),
    }));
    const last = eager.notable ?? eager.nodes.at(-1)?.outputs[0];
    return {
      id: EAGER,
      title: 'Eager ops',
      graph: { nodes },
      feeds: [],
      highlight: last && nameOf(last),
      caveat: eager.isAbridged
        ? `This drawing is abridged: it has the first ${MAX_PASSES} iterations of each loop.`
        : '',
    };
  }

  /** Nothing, if the page has them already. */
  drawings(): Drawing[] | undefined {
    const { recorder } = this;
    if (!recorder.hasChanged) return undefined;
    recorder.hasChanged = false;
    const drawings = [this.#describeEager()];
    for (const subject of recorder.graphs.values()) {
      if (subject.isAlive) drawings.push(recorder.unobserved(() => describeSubject(subject)));
    }
    const rank = ({ id }: Drawing): number => Number(id !== (recorder.latest?.id ?? EAGER));
    return drawings.filter(({ graph }) => graph.nodes.length).sort((a, b) => rank(a) - rank(b));
  }

  #placeInGraph(value: unknown): Place | undefined {
    const element: unknown = value instanceof Composite ? Reflect.get(value, 'values') : value;
    if (!(element instanceof GraphTensor || element instanceof GraphVariable || element instanceof Operation))
      return;
    const subject = this.recorder.graphs.get(element.graph);
    return subject && { drawing: subject.id, name: element.name };
  }

  /** What the inspector should show for a printed value, if it is one of the library's. */
  printed(value: unknown): Printed | undefined {
    if (isEagerValue(value)) {
      const output = this.recorder.eager.outputOf(value);
      if (output) this.recorder.eager.notice(output);
      return { value: read(value), place: output && { drawing: EAGER, name: nameOf(output) } };
    }
    if (value instanceof NDArray || value instanceof SparseValue || value instanceof RaggedTensorValue) {
      // The line may wait in a batch, and the program may change the array meanwhile.
      return { value: structuredClone(read(value)) };
    }
    const place = this.#placeInGraph(value);
    return place && { place };
  }

  #subject(drawing: number): GraphSubject {
    const subject = [...this.recorder.graphs.values()].find(({ id }) => id === drawing);
    if (subject) return subject;
    throw new Error('The playground keeps only the latest graphs, and has let this one go.');
  }

  #eagerOutput(name: string): Output {
    const outputs = this.#eagerOutputs();
    const found = outputs.find((output) => nameOf(output) === name || output.node.name === name);
    if (found) return found;
    const hint = didYouMean(nearest(name.includes(':') ? name : `${name}:0`, outputs.map(nameOf)));
    throw new Error(`the program made no tensor named ${describe(name)}.${hint}`);
  }

  read(drawing: number, name: string): Reading {
    try {
      if (drawing === EAGER) return read(this.recorder.eager.value(this.#eagerOutput(name)));
      const { graph, probe } = this.#subject(drawing);
      return read(probe.values([graph.getTensorByName(name)])[0]);
    } catch (error) {
      if (!(error instanceof Lacking)) return failure(error);
      const { op, message } = error;
      return { kind: 'none', reason: isVariable(op) ? 'uninitialised' : 'unfed', message, node: op.name };
    }
  }

  lookUp(drawing: number, name: string): string {
    return drawing === EAGER
      ? nameOf(this.#eagerOutput(name))
      : this.#subject(drawing).graph.getTensorByName(name).name;
  }

  editFeed(drawing: number, name: string, value: Typed | null): void {
    this.#subject(drawing).editFeed(name, value);
  }

  async feedFrom(drawing: number, name: string, source: FeedSource): Promise<string> {
    const subject = this.#subject(drawing);
    const array = await makeFeed(subject.graph.getTensorByName(name), source);
    subject.editFeed(name, array);
    return shapeText(array.shape);
  }

  encodeTensor({ dtype, shape, data }: DenseValue, format: 'npy' | 'csv'): Promise<FileBytes> {
    return (format === 'npy' ? saveNpy : saveCsv)(new NDArray(dtype, shape, data));
  }

  encodeGraph(drawing: number): FileBytes {
    return encodeGraph(this.#subject(drawing).graph);
  }

  profile(drawing: number, node: string | undefined): Profile {
    return profile(this.#subject(drawing), node);
  }

  firstNaN(drawing: number): ReturnType<Questions['firstNaN']> {
    if (drawing !== EAGER) return firstNaN(this.#subject(drawing));
    // A variable's node shows its latest value, so a NaN in it came from a later node, if from any.
    const floats = this.#eagerOutputs().filter(({ dtype }) => isFloat(dtype));
    const isStored = ({ node }: Output): number => Number(kindOf(node.type) === 'variable');
    let unchecked = 0;
    for (const output of floats.sort((a, b) => isStored(a) - isStored(b))) {
      if (!output.parts.length) unchecked++;
      if (output.parts.some((part) => holdsNaN(part.numpy()))) return { name: nameOf(output), unchecked };
    }
    return { name: undefined, unchecked };
  }
}
