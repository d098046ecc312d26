// Watches the program through the library's inspection interface.
import * as tf from '../../../js/index.js';
import {
  graphBeingBuilt,
  isComposite,
  isEagerValue,
  isEagerVariable,
  isElementwise,
  Snapshot,
  unwatched,
} from '../../../js/inspect/index.js';
import type { CaughtNaN, EagerValue, WatchedGraph, Watcher } from '../../../js/inspect/index.js';
import type { Session } from '../../../js/inspect/portable.js';
import { EagerRecord, type EagerNode, type Output } from './eager-record.js';
import { FirstNaN } from './first-nan.js';
import { GraphSubject } from './graph-subject.js';
import { asOneLine, lineOf } from './trace.js';

/** The latest graphs are kept, and the others left to the garbage collector. */
const MAX_GRAPHS = 16;
/** Branches, loop bodies and functions that were traced inside another graph are counted apart. */
const MAX_NESTED_GRAPHS = 64;

/** An array this long that starts with a plain value is a literal, and is not searched for tensors. */
const LITERAL_LENGTH = 100;

function valuesIn(args: readonly unknown[]): EagerValue[] {
  const isSearched = (arg: unknown): arg is unknown[] =>
    Array.isArray(arg) && (arg.length < LITERAL_LENGTH || typeof arg[0] === 'object');
  return args.flatMap((arg) => (isSearched(arg) ? arg : [arg])).filter(isEagerValue);
}

const resultsIn = (result: unknown): EagerValue[] =>
  (result instanceof Object && !isEagerValue(result) ? Object.values(result) : [result]).filter(isEagerValue);

export interface RecorderOptions {
  onActivity: () => void;
  onPrinting: (values: readonly unknown[]) => void;
}

export class Recorder implements Watcher {
  readonly eager = new EagerRecord();
  readonly firstNaN = new FirstNaN();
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
    const [graph, subject] = peers.find(([, { isAlive }]) => !isAlive) ?? (peers[0] as (typeof peers)[0]);
    this.graphs.delete(graph);
    subject.release();
  }

  call<R>(name: string, args: readonly unknown[], run: () => R): R {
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
    this.#step(frames, results, !ops.length, (at) => this.#drawCall(name, args, ops, results(), at));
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

  /** The constant that an op made of the plain number among its operands, as in `x.mul(2)`. */
  #plainOperand(value: number, { dtype }: EagerValue, line: number | undefined): Output {
    const constant = unwatched(() => tf.constant(value, { dtype }));
    const output = this.eager.source(constant, line, 'Const');
    constant.dispose();
    return output;
  }

  /** A call that is one op is drawn as that op; any other, as one node that bears the function's name. */
  #drawCall(
    name: string,
    args: readonly unknown[],
    ops: string[],
    results: EagerValue[],
    frames: string[],
  ): EagerNode | undefined {
    if (!results.length) return undefined;
    const line = lineOf(frames);
    const operands = valuesIn(args);
    const inputs = operands.map((value) => this.eager.source(value, line));
    const [only] = ops.length === 1 ? ops : [];
    const plainAt = args.slice(0, 2).findIndex((arg) => typeof arg === 'number');
    if (only && operands[0] && plainAt >= 0 && isElementwise(only))
      inputs.splice(plainAt, 0, this.#plainOperand(args[plainAt] as number, operands[0], line));
    const isLiteral = !ops.length && !inputs.length && !isComposite(results[0]);
    return this.eager.add(name, isLiteral ? 'Const' : (only ?? name), inputs, results, frames);
  }

  applied(type: string, inputs: readonly tf.Operand[], outputs: readonly tf.Tensor[], name?: string): void {
    const graph = graphBeingBuilt();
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
    if (graph.owner) return;
    this.#running = graph as GraphSubject;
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

  /** The program says `const name = value`. */
  named<T>(name: string, line: number, isTopLevel: boolean, value: T): T {
    if (!isEagerValue(value)) return value;
    if (!this.eager.outputOf(value)) {
      if (!isTopLevel && !(isEagerVariable(value) && this.eager.admit(name))) return value;
      const output = this.eager.source(value, line);
      if (this.firstNaN.cameFromStep(() => [value], true)) this.firstNaN.drawnAs(output, 1);
    }
    this.eager.rename(value, name);
    this.hasChanged = true;
    return value;
  }
}
