import { labelled } from '../tensor/keywords.js';
import { api } from './api.js';

/** Gives a class of the core a method that works as a public function does. `run` takes the instance first. */
export function defineMethod<Self>(
  prototype: Self,
  signature: string,
  run: (self: Self, ...args: never[]) => unknown,
): void {
  const call = api(signature.replace('(', '(self, '), run) as (...args: unknown[]) => unknown;
  function method(this: Self, ...args: unknown[]): unknown {
    return call(this, ...args);
  }
  const { name } = labelled(method, signature);
  Object.defineProperty(prototype, name, { value: method, configurable: true, writable: true });
}
