// Objects to and from Keras's JSON: `{ module, class_name, config, registered_name }`.
import { describe, nearest } from '../../base/describe.js';
import type { DType } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { isPlainObject, mapNest, mapValues } from '../../base/nest.js';
import { constant } from '../../ops/array/source.js';
import { NDArray } from '../../tensor/ndarray.js';
import { Operand, type TensorLike } from '../../tensor/operand.js';
import { Configurable, type Config } from './configurable.js';
import { snakeCase } from './names.js';
import { parameter, type Parameter } from './parameters.js';
import {
  builtInsOf,
  customObjectScope,
  getRegisteredName,
  getRegisteredObject,
  isPublished,
  type CustomObjects,
} from './registry.js';

export interface Serialized extends Config {
  module?: string | null;
  class_name: string;
  config: Config;
  registered_name?: string | null;
  build_config?: Config | null;
  shared_object_id?: number | undefined;
}

interface Buildable {
  built?: boolean;
  getBuildConfig?(): Config | null;
  buildFromConfig?(config: Config): void;
}

export const isSerialized = (value: unknown): value is Serialized =>
  isPlainObject(value) && typeof value.class_name === 'string' && 'config' in value;

/** Models are found among the layers here, but not in Python. */
const MODEL_MODULES = new Map([
  ['Sequential', 'keras'],
  ['Functional', 'keras.src.models.functional'],
]);

/** What the present `sharingObjects` has met. */
let shared: { ids: Map<object, number>; objects: Map<number, unknown> } | undefined;

/** Runs `body` so that a layer that is used in several places is written with one id, and read as one object. */
export function sharingObjects<R>(body: () => R): R {
  const outer = shared;
  shared = { ids: new Map(), objects: new Map() };
  try {
    return body();
  } finally {
    shared = outer;
  }
}

export function serializeObject(object: Configurable & Buildable): Serialized {
  if (object.getBuildConfig && shared?.ids.has(object) === false) shared.ids.set(object, shared.ids.size + 1);
  const id = shared?.ids.get(object);
  const kind = object.constructor as typeof Configurable;
  const className = object.className();
  const isBuiltIn = isPublished(kind);
  const registeredName = getRegisteredName(kind);
  const buildConfig = object.getBuildConfig?.();
  return {
    module: isBuiltIn ? (MODEL_MODULES.get(className) ?? kind.kerasModule) : null,
    class_name: className,
    config: serializeValue(object.getConfig()) as Config,
    registered_name: isBuiltIn ? null : registeredName === kind.name ? className : registeredName,
    ...(buildConfig && { build_config: buildConfig }),
    ...(id && { shared_object_id: id }),
  };
}

/** Any value, with the objects, functions and tensors in it written as Keras writes them. */
export const serializeValue = (value: unknown): unknown =>
  mapNest(value, (leaf) => {
    if (leaf instanceof Configurable) return serializeObject(leaf);
    if (typeof leaf === 'function')
      return {
        module: 'builtins',
        class_name: 'function',
        config: getRegisteredName(leaf),
        registered_name: 'function',
      };
    if (!(leaf instanceof Operand || leaf instanceof NDArray)) return leaf ?? null;
    const array = leaf instanceof Operand ? leaf.numpy() : leaf;
    const elements = mapNest(array.tolist(), (item) => (typeof item === 'bigint' ? Number(item) : item));
    return {
      class_name: leaf === array ? '__numpy__' : '__tensor__',
      config: { value: elements, dtype: array.dtype },
    };
  });

/** A custom object, or else one of `module`'s, by its own name or by that name in snake_case. */
export function findByName(name: string, module: string, noun: string): unknown {
  const members = builtInsOf(module);
  const names = [...members.keys()];
  const found =
    getRegisteredObject(name) ??
    members.get(name) ??
    members.get(names.find((key) => snakeCase(key) === name.toLowerCase()) ?? name.toLowerCase());
  if (found) return found;
  const spellings = new Set(/^[A-Z]/.test(name) ? names : names.map(snakeCase));
  throw new InvalidArgumentError(`there is no ${noun} named ${describe(name)}.`, {
    suggestions: nearest(name, spellings),
    advice: (spell) => `If it is your own, pass it itself, or name it in ${spell('customObjects')}.`,
  });
}

