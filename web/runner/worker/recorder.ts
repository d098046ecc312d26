// Watches the program through the library's observer hook.
import { Composite } from '../../../js/tensor/composite.js';
import { context } from '../../../js/runtime/context.js';
import { convert } from '../../../js/runtime/convert.js';
import { EagerTensor } from '../../../js/tensor/eager-tensor.js';
import type { Graph } from '../../../js/runtime/graph.js';
import { watching, type Observer } from '../../../js/runtime/observer.js';
import { opSpec } from '../../../js/engine/op-table.js';
import type { Operand, Tensor } from '../../../js/tensor/operand.js';
import { GraphTensor } from '../../../js/runtime/operation.js';
import type { Session } from '../../../js/runtime/session.js';
import { tidy } from '../../../js/tensor/tidy.js';
import { EagerVariable } from '../../../js/runtime/variable.js';
import { EagerRecord, type EagerValue, type Output } from './eager-record.js';
import { GraphSubject } from './graph-subject.js';
import { ELEMENTWISE, hasFlag } from './op-kinds.js';
import { asOneLine, lineOf } from './trace.js';

/** The latest graphs are kept, and the others left to the garbage collector. */
const MAX_GRAPHS = 16;

export function isEagerValue(value: unknown): value is EagerValue {
  const first: unknown = value instanceof Composite ? value.components()[0] : value;
  return first instanceof EagerTensor ? !first.isDisposed : first instanceof EagerVariable;
}

/** An array this long that starts with a plain value is a literal, and is not searched for tensors. */
const LITERAL_LENGTH = 100;

function valuesIn(args: readonly unknown[]): EagerValue[] {
  const isSearched = (arg: unknown): arg is unknown[] =>
    Array.isArray(arg) && (arg.length < LITERAL_LENGTH || typeof arg[0] === 'object');
  return args.flatMap((arg) => (isSearched(arg) ? arg : [arg])).filter(isEagerValue);
}

export interface RecorderOptions {
  onActivity: () => void;
  onPrinting: (values: readonly unknown[]) => void;
}

export class Recorder implements Observer {
  readonly eager = new EagerRecord();
  /** In order of first use. */
  readonly graphs = new Map<Graph, GraphSubject>();
  /** The graph that the program worked on last, not counting the bodies of functions. */
  latest: GraphSubject | undefined;
  #graphCount = 0;
  /** The drawings that the page has are out of date. */
  hasChanged = true;
  /** The first ops of the eager call that is under way, if it is to be drawn. */
  #ops: string[] | undefined;
  #isInCall = false;

  constructor(private readonly options: RecorderOptions) {}

  /** Runs the playground's own use of the library. */
  unobserved<R>(action: () => R): R {
    const { observer } = watching;
    watching.observer = null;
    try {
      return action();
    } finally {
      watching.observer = observer;
    }
  }

  #subject(graph: Graph): GraphSubject {
    let subject = this.graphs.get(graph);
    if (!subject) {
      this.graphs.set(graph, (subject = new GraphSubject(++this.#graphCount, graph)));
      for (const [oldest] of this.graphs) if (this.graphs.size > MAX_GRAPHS) this.graphs.delete(oldest);
      this.hasChanged = true;
    }
    if (!graph.buildingFunction) this.latest = subject;
    return subject;
  }

  call<R>(name: string, args: readonly unknown[], run: () => R): R {
    if (context.graph) return asOneLine(run);
    if (this.#isInCall) return run();
    const frames = this.eager.admit(name);
    const ops: string[] = [];
    let result: R;
    this.#ops = frames && ops;
    this.#isInCall = true;
    try {
      result = run();
    } finally {
      this.#isInCall = false;
    }
    if (frames) this.#drawCall(name, args, ops, result, frames);
    this.options.onActivity();
    return result;
  }

  /** The constant that an op made of the plain number among its operands, as in `x.mul(2)`. */
  #plainOperand(value: number, { dtype }: EagerValue, line: number | undefined): Output {
    return tidy(() => this.eager.source(convert(value, { dtype }), line, 'Const'));
  }

  /** A call that is one op is drawn as that op; any other, as one node that bears the function's name. */
  #drawCall(name: string, args: readonly unknown[], ops: string[], result: unknown, frames: string[]): void {
    const results = (
      result instanceof Object && !isEagerValue(result) ? Object.values(result) : [result]
    ).filter(isEagerValue);
    if (!results.length) return;
    const line = lineOf(frames);
    const operands = valuesIn(args);
    const inputs = operands.map((value) => this.eager.source(value, line));
    const [only] = ops.length === 1 ? ops : [];
    const plainAt = args.slice(0, 2).findIndex((arg) => typeof arg === 'number');
    if (only && operands[0] && plainAt >= 0 && hasFlag(opSpec(only), ELEMENTWISE))
      inputs.splice(plainAt, 0, this.#plainOperand(args[plainAt] as number, operands[0], line));
    const isLiteral = !ops.length && !inputs.length && !(result instanceof Composite);
    this.eager.add(name, isLiteral ? 'Const' : (only ?? name), inputs, results, frames);
    this.hasChanged = true;
  }

  applied(type: string, inputs: readonly Operand[], outputs: readonly Tensor[], name?: string): void {
    if (context.graph) {
      const subject = this.#subject(context.graph);
      const { origins } = subject;
      subject.keepArguments();
      origins.stamp();
      if (name && outputs[0] instanceof GraphTensor) origins.named(name, outputs[0].op.name);
      this.hasChanged = true;
    } else if (this.#isInCall) {
      if (this.#ops && this.#ops.length < 2 && type !== 'ReadVariableOp') this.#ops.push(type);
    } else {
      const frames = this.eager.admit(type);
      if (!frames) return;
      const sources = inputs.map((input) => this.eager.source(input, lineOf(frames), 'Const'));
      // An assignment has no output, so its node shows what the variable held after it.
      const results = outputs.length ? outputs : inputs.slice(0, 1);
      this.eager.add(type.replace(/(?<!Read)VariableOp$|Op$/, ''), type, sources, results, frames);
      this.hasChanged = true;
    }
  }

  loaded(graph: Graph): void {
    this.#subject(graph).origins.stamp();
    this.hasChanged = true;
    this.options.onActivity();
  }

  scoped(graph: Graph, asked: string, scope: string): void {
    this.#subject(graph).origins.named(asked, scope);
  }

  ran(
    session: Session,
    fetches: readonly GraphTensor[],
    feeds: readonly (readonly [GraphTensor, Tensor])[],
  ): void {
    if (session.graph.buildingFunction || this.#isInCall) return;
    this.#subject(session.graph).ran(session, fetches, feeds);
    this.hasChanged = true;
    this.options.onActivity();
  }

  closing(session: Session): void {
    this.unobserved(() => this.graphs.get(session.graph)?.closing(session));
  }

  printing(inputs: readonly unknown[]): void {
    this.options.onPrinting(inputs);
  }

  /** The program says `const name = value`. */
  named<T>(name: string, line: number, isTopLevel: boolean, value: T): T {
    if (!isEagerValue(value)) return value;
    if (!this.eager.outputOf(value)) {
      if (!isTopLevel && !(value instanceof EagerVariable && this.eager.admit(name))) return value;
      this.eager.source(value, line);
    }
    this.eager.rename(value, name);
    this.hasChanged = true;
    return value;
  }
}
