// Draws an eager program as a graph: a node for each call, joined by the tensors that passed between them.
import * as tf from '../../../js/index.js';
import { isEagerVariable, pathOfVariable, Snapshot, type EagerValue } from '../../../js/inspect/index.js';
import { GIVEN, LATER_PASSES, NodeNames, type Named } from './node-names.js';
import { currentLine, lineOf, programFrames } from './trace.js';

/** How many passes of a loop are drawn. */
export const MAX_PASSES = 5;
/** After this many calls the record stops asking for stack traces, which cost more than small ops do. */
const MAX_TRACES = 20_000;
const MAX_NODES = 5000;
const MAX_HELD_BYTES = 256 * 2 ** 20;

export interface Output {
  node: EagerNode;
  index: number;
  dtype: tf.DType;
  shape: tf.PartialShape;
  /** A variable is read when asked for, and so gives its latest value. */
  value: { numpy(): unknown };
}

export interface EagerNode extends Named {
  /** Its position among the nodes. */
  index: number;
  type: string;
  line: number | undefined;
  inputs: Output[];
  outputs: Output[];
  /** It shows a variable's value that no drawn call made, and nothing refers to it yet, so the next may replace it. */
  isStandIn?: boolean;
  /** Which of the calls at one place in the program made it. */
  pass?: { site: string; number: number };
}

export const nameOf = ({ node, index }: Output): string => `${node.name}:${index}`;

export class EagerRecord {
  readonly nodes: EagerNode[] = [];
  isAbridged = false;
  readonly #outputs = new WeakMap<EagerValue, Output>();
  readonly #passes = new Map<string, number>();
  readonly names = new NodeNames();
  readonly #variableLines = new WeakMap<EagerValue, number | undefined>();
  readonly #held: Snapshot[] = [];
  #heldBytes = 0;
  #traces = 0;
  /** Which pass of its loop the latest call was. */
  #pass = 1;
  /** Where in the program it was made, if that is known. */
  #site = '';
  /** The pass of a call that was not admitted, or 1 if that is not known. */
  #refusedPass = 1;
  /** A layer makes all its calls from one place in the program, so they are told apart by their order. */
  #callsInLayer: number | undefined;
  /** The last value that the program named or printed outside a loop's later passes. */
  notable: Output | undefined;

  outputOf(operand: EagerValue): Output | undefined {
    const output = this.#outputs.get(operand);
    // A stand-in may have moved on to another value.
    return output?.node.outputs[output.index] === output ? output : undefined;
  }

