// Configs as Keras 2, TF.js and other releases of Keras 3 spell them, put into the spelling that layers read.
import { InvalidArgumentError, UnimplementedError } from '../../base/errors.js';
import { isPlainObject, mapValues } from '../../base/nest.js';
import { clipByValue } from '../../ops/elementwise/clip.js';
import type { Tensor } from '../../tensor/operand.js';
import { Configurable, type Config } from '../base/configurable.js';
import { camelCase, snakeCase } from '../base/names.js';
import { builtInsOf, getRegisteredObject } from '../base/registry.js';
import { isSerialized, type Serialized } from '../base/serialization.js';
import { isHistory } from './older-calls.js';

const MODULES = ['layers', 'initializers', 'regularizers', 'constraints', 'optimizers', 'losses', 'metrics'];

const OP_MODULES = ['numpy', 'nn', 'core'].map((name) => `keras.src.ops.${name}`);

/** Settings that change no result. They are dropped where the class has no such parameter. */
const IDLE =
  /^(dtype|seed|implementation|input_length|autocast|(query|key|value)_shape|(kernel|bias)_(initializer|regularizer|constraint)|jit_compile|is_legacy_optimizer|schedule_decay|has_input_vocabulary)$/;

/** Keras 3 changed this activation's slope, and a model must keep the one that it was trained with. */
const keras2HardSigmoid = (x: Tensor): Tensor => clipByValue(x.mul(0.2).add(0.5), 0, 1);
Object.defineProperty(keras2HardSigmoid, 'name', { value: 'keras2_hard_sigmoid' });
builtInsOf('keras.activations').set(keras2HardSigmoid.name, keras2HardSigmoid);

/** TF.js has a camelCase form, in which the values that are Keras's own words are in camelCase too. */
function fromCamelCase(value: unknown, key = ''): unknown {
  if (Array.isArray(value)) return value.map((item) => fromCamelCase(item));
  if (typeof value === 'string')
    return /activation|mode$|format|distribution/i.test(key) ? snakeCase(value) : value;
  if (!isPlainObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [snakeCase(name), fromCamelCase(item, name)]),
  );
}

/** A Lambda's function is Python's, so the user supplies one, or a class, under the layer's name. */
function replaceLambda(entry: Serialized): Serialized {
  const { name, dtype, trainable, batch_input_shape, function: saved, function_type: kind } = entry.config;
  const named = kind === 'function' ? saved : isSerialized(saved) ? saved.config : undefined;
  const supplied =
    getRegisteredObject(String(name)) ?? (typeof named === 'string' && getRegisteredObject(named));
  const config = { name, dtype, trainable, batch_input_shape };
  if (typeof supplied === 'function' && supplied.prototype instanceof Configurable)
    return { ...entry, class_name: String(name), config };
  if (supplied) {
    const { arguments: keywords, output_shape: shape, mask } = entry.config;
    // A shape that is code can be left out, since shapes are found by tracing.
    const isCode = kind !== undefined || (isSerialized(shape) && shape.class_name === '__lambda__');
    const others = { arguments: keywords, mask, ...(!isCode && { output_shape: shape }) };
    return { ...entry, config: { ...config, ...others, function: supplied } };
  }
  const what =
    typeof named === 'string'
      ? `calls the function '${named}', which the file does not hold`
      : 'holds Python code, which is never run';
  throw new InvalidArgumentError(`the Lambda layer '${String(name)}' ${what}.`, {
    advice: (spell) =>
      `Give a function that does the same in ${spell('customObjects')}, under the layer's name.`,
  });
}

function upgradeSettings(className: string, given: Config, isKeras2: boolean): Config {
  const config = { ...given };
  const rename = (from: string, to: string): void => {
    if (from in config) config[to] = config[from];
    Reflect.deleteProperty(config, from);
  };
  rename('lr', 'learning_rate');
  if (className === 'LeakyReLU') rename('alpha', 'negative_slope');
  if (className === 'BatchNormalization' && Array.isArray(config.axis) && config.axis.length === 1)
    config.axis = config.axis[0];
  if (className === 'VarianceScaling' && config.distribution === 'normal')
    config.distribution = 'truncated_normal';
  if (/^GRU(Cell)?$/.test(className)) config.reset_after ??= false;
  if (className === 'Embedding' && 'input_length' in config && Array.isArray(config.batch_input_shape))
    config.batch_input_shape = [config.batch_input_shape[0], config.input_length].flat();
  // In early releases this was the dtype of the indices.
  if (className === 'Embedding' && config.dtype === 'int32') delete config.dtype;
  if (config.reduction === 'auto') delete config.reduction;
  if (!config.use_ema) delete config.ema_overwrite_frequency;
  if (config.groups === 1) delete config.groups;
  if (config.decay === 0) delete config.decay;
  for (const key of ['activation', 'recurrent_activation']) {
    if (isKeras2 && config[key] === 'hard_sigmoid') config[key] = keras2HardSigmoid.name;
    if (config[key] === 'softmax_v2') config[key] = 'softmax';
  }
  return config;
}

