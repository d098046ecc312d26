// A functional model's wiring, to and from Keras's JSON.
import { describe } from '../../base/describe.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { isPlainObject, mapNest } from '../../base/nest.js';
import type { Config } from '../base/configurable.js';
import { camelCase, snakeCase, withKeys } from '../base/names.js';
import {
  deserializeObject,
  deserializeValue,
  serializeObject,
  serializeValue,
  type Serialized,
} from '../base/serialization.js';
import { isSymbolic, type Call, type KerasTensor, type Node } from '../engine/keras-tensor.js';
import { Layer } from '../engine/layer.js';
import type { Network } from './network.js';

/** A tensor: the layer's name, which of its calls, and which of that call's outputs. */
type History = [layer: string, node: number, output: number, options?: Config];

interface LayerEntry extends Serialized {
  name?: string;
  /** Keras 2 lists each call's tensors. */
  inbound_nodes?: ({ args: unknown[]; kwargs?: Config } | History[] | History)[];
}

/** In the lists of a model's inputs and outputs, Keras counts a nested model's own definition as its first call. */
export const definitionsOf = (layer: Layer): number => Number(layer.className() === 'Functional');

export function networkConfig(network: Network): Config {
  const nodesOf = (layer: Layer): Node[] => layer.inboundNodes.filter((node) => network.depths.has(node));
  function historyOf(tensor: KerasTensor, isEnd: boolean): History {
    const node = network.sourceOf(tensor);
    const index = nodesOf(node.layer).indexOf(node) + (isEnd ? definitionsOf(node.layer) : 0);
    return [node.layer.name, index, Math.max(0, node.outputs.indexOf(tensor))];
  }
  const written = (nest: unknown): unknown =>
    mapNest(nest, (leaf) =>
      isSymbolic(leaf)
        ? {
            class_name: '__keras_tensor__',
            config: { shape: leaf.shape, dtype: leaf.dtype, keras_history: historyOf(leaf, false) },
          }
        : serializeValue(leaf),
    );
  const ends = (nest: unknown): unknown => mapNest(nest, (leaf) => historyOf(leaf as KerasTensor, true));
  return {
    layers: network.operations.map((layer) => ({
      ...serializeObject(layer),
      name: layer.name,
      inbound_nodes: nodesOf(layer)
        .filter(({ inputs }) => inputs.length)
        .map(({ call }) => ({
          args: written(call.args),
          kwargs: written(withKeys(call.options, snakeCase)),
        })),
    })),
    input_layers: ends(network.inputNest),
    output_layers: ends(network.outputNest),
  };
}

export function layerFrom(entry: unknown): Layer {
  const layer = isPlainObject(entry) && deserializeObject(entry as Serialized, 'keras.layers', 'layer');
  if (layer instanceof Layer) return layer;
  throw new InvalidArgumentError(`the config's layers hold ${describe(layer || entry)}, which is no layer`);
}

export function layerEntries({ layers }: Config): LayerEntry[] {
  if (Array.isArray(layers)) return layers as LayerEntry[];
  throw new InvalidArgumentError(`a model's config needs an array of layers, but has ${describe(layers)}`);
}

const isHistory = (value: unknown): value is History => Array.isArray(value) && typeof value[0] === 'string';

/** The symbolic inputs and outputs of the model that a config describes. */
export function rebuildNetwork(config: Config): { inputs: unknown; outputs: unknown } {
  const entries = layerEntries(config).map((entry) => ({
    ...entry,
    layer: layerFrom(entry),
    calls: [...(entry.inbound_nodes ?? [])],
  }));
  const layers = new Map(entries.map(({ name, layer }) => [name ?? layer.name, layer]));
  let missing: History | undefined;

  function tensorsAt(value: unknown, countsDefinitions: boolean): unknown {
    if (Array.isArray(value) && !isHistory(value))
      return value.map((item) => tensorsAt(item, countsDefinitions));
    if (isPlainObject(value))
      return Object.fromEntries(
        Object.entries(value).map(([key, item]) => [key, tensorsAt(item, countsDefinitions)]),
      );
    if (!isHistory(value)) throw new InvalidArgumentError(`${describe(value)} names no tensor of the model`);
    const layer = layers.get(value[0]);
    const index = layer && countsDefinitions ? Math.max(0, value[1] - definitionsOf(layer)) : value[1];
    const tensor = layer?.inboundNodes[index]?.outputs[value[2]];
    if (!tensor) missing ??= value;
    return tensor ?? value;
  }

  function readCall(saved: NonNullable<LayerEntry['inbound_nodes']>[number]): Call {
    if (Array.isArray(saved)) {
      const histories = isHistory(saved) ? [saved] : saved;
      const tensors = tensorsAt(histories, true) as unknown[];
      const options = Object.entries(histories[0]?.[3] ?? {}).map(([key, item]) => [
        camelCase(key),
        isHistory(item) ? tensorsAt(item, true) : item,
      ]);
      return {
        args: [tensors.length === 1 ? tensors[0] : tensors],
        options: Object.fromEntries(options) as Config,
      };
    }
    const read = (value: unknown): unknown =>
      deserializeValue(value, (item) =>
        item.class_name === '__keras_tensor__' ? tensorsAt(item.config.keras_history, false) : undefined,
      );
    return {
      args: read(saved.args) as unknown[],
      options: withKeys(read(saved.kwargs ?? {}) as Config, camelCase),
    };
  }

  const refuseMissing = (): never => {
    throw new InvalidArgumentError(
      `the config needs the tensor ${describe(missing)}, which none of its layers gives`,
    );
  };

  // A shared layer's later call may need a layer that is listed after it.
  while (entries.some(({ calls }) => calls.length)) {
    let hasAdvanced = false;
    for (const { layer, calls } of entries) {
      for (; calls[0]; calls.shift()) {
        missing = undefined;
        const { args, options } = readCall(calls[0]);
        if (missing) break;
        layer(...(args as [null]), options);
        hasAdvanced = true;
      }
    }
    if (!hasAdvanced) refuseMissing();
  }
  missing = undefined;
  const ends = {
    inputs: tensorsAt(config.input_layers, true),
    outputs: tensorsAt(config.output_layers, true),
  };
  return missing ? refuseMissing() : ends;
}
