// What layers, initializers, losses and the like share: declared parameters, a config, and being called.
import { prefixErrors } from '../../base/blame.js';
import { UnimplementedError } from '../../base/errors.js';
import { isPlainObject, mapValues } from '../../base/nest.js';
import { CallSignature } from '../../tensor/keywords.js';
import { INSPECT } from '../../tensor/ndarray.js';
import { callUser, libraryFunction } from '../../tensor/ownership.js';
import { camelCase, snakeCase, withKeys } from './names.js';
import { REQUIRED, type Parameter } from './parameters.js';

/** Keras's own JSON, so its keys are in snake_case. */
export type Config = Record<string, unknown>;

/** What calling an instance runs. */
export const INVOKE = Symbol('invoke');

/** Carries an explicit null through `CallSignature`, which would take it for an argument that is left out. */
const NONE = Symbol('None');

const givenArguments = new WeakMap<object, Record<string, unknown>>();

/** The values of an object's transient parameters. */
export const argumentsOf = (object: Configurable): Record<string, unknown> =>
  givenArguments.get(object) ?? {};

function bindArguments(signature: string, args: unknown[]): unknown[] {
  const marked = (value: unknown): unknown => (value === null ? NONE : value);
  const given = args.map(marked);
  while (given.length && given.at(-1) === undefined) given.pop();
  const last = given.at(-1);
  if (isPlainObject(last)) given[given.length - 1] = mapValues(last, marked);
  return new CallSignature(signature).bind(given).map((value) => (value === NONE ? null : value));
}

/** A function with a class's prototype, and none of a function's own properties in the way of its attributes. */
function callable(prototype: object): Configurable {
  // Whatever of it a user wrote is reached through `callMethod`.
  const self = libraryFunction((...args: unknown[]) => self[INVOKE](args)) as unknown as Configurable;
  for (const key of ['name', 'length']) Reflect.deleteProperty(self, key);
  return Object.setPrototypeOf(self, prototype) as Configurable;
}

const libraryMethods = new WeakSet<object>();

/** Says that a class's methods keep no tensor, so that what they make and do not return can be freed. */
export function markAsLibrary(prototype: object | null): void {
  for (
    ;
    prototype && prototype !== Object.prototype;
    prototype = Object.getPrototypeOf(prototype) as object | null
  ) {
    for (const { value } of Object.values(Object.getOwnPropertyDescriptors(prototype)))
      if (typeof value === 'function') libraryMethods.add(value as object);
  }
}

/** Calls a method that a user may have overridden, as `callUser` calls a function. */
export function callMethod(object: object, name: string, ...args: unknown[]): unknown {
  const method = Reflect.get(object, name) as (...args: unknown[]) => unknown;
  return libraryMethods.has(method) ? method.apply(object, args) : callUser(method.bind(object), ...args);
}

/** The body of a method that a subclass must write. */
export function refuseAbstract(className: string, method: string): never {
  throw new UnimplementedError(`the class ${className} needs the method ${method}`, {
    pythonClass: 'NotImplementedError',
  });
}

/** An instance of a class that has a `call` method is a function, as a Python object with `__call__` is. */
export class Configurable {
  /** @internal In the constructor's order. */
  static parameters: readonly Parameter[] = [];
  /** @internal Where Keras keeps such classes, such as `keras.layers`. */
  static kerasModule = 'keras';

  /** @internal */
  static get signature(): string {
    const words = this.parameters.map(({ name, fallback }) => (fallback === REQUIRED ? name : `${name}?`));
    return `${this.name || 'Layer'}(${words.join(', ')})`;
  }

  /** Makes an instance from what `getConfig` gave. The constructor gets one object, with keys in camelCase. */
  static fromConfig(config: Config): Configurable {
    return new this(withKeys(config, camelCase));
  }

  constructor(...args: unknown[]) {
    const { name, parameters, prototype, signature } = new.target;
    const self = 'call' in prototype ? callable(prototype) : this;
    const values = bindArguments(signature, args);
    const transients: Record<string, unknown> = {};
    givenArguments.set(self, transients);
    parameters.forEach((declared, i) => {
      const given = values[i] === undefined ? declared.fallback : values[i];
      const value = prefixErrors(name, () => declared.read(given as never));
      Reflect.set(declared.isTransient ? transients : self, declared.name, value);
    });
    return self;
  }

  /** The name of its class, from which its automatic name and its config's `class_name` come. */
  className(): string {
    return this.constructor.name;
  }

  /** The arguments that make another like it, as Keras's JSON. */
  getConfig(): Config {
    const config: Config = {};
    for (const declared of (this.constructor as typeof Configurable).parameters) {
      if (declared.isTransient) continue;
      const value: unknown = Reflect.get(this, declared.name);
      const written = declared.write ? declared.write(value) : value;
      if (written !== undefined) config[snakeCase(declared.name)] = written;
    }
    return config;
  }

  /** @internal */
  [INVOKE](args: unknown[]): unknown {
    return callMethod(this, 'call', ...args);
  }

  toString(): string {
    return `<${this.className()}>`;
  }

  [INSPECT](): string {
    return this.toString();
  }
}

// What takes a function, such as `tf.function`, may use these. Inheriting all of Function.prototype would reserve
// `name` and `length`.
for (const name of ['apply', 'bind']) {
  const value: unknown = Reflect.get(Function.prototype, name);
  Object.defineProperty(Configurable.prototype, name, { value, writable: true, configurable: true });
}

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- nothing else matches every list of parameters
export type AnyClass<T> = abstract new (...args: any) => T;

type GivenTo<P> = P extends { read(given: infer Given): unknown } ? Given | null | undefined : never;
type Prefixes<A> = A extends [...infer Init, unknown] ? A | Prefixes<Init> : [];
type Positional<List> = { -readonly [I in keyof List]: GivenTo<List[I]> };

/** The keyword arguments of a list of parameters. */
export type Keywords<List extends readonly Parameter[]> = { [P in List[number] as P['name']]?: GivenTo<P> };

type Attributes<List extends readonly Parameter[]> = {
  [P in List[number] as [ReturnType<P['read']>] extends [never] ? never : P['name']]: ReturnType<P['read']>;
};

type Inherited<Base> = Base extends { keywordTypes?: infer Types } ? NonNullable<Types> : unknown;

/** A class with declared parameters. */
export interface Declared<Instance, List extends readonly Parameter[], Others> {
  new (
    ...args: Partial<Positional<List>> | [...Prefixes<Positional<List>>, Keywords<List> & Others]
  ): Instance & Attributes<List>;
  /** Only a type, for subclasses. */
  readonly keywordTypes?: Keywords<List> & Others;
  /** Makes an instance from what `getConfig` gave. */
  fromConfig(config: Config): Configurable;
}

/**
 * A base for a class that takes these parameters, and after them those of `base` that they do not replace. Each is
 * an attribute by the time the subclass's constructor and fields run.
 */
export function withParameters<Base extends AnyClass<Configurable>, const List extends readonly Parameter[]>(
  base: Base,
  list: List,
): Declared<InstanceType<Base>, List, Omit<Inherited<Base>, List[number]['name']>> {
  const parent = base as unknown as typeof Configurable;
  const inherited = parent.parameters.filter(({ name }) => !list.some((own) => own.name === name));
  return class extends parent {
    static override parameters = [...list, ...inherited];
  } as never;
}
