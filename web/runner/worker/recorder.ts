// Watches the program through the library's inspection interface.
import * as tf from '../../../js/index.js';
import {
  graphBeingBuilt,
  isComposite,
  isEagerValue,
  isEagerVariable,
  Snapshot,
} from '../../../js/inspect/index.js';
import type {
  CaughtNaN,
  EagerValue,
  FitListener,
  Layer,
  WatchedGraph,
  Watcher,
} from '../../../js/inspect/index.js';
import type { LoadedModel, Session } from '../../../js/inspect/portable.js';
import { EAGER, type Binding, type Place } from '../protocol.js';
import { drawCall, resultsIn } from './eager-call.js';
import { EagerRecord, type EagerNode, type Output } from './eager-record.js';
import { FirstNaN } from './first-nan.js';
import { GraphSubject } from './graph-subject.js';
import { Models } from './models.js';
import { valueAt } from './properties.js';
import { asOneLine, lineOf } from './trace.js';
import { Variables } from './variables.js';

/** The latest graphs are kept, and the others left to the garbage collector. */
const MAX_GRAPHS = 16;
/** Branches, loop bodies and functions that were traced inside another graph are counted apart. */
const MAX_NESTED_GRAPHS = 64;

export interface RecorderOptions {
  /** Spells a function's name as the program's language does. */
  respell: (text: string) => string;
  onActivity: () => void;
  onPrinting: (values: readonly unknown[]) => void;
  onFitting: (model: string) => FitListener;
}