  madeVariable(variable: EagerValue): void {
    if (this.#traces++ < MAX_TRACES) this.#variableLines.set(variable, currentLine());
  }

  insideLayer<R>(run: () => R): R {
    const outer = this.#callsInLayer;
    this.#callsInLayer = 0;
    try {
      return run();
    } finally {
      this.#callsInLayer = outer;
    }
  }

  /** The program's frames, if the call that is being made should be drawn. */
  admit(what: string): string[] | undefined {
    this.#pass = 1;
    this.#site = '';
    if (this.#traces++ < MAX_TRACES && this.nodes.length < MAX_NODES) {
      const frames = programFrames();
      const inLayer =
        this.#callsInLayer === undefined ? '' : `${tf.getCurrentNameScope()} ${this.#callsInLayer++}`;
      const site = (this.#site = `${what} ${frames.join()} ${inLayer}`);
      const pass = (this.#passes.get(site) ?? 0) + 1;
      this.#passes.set(site, pass);
      this.#pass = pass;
      if (pass <= MAX_PASSES) return frames;
    }
    this.#refusedPass = this.#pass;
    this.#pass = 1;
    this.isAbridged = true;
    return undefined;
  }

  /** Lets in the call that `admit` has just refused. */
  admitAnyway(): string[] {
    this.#pass = this.#refusedPass;
    return programFrames();
  }

  get pass(): number {
    return this.#pass;
  }

  /** A loop's later passes each get a scope, which folds, so that the first one stays legible. */
  get #scope(): string {
    const scope = tf.getCurrentNameScope();
    return (this.#pass > 1 ? `${LATER_PASSES}pass_${this.#pass}/` : '') + (scope && `${scope}/`);
  }

  /** The program named or printed this value. */
  notice(output: Output): void {
    if (!output.node.name.startsWith(LATER_PASSES)) this.notable = output;
  }

  /** The oldest values make room for the newest. */
  #hold(value: EagerValue): Snapshot {
    const snapshot = new Snapshot(value);
    this.#heldBytes += snapshot.bytes;
    while (this.#heldBytes > MAX_HELD_BYTES && this.#held.length) {
      const oldest = this.#held.shift() as Snapshot;
      this.#heldBytes -= oldest.bytes;
      oldest.release();
    }
    this.#held.push(snapshot);
    return snapshot;
  }

  #node(
    name: string,
    type: string,
    inputs: Output[],
    results: readonly EagerValue[],
    line: number | undefined,
  ): EagerNode {
    const node: EagerNode = { name, asked: name, index: this.nodes.length, type, line, inputs, outputs: [] };
    this.names.add(node);
    for (const input of inputs) input.node.isStandIn = false;
    node.outputs = results.map((result, index) => {
      const isVariableNode = type === 'VariableV2' && isEagerVariable(result);
      const value = isVariableNode ? result : this.#hold(result);
      const output: Output = { node, index, dtype: result.dtype, shape: result.shape, value };
      // An assignment's result is its variable, which has a node of its own.
      if (isVariableNode || !isEagerVariable(result)) this.#outputs.set(result, output);
      return output;
    });
    this.nodes.push(node);
    return node;
  }

  /** The node of a value, which is made now if no drawn call made the value. */
  source(operand: EagerValue, line: number | undefined, type = 'EagerTensor'): Output {
    const known = this.outputOf(operand);
    if (known) return known;
    if (!isEagerVariable(operand))
      return this.#node((type === 'Const' ? this.#scope : '') + type, type, [], [operand], line)
        .outputs[0] as Output;
    return this.#variable(operand, this.#variableLines.get(operand) ?? line);
  }

  #variable(variable: EagerValue & { name: string }, line: number | undefined): Output {
    const name = pathOfVariable(variable);
    const node = this.#node(name, 'VariableV2', [], [variable], line);
    if (!/(^|\/)Variable$/.test(name)) node.nameDepth = GIVEN;
    return node.outputs[0] as Output;
  }

  add(
    name: string,
    type: string,
    inputs: Output[],
    results: readonly EagerValue[],
    frames: string[],
  ): EagerNode {
    const node = this.#node(this.#scope + name, type, inputs, results, lineOf(frames));
    node.pass = { site: this.#site, number: this.#pass };
    return node;
  }

  /** What the user must be told of a value: that it is not the last that its call gave. */
  caveatFor({ node: { pass } }: Output): string {
    if (!pass || pass.number >= (this.#passes.get(pass.site) ?? 0)) return '';
    return `From pass ${pass.number}. The program computed it again in a later pass.`;
  }

  /** The node for what a variable is given on `line`. Until now the variable held `previous`. */
  heldBy(value: EagerValue, line: number, previous: Output | undefined, isRepeated: boolean): Output {
    const known = this.outputOf(value);
    if (known && (!known.node.isStandIn || known === previous)) return known;
    if (isEagerVariable(value) && this.nodes.length < MAX_NODES && (!isRepeated || this.admit('Variable')))
      return this.#variable(value, line);
    const node = previous?.node.isStandIn
      ? previous.node
      : this.#node(`${isRepeated ? LATER_PASSES : ''}EagerTensor`, 'EagerTensor', [], [], line);
    const old = node.outputs[0]?.value;
    if (old instanceof Snapshot) old.release();
    const kept = isEagerVariable(value) ? value : new Snapshot(value);
    const output: Output = { node, index: 0, dtype: value.dtype, shape: value.shape, value: kept };
    Object.assign(node, { line, outputs: [output], isStandIn: true });
    this.#outputs.set(value, output);
    return output;
  }

  /** What `sess.run` would give for it. */
  value(output: Output): unknown {
    const value = output.value.numpy();
    if (value) return value;
    throw new Error(
      'This value was freed: the playground keeps the latest 256 MB of what an eager program computes.',
    );
  }
}
