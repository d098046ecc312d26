// Which model a place holds, and in which format. A file is known by its content, and a folder by its files' names.
import { describe } from '../../base/describe.js';
import { InvalidArgumentError, NotFoundError } from '../../base/errors.js';
import { CHECKPOINT_PART } from '../bundles/messages.js';
import { ANY_FORMAT, kindOf } from '../common/file-kinds.js';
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
const USUAL_NAMES = [...SAVED_MODELS, 'model.json'];
const MAX_SUBFOLDERS = 100;
const TFJS_SHARD = /shard ?\d+of\d+(\.bin)?$|weights\.bin$/i;
const KERAS_FILE = /\.(keras|h5|hdf5)$/i;

function formatOfJson(folder: Folder, name: string): ModelFormat {
  if (name === 'config.json' && folder.has('model.weights.h5')) return 'keras';
  const text = new TextDecoder().decode(folder.read(name));
  // A graph model's metadata may hold anything.
  if (/"format"\s*:\s*"graph-model"/.test(text)) return 'tfjs-graph';
  if (/"class(_n|N)ame"\s*:/.test(text)) return 'tfjs-layers';
  return text.includes('"modelTopology"') ? 'tfjs-graph' : 'graph';
}

/** Such a file would otherwise be blamed for not being a graph. */
function refuseByName(name: string): void {
  if (KERAS_FILE.test(name))
    throw new InvalidArgumentError(
      'it is neither a zip archive nor HDF5, as a Keras file is. Download or copy it again',
    );
  if (TFJS_SHARD.test(name))
    throw new InvalidArgumentError(
      "it is a shard of a TF.js model's weights. Open the model.json, with all its shards beside it",
    );
}

function formatOfFile(folder: Folder, name: string): ModelFormat {
  const start = folder.read(name, 0, 256);
  const text = new TextDecoder().decode(start);
  if (kindOf(start, { hdf5: '' })) return 'h5';
  // People give frozen graphs this name too. A graph starts with its first node, whose tag is a line feed.
  if (SAVED_MODELS.includes(name))
    return (name.endsWith('.pb') ? /^\n/ : /^\s*node\b/).test(text) ? 'graph' : 'saved-model';
  if (CHECKPOINT_PART.test(name) || name === 'checkpoint') return 'checkpoint';
  // A SavedModel under another name starts with its version, and a MetaGraph does not.
  if (kindOf(start, { savedModel: '' }))
    return /^\s*([\b]|saved_model|meta_graphs)/.test(text) ? 'saved-model' : 'checkpoint';
  if (/^\s*\{/.test(text)) return formatOfJson(folder, name);
  if (!kindOf(start, ANY_FORMAT)) refuseByName(name);
  return 'graph';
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
  const usual = USUAL_NAMES.find(has);
  if (usual) return inFile({ folder, name: usual }, depth);
  if (has('config.json') && (has('model.weights.h5') || (depth && has('metadata.json'))))
    return { format: 'keras', folder, name: 'config.json' };
  const files = names.filter((name) => !name.endsWith('/'));
  const main = mainFileAmong(files);
  if (main) return inFile({ folder, name: main }, depth);
  const checkpoint = has('checkpoint') ? 'checkpoint' : files.find((name) => CHECKPOINT_PART.test(name));
  if (checkpoint) return { format: 'checkpoint', folder, name: checkpoint };
  const inner = likeliestSubfolder(
    folder,
    names.filter((name) => name.endsWith('/')),
  );
  return inner === undefined ? undefined : inFolder(folder.folder(inner), depth + 1);
}

/** Undefined also if a checkpoint with a graph is likelier: what lies beside one is mostly a graph without values. */
function mainFileAmong(files: string[]): string | undefined {
  const named = (pattern: RegExp): string[] => files.filter((name) => pattern.test(name));
  if (named(/\.meta$/).length) return theOnly(named(/frozen.*\.pb$/i));
  const keras = named(KERAS_FILE);
  const others = likeliestModels(files).filter((name) => /\.(pb|pbtxt|json|zip)$/i.test(name));
  return (
    theOnly(keras.filter((name) => !/weights/i.test(name))) ??
    (others.length === 1 ? others[0] : undefined) ??
    theOnly(keras) ??
    theOnly(others)
  );
}

/**
 * TensorFlow Serving has a numbered folder for each version, archives have one around the model, and a project has the
 * model's beside others.
 */
function likeliestSubfolder(folder: Folder, names: string[]): string | undefined {
  const versions = names.filter((name) => /^\d+\/$/.test(name)).sort((a, b) => parseInt(b) - parseInt(a));
  if (versions.length || names.length === 1) return versions[0] ?? names[0];
  const holdsModel = (name: string): boolean => USUAL_NAMES.some((usual) => folder.folder(name).has(usual));
  return theOnly(names.slice(0, MAX_SUBFOLDERS).filter(holdsModel));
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
