// New models like existing ones, with new weights.
import { describe } from '../../base/describe.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { mapNest, type Nest } from '../../base/nest.js';
import { keywords } from '../../tensor/keywords.js';
import type { Tensor } from '../../tensor/operand.js';
import { callUser } from '../../tensor/ownership.js';
import type { Config } from '../base/configurable.js';
import { customObjectScope, type CustomObjects } from '../base/registry.js';
import { sharingObjects } from '../base/serialization.js';
import { copyLayer } from '../engine/copying.js';
import { InputLayer } from '../engine/input-layer.js';
import { sortedLeaves, type KerasTensor } from '../engine/keras-tensor.js';
import type { Layer } from '../engine/layer.js';
import { Model } from './model.js';
import { layerFrom } from './network-config.js';
import { upgradeConfig } from './older-configs.js';
import { Sequential } from './sequential.js';

const cloneLayer = (layer: Layer): Layer =>
  layer instanceof Sequential || (layer instanceof Model && layer.network)
    ? cloneModel(layer)
    : copyLayer(layer);

/**
 * A model of the same layers, with new weights. `cloneFunction` may give the layer to use in place of each.
 * @example
 * const model = tf.keras.Sequential([tf.keras.Input([3]), tf.keras.layers.Dense(2)]);
 * const twin = tf.keras.models.cloneModel(model);
 * twin.setWeights(model.getWeights());
 */
export const cloneModel = keywords(
  'cloneModel(model, inputTensors*?, cloneFunction?)',
  (model: Model, inputTensors?: Nest<Tensor>, cloneFunction: (layer: Layer) => Layer = cloneLayer): Model => {
    if (!(model instanceof Model))
      throw new InvalidArgumentError(`cloneModel: pass a model, not ${describe(model)}`);
    const { network, name, trainable } = model;
    const clones = new Map<Layer, Layer>();
    function cloneOf(layer: Layer): Layer {
      if (!clones.has(layer))
        clones.set(layer, layer.isOperation ? cloneLayer(layer) : callUser(cloneFunction, layer));
      return clones.get(layer) as Layer;
    }
    const freshInput = (input: unknown): Tensor =>
      InputLayer.fromConfig(network?.sourceOf(input as KerasTensor).layer.getConfig() ?? {}).output;
    const inputs = inputTensors ?? (network && (mapNest(network.inputNest, freshInput) as Nest<Tensor>));
    if (model instanceof Sequential)
      return Sequential(
        [...(inputs ? (sortedLeaves(inputs) as KerasTensor[]) : []), ...model.layers.map(cloneOf)],
        { name, trainable },
      );
    if (!network || !inputs) return cloneLayer(model) as Model;
    return Model(inputs, network.run(sortedLeaves(inputs), undefined, cloneOf) as Nest<Tensor>, {
      name,
      trainable,
    });
  },
);

/** The model that a config describes, in the spelling of any release of Keras. */
export function modelFrom(config: unknown, kerasVersion: unknown): Model {
  const model = sharingObjects(() => layerFrom(upgradeConfig(config, kerasVersion)));
  if (model instanceof Model) return model;
  throw new InvalidArgumentError(`the config is that of a ${model.className()} layer, and not of a model`);
}

/** Makes a model, with new weights, from what `toJson` gave, or `to_json` of Keras 2 or 3. */
export const modelFromJson = keywords(
  'modelFromJson(jsonString, customObjects*?)',
  (jsonString: string, customObjects?: CustomObjects): Model => {
    let parsed: unknown;
    try {
      parsed = JSON.parse(jsonString);
    } catch (cause) {
      throw new InvalidArgumentError(
        `modelFromJson: ${describe(jsonString)} is not JSON. Pass the text that toJson gave`,
        { cause },
      );
    }
    return customObjectScope(customObjects, () =>
      modelFrom(parsed, (parsed as Config | null)?.keras_version),
    );
  },
);
