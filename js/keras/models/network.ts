// The layers between a functional model's inputs and its outputs, in Keras's order.
import { describe } from '../../base/describe.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { mapNest } from '../../base/nest.js';
import { isSymbolic, sortedLeaves, type KerasTensor, type Node } from '../engine/keras-tensor.js';
import { InputLayer } from '../engine/input-layer.js';
import type { Layer } from '../engine/layer.js';

function symbolsOf(role: string, nest: unknown): KerasTensor[] {
  const leaves = sortedLeaves(nest);
  if (leaves.length && leaves.every(isSymbolic)) return leaves;
  throw new InvalidArgumentError(
    `${role} must be symbolic tensors, from keras.Input and the layers that were called on it, but there is ${describe(leaves.length ? leaves.find((leaf) => !isSymbolic(leaf)) : nest)}`,
  );
}

export class Network {
  readonly inputs: KerasTensor[];
  readonly outputs: KerasTensor[];
  /** Each after those that it needs. */
  readonly nodes: Node[];
  /** The longest path from each node to an output. */
  readonly depths = new Map<Node, number>();
  /** The deepest first, and otherwise as they are met on the way back from the outputs. */
  readonly operations: Layer[];
  /** What stands for each input in the config and the summary: itself, or a new Input if it is a layer's output. */
  readonly entries: Map<KerasTensor, KerasTensor>;

  constructor(
    readonly inputNest: unknown,
    readonly outputNest: unknown,
  ) {
    this.inputs = symbolsOf('inputs', inputNest);
    this.outputs = symbolsOf('outputs', outputNest);
    this.entries = new Map(this.inputs.map((input) => [input, entryFor(input)]));
    const { met, finished } = this.#walkBack();
    const layerDepths = new Map<Layer, number>();
    for (const node of finished.reverse()) {
      const depth = Math.max(this.depths.get(node) ?? 0, layerDepths.get(node.layer) ?? 0);
      layerDepths.set(node.layer, depth);
      this.depths.set(node, depth);
      for (const parent of node.inputs.map((input) => this.sourceOf(input)))
        this.depths.set(parent, Math.max(depth + 1, this.depths.get(parent) ?? 0));
    }
    const unused = this.inputs.map((input) => this.sourceOf(input)).filter((node) => !this.depths.has(node));
    for (const node of unused) this.depths.set(node, 0);
    this.nodes = [...this.depths].sort(([, a], [, b]) => b - a).map(([node]) => node);
    const depthOf = (layer: Layer): number => layerDepths.get(layer) ?? 0;
    this.operations = [...unused.map(({ layer }) => layer), ...met].sort((a, b) => depthOf(b) - depthOf(a));
    requireUniqueNames(this.operations);
  }

  /** The node of this network that gives a tensor. */
  sourceOf(tensor: KerasTensor): Node {
    return (this.entries.get(tensor) ?? tensor).node as Node;
  }

  /** Depth first, with a stack of its own, since a model may be thousands of layers deep. */
  #walkBack(): { met: Set<Layer>; finished: Node[] } {
    const met = new Set<Layer>();
    const begun = new Set<Node>();
    const finished: Node[] = [];
    const pending: (KerasTensor | Node)[] = this.outputs.toReversed();
    for (let next = pending.pop(); next; next = pending.pop()) {
      if (!isSymbolic(next)) {
        finished.push(next);
        continue;
      }
      const node = this.sourceOf(next);
      if (!this.entries.has(next) && !node?.inputs.length) {
        throw new InvalidArgumentError(
          `the outputs need '${next.name}', which is not among the inputs. Add it to them, or compute the outputs from the inputs alone`,
        );
      }
      if (begun.has(node)) continue;
      begun.add(node);
      met.add(node.layer);
      pending.push(node, ...node.inputs.toReversed());
    }
    return { met, finished };
  }

  /** The outputs, given a value for each of `inputs`. `layerFor` may give another layer to call in place of one. */
  run(values: readonly unknown[], training?: boolean, layerFor = (layer: Layer): Layer => layer): unknown {
    const known = new Map<unknown, unknown>(this.inputs.map((input, i) => [input, values[i]]));
    const fill = <T>(nest: T): T => mapNest(nest, (leaf) => (isSymbolic(leaf) ? known.get(leaf) : leaf)) as T;
    for (const { layer, call, inputs, outputs } of this.nodes) {
      if (!inputs.length) continue;
      const { args, options } = fill(call);
      if (training !== undefined) options.training = training;
      const results = sortedLeaves(layerFor(layer)(...(args as [null]), options)).filter(Boolean);
      outputs.forEach((output, i) => this.entries.has(output) || known.set(output, results[i]));
    }
    return fill(this.outputNest);
  }
}

function entryFor(input: KerasTensor): KerasTensor {
  if (input.node?.layer instanceof InputLayer) return input;
  return InputLayer({ batchShape: input.shape, dtype: input.dtype, name: `${input.name}CLONE` }).output;
}

export function requireUniqueNames(layers: Iterable<Layer>): void {
  const byName = new Map<string, Layer>();
  for (const layer of layers) {
    if ((byName.get(layer.name) ?? layer) !== layer)
      throw new InvalidArgumentError(
        `two of its layers are named '${layer.name}'. Give one of them another name`,
      );
    byName.set(layer.name, layer);
  }
}
