// The JavaScript class behind each Python subclass. python/tensorscope/keras/subclasses.py is the other half.
import { isPlainObject, mapNest } from '../base/nest.js';
import { enterCustomObjects, getCustomObjects } from '../keras/base/registry.js';
import { PlainFloat } from './plain-float.js';

type Hook = (...args: unknown[]) => unknown;
type Base = new (...args: unknown[]) => object;

/** The library's prototype behind each instance that Python has finished making. */
const inheritedBy = new WeakMap<object, object>();

const inherited = (self: object, name: string): unknown =>
  Reflect.get(inheritedBy.get(self) ?? self, name, self);

const withPlainNumbers = (nest: unknown): unknown =>
  mapNest(nest, (leaf) => (leaf instanceof PlainFloat ? leaf.plainValue : leaf));

/** What becomes of the results of some of Python's methods. */
const AFTERWARDS: Record<string, (result: unknown, self: object, args: unknown[]) => unknown> = {
  getConfig: withPlainNumbers,
  trackedChildren: (children, self) => [...Object.entries(self), ...(children as unknown[])],
  // Python has changed a copy of the logs.
  onEpochEnd(changed, _self, [, logs]) {
    if (isPlainObject(logs)) Object.assign(logs, withPlainNumbers(changed));
  },
};

export const subclassing = {
  /** Each of `methods` and `getters` gets the instance first. Until that is made, the base's own stand in. */
  subclass(
    base: Base,
    name: string,
    methods: Record<string, Hook>,
    getters: Record<string, Hook>,
    fromConfig: Hook,
  ): Base {
    const original = base.prototype as Record<string, Hook | undefined>;
    class Subclass extends base {
      static fromConfig = (config: unknown): unknown => fromConfig(config);

      constructor(...args: unknown[]) {
        super(...args);
        inheritedBy.set(this, original);
      }
    }
    for (const [key, hook] of Object.entries(methods)) {
      function method(this: object, ...args: unknown[]): unknown {
        if (!inheritedBy.has(this)) return original[key]?.apply(this, args);
        const result = hook(this, ...args);
        return (AFTERWARDS[key] ? AFTERWARDS[key](result, this, args) : result) ?? undefined;
      }
      Object.defineProperty(Subclass.prototype, key, { value: method, writable: true });
    }
    for (const [key, hook] of Object.entries(getters)) {
      Object.defineProperty(Subclass.prototype, key, {
        get(this: object) {
          return inheritedBy.has(this) ? hook(this) : (Reflect.get(original, key, this) as unknown);
        },
      });
    }
    return Object.defineProperty(Subclass, 'name', { value: name });
  },

  /** For `super()`: the library's own property, and the result of its own method. */
  inherited,
  callInherited: (self: object, name: string, ...args: unknown[]): unknown =>
    (inherited(self, name) as Hook).apply(self, args),

  enterCustomObjects,
  register(name: string, custom: unknown): void {
    getCustomObjects()[name] = custom;
  },

  /** Whether an attribute of this name is the library's to keep. */
  isSettable(self: object, name: string): boolean {
    if (Object.hasOwn(self, name)) return name !== 'build';
    for (let holder: object | null = self; holder; holder = Reflect.getPrototypeOf(holder)) {
      const member = Object.getOwnPropertyDescriptor(holder, name);
      if (member) return member.set !== undefined;
    }
    return false;
  },
};
