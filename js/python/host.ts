// The functions that Python calls. None throws, since an exception would cross as a slow and opaque proxy.
import { GradientTape } from '../autodiff/tape.js';
import { valueNow } from '../io/common/pending.js';
import { now } from '../memory/residency.js';
import { seedByPosition } from '../runtime/seeds.js';
import { isEager } from '../tensor/eager-tensor.js';
import { Operand } from '../tensor/operand.js';
import { examples } from './additions/examples.js';
import { additions } from './additions/index.js';
import { Codec, NEVER } from './codec.js';
import { elements } from './elements.js';
import { graphDefs } from './graph-defs.js';
import type { Interpreter } from './guest.js';
import { Handles } from './handles.js';
import { operators } from './operators.js';
import { PlainFloat } from './plain-float.js';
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

/** Ops keep nothing, and nor do tensors' own methods and the binding's. A layer, a writer or a traced function may. */
function keepsNothing(callee: object, self: unknown, result: unknown): boolean {
  if (self) return self instanceof Operand || self === elements || self instanceof GradientTape;
  return 'signature' in callee && isEager(Array.isArray(result) ? result[0] : result);
}

/** `roots` are what Python can reach by name: `tf`, and whatever else its modules need. */
export function makeHost(roots: Record<string, object>, python: Interpreter) {
  const handles = new Handles();
  const codec = new Codec(handles, python);
  const named: Record<string, object> = {
    ...roots,
    additions,
    elements,
    examples,
    graphDefs,
    seeds: { seedByPosition },
    operators,
    reflection: reflection(handles),
  };

  /** A new eager tensor, the commonest answer, is only its handle. Any other is JSON. */
  function answer(compute: () => unknown, givesOwnership = true): number | string {
    const start = givesOwnership ? now() : NEVER;
    try {
      const given = compute();
      const result: unknown = given instanceof Promise ? valueNow(given) : given;
      return isEager(result) ? handles.give(result, result.madeAt > start) : codec.write(result, start);
    } catch (error) {
      return codec.writeFailure(error);
    }
  }

  const member = (holder: number, name: string): unknown => Reflect.get(handles.get(holder), name);
  const argumentsIn = (json: string, lent?: number[]) => codec.read(json, lent) as unknown[];

  /** Calls with tensors that Python lends. They stay Python's alone only if the callee is known to keep none. */
  function lending(callee: Callable, self: unknown, args: unknown[], lent: number[]): unknown {
    let result: unknown;
    try {
      return (result = Reflect.apply(callee, self, args));
    } finally {
      if (!keepsNothing(callee, self, result)) for (const handle of lent) handles.share(handle);
    }
  }

  function apply(callee: unknown, self: unknown, json: string): unknown {
    const lent: number[] = [];
    return lending(callee as Callable, self, argumentsIn(json, lent), lent);
  }

  const quickly = (callee: number, args: unknown[], lent: number[]) =>
    answer(() => lending(handles.get(callee) as Callable, undefined, args, lent));

  return {
    root: (name: string) => handles.give(named[name] as object),
    release: (handle: number, count: number) => handles.release(handle, count),
    get: (holder: number, name: string) => answer(() => member(holder, name), false),
    set: (holder: number, name: string, json: string) =>
      answer(() => Reflect.set(handles.get(holder), name, codec.read(json))),
    call: (callee: number, json: string) => answer(() => apply(handles.get(callee), undefined, json)),
    /** The method is looked up in `holder`: the object itself or, for `super()`, a prototype. */
    callMethod: (holder: number, name: string, self: number, json: string) =>
      answer(() => apply(member(holder, name), handles.get(self), json)),
    construct: (callee: number, json: string) =>
      answer(() => Reflect.construct(handles.get(callee) as Callable, argumentsIn(json))),

    // Tiny ops need no JSON.
    callWithOne: (callee: number, x: number) => quickly(callee, [handles.get(x)], [x]),
    callWithTwo: (callee: number, x: number, y: number) =>
      quickly(callee, [handles.get(x), handles.get(y)], [x, y]),
    /** `position` is the number's. */
    callWithNumber(callee: number, x: number, value: number, isFloat: boolean, position: number) {
      const number = isFloat && Number.isInteger(value) ? new PlainFloat(value) : value;
      return quickly(callee, position ? [handles.get(x), number] : [number, handles.get(x)], [x]);
    },

    /** Copies bytes out of Python, for the JSON that follows to refer to. */
    sendBlob: (buffer: PythonBuffer) => handles.give(withBytes(buffer, (bytes) => bytes.slice())),
    receiveBlob(blob: number, into: PythonBuffer): void {
      const { buffer, byteOffset, byteLength } = handles.get(blob) as ArrayBufferView;
      withBytes(into, (bytes) => bytes.set(new Uint8Array(buffer, byteOffset, byteLength)));
      handles.release(blob, 1);
    },
  };
}
