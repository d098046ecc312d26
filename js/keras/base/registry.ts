// Finds classes and functions by the names that configs hold: the library's own, and users' custom objects.
import { runInside, type Entered } from '../../base/contexts.js';
import { onReset } from '../../base/reset.js';
import { keywords } from '../../tensor/keywords.js';
import { Configurable, markAsLibrary, type AnyClass, type Config } from './configurable.js';

export type CustomObjects = Record<string, unknown>;

/** By Keras's module, and then by name. */
const builtIn = new Map<string, Map<string, unknown>>();
const published = new WeakSet<object>();
const registeredNames = new WeakMap<object, string>();
let registered: CustomObjects = {};
const scopes: CustomObjects[] = [];

onReset(() => {
  registered = {};
});

/** What the library has in one of Keras's modules, such as `keras.layers`. Add to it for an alias or a function. */
export function builtInsOf(module: string): Map<string, unknown> {
  let members = builtIn.get(module);
  if (!members) builtIn.set(module, (members = new Map<string, unknown>()));
  return members;
}

export const isPublished = (value: object): boolean => published.has(value);

/** A class that also works without `new`. */
export type Published<Class extends AnyClass<unknown>> = {
  (...args: ConstructorParameters<Class>): InstanceType<Class>;
  new (...args: ConstructorParameters<Class>): InstanceType<Class>;
  readonly keywordTypes?: Class extends { keywordTypes?: infer Types } ? Types : unknown;
  /** Makes an instance from what `getConfig` gave. */
  fromConfig(config: Config, customObjects?: CustomObjects): InstanceType<Class>;
};

/** Gives a class Keras's name for it, lets configs find it by that name or an alias, and makes `new` optional. */
export function publish<Class extends AnyClass<Configurable>>(
  name: string,
  implementation: Class,
  ...aliases: string[]
): Published<Class> {
  const plain = implementation as unknown as typeof Configurable;
  const { kerasModule, prototype } = plain;
  Object.defineProperty(implementation, 'name', { value: name });
  markAsLibrary(prototype);
  const constructor: typeof Configurable = new Proxy(plain, {
    apply: (_class, _this, args) => new constructor(...(args as never[])),
  });
  prototype.constructor = constructor;
  published.add(constructor);
  for (const key of [name, ...aliases]) builtInsOf(kerasModule).set(key, constructor);
  return constructor as never;
}

/** The custom objects that are known everywhere, by name. Add to it to register one. */
export const getCustomObjects = keywords('getCustomObjects()', (): CustomObjects => registered);

/** The custom object with this name, or null. */
export const getRegisteredObject = keywords(
  'getRegisteredObject(name)',
  (name: string): unknown =>
    [registered, ...scopes].findLast((objects) => Object.hasOwn(objects, name))?.[name] ?? null,
);

/** The name under which a class or a function is saved. */
export const getRegisteredName = keywords(
  'getRegisteredName(obj)',
  (object: { name: string }): string => registeredNames.get(object) ?? object.name,
);

/**
 * Gives a function that registers a class or a function of yours, so that configs that name it can be read.
 * @example
 * class Double extends tf.keras.layers.Layer {
 *   call(x) {
 *     return x.mul(2);
 *   }
 * }
 * tf.keras.saving.registerKerasSerializable('Mine')(Double);
 * tf.keras.saving.getRegisteredName(Double); // 'Mine>Double'
 */
export const registerKerasSerializable = keywords(
  'registerKerasSerializable(package?, name?)',
  (packageName: string = 'Custom', name?: string) =>
    <T extends { name: string }>(object: T): T => {
      const fullName = `${packageName}>${name ?? object.name}`;
      registered[fullName] = object;
      registeredNames.set(object, fullName);
      return object;
    },
);

export function enterCustomObjects(objects: CustomObjects | null | undefined): Entered {
  scopes.push(objects ?? {});
  return { value: undefined, undo: () => void scopes.pop() };
}

/** Runs `body` with these custom objects known by their keys. */
export function customObjectScope<R>(customObjects: CustomObjects | null | undefined, body: () => R): R {
  return runInside('customObjectScope', enterCustomObjects(customObjects), body);
}
