// Values cross as JSON, in which every object is tagged by its key `$`. python/tensorscope/codec.py is the other half.
import { arrayTypeOf, dtypeOfArray, type DType, type TypedArray } from '../base/dtypes.js';
import { OpError } from '../base/errors.js';
import { fieldsOf, isPlainObject, withFields } from '../base/nest.js';
import { isMap } from '../base/realms.js';
import { undecoded } from '../engine/transfer.js';
import { isEager } from '../tensor/eager-tensor.js';
import { NDArray } from '../tensor/ndarray.js';
import { toLatin1 } from './additions/latin1.js';
import { tensorOfBytes } from './elements.js';
import { Guests, PythonFailure, PythonObject, type Interpreter } from './guest.js';
import type { Handles } from './handles.js';
import { NumpyArray } from './numpy-array.js';
import { PlainFloat } from './plain-float.js';
import { pythonMessage, respelled } from './wording.js';

type FromPython =
  | { $: 'object'; handle: number }
  | { $: 'float' | 'number' | 'bigint'; value: number | string }
  | { $: 'tuple'; items: unknown[]; fields?: string[] }
  | { $: 'dict'; items: [unknown, unknown][] }
  | { $: 'array'; dtype: DType; shape: number[]; blob: number }
  | { $: 'strings'; shape: number[]; items: unknown[] }
  | { $: 'bytes'; shape: number[]; items: string[] }
  | { $: 'iterator'; next: unknown }
  | { $: 'function' | 'guest'; id: number; name: string }
  | { $: 'raised'; message: string; exception: unknown };

/** A tensor made after this moment, and given to Python, is Python's alone. */
export const NEVER = Infinity;

/** `next` gives a list of one item, or an empty one at the end. */
function* iterate(next: () => unknown[]): Generator {
  for (let step = next(); step.length; step = next()) yield step[0];
}

export class Codec {
  readonly #guests: Guests;

  constructor(
    readonly handles: Handles,
    readonly python: Interpreter,
  ) {
    this.#guests = new Guests((id) => python.forget(id));
  }

  /** JavaScript may keep the tensors in it, unless `lent` is given: that collects their handles for the caller to decide. */
  read(json: string, lent?: number[]): unknown {
    return this.#revive(JSON.parse(json), lent);
  }

  write(value: unknown, ownedAfter: number): string {
    return JSON.stringify(this.#flatten(value, ownedAfter));
  }

  writeFailure(error: unknown): string {
    if (error instanceof PythonFailure)
      return JSON.stringify({ $: 'raised', exception: this.#flatten(error.exception, NEVER) });
    if (!(error instanceof OpError)) {
      const message = respelled(error instanceof Error ? error.message : String(error));
      return JSON.stringify({
        $: 'error',
        kind: error instanceof TypeError ? 'TypeError' : 'InternalError',
        message,
      });
    }
    const { pythonClass, reason, node } = error;
    return JSON.stringify({ $: 'error', kind: pythonClass, message: pythonMessage(error), reason, node });
  }

  #takeBlob(handle: number): Uint8Array<ArrayBuffer> {
    const bytes = this.handles.get(handle) as Uint8Array<ArrayBuffer>;
    this.handles.release(handle, 1);
    return bytes;
  }

  #revive(json: unknown, lent?: number[]): unknown {
    if (typeof json !== 'object' || !json) return json;
    const each = (items: unknown[]): unknown[] => items.map((item) => this.#revive(item, lent));
    if (Array.isArray(json)) return each(json);
    const tagged = json as FromPython;
    switch (tagged.$) {
      case 'object':
        if (lent) lent.push(tagged.handle);
        else this.handles.share(tagged.handle);
        return this.handles.get(tagged.handle);
      case 'float':
        return new PlainFloat(Number(tagged.value));
      case 'number':
        return Number(tagged.value);
      case 'bigint':
        return BigInt(tagged.value);
      case 'tuple':
        return withFields(each(tagged.items), ...(tagged.fields ?? []));
      case 'dict': {
        const entries = each(tagged.items) as [unknown, unknown][];
        return entries.every(([key]) => typeof key === 'string')
          ? Object.fromEntries(entries)
          : new Map(entries);
      }
      case 'array': {
        const { dtype, shape, blob } = tagged;
        return new NumpyArray(dtype, shape, new (arrayTypeOf(dtype))(this.#takeBlob(blob).buffer));
      }
      case 'strings':
        return new NDArray('string', tagged.shape, each(tagged.items) as string[]);
      case 'bytes':
        return tensorOfBytes(tagged.shape, tagged.items);
      case 'iterator':
        return iterate(this.#revive(tagged.next) as () => unknown[]);
      case 'function':
        return this.#guests.standIn(tagged.id, () => this.#callback(tagged.id, tagged.name));
      case 'guest':
        return this.#guests.standIn(tagged.id, () => new PythonObject(tagged.name));
      case 'raised':
        throw new PythonFailure(tagged.message, this.#revive(tagged.exception));
    }
  }

  #callback(id: number, name: string): object {
    const callback = (...args: unknown[]): unknown =>
      this.read(this.python.call(id, this.write(args, NEVER)));
    return Object.defineProperty(callback, 'name', { value: name });
  }

  #flatten(value: unknown, ownedAfter: number): unknown {
    if (typeof value === 'number')
      return Number.isFinite(value) ? value : { $: 'float', value: String(value) };
    if (typeof value === 'bigint') return { $: 'int', value: String(value) };
    if (Object(value) !== value) return value ?? null;
    if (isEager(value)) return { $: 'eager', handle: this.handles.give(value, value.madeAt > ownedAfter) };
    const each = (items: unknown[]): unknown[] => items.map((item) => this.#flatten(item, ownedAfter));
    if (Array.isArray(value)) {
      const fields = fieldsOf(value);
      return fields ? { $: 'tuple', items: each(value), fields } : each(value);
    }
    if (value instanceof PlainFloat) return { $: 'float', value: value.plainValue };
    if (value instanceof NDArray) return this.#array(value.dtype, value.shape, value.data);
    const dtype = dtypeOfArray(value);
    if (dtype) return this.#array(dtype, [(value as TypedArray).length], value as TypedArray);
    if (isMap(value)) return { $: 'dict', items: each([...value]) };
    const id = this.#guests.idOf(value as object);
    if (id !== undefined) return { $: 'guest', id };
    if (isPlainObject(value) && !(Symbol.toStringTag in value))
      return { $: 'dict', items: each(Object.entries(value)) };
    return this.#object(value as object);
  }

  #array(dtype: DType, shape: readonly number[], data: TypedArray | string[]): unknown {
    if (Array.isArray(data)) {
      const raw = undecoded.get(data);
      return raw ? { $: 'bytes', shape, items: raw.map(toLatin1) } : { $: 'strings', shape, items: data };
    }
    return { $: 'array', dtype, shape, blob: this.handles.give(data), size: data.byteLength };
  }

  /** Python makes a class for each prototype, and asks for its members when it first meets it. */
  #object(value: object): unknown {
    const prototype = Object.getPrototypeOf(value) as object | null;
    const handle = this.handles.give(value);
    const isInstance = prototype && !(prototype instanceof Function) && prototype !== Function.prototype;
    if (isInstance && prototype !== Object.prototype)
      return { $: 'object', handle, prototype: this.handles.give(prototype) };
    return { $: typeof value === 'function' ? 'function' : 'namespace', handle };
  }
}
