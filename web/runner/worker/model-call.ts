// One call of a Keras model, layer by layer: a scope for each, with its weights and its output.
import type * as tf from '../../../js/index.js';
import { tensorsIn, weightsIn, type Layer } from '../../../js/inspect/index.js';
import type { NodeDescription, OutputDescription } from '../../model/graph.js';
import type { Shown } from '../protocol.js';
import { MAX_PASSES } from './eager-record.js';
import { NodeNames } from './node-names.js';
import { currentLine } from './trace.js';

/** Reads a value when it is asked for. */
export interface Kept {
  read(): Shown;
  release?(): void;
}

interface Step {
  name: string;
  asked: string;
  /** Missing for the model's inputs. */
  layer: Layer | undefined;
  scope: string;
  line: number | undefined;
  inputs: string[];
  outputs: (OutputDescription & { kept: Kept })[];
}

export interface ModelGraph {
  nodes: NodeDescription[];
  /** By tensor name. */
  weights: Map<string, tf.Variable>;
}

export class ModelCall {
  /** Some layer ran more often than is drawn. */
  isAbridged = false;
  /** In the order in which they ended, so a layer comes after those inside it. */
  readonly #steps: Step[] = [];
  readonly #names = new NodeNames();
  /** The names of the drawn tensors that each tensor was computed from. */
  readonly #sources = new WeakMap<object, string[]>();
  readonly #passes = new Map<string, number>();
  #scope = '';

  constructor(
    readonly model: Layer,
    private readonly keep: (tensor: tf.Tensor) => Kept,
  ) {}

  /** The name of what the model gave, if it got that far. */
  get result(): string | undefined {
    const last = this.#steps.at(-1);
    return last?.outputs.length ? `${last.name}:0` : undefined;
  }

  /** An op ran between layers, or inside one. */
  applied(inputs: readonly object[], outputs: readonly object[]): void {
    const sources = this.#sourcesOf(inputs);
    if (sources.length) for (const output of outputs) this.#sources.set(output, sources);
  }

  /** Stands around the call of the model itself, and of each layer in it. */
  record<R>(layer: Layer, given: unknown, run: () => R): R {
    const inputs = tensorsIn(given);
    const outer = this.#scope;
    if (layer === this.model) for (const input of inputs) this.#add(undefined, 'inputs', [], [input]);
    else this.#scope += `${layer.name}/`;
    try {
      const [entering, before] = [this.#sourcesOf(inputs), this.#steps.length];
      const result = run();
      const outputs = tensorsIn(result);
      const inner = this.#steps.length > before ? this.#sourcesOf(outputs) : [];
      this.#add(layer, layer === this.model ? 'outputs' : 'output', inner.length ? inner : entering, outputs);
      return result;
    } finally {
      this.#scope = outer;
    }
  }

  #sourcesOf(tensors: readonly object[]): string[] {
    return [...new Set(tensors.flatMap((tensor) => this.#sources.get(tensor) ?? []))];
  }

  #add(layer: Layer | undefined, leaf: string, inputs: string[], tensors: tf.Tensor[]): void {
    const scope = this.#scope;
    const asked = scope + leaf;
    const pass = (this.#passes.get(asked) ?? 0) + 1;
    this.#passes.set(asked, pass);
    if (layer && pass > MAX_PASSES) {
      this.isAbridged = true;
      for (const tensor of tensors) this.#sources.set(tensor, inputs);
      return;
    }
    const outputs = tensors.map((tensor) => ({
      dtype: tensor.dtype,
      shape: tensor.shape,
      kept: this.keep(tensor),
    }));
    const line = (this.#steps[0] ?? { line: currentLine() }).line;
    const step: Step = { name: asked, asked, layer, scope, line, inputs, outputs };
    this.#names.add(step);
    this.#steps.push(step);
    tensors.forEach((tensor, i) => this.#sources.set(tensor, [`${step.name}:${i}`]));
  }

  /** The name of the latest output of one of the model's layers. */
  outputOf(layer: unknown): string | undefined {
    const step = this.#steps.findLast((each) => each.layer === layer && each.outputs.length);
    return step && `${step.name}:0`;
  }

  kept(tensorName: string): Kept | undefined {
    for (const { name, outputs } of this.#steps)
      for (const [i, { kept }] of outputs.entries()) if (`${name}:${i}` === tensorName) return kept;
    return undefined;
  }

  /** Each weight is drawn in the innermost layer that has it. */
  describe(): ModelGraph {
    const nodes: NodeDescription[] = [];
    const weights = new Map<string, tf.Variable>();
    const drawn = new Set<tf.Variable>();
    const names = new NodeNames();
    for (const { name } of this.#steps) names.add({ name, asked: name });
    for (const { name, layer, scope, line, inputs, outputs } of this.#steps) {
      const used: string[] = [];
      for (const [path, weight] of layer ? weightsIn(layer) : []) {
        if (drawn.has(weight)) continue;
        drawn.add(weight);
        const named = { name: '', asked: scope + path };
        names.add(named);
        weights.set(`${named.name}:0`, weight);
        used.push(`${named.name}:0`);
        nodes.push({
          name: named.name,
          type: 'VariableV2',
          kind: 'variable',
          inputs: [],
          controlInputs: [],
          outputs: [{ dtype: weight.dtype, shape: weight.shape }],
        });
      }
      nodes.push({
        name,
        type: layer?.className() ?? 'Input',
        kind: layer ? 'op' : 'placeholder',
        line,
        inputs: [...inputs, ...used],
        controlInputs: [],
        outputs: outputs.map(({ dtype, shape }) => ({ dtype, shape })),
      });
    }
    return { nodes, weights };
  }

  release(): void {
    for (const { outputs } of this.#steps) for (const { kept } of outputs) kept.release?.();
  }
}
