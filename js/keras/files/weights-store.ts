// The weights file of Keras 3: a `.weights.h5`, and the same inside a `.keras`.
import { InvalidArgumentError } from '../../base/errors.js';
import { eagerly, snapshot } from '../../io/common/snapshot.js';
import type { TensorLike } from '../../tensor/operand.js';
import { Layer } from '../engine/layer.js';
import type { Model } from '../models/model.js';
import { VocabularyLayer } from '../text/lookups.js';
import type { Hdf5Group, Hdf5Writer } from './hdf5.js';
import { pairUp, wholeOf, type Assignment, type SavedWeight } from './saved-weights.js';
import { childrenOf, savedChildrenOf } from './weight-paths.js';

/** The numbered weights of the group `vars`. */
export function numberedWeights(owner: Hdf5Group | undefined): SavedWeight[] {
  const vars = owner?.group('vars');
  const weights: SavedWeight[] = [];
  while (vars?.names.has(String(weights.length))) weights.push(vars.weight(String(weights.length)));
  return weights;
}

/** Earlier releases kept some attributes private, and on Windows joined the first names with a backslash. */
function groupAt(root: Hdf5Group, parent: Hdf5Group | undefined, path: string[]): Hdf5Group | undefined {
  const name = path.at(-1) ?? '';
  const spellings = [name, `_${name}`, ...(name === 'layers' ? ['_layer_checkpoint_dependencies'] : [])];
  const joined = path.join('\\');
  const onWindows = [joined, joined.replace(/(?<=^|\\)layers(?=\\)/g, '_layer_checkpoint_dependencies')];
  return (
    spellings.map((spelling) => parent?.group(spelling)).find(Boolean) ??
    onWindows.map((form) => root.group(form)).find(Boolean)
  );
}

/** Each layer that the file has a group for. A layer with several paths is stored under just one. */
function findGroups(model: Model, root: Hdf5Group): Map<Layer, { group: Hdf5Group; path: string }> {
  const found = new Map<Layer, { group: Hdf5Group; path: string }>();
  function visit(node: object, group: Hdf5Group | undefined, path: string[]): void {
    if (node instanceof Layer) {
      if (found.has(node) || !group) return;
      found.set(node, { group, path: path.join('/') });
    }
    for (const [name, child] of savedChildrenOf(node))
      visit(child, groupAt(root, group, [...path, name]), [...path, name]);
  }
  visit(model, root, []);
  return found;
}

/** The inverse document frequencies of a lookup layer, if the group has them. */
export function idfWeightsIn(group: Hdf5Group | undefined, count: number): number[] | null {
  const vars = group?.group('vars');
  if (!vars?.names.has('idf_weights')) return null;
  const saved = vars.weight('idf_weights');
  if (saved.shape.length !== 1) throw new InvalidArgumentError('its idf_weights are not a vector');
  const head = { ...saved, shape: [Math.min(count, saved.shape[0] ?? 0)] };
  return eagerly(() => wholeOf(head).numpy()).tolist<number[]>();
}

/** `vocabularyAt` gives the tokens that an archive keeps beside the weights. */
export function readStore(
  model: Model,
  root: Hdf5Group,
  onMismatch?: (fault: string) => void,
  vocabularyAt?: (path: string, holdsText: boolean) => string[] | number[] | undefined,
): Assignment[] {
  const groups = findGroups(model, root);
  const assignments = ([...model.flattenLayers()] as Layer[]).flatMap((layer) =>
    pairUp(layer.name, layer.ownWeights(), numberedWeights(groups.get(layer)?.group), onMismatch),
  );
  for (const [layer, { group, path }] of groups) {
    if (!(layer instanceof VocabularyLayer)) continue;
    const known = layer.getVocabulary(false).length ? layer.getVocabulary() : undefined;
    const tokens = known ?? vocabularyAt?.(path, layer.className() !== 'IntegerLookup');
    const idfWeights = tokens && idfWeightsIn(group, tokens.length);
    if (tokens && (!known || idfWeights)) layer.setVocabulary(tokens, idfWeights);
  }
  return assignments;
}

function writeIdfWeights(file: Hdf5Writer, layer: VocabularyLayer, path: string): void {
  const weights = layer.getIdfWeights();
  if (!weights) return;
  // Keras pads them as it does the output.
  const { padToMaxTokens, maxTokens } = layer as { padToMaxTokens?: boolean; maxTokens?: number };
  const padded = Float32Array.from(
    { length: padToMaxTokens ? Number(maxTokens) : weights.length },
    (_, i) => weights[i] ?? 0,
  );
  // Keras's TextVectorization holds a lookup layer, and both save them.
  const owners = layer.className() === 'TextVectorization' ? [path, `${path}/_lookup_layer`] : [path];
  for (const owner of owners) file.dataset(`${owner}/vars/idf_weights`, snapshot(padded));
}

export function writeStore(file: Hdf5Writer, model: Model, includeOptimizer: boolean): void {
  function write(path: string[], name: string, values: readonly TensorLike[]): void {
    const vars = [...path, 'vars'].join('/');
    file.group(vars, { name });
    values.forEach((value, i) => file.dataset(`${vars}/${i}`, snapshot(value)));
  }
  const written = new Set<object>();
  function visit(node: object, path: string[]): void {
    if (written.has(node)) return;
    written.add(node);
    if (node instanceof Layer) write(path, node.name, node.ownWeights());
    if (node instanceof VocabularyLayer) writeIdfWeights(file, node, path.join('/'));
    for (const [name, child] of childrenOf(node)) visit(child, [...path, name]);
  }
  visit(model, []);
  const { optimizer } = model;
  if (optimizer && includeOptimizer) write(['optimizer'], optimizer.name, optimizer.variables);
}
