// A frozen graph or a TF.js graph model as a model. Only the second may say what its inputs and outputs are.
import { inputsOf, outputsOf } from '../../models/ends.js';
import type { Graph } from '../../runtime/graph.js';
import { ModelSession } from '../folders/confined.js';
import { readShards } from '../folders/shards.js';
import { modelTensor, type ModelParts, type ModelTensor } from '../model/loaded-model.js';
import { newGraph, parseGraphFile, upToDate } from '../readers/read-graph.js';
import type { TfjsModel } from '../readers/tfjs.js';
import type { Found } from './detect.js';

/** Undefined unless the graph has all that are listed: the converter's optimizer may have removed some. */
function signed(graph: Graph, listed: unknown): ModelTensor[] | undefined {
  const tensors = new Map(
    graph.getOperations().flatMap((op) => op.outputs.map((out) => [out.name, out] as const)),
  );
  const ends = Object.entries(Object(listed) as object).map(([key, info]) => {
    const { name = key } = Object(info) as { name?: string };
    const tensor = tensors.get(name) ?? tensors.get(`${name}:0`);
    return tensor && modelTensor(tensor, key);
  });
  return ends.length && ends.every((end) => !!end) ? ends : undefined;
}

export function openGraph({ format, folder, name }: Found): ModelParts {
  const parsed = parseGraphFile(folder.read(name));
  const tfjs: TfjsModel | undefined = 'withShards' in parsed ? parsed : undefined;
  const shards = readShards(folder, tfjs?.paths ?? []);
  const graph = newGraph(
    upToDate('withShards' in parsed ? parsed.withShards(parsed.nodes(), shards) : parsed),
  );
  const { inputs, outputs } = Object(tfjs?.signature) as Record<string, unknown>;
  return {
    format,
    inputs: signed(graph, inputs) ?? inputsOf(graph).map((tensor) => modelTensor(tensor)),
    outputs: signed(graph, outputs) ?? outputsOf(graph).map((tensor) => modelTensor(tensor)),
    makeSession: () => new ModelSession(graph, folder),
  };
}
