// Puts what the recorder saw into plain data for the page, and answers the page's questions.
import * as tf from '../../../js/index.js';
import {
  isEagerValue,
  isFetchedValue,
  isLayer,
  loadNamedArrays,
  profile,
  searchForNaN,
  typedFeed,
  unwatched,
} from '../../../js/inspect/index.js';
import { describe, isAssignment, shapeText } from '../../../js/inspect/portable.js';
import { describeGraph, kindOf, type NodeDescription } from '../../model/graph.js';
import { read, whyNoValue, type DenseValue, type NoValue } from '../../model/value.js';
import type { Fed, FeedSource } from '../../model/feed-source.js';
import { makeFeed } from './make-feed.js';
import type { Typed } from '../literal.js';
import { EAGER, isGraph } from '../protocol.js';
import type { Drawing, Found, NaNReport, Place, Printed, Profile, Questions, Shown } from '../protocol.js';
import { MAX_PASSES, nameOf, type Output } from './eager-record.js';
import { reportSearched } from './first-nan.js';
import type { GraphSubject } from './graph-subject.js';
import { lookUp } from './look-up.js';
import type { Recorder } from './recorder.js';

type FileBytes = Uint8Array<ArrayBuffer>;

const howToFeed = (): string => "Give it a value under Feeds, or in sess.run's feedDict.";

function describeSubject(subject: GraphSubject): Drawing {
  const { graph, origins, id, title, caveat, model } = subject;
  const { nodes } = describeGraph(graph);
  const operations = graph.getOperations();
  const captures = subject.captures();
  nodes.forEach((node, i) => {
    const op = operations[i] as tf.Operation;
    node.line = origins.lines[i];
    node.note = origins.noteOn(node.name);
    // Its value is what it left in the variable.
    if (isAssignment(op) && !op.outputs.length)
      node.outputs = op.inputs.slice(0, 1).map(({ dtype, shape }) => ({ dtype, shape }));
    const kind = captures.get(op);
    if (!kind) return;
    const when = kind === 'variable' && subject.runs ? '. Its value is from before the latest call' : '';
    node.note = `The function captures this ${kind} from outside${when}`;
    if (kind !== 'tensor') node.kind = kind;
  });
  const last = operations.findLast(
    (op) => op.outputs.length && !isAssignment(op) && kindOf(op.type) !== 'variable',
  );
  const highlight = subject.lastFetched ?? model?.output ?? last?.outputs[0]?.name;
  const feeds = subject.describeFeeds();
  return { id, title, graph: { nodes, ...model?.drawn }, feeds, aliases: model?.aliases, highlight, caveat };
}

export class Reporter implements Questions {
  constructor(
    private readonly recorder: Recorder,
    private readonly respell: (text: string) => string,
  ) {}

  #whyNoValue(error: unknown): NoValue {
    const why = whyNoValue(error, howToFeed);
    return { ...why, message: this.respell(why.message) };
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
    const drawings = [...unwatched(() => recorder.models.drawings()), this.#describeEager()];
    for (const subject of recorder.graphs.values()) {
      if (subject.isAlive) drawings.push(unwatched(() => describeSubject(subject)));
    }
    const rank = ({ id }: Drawing): number => Number(id !== recorder.latest?.id);
    return drawings.filter(({ graph }) => graph.nodes.length).sort((a, b) => rank(a) - rank(b));
  }

  /** What the inspector should show for a printed value, if it is one of the library's. */
  printed(value: unknown): Printed | undefined {
    if (isEagerValue(value)) {
      const output = this.recorder.eager.outputOf(value);
      if (output) this.recorder.eager.notice(output);
      return {
        value: read(value),
        place: output && { drawing: EAGER, name: nameOf(output), node: output.node.index },
      };
    }
    if (isFetchedValue(value)) {
      // The line may wait in a batch, and the program may change the array meanwhile.
      return { value: structuredClone(read(value)) };
    }
    const place = this.recorder.placeInGraph(value);
    return place && { place };
  }

