// The vocabularies that a `.keras` archive keeps as text files, at the same paths as the layers' weights.
import { isPlainObject } from '../../base/nest.js';
import type { Folder } from '../../io/folders/folder.js';
import { isSerialized } from '../base/serialization.js';
import type { Hdf5Group } from './hdf5.js';
import { listNamer } from './weight-paths.js';
import { idfWeightsIn } from './weights-store.js';

const fileAt = (path: string): string => `assets/${path}/vocabulary.txt`;

export function readVocabulary(
  folder: Folder,
  path: string,
  holdsText: boolean,
): string[] | number[] | undefined {
  if (!folder.has(fileAt(path))) return undefined;
  const lines = new TextDecoder().decode(folder.read(fileAt(path))).split(/\r?\n/);
  if (lines.at(-1) === '') lines.pop();
  return holdsText ? lines : lines.map(Number);
}

/** Puts the vocabularies into the config, since the shapes in a model can depend on them. */
export function addVocabularies(entry: unknown, folder: Folder, root: Hdf5Group, path: string[] = []): void {
  if (!isSerialized(entry) || !isPlainObject(entry.config)) return;
  const { config, class_name: className } = entry;
  const nameFor = listNamer();
  for (const layer of Array.isArray(config.layers) ? config.layers.filter(isSerialized) : [])
    addVocabularies(layer, folder, root, [...path, 'layers', nameFor(layer.class_name)]);
  if (!/^(TextVectorization|StringLookup|IntegerLookup)$/.test(className) || config.vocabulary) return;
  const tokens = readVocabulary(folder, path.join('/'), className !== 'IntegerLookup');
  if (!tokens) return;
  config.vocabulary = tokens;
  config.idf_weights = idfWeightsIn(root.group(path.join('/')), tokens.length);
}
