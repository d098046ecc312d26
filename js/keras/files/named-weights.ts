// Matches weights by names such as `sequential/dense_1/kernel:0`, where their order cannot be relied on.
import type { Layer } from '../engine/layer.js';
import type { Weight } from '../engine/weight.js';
import { Model } from '../models/model.js';
import type { SavedWeight } from './saved-weights.js';

const withoutNumber = (name: string): string => name.replace(/_\d+$/, '');

const kindOf = (name: string): string =>
  withoutNumber(name.replace(/.*\/|:\d+$/g, '')).replace('depthwise_kernel', 'kernel');

/** The order of the files that list weights by layer. */
export const listedWeights = (layer: Layer): Weight[] => [
  ...layer.trainableWeights,
  ...layer.nonTrainableWeights,
];

/** The layers with weights, looking inside models but not inside wrappers. */
export const weightedLayers = (layer: Layer): Layer[] =>
  layer instanceof Model
    ? [...new Set(layer.layers.flatMap(weightedLayers))]
    : layer.weights.length
      ? [layer]
      : [];

/** The saved weights of each layer. TensorFlow numbers a scope whose name is taken, so `dense_1` may be `dense`'s. */
export function groupByLayer(
  layers: readonly Layer[],
  saved: readonly SavedWeight[],
): Map<Layer, SavedWeight[]> {
  const byName = new Map(layers.map((layer) => [layer.name, layer]));
  const groups = new Map(layers.map((layer) => [layer, [] as SavedWeight[]]));
  for (const weight of saved) {
    const scopes = weight.name.split('/').slice(0, -1);
    // A name with slashes in the file has underscores here.
    const names = scopes.flatMap((_, from) =>
      scopes.slice(from).map((_last, i) => scopes.slice(from, scopes.length - i).join('_')),
    );
    const owner = [...names, ...names.map(withoutNumber)].map((name) => byName.get(name)).find(Boolean);
    if (owner) groups.get(owner)?.push(weight);
  }
  return groups;
}

/** A layer's saved weights in the order of `variables`, or as they are if their names do not tell. */
export function inOrderOf(
  variables: readonly Weight[],
  saved: readonly SavedWeight[],
): readonly SavedWeight[] {
  const isBackward = ({ name }: SavedWeight): number => Number(/(^|\/)backward_/.test(name));
  const left = saved.toSorted((a, b) => isBackward(a) - isBackward(b));
  const ordered = variables.flatMap((variable) => {
    const at = left.findIndex(({ name }) => kindOf(name) === kindOf(variable.name));
    return at < 0 ? [] : left.splice(at, 1);
  });
  return left.length ? saved : ordered;
}