  #subject(drawing: number): GraphSubject {
    const subject = [...this.recorder.graphs.values()].find(({ id }) => id === drawing);
    if (subject) return subject;
    throw new Error('The playground keeps only the latest graphs, and has let this one go.');
  }

  #eagerOutput(name: string): Output {
    const found = this.recorder.eager.nodes
      .flatMap(({ outputs }) => outputs)
      .find((output) => nameOf(output) === name);
    if (found) return found;
    throw new Error(`The program has no tensor named ${describe(name)} now.`);
  }

  read(drawing: number, name: string): Shown {
    try {
      if (drawing < EAGER) return this.recorder.models.read(drawing, name);
      if (drawing === EAGER) {
        const { eager } = this.recorder;
        const output = this.#eagerOutput(name);
        return { value: read(eager.value(output)), caveat: eager.caveatFor(output) };
      }
      const subject = this.#subject(drawing);
      const { value, provenance } = subject.read(name);
      return { value: read(value), caveat: subject.caveatFor(provenance) };
    } catch (error) {
      return { value: this.#whyNoValue(error), caveat: '' };
    }
  }

  lookUp(drawing: number, name: string): Found {
    const { graphs, holders, models, variables } = this.recorder;
    const held = this.recorder.valueAt(name);
    const place = isLayer(held) || !holders.has(name) ? this.#placeOf(held) : undefined;
    if (place) return { place, text: '', suggestions: [] };
    const all = [
      ...models.drawings(),
      this.#describeEager(),
      ...[...graphs.values()].filter(({ isAlive }) => isAlive).map(describeSubject),
    ];
    return lookUp(
      name,
      all.sort((a, b) => Number(b.id === drawing) - Number(a.id === drawing)),
      variables,
    );
  }

  /** Where a layer is drawn, or what an object's property holds. */
  #placeOf(value: unknown): Place | undefined {
    if (!(value instanceof Object)) return undefined;
    const { eager, models } = this.recorder;
    const output = isEagerValue(value) ? eager.outputOf(value) : undefined;
    return (
      models.placeOf(value) ??
      (output ? { drawing: EAGER, name: nameOf(output) } : this.recorder.placeInGraph(value))
    );
  }

  editFeed(drawing: number, name: string, value: Typed | null): void {
    const subject = this.#subject(drawing);
    subject.editFeed(name, value === null ? null : typedFeed(subject.graph.getTensorByName(name), value));
  }

  async feedFrom(drawing: number, name: string, source: FeedSource): Promise<Fed> {
    const subject = this.#subject(drawing);
    const tensor = subject.graph.getTensorByName(name);
    const { array, ...settings } = await makeFeed(tensor, source, subject.fedShape(tensor));
    subject.editFeed(name, array);
    return { ...settings, shape: shapeText(array.shape) };
  }

  async arraysIn(file: File): Promise<string[]> {
    return Object.keys(await loadNamedArrays(file));
  }

  encodeTensor({ dtype, shape, data }: DenseValue, format: 'npy' | 'csv'): Promise<FileBytes> {
    return (format === 'npy' ? tf.io.saveNpy : tf.io.saveCsv)(new tf.NDArray(dtype, shape, data));
  }

  encodeGraph(drawing: number): FileBytes {
    return tf.io.encodeGraph(this.#subject(drawing).graph);
  }

  profile(drawing: number, node: string | undefined): Profile {
    try {
      return profile(this.#subject(drawing), node);
    } catch (cause) {
      throw new Error(this.#whyNoValue(cause).message, { cause });
    }
  }

  firstNaN(drawing: number): NaNReport {
    const subject = isGraph(drawing) ? this.#subject(drawing) : undefined;
    const caught = subject?.hasEdits ? undefined : this.recorder.firstNaN.report();
    if (caught) return caught;
    const { nan, unchecked } = subject ? searchForNaN(subject) : { nan: undefined, unchecked: 0 };
    const rest = unchecked ? ` ${unchecked} float tensor(s) have no value to check.` : '';
    if (!nan)
      return { text: `No NaN in any value${subject?.hasEdits ? ', with your edited feeds' : ''}.${rest}` };
    const report = reportSearched(nan);
    const source = subject?.hasEdits
      ? 'from your edited feeds'
      : 'for the inspector: the program itself made no NaN';
    return { ...report, text: `${report.text} It was computed anew ${source}.${rest}`, isAnew: true };
  }
}
