// What src/bindings/extra/inspect.c exports, and what it calls. The engine of `tensorscope/core` has none of it.
import { engine, type Pointer } from './engine.js';

export interface EngineWatcher {
  /** `fed` and `values` are arrays of `count` tensors: the graph's, and what they are fed with. */
  runStarts(graph: Pointer, fed: Pointer, values: Pointer, count: number): void;
  statefulOpStarts(call: Pointer): void;
  /** An eager op has no node and no graph. */
  opEnded(call: Pointer, node: Pointer, graph: Pointer): void;
}

interface EngineHooks {
  watcher: EngineWatcher;
  _watch_engine(isOn: boolean): void;
  _holds_nan(tensor: Pointer): number;
}

export const hooks = engine as unknown as EngineHooks;
