// Draws an eager program as a graph: a node for each call, joined by the tensors that passed between them.
import { Composite } from '../../../js/tensor/composite.js';
import { context } from '../../../js/runtime/context.js';
import type { Operand } from '../../../js/tensor/operand.js';
import { EagerVariable } from '../../../js/runtime/variable.js';
import type { RaggedTensor } from '../../../js/ops/composite/ragged-tensor.js';
import type { Sparse } from '../../../js/ops/composite/sparse-tensor.js';
import { Held } from './held.js';
import { lineOf, programFrames } from './trace.js';

/** How many passes of a loop are drawn. */
export const MAX_PASSES = 5;
/** After this many calls the record stops asking for stack traces, which cost more than small ops do. */
const MAX_TRACES = 20_000;
const LATER_PASSES = 'later_passes/';
const MAX_NODES = 5000;
const MAX_HELD_BYTES = 256 * 2 ** 20;

export type EagerValue = Operand | Sparse | RaggedTensor;

export interface Output {
  node: EagerNode;
  index: number;
  dtype: Operand['dtype'];
  shape: Operand['shape'];
  /** Its tensors. A variable is read when asked for, and so gives its latest value. Empty once let go. */
  parts: (Held | EagerVariable)[];
  /** Puts a composite together again. */
  composite?: Composite;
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

export class EagerRecord {
  readonly nodes: EagerNode[] = [];
  isAbridged = false;
  readonly #outputs = new WeakMap<EagerValue, Output>();
  readonly #passes = new Map<string, number>();
  readonly #taken = new Set<string>();
  readonly #suffixes = new Map<string, number>();
  readonly #held: Held[][] = [];
  #heldBytes = 0;
  #traces = 0;
  /** Which pass of its loop the latest call was. */
  #pass = 1;
  /** The last value that the program named or printed outside a loop's later passes. */
  notable: Output | undefined;

  outputOf(operand: EagerValue): Output | undefined {
    return this.#outputs.get(operand);
  }

  /** The program's frames, if the call that is being made should be drawn. */
  admit(what: string): string[] | undefined {
    if (this.#traces++ < MAX_TRACES && this.nodes.length < MAX_NODES) {
      const frames = programFrames();
      const site = `${what} ${frames.join()}`;
      const pass = (this.#passes.get(site) ?? 0) + 1;
      this.#passes.set(site, pass);
      this.#pass = pass;
      if (pass <= MAX_PASSES) return frames;
    }
    this.#pass = 1;
    this.isAbridged = true;
    return undefined;
  }

  /** A loop's later passes each get a scope, which folds, so that the first one stays legible. */
  get #scope(): string {
    return (this.#pass > 1 ? `${LATER_PASSES}pass_${this.#pass}/` : '') + context.eagerScope;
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
  #hold(output: Output, value: EagerValue): void {
    if (value instanceof Composite) output.composite = value;
    const parts = (value instanceof Composite ? value.components() : [value]).map((part) => new Held(part));
    output.parts = parts;
    this.#held.push(parts);
    for (const part of parts) this.#heldBytes += part.bytes;
    while (this.#heldBytes > MAX_HELD_BYTES && this.#held.length > 1) {
      for (const part of this.#held.shift()?.splice(0) ?? []) {
        this.#heldBytes -= part.bytes;
        part.release();
      }
    }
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
      const output: Output = { node, index, dtype: result.dtype, shape: result.shape, parts: [] };
      if (type === 'VariableV2') output.parts = [result as EagerVariable];
      else this.#hold(output, result);
      // An assignment's result is its variable, which has a node of its own.
      if (type === 'VariableV2' || !(result instanceof EagerVariable)) this.#outputs.set(result, output);
      return output;
    });
    this.nodes.push(node);
    return node;
  }

  /** The node of a value, which is made now if no drawn call made the value. */
  source(operand: EagerValue, line: number | undefined, type = 'EagerTensor'): Output {
    const known = this.#outputs.get(operand);
    if (known) return known;
    if (!(operand instanceof EagerVariable))
      return this.#node((type === 'Const' ? this.#scope : '') + type, type, [], [operand], line)
        .outputs[0] as Output;
    const name = operand.name.replace(/:0$/, '');
    const node = this.#node(name, 'VariableV2', [], [operand], line);
    node.isNamed = !/(^|\/)Variable$/.test(name);
    return node.outputs[0] as Output;
  }

  add(name: string, type: string, inputs: Output[], results: readonly EagerValue[], frames: string[]): void {
    this.#node(this.#scope + name, type, inputs, results, lineOf(frames));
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
  value({ parts, composite }: Output): unknown {
    const arrays = parts.map((part) => part.numpy());
    if (arrays.length) return composite ? composite.fetched(arrays) : arrays[0];
    throw new Error(
      'This value was let go: the playground keeps the latest 256 MB of what an eager program computes.',
    );
  }
}
