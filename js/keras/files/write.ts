// A model as the bytes of each of Keras's formats.
import { strToU8, zipSync } from 'fflate';
import { InvalidArgumentError } from '../../base/errors.js';
import { snapshot } from '../../io/common/snapshot.js';
import type { Variable } from '../../runtime/variable.js';
import type { Config } from '../base/configurable.js';
import { serializeObject, sharingObjects, type Serialized } from '../base/serialization.js';
import type { Model } from '../models/model.js';
import type { Hdf5Writer } from './hdf5.js';
import { hdf5 } from './hdf5-library.js';
import { listedWeights } from './named-weights.js';
import { writeStore } from './weights-store.js';

export type KerasFormat = 'keras' | 'h5' | 'weights';

/** The release whose configs the layers write. */
const KERAS_VERSION = '3.15.1';

/** Settings that Keras refuses as integers. */
const FLOATS = /^(momentum|learning_rate)$/;

/** As Python writes it: an infinity is a bare word, and a whole float has a point. */
function jsonOf(value: unknown): string {
  const mark = `number ${Math.random()} `;
  function marked(key: string, item: unknown): unknown {
    if (item === Infinity || item === -Infinity) return `${mark}${item}`;
    return Number.isInteger(item) && FLOATS.test(key) ? `${mark}${(item as number).toFixed(1)}` : item;
  }
  return JSON.stringify(value, marked).replace(new RegExp(`"${mark}([^"]+)"`, 'g'), '$1');
}

function archiveOf(model: Model, includeOptimizer: boolean): Uint8Array {
  const compiled = includeOptimizer && model.getCompileConfig();
  const config = {
    ...sharingObjects(() => serializeObject(model)),
    ...(compiled && { compile_config: compiled }),
  };
  const metadata = {
    keras_version: KERAS_VERSION,
    date_saved: new Date().toISOString().slice(0, 19).replace('T', '@'),
  };
  const files = {
    'metadata.json': strToU8(jsonOf(metadata)),
    'config.json': strToU8(jsonOf(config)),
    'model.weights.h5': hdf5().writeHdf5((file) => writeStore(file, model, includeOptimizer)),
  };
  return zipSync(files, { level: 0 });
}

/** At the top of an `.h5`, an object has no more than this. */
const bare = ({ class_name, config }: Serialized): Config => ({ class_name, config });

function writeLayerList(file: Hdf5Writer, model: Model, includeOptimizer: boolean): void {
  function list(path: string, variables: readonly (Variable & { path?: string })[]): void {
    const paths = variables.map((variable) => variable.path ?? variable.name);
    const names = paths.map((name, i) => (paths.indexOf(name) === i ? name : `${name}_${i}`));
    file.group(path, { weight_names: names });
    variables.forEach((variable, i) => file.dataset(`${path}/${String(names[i])}`, snapshot(variable)));
  }
  const about = { backend: 'tensorflow', keras_version: KERAS_VERSION };
  file.group('', { ...about, model_config: jsonOf(bare(serializeObject(model))) });
  file.group('model_weights', { ...about, layer_names: model.layers.map(({ name }) => name) });
  for (const layer of model.layers) list(`model_weights/${layer.name}`, listedWeights(layer));
  list('model_weights/top_level_model_weights', model.ownWeights());
  const compiled = includeOptimizer && model.getCompileConfig();
  if (!compiled || !model.optimizer) return;
  const { optimizer, ...others } = compiled;
  file.group('', {
    training_config: jsonOf({
      ...others,
      optimizer_config: bare(optimizer as Serialized),
    }),
  });
  list('optimizer_weights', model.optimizer.variables);
}

export function encodeModel(model: Model, format: KerasFormat, includeOptimizer: boolean): Uint8Array {
  const { writeHdf5 } = hdf5();
  if (!model.built)
    throw new InvalidArgumentError(
      `${model.name} is not built, so it has no weights to save. Call it on an input, or call build(inputShape)`,
    );
  // Keras makes all of an optimizer's state when it opens a model, and then expects it in the file.
  if (format !== 'weights' && includeOptimizer && model.optimizer?.built === false)
    model.optimizer.build(model.trainableVariables);
  if (format === 'keras') return archiveOf(model, includeOptimizer);
  return writeHdf5((file) => (format === 'h5' ? writeLayerList : writeStore)(file, model, includeOptimizer));
}
