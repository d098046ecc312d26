// Opens each of Keras's formats as a model, or as weights for one.
import { InvalidArgumentError, OpError } from '../../base/errors.js';
import { isPlainObject } from '../../base/nest.js';
import { Pending } from '../../io/common/pending.js';
import type { Folder } from '../../io/folders/folder.js';
import type { LoadOptions, ModelFormat } from '../../io/model/loaded-model.js';
import { within } from '../../runtime/context.js';
import type { Config } from '../base/configurable.js';
import { customObjectScope } from '../base/registry.js';
import { isSerialized, type Serialized } from '../base/serialization.js';
import { modelFrom } from '../models/cloning.js';
import type { Model } from '../models/model.js';
import type { Hdf5Group } from './hdf5.js';
import { hdf5 } from './hdf5-library.js';
import { layerListOf, listedIn, readLayerList } from './legacy-h5.js';
import { assignAll, withBlankWeights } from './saved-weights.js';
import './tensorflow-layers.js';
import { pairByName, topologyOf, weightsInShards } from './tfjs-layers.js';
import { compileAsSaved, restoreOptimizer } from './training-state.js';
import { addVocabularies, readVocabulary } from './vocabularies.js';
import { numberedWeights, readStore } from './weights-store.js';

export interface KerasFile {
  format: ModelFormat;
  folder: Folder;
  name: string;
}

const WEIGHTS = 'model.weights.h5';

/** Python writes Infinity and NaN, which JSON lacks. */
function parseJson(what: string, content: string | Uint8Array): Config {
  const text = typeof content === 'string' ? content : new TextDecoder().decode(content);
  const plain = /Infinity|NaN/.test(text)
    ? text.replace(
        /"(?:[^"\\]|\\.)*"|Infinity|NaN/g,
        (word) => ({ Infinity: '1e999', NaN: 'null' })[word] ?? word,
      )
    : text;
  try {
    const parsed: unknown = JSON.parse(plain);
    if (isPlainObject(parsed)) return parsed;
    throw new TypeError('it is no object');
  } catch (cause) {
    throw new InvalidArgumentError(`${what} is cut short or damaged: ${(cause as Error).message}`, { cause });
  }
}

const jsonIn = (folder: Folder, name: string): Config => parseJson(`'${name}'`, folder.read(name));
const isKeras2 = (version: unknown): boolean => /^[12]\./.test(String(version));
const versionOf = (folder: Folder): unknown =>
  folder.has('metadata.json') ? jsonIn(folder, 'metadata.json').keras_version : undefined;

function withHdf5<R>(folder: Folder, name: string, use: (root: Hdf5Group) => R): R {
  const { readHdf5 } = hdf5();
  return readHdf5(folder.read(name), use);
}

function refuseUnbuilt(): never {
  throw new InvalidArgumentError(
    'the file does not say what shape of input the model takes. Make the model, call it once, and use loadWeights',
  );
}

function layersIn(entry: unknown): Serialized[] {
  const layers: unknown = isSerialized(entry) && (entry.config as Config | null)?.layers;
  return Array.isArray(layers)
    ? layers.filter(isSerialized).flatMap((layer) => [layer, ...layersIn(layer)])
    : [];
}

/** Keras leaves a shared layer's id out where it first meets the layer inside a Sequential. */
function completeSharedIds(config: Config): void {
  const layers = layersIn(config);
  const textOf = ({ class_name, config: settings }: Serialized): string =>
    JSON.stringify([class_name, settings], (key, value: unknown) =>
      key === 'shared_object_id' ? undefined : value,
    );
  const ids = new Map(
    layers.filter((layer) => layer.shared_object_id).map((layer) => [textOf(layer), layer.shared_object_id]),
  );
  if (ids.size) for (const layer of layers) layer.shared_object_id ??= ids.get(textOf(layer));
}

function openArchive(folder: Folder, compile: boolean): Model {
  const [config, version] = [jsonIn(folder, 'config.json'), versionOf(folder)];
  return withHdf5(folder, WEIGHTS, (root) =>
    withBlankWeights(folder.size(WEIGHTS), () => {
      completeSharedIds(config);
      addVocabularies(config, folder, root);
      const model = modelFrom({ ...config, compile_config: null }, version);
      assignAll(
        readStore(model, root, undefined, (path, holdsText) => readVocabulary(folder, path, holdsText)),
      );
      if (
        !model.weights.length &&
        !model.built &&
        [...root.names].some((name) => !/^(vars|optimizer)$/.test(name))
      )
        refuseUnbuilt();
      if (compile) compileAsSaved(model, config.compile_config);
      restoreOptimizer(model, numberedWeights(root.group('optimizer')), isKeras2(version));
      return model;
    }),
  );
}

