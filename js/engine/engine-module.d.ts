// Emscripten's glue. Its functions take and give numbers: all but a double are unsigned, and 0 stands for NULL.
import type { LoopRunner } from '../platform/loop-runner.js';
import type { EngineFunctions } from './layout.js';

type Pointer = number;

export interface Engine extends EngineFunctions {
  /** Growing the memory replaces these views, so never keep one across a call. */
  HEAPU8: Uint8Array;
  HEAP32: Int32Array;
  HEAPU32: Uint32Array;
  HEAPF64: Float64Array;

  // Set by the facade, and called by the core.
  makeRoom: () => boolean;
  callHost: (id: number, tensors: Pointer, count: number, results: Pointer) => boolean;
  startHelper: (entry: [stackTop: number, setStack: number, serve: number, giveUp: number]) => void;
}

export default function createEngine(options: {
  runLoop: LoopRunner;
  instantiateWasm(
    imports: WebAssembly.Imports,
    receive: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
  ): void;
}): Promise<Engine>;