export class Recorder implements Watcher {
  readonly eager = new EagerRecord();
  readonly firstNaN = new FirstNaN();
  /** A variable holds an eager output, or the name of a graph's tensor. */
  readonly variables = new Variables<Output | string>();
  readonly models = new Models((graph) => this.#subject(graph));
  /** What the program's top-level variables hold, if that may have tensors in its properties. */
  readonly holders = new Map<string, unknown>();
  /** What a path such as `model.w` leads to, from a top-level variable. */
  valueAt = (path: string): unknown => valueAt(path, this.holders);
  readonly #functions = new WeakMap<object, { name: string; traces: number }>();
  /** In order of first use. */
  readonly graphs = new Map<tf.Graph, GraphSubject>();
  /** The graph that the program worked on last, not counting the bodies of functions. */
  latest: GraphSubject | undefined;
  /** The graph or function that started to run last, not counting branches and loop bodies. */
  #running: GraphSubject | undefined;
  #graphCount = 0;
  /** The drawings that the page has are out of date. */
  hasChanged = true;
  /** The first ops of the eager call that is under way. */
  #ops: string[] | undefined;

  constructor(private readonly options: RecorderOptions) {}

  #subject(graph: tf.Graph): GraphSubject {
    let subject = this.graphs.get(graph);
    if (!subject) {
      this.graphs.set(graph, (subject = new GraphSubject(++this.#graphCount, graph)));
      this.#makeRoom(subject.isNested);
      this.hasChanged = true;
    }
    if (!graph.buildingFunction) this.latest = subject;
    return subject;
  }

  #makeRoom(isNested: boolean): void {
    const peers = [...this.graphs].filter(([, subject]) => subject.isNested === isNested);
    if (peers.length <= (isNested ? MAX_NESTED_GRAPHS : MAX_GRAPHS)) return;
    const dropped = peers.find(([, { isAlive }]) => !isAlive) ?? peers[0];
    if (!dropped) return;
    const [graph, subject] = dropped;
    this.graphs.delete(graph);
    subject.release();
  }

  call<R>(name: string, args: readonly unknown[], run: () => R, signature: string): R {
    if (!tf.executingEagerly()) return asOneLine(run);
    if (this.#ops) return run();
    const frames = this.eager.admit(name);
    const ops: string[] = (this.#ops = []);
    let result: R;
    this.firstNaN.stepStarts();
    try {
      result = run();
    } finally {
      this.#ops = undefined;
    }
    const results = (): EagerValue[] => resultsIn(result);
    this.#step(frames, results, !ops.length, (at) =>
      drawCall(this.eager, { signature: this.options.respell(signature), args, ops, results: results() }, at),
    );
    this.options.onActivity();
    return result;
  }

  /** An eager step has ended. It is drawn if it was admitted, and in any case if it made the first NaN. */
  #step(
    admitted: string[] | undefined,
    results: () => readonly EagerValue[],
    isData: boolean,
    draw: (frames: string[]) => EagerNode | undefined,
  ): void {
    const madeNaN = this.firstNaN.cameFromStep(results, isData);
    if (!admitted && !madeNaN) return;
    const node = draw(admitted ?? this.eager.admitAnyway());
    this.hasChanged = true;
    if (!madeNaN) return;
    const index = results().findIndex((value) => Snapshot.holdsNaN(value));
    this.firstNaN.drawnAs(node?.outputs[index], this.eager.pass);
  }

  applied(type: string, inputs: readonly tf.Operand[], outputs: readonly tf.Tensor[], name?: string): void {
    const graph = graphBeingBuilt();
    this.models.applied(inputs, outputs);
    if (graph) {
      const subject = this.#subject(graph);
      const op = outputs[0] instanceof tf.GraphTensor ? outputs[0].op : undefined;
      subject.origins.stamp();
      if (op) subject.added(op);
      if (op && name) subject.origins.named(name, op.name);
      this.hasChanged = true;
    } else if (this.#ops) {
      if (this.#ops.length < 2 && type !== 'ReadVariableOp') this.#ops.push(type);
    } else {
      // An assignment has no output, so its node shows what the variable held after it.
      const results = outputs.length ? outputs : inputs.slice(0, 1);
      this.#step(
        this.eager.admit(type),
        () => results,
        false,
        (frames) => {
          const sources = inputs.map((input) => this.eager.source(input, lineOf(frames), 'Const'));
          return this.eager.add(type.replace(/(?<!Read)VariableOp$|Op$/, ''), type, sources, results, frames);
        },
      );
    }
  }

  built(layer: Layer): void {
    this.models.built(layer);
    this.hasChanged = true;
  }

  layerCall<R>(layer: Layer, inputs: unknown, run: () => R): R {
    try {
      return this.models.layerCall(layer, inputs, () => this.eager.insideLayer(run));
    } finally {
      this.hasChanged = true;
    }
  }

  fitting({ name }: { name: string }): FitListener {
    return this.options.onFitting(name);
  }

  inlined(callee: tf.Graph, graph: tf.Graph, scope: string): void {
    const { origins } = this.#subject(graph);
    const source = this.graphs.get(callee);
    if (source) origins.inlined(source.origins, scope);
    else origins.stamp();
  }

  loaded(graph: tf.Graph): void {
    this.#subject(graph).origins.stamp();
    this.hasChanged = true;
    this.options.onActivity();
  }

  loadedModel(model: object): void {
    try {
      // A Keras model makes its graph only when asked for it.
      void (model as LoadedModel).session;
    } catch {
      // The program gets this error if it asks too.
    }
  }

  opened(model: object, session: Session): void {
    this.#subject(session.graph).standFor(model as LoadedModel, session);
    this.loaded(session.graph);
  }

  scoped(graph: tf.Graph, asked: string, scope: string): void {
    this.#subject(graph).origins.named(asked, scope);
  }

  running(session: Session, fetches: readonly tf.GraphTensor[]): void {
    if (session.graph.buildingFunction || this.#ops) return;
    const subject = this.#subject(session.graph);
    subject.runsIn(session);
    subject.lastFetched = fetches.at(-1)?.name ?? subject.lastFetched;
  }

  started(graph: WatchedGraph): void {
    this.hasChanged = true;
    if (!(graph instanceof GraphSubject)) return;
    this.models.started(graph);
    if (graph.owner) return;
    this.#running = graph;
    this.options.onActivity();
  }

  get seeksNaN(): boolean {
    return !this.firstNaN.isFound;
  }

  caught(nan: CaughtNaN): void {
    this.firstNaN.caught(nan, this.#running);
  }

  closing(session: Session): void {
    this.graphs.get(session.graph)?.closing(session);
  }

  printing(inputs: readonly unknown[]): void {
    this.options.onPrinting(inputs);
  }

  madeVariable(variable: tf.Operand): void {
    this.eager.madeVariable(variable);
  }

  #function(owner: object): { name: string; traces: number } {
    const known = this.#functions.get(owner) ?? { name: '', traces: 0 };
    this.#functions.set(owner, known);
    return known;
  }

  traced(graph: tf.Graph, owner: object, name: string): void {
    const of = this.#function(owner);
    of.name = name || of.name;
    const subject = this.graphs.get(graph);
    if (subject) subject.trace = { of, number: ++of.traces };
    this.hasChanged = true;
  }

  placeInGraph(value: unknown): Place | undefined {
    const element: unknown = isComposite(value) ? Reflect.get(value, 'values') : value;
    if (!(
      element instanceof tf.GraphTensor ||
      element instanceof tf.Operation ||
      element instanceof tf.Variable
    ))
      return;
    const subject = 'graph' in element ? this.graphs.get(element.graph) : undefined;
    return subject && { drawing: subject.id, name: element.name };
  }

  /** The program gave one of its variables a value. */
  bound(binding: Binding, value: unknown): void {
    if (!binding.depth) this.holders.set(binding.name, isEagerValue(value) ? undefined : value);
    if (isEagerValue(value)) return this.#boundEager(binding, value);
    if (typeof value === 'function') this.#function(value).name ||= binding.name;
    const place = this.placeInGraph(value);
    if (place) this.variables.bind(binding, place.drawing, () => place.name);
  }

  #boundEager(binding: Binding, value: EagerValue): void {
    const { eager, variables } = this;
    const isDrawn = Boolean(eager.outputOf(value));
    const holding = variables.bind(binding, EAGER, (previous, isRepeated) =>
      eager.heldBy(value, binding.line, typeof previous === 'string' ? undefined : previous, isRepeated),
    );
    const isUndrawnVariable = !holding && !isDrawn && isEagerVariable(value);
    if (isUndrawnVariable && eager.admit(binding.name)) eager.source(value, binding.line);
    const output = holding?.tensor ?? eager.outputOf(value);
    if (!output) return;
    const { node } = output;
    const isOnlyOutput = node.outputs.length === 1;
    // In the drawing, a variable of a loop leaves its plain name with the first pass.
    if (holding && !holding.isRepeated) eager.names.handOver(node, binding, isOnlyOutput);
    else if (isOnlyOutput) eager.names.suggest(node, binding);
    eager.notice(output);
    if (!isDrawn && this.firstNaN.cameFromStep(() => [value], true)) {
      node.isStandIn = false;
      this.firstNaN.drawnAs(output, 1);
    }
    this.hasChanged = true;
  }
}