function openH5(root: Hdf5Group, bytes: number, compile: boolean): Model {
  const [config, training, version] = ['model_config', 'training_config', 'keras_version'].map(
    (name) => root.texts(name)?.[0],
  );
  const list = layerListOf(root);
  if (!config || !list)
    throw new InvalidArgumentError(
      list || root.names.has('vars')
        ? 'it holds only weights, and not the model. Make the model, and call its loadWeights'
        : "it is an HDF5 file, but not one of Keras's",
    );
  return withBlankWeights(bytes, () => {
    const model = modelFrom(parseJson("the model's config", config), version);
    assignAll(readLayerList(model, list, 'either'));
    if (compile && training) compileAsSaved(model, parseJson('the training config', training));
    if (model.optimizer)
      restoreOptimizer(model, listedIn(root.group('optimizer_weights')), isKeras2(version));
    return model;
  });
}

/** What `to_json` wrote, which is usually published with an `.h5` of the same name for the weights. */
function openConfig(folder: Folder, name: string, config: Config): Model {
  const stem = name.replace(/\.json$/i, '');
  const weights = ['.h5', '.weights.h5', '_weights.h5']
    .map((end) => stem + end)
    .find((file) => folder.has(file));
  if (!weights)
    throw new InvalidArgumentError(
      `it holds only a model's config, and no '${stem}.h5' is beside it. Give the config to keras.models.modelFromJson, and then call loadWeights`,
    );
  return withBlankWeights(folder.size(weights), () => {
    const model = modelFrom(config, config.keras_version);
    readWeights(model, { format: 'h5', folder, name: weights }, false, false);
    return model;
  });
}

function openTfjs(folder: Folder, name: string, compile: boolean): Model {
  const json = jsonIn(folder, name);
  if (!json.modelTopology) return openConfig(folder, name, json);
  const { saved, bytes } = weightsInShards(json, folder);
  const { config, version, training } = topologyOf(json);
  return withBlankWeights(bytes, () => {
    const model = modelFrom(config, version);
    if (saved.length && !model.built) refuseUnbuilt();
    assignAll(pairByName(model, saved));
    if (compile) compileAsSaved(model, training);
    return model;
  });
}

/** A config may hold any JSON in any place, and the layers check only what a programmer could plausibly pass. */
function blamingConfig<R>(read: () => R): R {
  try {
    return read();
  } catch (cause) {
    if (cause instanceof OpError || cause instanceof Pending) throw cause;
    throw new InvalidArgumentError(`the model cannot be made from its config: ${(cause as Error).message}`, {
      cause,
    });
  }
}

export function readModel(
  { format, folder, name }: KerasFile,
  { customObjects, compile = true }: LoadOptions,
): Model {
  function open(): Model {
    if (format === 'keras') return openArchive(folder, compile);
    if (format === 'tfjs-layers') return openTfjs(folder, name, compile);
    if (format === 'h5') return withHdf5(folder, name, (root) => openH5(root, folder.size(name), compile));
    folder.checkDownloaded(name);
    throw new InvalidArgumentError(
      'it is no .keras, .h5 or TF.js layers model. tf.io.loadModel opens SavedModels, checkpoints and graphs',
    );
  }
  return within(null, () => customObjectScope(customObjects, () => blamingConfig(open)));
}

/** Nothing is assigned unless all the weights fit, or `skipMismatch` passes over those that do not. */
export function readWeights(
  model: Model,
  { format, folder, name }: KerasFile,
  skipMismatch: boolean,
  byName: boolean,
): void {
  if (!model.built)
    throw new InvalidArgumentError(
      `${model.name} is not built, so it has no weights yet. Call it on an input, or call build(inputShape)`,
    );
  const onMismatch = skipMismatch
    ? (fault: string) => console.warn(`loadWeights skips a layer: ${fault}`)
    : undefined;
  if (format === 'tfjs-layers')
    return assignAll(pairByName(model, weightsInShards(jsonIn(folder, name), folder).saved, onMismatch));
  if (format !== 'keras' && format !== 'h5')
    throw new InvalidArgumentError(
      'it is no .weights.h5, .keras, .h5 or TF.js layers model. For a checkpoint, use tf.train.Checkpoint',
    );
  const version = format === 'keras' ? versionOf(folder) : undefined;
  withHdf5(folder, format === 'keras' ? WEIGHTS : name, (root) => {
    const list = layerListOf(root);
    if (list) return assignAll(readLayerList(model, list, byName ? 'name' : 'order', onMismatch));
    if (byName)
      throw new InvalidArgumentError(
        'byName is for the older .h5 files, which list layers by name. Use skipMismatch',
      );
    const vocabularyAt = (path: string, holdsText: boolean) =>
      format === 'keras' ? readVocabulary(folder, path, holdsText) : undefined;
    assignAll(readStore(model, root, onMismatch, vocabularyAt));
    restoreOptimizer(model, numberedWeights(root.group('optimizer')), isKeras2(version));
  });
}
