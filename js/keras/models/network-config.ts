// A functional model's wiring, to and from Keras's JSON.
import { blamed } from '../../base/blame.js';
import { describe } from '../../base/describe.js';
import { InvalidArgumentError, OpError } from '../../base/errors.js';
import { mapNest } from '../../base/nest.js';
import type { Config } from '../base/configurable.js';
import { camelCase, snakeCase, withKeys } from '../base/names.js';
import {
  deserializeObject,
  deserializeValue,
  isSerialized,
  serializeObject,
  serializeValue,
  type Serialized,
} from '../base/serialization.js';
import { isSymbolic, type Call, type KerasTensor, type Node } from '../engine/keras-tensor.js';
import { Layer } from '../engine/layer.js';
import type { Network } from './network.js';
import {
  firstCallNumbers,
  isOlderCall,
  mapHistories,
  upgradeCall,
  type History,
  type SavedCall,
} from './older-calls.js';

interface LayerEntry extends Serialized {
  name?: string;
  inbound_nodes?: unknown[];
}

/** What each layer's config called it and its class, which a custom layer's own class may not share. */
export const savedAs = new WeakMap<object, { className: string; name: string }>();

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

function deserializeNamed(entry: Serialized): unknown {
  try {
    return deserializeObject(entry, 'keras.layers', 'layer');
  } catch (error) {
    const name = (entry.config as Config | null)?.name;
    const isNamed = typeof name !== 'string' || (error instanceof OpError && error.places[0] === name);
    throw isNamed ? error : blamed(name, error);
  }
}

export function layerFrom(entry: unknown): Layer {
  if (isSerialized(entry)) {
    const layer = deserializeNamed(entry);
    if (layer instanceof Layer) {
      savedAs.set(layer, {
        className: entry.class_name,
        name: (entry.saved_name as string | undefined) ?? layer.name,
      });
      return layer;
    }
  }
  throw new InvalidArgumentError(`the config's layers hold ${describe(entry)}, which is no layer`);
}

export function layerEntries({ layers }: Config): LayerEntry[] {
  if (Array.isArray(layers)) return layers as LayerEntry[];
  throw new InvalidArgumentError(`a model's config needs an array of layers, but has ${describe(layers)}`);
}

/** The symbolic inputs and outputs of the model that a config describes. */
export function rebuildNetwork(config: Config): { inputs: unknown; outputs: unknown } {
  const saved = layerEntries(config);
  const entries = saved.map((entry) => {
    const layer = layerFrom(entry);
    const takesStates = !!layer.callParameters()?.includes('initialState');
    const calls = (entry.inbound_nodes ?? []).map((call) =>
      isOlderCall(call) ? upgradeCall(call, takesStates) : (call as SavedCall),
    );
    // A layer that another model shares has calls there too, which this config does not count.
    return {
      name: entry.name ?? layer.name,
      layer,
      calls,
      nodes: calls.length ? [] : [...layer.inboundNodes],
    };
  });
  const byName = new Map(entries.map((entry) => [entry.name, entry]));
  const olderCalls = saved.flatMap((entry) => entry.inbound_nodes ?? []).filter(isOlderCall);
  const firstCalls = olderCalls.length ? firstCallNumbers([olderCalls, config.output_layers]) : undefined;
  let missing: History | undefined;

  function tensorAt(history: History, isEnd: boolean): unknown {
    const [name, node, output] = history;
    const entry = byName.get(name);
    const first = firstCalls?.get(name) ?? (entry && isEnd ? definitionsOf(entry.layer) : 0);
    const tensor = entry?.nodes[Math.max(0, node - first)]?.outputs[output];
    if (!tensor) missing ??= history;
    return tensor ?? history;
  }

  function readCall({ args, kwargs = {} }: SavedCall): Call {
    const read = (value: unknown): unknown =>
      deserializeValue(value, (item) =>
        item.class_name === '__keras_tensor__'
          ? tensorAt(item.config.keras_history as History, false)
          : undefined,
      );
    return { args: read(args) as unknown[], options: withKeys(read(kwargs) as Config, camelCase) };
  }

  const refuseMissing = (): never => {
    throw new InvalidArgumentError(
      `the config needs the tensor ${describe(missing)}, which none of its layers gives`,
    );
  };

  // A shared layer's later call may need a layer that is listed after it.
  while (entries.some(({ calls }) => calls.length)) {
    let hasAdvanced = false;
    for (const { layer, calls, nodes } of entries) {
      for (; calls[0]; calls.shift()) {
        missing = undefined;
        const { args, options } = readCall(calls[0]);
        if (missing) break;
        layer(...(args as [null]), options);
        nodes.push(layer.inboundNodes.at(-1) as Node);
        hasAdvanced = true;
      }
    }
    if (!hasAdvanced) refuseMissing();
  }
  missing = undefined;
  const ends = {
    inputs: mapHistories(config.input_layers, (history) => tensorAt(history, true)),
    outputs: mapHistories(config.output_layers, (history) => tensorAt(history, true)),
  };
  return missing ? refuseMissing() : ends;
}
