// What a model from a file says about its graph, as plain data: its names for tensors, and which scopes are layers.
import type { LoadedModel } from '../../js/inspect/portable.js';
import { nodeNameOf, outputIndexOf, type GraphDescription, type LayerDescription } from './graph.js';

export interface ModelOutline {
  /** Tensors' names by the inputs' own. */
  inputs: Map<string, string>;
  /** The name of the first output's tensor. */
  output: string | undefined;
  /** Tensors' names by those of layers, inputs and outputs. */
  aliases: Map<string, string>;
  drawn: Omit<GraphDescription, 'nodes'>;
}

/** The innermost scope around the tensor that is named after the layer, perhaps with a number. */
function scopeOf(layer: string, tensor: string): string | undefined {
  const scopes = tensor.split('/').slice(0, -1);
  const at = scopes.findLastIndex((scope) => [scope, scope.replace(/_\d+$/, '')].includes(layer));
  return at < 0 ? undefined : `${scopes.slice(0, at + 1).join('/')}/`;
}

function layersOf({ aliases, graph, keras }: LoadedModel): LayerDescription[] {
  const layers = new Map<string, LayerDescription>();
  for (const [path, tensor] of aliases) {
    const name = path.slice(path.lastIndexOf('/') + 1);
    const scope = outputIndexOf(tensor) ? undefined : scopeOf(name, tensor);
    // A scope that is a layer's name with a number also goes by its own, longer name.
    if (scope && name.length < (layers.get(scope)?.name.length ?? Infinity))
      layers.set(scope, { name, scope, output: nodeNameOf(tensor) });
  }
  const nodes = graph.getOperations();
  // A SavedModel has one more scope around all its layers.
  const isWholeModel = (scope: string): boolean =>
    !keras &&
    scope.split('/').length === 2 &&
    2 * nodes.filter(({ name }) => name.startsWith(scope)).length > nodes.length;
  return [...layers.values()].filter(({ scope }) => !isWholeModel(scope));
}

export function outlineOf(model: LoadedModel): ModelOutline {
  const named = (ends: LoadedModel['inputs']) =>
    ends.map(({ name, tensorName }) => [name, tensorName] as const);
  const layers = layersOf(model);
  return {
    inputs: new Map(named(model.inputs)),
    output: model.outputs[0]?.tensorName,
    aliases: new Map([...model.aliases, ...named(model.inputs), ...named(model.outputs)]),
    drawn: layers.length ? { layers, isOutline: true } : {},
  };
}
