// The `.h5` layout, which lists weights by layer: whole models of Keras 2 and 3, and the weights files of Keras 2.
import { InvalidArgumentError } from '../../base/errors.js';
import type { Layer } from '../engine/layer.js';
import { Model } from '../models/model.js';
import type { Hdf5Group } from './hdf5.js';
import { groupByLayer, inOrderOf, listedWeights, weightedLayers } from './named-weights.js';
import { pairUp, type Assignment, type SavedWeight } from './saved-weights.js';

type OnMismatch = ((fault: string) => void) | undefined;

export const listedIn = (group: Hdf5Group | undefined): SavedWeight[] =>
  group?.texts('weight_names')?.map((name) => group.weight(name)) ?? [];

/** The group that lists the layers, if the file has this layout. */
export const layerListOf = (root: Hdf5Group): Hdf5Group | undefined =>
  [root, root.group('model_weights')].find((group) => group?.texts('layer_names'));

/** A nested model's order depends on what was frozen when it was saved, so names count for more where they tell. */
function pairLayer(layer: Layer, saved: SavedWeight[], onMismatch: OnMismatch): Assignment[] {
  if (layer instanceof Model && layer.weights.length === saved.length) {
    const groups = [...groupByLayer(weightedLayers(layer), saved)];
    const isWhole = groups.flatMap(([, weights]) => weights).length === saved.length;
    if (isWhole && groups.every(([inner, weights]) => inner.weights.length === weights.length))
      return groups.flatMap(([inner, weights]) => pairLayer(inner, weights, onMismatch));
  }
  const variables = listedWeights(layer);
  return pairUp(
    layer.name,
    variables,
    layer instanceof Model ? saved : inOrderOf(variables, saved),
    onMismatch,
  );
}

/** With 'name', layers that the file lacks are left alone. 'either' goes by name if the file has all the names. */
export function readLayerList(
  model: Model,
  list: Hdf5Group,
  match: 'order' | 'name' | 'either',
  onMismatch?: OnMismatch,
): Assignment[] {
  const saved = (list.texts('layer_names') ?? [])
    .map((name): [string, SavedWeight[]] => [name.replaceAll('/', '_'), listedIn(list.group(name))])
    .filter(([, weights]) => weights.length);
  const layers = model.layers.filter((layer) => layer.weights.length);
  const byName = new Map(saved);
  const isInOrder =
    match === 'order' || (match === 'either' && !layers.every(({ name }) => byName.has(name)));
  if (match !== 'name' && layers.length !== saved.length)
    throw new InvalidArgumentError(
      `the model has ${layers.length} layers with weights, but the file has ${saved.length}.`,
      {
        advice: (spell) =>
          match === 'order'
            ? `To load only those whose names agree, set ${spell('byName')}.`
            : 'The file is damaged.',
      },
    );
  const ofLayers = layers.flatMap((layer, i) => {
    const weights = isInOrder ? saved[i]?.[1] : byName.get(layer.name);
    return weights ? pairLayer(layer, weights, onMismatch) : [];
  });
  const own = listedIn(list.group('top_level_model_weights'));
  return own.length || match !== 'name'
    ? [...ofLayers, ...pairUp(model.name, model.ownWeights(), own, onMismatch)]
    : ofLayers;
}