const isClass = (value: unknown): value is typeof Configurable =>
  typeof value === 'function' && value.prototype instanceof Configurable;

/** `module` is where to look if the JSON does not say, as Keras 2's does not. */
export function deserializeObject(serialized: Serialized, module = 'keras.layers', noun = 'class'): unknown {
  const { class_name: className, config, build_config: buildConfig, shared_object_id: id } = serialized;
  if (id && shared?.objects.has(id)) return shared.objects.get(id);
  if (className === '__lambda__')
    throw new InvalidArgumentError(
      'the config holds Python code, which is never run. Supply the layer as a custom object',
    );
  if (className === 'function') return findByName(config as unknown as string, module, 'function');
  const home = serialized.module && builtInsOf(serialized.module).has(className) ? serialized.module : module;
  const kind =
    getRegisteredObject(serialized.registered_name ?? className) ?? findByName(className, home, noun);
  if (!isClass(kind) || !isPlainObject(config))
    throw new InvalidArgumentError(`${describe(className)} needs a Keras class and an object as its config`);
  const object: Configurable & Buildable = kind.fromConfig(config);
  if (buildConfig && !object.built) object.buildFromConfig?.(buildConfig);
  if (id) shared?.objects.set(id, object);
  return object;
}

/** The inverse of `serializeValue`. `special` may give the value of an object first. */
export function deserializeValue(value: unknown, special?: (serialized: Serialized) => unknown): unknown {
  const inner = (item: unknown): unknown => deserializeValue(item, special);
  if (Array.isArray(value)) return value.map(inner);
  if (!isPlainObject(value)) return value;
  if (!isSerialized(value)) return mapValues(value, inner);
  const { class_name: className, config } = value;
  // Subscripts stay as they are written.
  if (className === '__slice__' || className === '__ellipsis__') return value;
  if (className === '__tuple__') return inner(config.value ?? config);
  if (className !== '__tensor__' && className !== '__numpy__')
    return special?.(value) ?? deserializeObject(value);
  return constant(config.value as TensorLike, config.dtype as DType);
}

/** How one kind of object, such as initializers, is found by name and written to a config. */
export interface Family<T, Given> {
  /** From a name, a config, a class, an instance or a function. Null stays null. */
  get: (identifier: Given | Config | string | null | undefined) => T | null;
  serialize: (object: T | null) => unknown;
  deserialize: (config: unknown, customObjects?: CustomObjects | null) => T | null;
  /** Declares a parameter that takes one. */
  parameter: <Name extends string>(
    name: Name,
    fallback?: string | null,
  ) => Parameter<Name, Given | Serialized | string, T | null>;
}

/** `T` is what an attribute holds: an instance, or a plain function that does the same. */
export function family<T, Given = T | (new () => T)>(
  module: string,
  noun: string,
  isFactory?: (value: unknown) => boolean,
): Family<T, Given> {
  function get(identifier: unknown): T | null {
    if (identifier === null || identifier === undefined) return null;
    let found: unknown = identifier;
    if (typeof identifier === 'string') found = findByName(identifier, module, noun);
    else if (isSerialized(identifier)) found = deserializeObject(identifier, module, noun);
    if (isClass(found) || isFactory?.(found)) return new (found as new () => T)();
    if (typeof found === 'function' || found instanceof Configurable) return found as T;
    throw new InvalidArgumentError(
      `${describe(identifier)} is no ${noun}: pass a name, an instance or a function`,
    );
  }
  return {
    get,
    serialize: serializeValue,
    deserialize: (config, customObjects) => customObjectScope(customObjects, () => get(config)),
    parameter: (name, fallback = null) => parameter(name, fallback, get, serializeValue),
  };
}

/** The inverse of `serializeKerasObject`. */
export const deserializeKerasObject = (config: unknown, customObjects?: CustomObjects | null): unknown =>
  customObjectScope(customObjects, () => deserializeValue(config));
