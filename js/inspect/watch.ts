// Watching a program: the facade's calls through its observer, and each op and run through the engine's hooks.
import { ResourceExhaustedError } from '../base/errors.js';
import { readArray, readText, u32, type Pointer } from '../engine/engine.js';
import { NODE, TENSOR } from '../engine/layout.js';
import { opSpecAt, type OpSpec } from '../engine/op-table.js';
import { context } from '../runtime/context.js';
import type { Graph } from '../runtime/graph.js';
import { watching, type Observer } from '../runtime/observer.js';
import { NDArray } from '../tensor/ndarray.js';
import { hooks, type EngineWatcher } from '../engine/hooks.js';
import { hasElements, Held, holdsNaN } from './held.js';
import { writesVariable } from './look.js';
import type { CaughtNaN, NaNOperand } from './nan.js';
import { makesConstant, makesVariable } from './op-kinds.js';
import { WatchedGraph } from './watched-graph.js';

/** These three are called from inside the engine, so they must run no ops. */
export interface Watcher extends Observer {
  /** A run or call of the graph has started, and its feeds are known. */
  started(graph: WatchedGraph): void;
  /** While this is true, every value is searched. */
  readonly seeksNaN: boolean;
  caught(nan: CaughtNaN): void;
}

// A call is laid out as a node is.
const specOf = (call: Pointer): OpSpec => opSpecAt(u32(call + NODE.op));
const inputsOf = (call: Pointer): Pointer[] =>
  readArray(u32(call + NODE.inputs), u32(call + NODE.inputCount), 4, u32);
const outputsOf = (call: Pointer): Pointer[] =>
  readArray(u32(call + NODE.outputs), u32(call + NODE.outputCount), 4, u32);

const nodeName = (node: Pointer): string => readText(u32(node + NODE.name));
const producerOf = (tensor: Pointer): Pointer => u32(tensor + TENSOR.producer);
const tensorName = (tensor: Pointer): string =>
  `${nodeName(producerOf(tensor))}:${u32(tensor + TENSOR.outputIndex)}`;

class EngineEvents implements EngineWatcher {
  /** The inputs of the assignment that is running, as they were before it. */
  #before: Held[] = [];
  /** The graph in which something happened last. */
  #active: WatchedGraph | undefined;

  constructor(private readonly watcher: Watcher) {}

  runStarts(address: Pointer, fed: Pointer, values: Pointer, count: number): void {
    const graph = WatchedGraph.at(address);
    graph?.countRun(this.#active);
    this.#active = graph;
    for (let i = 0; i < count; i++) {
      const [tensor, value] = [u32(fed + 4 * i), u32(values + 4 * i)];
      graph?.log.fed(tensor, value);
      if (!this.watcher.seeksNaN || !holdsNaN(value)) continue;
      const node = producerOf(tensor);
      const result = { name: tensorName(tensor), value: NDArray.from(value) };
      const opType = specOf(node).type;
      this.watcher.caught({ opType, node: nodeName(node), graph, isFed: true, result, inputs: [] });
    }
    if (graph) this.watcher.started(graph);
  }

  statefulOpStarts(call: Pointer): void {
    this.#releaseBefore();
    if (this.watcher.seeksNaN && writesVariable(specOf(call)))
      this.#before = inputsOf(call).map((input) => Held.at(input));
  }

  #releaseBefore(): void {
    while (this.#before.length) this.#before.pop()?.release();
  }

  opEnded(call: Pointer, node: Pointer, address: Pointer): void {
    const spec = specOf(call);
    if (makesVariable(spec)) return;
    const graph = (this.#active = WatchedGraph.at(address));
    // An assignment that has no output is credited with what it left in its variable.
    const isSilent = !spec.outputs.length && writesVariable(spec);
    const results = isSilent ? inputsOf(call).slice(0, 1) : outputsOf(call);
    const keys = isSilent || !node ? [node] : outputsOf(node);
    const isConstant = makesConstant(spec);
    // Weights are searched once, and not at every run.
    if (isConstant && graph?.log.get(keys[0] as Pointer)?.isFed === false) return;
    if (graph) results.forEach((result, i) => graph.log.computed(keys[i] as Pointer, result, isConstant));

    const at = this.watcher.seeksNaN ? results.findIndex(holdsNaN) : -1;
    if (at >= 0) {
      const name = node ? nodeName(node) : undefined;
      const result = { name: `${name ?? spec.type}:${at}`, value: NDArray.from(results[at] as Pointer) };
      this.watcher.caught({ opType: spec.type, node: name, graph, result, inputs: this.#inputs(call, node) });
    }
    this.#releaseBefore();
  }

  #inputs(call: Pointer, node: Pointer): NaNOperand[] {
    const values = this.#before.length ? this.#before.map(({ pointer }) => pointer) : inputsOf(call);
    const parameters = specOf(call).inputs;
    const names = node
      ? inputsOf(node).map(tensorName)
      : values.map((_, i) => (values.length === parameters.length && parameters[i]?.name) || `input ${i}`);
    return values.flatMap((value, i) =>
      hasElements(value) ? { name: names[i] as string, value: NDArray.from(value) } : [],
    );
  }
}

/** An exception must never unwind through C. One here means that memory or stack ran out, and a value is not kept. */
const guarded =
  <A extends Pointer[]>(handle: (...args: A) => void) =>
  (...args: A): void => {
    try {
      // The library's own use of itself turns the observer off.
      if (watching.observer) handle(...args);
    } catch (error) {
      if (!(error instanceof ResourceExhaustedError || error instanceof RangeError))
        queueMicrotask(() => {
          throw error;
        });
    }
  };

/** Tells `watcher` of all that the library does from now on. Graphs then run node by node, without plans. */
export function watch(watcher: Watcher): void {
  const events = new EngineEvents(watcher);
  hooks.watcher = {
    runStarts: guarded(events.runStarts.bind(events)),
    statefulOpStarts: guarded(events.statefulOpStarts.bind(events)),
    opEnded: guarded(events.opEnded.bind(events)),
  };
  watching.observer = watcher;
  hooks._watch_engine(true);
}

/** Where ops go now. Null in eager mode. */
export const graphBeingBuilt = (): Graph | null => context.graph;

/** Runs the debugger's own use of the library. */
export function unwatched<R>(action: () => R): R {
  const { observer } = watching;
  if (!observer) return action();
  watching.observer = null;
  hooks._watch_engine(false);
  try {
    return action();
  } finally {
    watching.observer = observer;
    hooks._watch_engine(true);
  }
}
