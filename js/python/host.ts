// The functions that Python calls. None throws, since an exception would cross as a slow and opaque proxy.
import { now } from '../memory/residency.js';
import { isEager } from '../tensor/eager-tensor.js';
import { Codec, NEVER } from './codec.js';
import type { Interpreter } from './guest.js';
import { Handles } from './handles.js';
import { reflection } from './reflection.js';

type Callable = (...args: unknown[]) => unknown;

/** Pyodide's view of a Python buffer. */
interface PythonBuffer {
  getBuffer(type: 'u8'): { data: Uint8Array; release(): void };
}

function withBytes<R>(buffer: PythonBuffer, use: (bytes: Uint8Array) => R): R {
  const view = buffer.getBuffer('u8');
  try {
    return use(view.data);
  } finally {
    view.release();
  }
}

/** `roots` are what Python can reach by name: `tf`, and whatever else its modules need. */
export function makeHost(roots: Record<string, object>, python: Interpreter) {
  const handles = new Handles();
  const codec = new Codec(handles, python);
  const named: Record<string, object> = { ...roots, reflection: reflection(handles) };

  /** A new eager tensor, the commonest answer, is only its handle. Any other is JSON. */
  function answer(compute: () => unknown, givesOwnership = true): number | string {
    const start = givesOwnership ? now() : NEVER;
    try {
      const result = compute();
      return isEager(result) ? handles.give(result, result.madeAt > start) : codec.write(result, start);
    } catch (error) {
      return codec.writeFailure(error);
    }
  }

  const member = (holder: number, name: string): unknown => Reflect.get(handles.get(holder), name);
  const argumentsIn = (json: string, isKept = false) => codec.read(json, isKept) as unknown[];

  return {
    root: (name: string) => handles.give(named[name] as object),
    release: (handle: number, count: number) => handles.release(handle, count),
    get: (holder: number, name: string) => answer(() => member(holder, name), false),
    set: (holder: number, name: string, json: string) =>
      answer(() => Reflect.set(handles.get(holder), name, codec.read(json, true))),
    call: (callee: number, json: string) =>
      answer(() => (handles.get(callee) as Callable)(...argumentsIn(json))),
    /** The method is looked up in `holder`: the object itself or, for `super()`, a prototype. */
    callMethod: (holder: number, name: string, self: number, json: string) =>
      answer(() => Reflect.apply(member(holder, name) as Callable, handles.get(self), argumentsIn(json))),
    construct: (callee: number, json: string) =>
      answer(() => Reflect.construct(handles.get(callee) as Callable, argumentsIn(json, true))),

    // Tiny ops need no JSON.
    callWithOne: (callee: number, x: number) =>
      answer(() => (handles.get(callee) as Callable)(handles.get(x))),
    callWithTwo: (callee: number, x: number, y: number) =>
      answer(() => (handles.get(callee) as Callable)(handles.get(x), handles.get(y))),

    /** Copies bytes out of Python, for the JSON that follows to refer to. */
    sendBlob: (buffer: PythonBuffer) => handles.give(withBytes(buffer, (bytes) => bytes.slice())),
    receiveBlob(blob: number, into: PythonBuffer): void {
      const { buffer, byteOffset, byteLength } = handles.get(blob) as ArrayBufferView;
      withBytes(into, (bytes) => bytes.set(new Uint8Array(buffer, byteOffset, byteLength)));
      handles.release(blob, 1);
    },
  };
}
