// The C core, with its failures turned into exceptions. Its memory may be shared with helper threads, and much
// of the platform refuses such memory: `slice` it first.
import type { Engine } from '#engine';
import type { Reason } from '../base/advice.js';
import { blamed } from '../base/blame.js';
import * as errors from '../base/errors.js';
import { DIRECT_NAMES, ERROR_CODE, LIST } from './layout.js';
import { loadEngine } from './load.js';

/** An address in the engine's memory. */
export type Pointer = number;

/** @internal */
export const engine: Engine = await loadEngine();
for (const [name, inGlue] of Object.entries(DIRECT_NAMES))
  Reflect.set(engine, name, Reflect.get(engine, inGlue));

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
export const decodeText = (bytes: Uint8Array): string => decoder.decode(bytes);

// A view from before the memory grew has no element at the address, which is the cue to fetch the new one.
let words = engine.HEAP32;

export const i32 = (address: Pointer): number =>
  words[address >>> 2] ?? ((words = engine.HEAP32)[address >>> 2] as number);
export const u8 = (address: Pointer): number => engine.HEAPU8[address]!;
export const u32 = (address: Pointer): number => i32(address) >>> 0;

export function setWord(address: Pointer, value: number): void {
  if (address >>> 2 >= words.length) words = engine.HEAP32;
  words[address >>> 2] = value;
}

export const f64 = (address: Pointer): number => engine.HEAPF64[address >>> 3]!;

export function readArray<T>(address: Pointer, count: number, stride: number, read: (at: Pointer) => T): T[] {
  const items: T[] = [];
  for (let i = 0; i < count; i++) items.push(read(address + i * stride));
  return items;
}

/** The items of one of the core's lists. */
export const readList = <T>(list: Pointer, stride: number, read: (at: Pointer) => T): T[] =>
  readArray(u32(list + LIST.at), u32(list + LIST.count), stride, read);

export function readText(address: Pointer): string {
  return decodeText(engine.HEAPU8.slice(address, engine.HEAPU8.indexOf(0, address)));
}

const ERROR_CLASSES: Record<number, typeof errors.OpError> = {
  [ERROR_CODE.invalidArgument]: errors.InvalidArgumentError,
  [ERROR_CODE.notFound]: errors.NotFoundError,
  [ERROR_CODE.failedPrecondition]: errors.FailedPreconditionError,
  [ERROR_CODE.unimplemented]: errors.UnimplementedError,
  [ERROR_CODE.resourceExhausted]: errors.ResourceExhaustedError,
};
const errorAddress = engine.errorAddress();

/** What a callback threw, while the engine call that it interrupted winds up. */
export const interruption: unknown[] = [];

function lastError(code: number): unknown {
  const Class = ERROR_CLASSES[code] ?? errors.OpError;
  const error = new Class(readText(engine.errorProblem()), {
    reason: (readText(engine.errorReason()) || undefined) as Reason | undefined,
    node: readText(engine.errorNode()) || undefined,
    opType: readText(engine.errorOpType()) || undefined,
    // What fails as it runs has the same class in Python.
    pythonClass: engine.errorWasRunning() ? (Class.name as `${string}Error`) : undefined,
  });
  const place = readText(engine.errorPlace());
  return place ? blamed(place, error) : error;
}

/** Throws if the engine call that gave `result` failed. Every call that can fail goes through here. */
export function checked<T>(result: T): T {
  const code = u32(errorAddress);
  if (!code) return result;
  setWord(errorAddress, 0);
  if (interruption.length) throw interruption.pop();
  throw lastError(code);
}

const resultsAddress = engine.resultsAddress();

/** The references that the last call left in the results list, which now belong to the caller. */
export function takeResults(): Pointer[] {
  checked(0);
  return readList(resultsAddress, 4, u32);
}

/** Like takeResults, for a call that is known to give exactly one. */
export function takeResult(): Pointer {
  checked(0);
  return u32(u32(resultsAddress + LIST.at));
}
