// Which model a place holds, and in which format. A file is known by its content, and a folder by its files' names.
import { describe } from '../../base/describe.js';
import { InvalidArgumentError, NotFoundError } from '../../base/errors.js';
import { CHECKPOINT_PART } from '../bundles/messages.js';
import { kindOf } from '../common/file-kinds.js';
import type { Folder } from '../folders/folder.js';
import { unzipped, type Place } from '../folders/locate.js';
import type { ModelFormat } from '../model/loaded-model.js';
import { likeliestModels } from '../readers/model-names.js';

/** `name` is the model's main file. For a checkpoint it is any of its files, or its prefix. */
export interface Found {
  format: ModelFormat;
  folder: Folder;
  name: string;
}

const MAX_DEPTH = 6;
const SAVED_MODELS = ['saved_model.pb', 'saved_model.pbtxt'];
const KERAS_FILE = /\.(keras|h5|hdf5)$/i;

function formatOfFile(folder: Folder, name: string): ModelFormat {
  const start = folder.read(name, 0, 256);
  if (kindOf(start, { hdf5: '' })) return 'h5';
  if (SAVED_MODELS.includes(name)) return 'saved-model';
  if (CHECKPOINT_PART.test(name) || name === 'checkpoint') return 'checkpoint';
  // A SavedModel under another name starts with its version, and a MetaGraph does not.
  if (kindOf(start, { savedModel: '' }))
    return /^\s*([\b]|saved_model|meta_graphs)/.test(new TextDecoder().decode(start))
      ? 'saved-model'
      : 'checkpoint';
  if (!/^\s*\{/.test(new TextDecoder().decode(start))) return 'graph';
  if (name === 'config.json' && folder.has('model.weights.h5')) return 'keras';
  const text = new TextDecoder().decode(folder.read(name));
  if (/"class(_n|N)ame"\s*:/.test(text)) return 'tfjs-layers';
  return text.includes('"modelTopology"') ? 'tfjs-graph' : 'graph';
}

function inFile(place: Place & { name: string }, depth: number): Found | undefined {
  const inside = unzipped(place);
  if (inside !== place) return inFolder(inside.folder, depth + 1);
  return { ...place, format: formatOfFile(place.folder, place.name) };
}

function theOnly(names: string[]): string | undefined {
  if (names.length < 2) return names[0];
  throw new InvalidArgumentError(`it holds several models: ${describe(names)}. Name one`);
}

function inFolder(folder: Folder, depth: number): Found | undefined {
  if (depth > MAX_DEPTH) return undefined;
  const names = folder.list();
  // A server lists nothing, and has to be asked for each name.
  const has = (name: string): boolean => (names.length ? names.includes(name) : folder.has(name));
  const savedModel = SAVED_MODELS.find(has);
  if (savedModel) return { format: 'saved-model', folder, name: savedModel };
  if (has('model.json')) return inFile({ folder, name: 'model.json' }, depth);
  if (has('config.json') && (has('model.weights.h5') || (depth && has('metadata.json'))))
    return { format: 'keras', folder, name: 'config.json' };
  const files = names.filter((name) => !name.endsWith('/'));
  const hasGraph = files.some((name) => name.endsWith('.meta')) || !names.length;
  const checkpoint = has('checkpoint') ? 'checkpoint' : files.find((name) => CHECKPOINT_PART.test(name));
  if (checkpoint && hasGraph) return { format: 'checkpoint', folder, name: checkpoint };
  const keras = files.filter((name) => KERAS_FILE.test(name));
  const whole = keras.filter((name) => !/weights/i.test(name));
  const name =
    theOnly(whole.length ? whole : keras) ??
    theOnly(likeliestModels(files).filter((other) => /\.(pb|pbtxt|json|zip)$/i.test(other)));
  if (name) return inFile({ folder, name }, depth);
  if (checkpoint) return { format: 'checkpoint', folder, name: checkpoint };
  return inSubfolder(
    folder,
    names.filter((other) => other.endsWith('/')),
    depth,
  );
}

/** Archives have a folder around the model, and TensorFlow Serving a numbered one for each version. */
function inSubfolder(folder: Folder, names: string[], depth: number): Found | undefined {
  const versions = names.filter((name) => /^\d+\/$/.test(name)).sort((a, b) => parseInt(b) - parseInt(a));
  const inner = versions[0] ?? (names.length === 1 ? names[0] : undefined);
  return inner === undefined ? undefined : inFolder(folder.folder(inner), depth + 1);
}

export function detect({ folder, name }: Place): Found {
  const isFile = name !== undefined && folder.has(name);
  if (name !== undefined && !isFile) {
    const isPrefix = ['.index', '.meta', '.data-00000-of-00001'].some((ending) => folder.has(name + ending));
    if (isPrefix) return { format: 'checkpoint', folder, name };
  }
  const searched = name === undefined || isFile ? folder : folder.folder(name);
  const found = isFile ? inFile({ folder, name }, 0) : inFolder(searched, 0);
  if (found) return found;
  const names = (isFile ? unzipped({ folder, name }).folder : searched).list();
  if (!names.length && name !== undefined) throw new NotFoundError('there is no such file');
  throw new NotFoundError(
    `it holds no model, but ${names.length ? describe(names) : 'nothing'}. Look for a saved_model.pb, a checkpoint's .meta, a .keras or .h5 file, a model.json or a .pb`,
  );
}
