// Draws an eager program as a graph: a node for each call, joined by the tensors that passed between them.
import * as tf from '../../../js/index.js';
import { isEagerVariable, Snapshot, type EagerValue } from '../../../js/inspect/index.js';
import { lineOf, programFrames } from './trace.js';

/** How many passes of a loop are drawn. */
export const MAX_PASSES = 5;
/** After this many calls the record stops asking for stack traces, which cost more than small ops do. */
const MAX_TRACES = 20_000;
const LATER_PASSES = 'later_passes/';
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

export interface EagerNode {
  name: string;
  type: string;
  /** The program has given it a name, and the first one stays. */
  isNamed: boolean;
  line: number | undefined;
  inputs: Output[];
  outputs: Output[];
}

export const nameOf = ({ node, index }: Output): string => `${node.name}:${index}`;

export class EagerRecord {
  readonly nodes: EagerNode[] = [];
  isAbridged = false;
  readonly #outputs = new WeakMap<EagerValue, Output>();
  readonly #passes = new Map<string, number>();
  readonly #taken = new Set<string>();
  readonly #suffixes = new Map<string, number>();
  readonly #held: Snapshot[] = [];
  #heldBytes = 0;
  #traces = 0;
  /** Which pass of its loop the latest call was. */
  #pass = 1;
  /** The same for a call that was not admitted, or 1 if that is not known. */
  #refusedPass = 1;
  /** The last value that the program named or printed outside a loop's later passes. */
  notable: Output | undefined;

  outputOf(operand: EagerValue): Output | undefined {
    return this.#outputs.get(operand);
  }

  /** The program's frames, if the call that is being made should be drawn. */
  admit(what: string): string[] | undefined {
    this.#pass = 1;
    if (this.#traces++ < MAX_TRACES && this.nodes.length < MAX_NODES) {
      const frames = programFrames();
      const site = `${what} ${frames.join()}`;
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

  #unique(wanted: string): string {
    let name = wanted;
    let suffix = this.#suffixes.get(wanted) ?? 0;
    while (this.#taken.has(name)) name = `${wanted}_${++suffix}`;
    this.#suffixes.set(wanted, suffix);
    this.#taken.add(name);
    return name;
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
    const node: EagerNode = { name: this.#unique(name), type, isNamed: false, line, inputs, outputs: [] };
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
    const known = this.#outputs.get(operand);
    if (known) return known;
    if (!isEagerVariable(operand))
      return this.#node((type === 'Const' ? this.#scope : '') + type, type, [], [operand], line)
        .outputs[0] as Output;
    const name = operand.name.replace(/:0$/, '');
    const node = this.#node(name, 'VariableV2', [], [operand], line);
    node.isNamed = !/(^|\/)Variable$/.test(name);
    return node.outputs[0] as Output;
  }

  add(
    name: string,
    type: string,
    inputs: Output[],
    results: readonly EagerValue[],
    frames: string[],
  ): EagerNode {
    return this.#node(this.#scope + name, type, inputs, results, lineOf(frames));
  }

  /** Gives a value's node the name of the JavaScript variable that holds it. */
  rename(operand: EagerValue, name: string): void {
    const output = this.#outputs.get(operand);
    if (!output) return;
    this.notice(output);
    const { node } = output;
    if (node.isNamed) return;
    this.#taken.delete(node.name);
    this.#suffixes.clear();
    node.name = this.#unique(node.name.replace(/[^/]*$/, () => name));
    node.isNamed = true;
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