function upgradeObject(entry: Serialized, isKeras2: boolean): Serialized {
  const { class_name: given, registered_name: registeredName } = entry;
  // The first Sequential configs were lists of layers.
  if (given === 'Sequential' && Array.isArray(entry.config))
    return { ...entry, config: { layers: entry.config } };
  if (!isPlainObject(entry.config) || getRegisteredObject(registeredName ?? given)) return entry;
  const isReplaced =
    /OpLambda$|^TensorFlowOpLayer$/.test(given) && getRegisteredObject(String(entry.config.name));
  if (given === 'Lambda' || isReplaced) return replaceLambda(entry);
  if (typeof entry.config.vocabulary === 'string')
    throw new InvalidArgumentError(
      `the layer '${String(entry.config.name)}' names a vocabulary file, and a model may not read other files. Save it with the tokens as a list`,
    );
  if (given === 'ThresholdedReLU') {
    const { theta = 1, ...config } = entry.config;
    return upgradeObject({ ...entry, class_name: 'ReLU', config: { ...config, threshold: theta } }, isKeras2);
  }
  if (given === 'CuDNNLSTM' || given === 'CuDNNGRU')
    throw new UnimplementedError(
      `the layer '${String(entry.config.name)}' is a ${given}. Load its weights into a plain ${given.slice(5)} with Keras 2, and save that`,
    );
  // An .h5 names no modules, and an op such as Add differs from the layer only in having no `trainable`.
  const isOperation =
    !isKeras2 && !entry.module && 'inbound_nodes' in entry && !('trainable' in entry.config);
  const home = isOperation && OP_MODULES.find((module) => builtInsOf(module).has(given));
  if (home) return { ...entry, module: home };
  const kind = MODULES.map((module) => builtInsOf(`keras.${module}`).get(given)).find(Boolean);
  const { parameters } = (kind ?? {}) as Partial<typeof Configurable>;
  if (!parameters || 'layers' in entry.config || entry.module?.includes('.ops.')) return entry;
  const isNeeded = ([key, value]: [string, unknown]): boolean =>
    parameters.some(({ name }) => name === camelCase(key)) || !(IDLE.test(key) || (value ?? false) === false);
  const settings = Object.entries(upgradeSettings(given, entry.config, isKeras2));
  return { ...entry, config: Object.fromEntries(settings.filter(isNeeded)) };
}

const withoutSlashes = (name: string): string => name.replaceAll('/', '_');

/** Keras 2 allowed a slash in a layer's name, as in DenseNet's `conv1/conv`. */
function renamed(entry: Serialized): Serialized {
  const saved = (entry.config as Config | null)?.name;
  if (typeof saved !== 'string' || !saved.includes('/')) return entry;
  const name = withoutSlashes(saved);
  return { ...entry, name, saved_name: saved, config: { ...entry.config, name } };
}

/** `kerasVersion` is what the file says wrote it. Only Keras 3 may leave that out. */
export function upgradeConfig(saved: unknown, kerasVersion?: unknown): unknown {
  const isKeras2 = typeof kerasVersion === 'string' && /^([12]\.|tfjs)/.test(kerasVersion);
  function upgrade(value: unknown): unknown {
    if (isHistory(value)) return [withoutSlashes(value[0]), ...value.slice(1).map(upgrade)];
    if (Array.isArray(value)) return value.map(upgrade);
    if (!isPlainObject(value)) return value;
    if (Array.isArray(value.items) && /^(__tuple__|TensorShape)$/.test(String(value.class_name)))
      return upgrade(value.items);
    const inner = mapValues(value, upgrade);
    // Keras 2 lists a call's shapes in another way, and the call itself builds the layer.
    if (isKeras2 && 'inbound_nodes' in inner) delete inner.build_config;
    return isSerialized(inner) ? renamed(upgradeObject(inner, isKeras2)) : inner;
  }
  return upgrade(isPlainObject(saved) && 'className' in saved ? fromCamelCase(saved) : saved);
}
