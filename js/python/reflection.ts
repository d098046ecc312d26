// What Python needs to know to make its own functions and classes from the library's.
import type { Handles } from './handles.js';

const signatureOf = (value: unknown): string | null => (value as { signature?: string }).signature ?? null;

/** Arrow functions have no prototype, and a plain `function` has one with nothing on it. */
function isClass(value: { prototype?: object; name: string }): boolean {
  const { prototype } = value;
  if (!prototype) return false;
  const hasMembers = Reflect.ownKeys(prototype).length > 1;
  const isDeclared = Function.prototype.toString.call(value).startsWith('class');
  return isDeclared || hasMembers || Object.getPrototypeOf(prototype) !== Object.prototype;
}

export function reflection(handles: Handles) {
  return {
    /** A function's name and signature, and the handle of its prototype if it is a class. */
    describeFunction: (value: { name: string; prototype: object }) => [
      value.name,
      signatureOf(value),
      isClass(value) ? handles.give(value.prototype) : null,
    ],

    /** A class's name, its base's prototype, its methods with their signatures, and its accessors. */
    describePrototype(handle: number) {
      const prototype = handles.get(handle);
      const base = Object.getPrototypeOf(prototype) as object | null;
      const members = Object.entries(Object.getOwnPropertyDescriptors(prototype)).filter(
        ([name]) => name !== 'constructor',
      );
      const methods = members.filter(([, { value }]) => typeof value === 'function');
      return [
        prototype.constructor.name,
        base && base !== Object.prototype ? handles.give(base) : null,
        methods.map(([name, { value }]) => [name, signatureOf(value)]),
        members.filter(([, member]) => member.get !== undefined).map(([name]) => name),
        Object.hasOwn(prototype, Symbol.iterator),
      ];
    },

    keys: (value: object) => Object.keys(value),
    has: (value: object, name: string) => name in value,
    text: (value: { toString(): string }) => value.toString(),
    iterate(values: Iterable<unknown>) {
      const iterator = values[Symbol.iterator]();
      return (): unknown[] => {
        const step = iterator.next();
        return step.done ? [] : [step.value];
      };
    },
  };
}
