// Calls from the core back into JavaScript. An exception must never unwind through C, so it waits here while
// the core fails in its usual way.
import { context, within } from './context.js';
import { opNode } from './dispatch.js';
import type { DType } from '../base/dtypes.js';
import { engine, interruption, readArray, u32, type Pointer } from '../engine/engine.js';
import { ResourceExhaustedError } from '../base/errors.js';
import { NDArray } from '../tensor/ndarray.js';
import { Tensor, type Operand } from '../tensor/operand.js';
import type { Operation } from './operation.js';
import type { TensorSizes } from '../base/shape.js';
import { dtypeAt, shapeAt, textAt } from '../engine/transfer.js';

/** A tensor that something in the core owns. */
export class Borrowed extends Tensor {
  readonly dtype: DType;

  constructor(readonly pointer: Pointer) {
    super();
    this.dtype = dtypeAt(pointer);
  }

  pin(): Pointer {
    return this.pointer;
  }

  get shape(): TensorSizes {
    return shapeAt(this.pointer);
  }

  numpy(): NDArray {
    return NDArray.from(this.pointer);
  }

  dispose(): void {
    // It is not ours.
  }

  toString(): string {
    return textAt(this.pointer, 'str');
  }
}

/** `results` is where a gradient's callback leaves its references. */
export type Callback = (tensors: Borrowed[], results: Pointer) => void;

const MAX_DEPTH = 32;
let depth = 0;
let lastId = 0;
export const newCallbackId = (): number => ++lastId;

/**
 * The callbacks of the tape that is computing gradients. A WeakRef would hold them until the program yields to the
 * event loop.
 */
export const tapeCallbacks: { current?: ReadonlyMap<number, Callback> | undefined } = {};
const graphCallbacks = new Map<number, WeakRef<Callback>>();
const collected = new FinalizationRegistry<number>((id) => graphCallbacks.delete(id));

engine.callHost = (id, tensors, count, results) => {
  depth++;
  try {
    if (depth > MAX_DEPTH)
      throw new ResourceExhaustedError(`callbacks and custom gradients nest at most ${MAX_DEPTH} deep`);
    const callback = tapeCallbacks.current?.get(id) ?? graphCallbacks.get(id)?.deref();
    const borrowed = readArray(tensors, count, 4, (at) => new Borrowed(u32(at)));
    within(null, () => callback?.(borrowed, results));
    return !!callback;
  } catch (error) {
    interruption.push(error);
    return false;
  } finally {
    depth--;
  }
};

export let isQuiet = false;

/** Runs `action` with what `whenRun` has put in graphs, such as prints and summaries, turned off. */
export function quietly<R>(action: () => R): R {
  const outer = isQuiet;
  isQuiet = true;
  try {
    return action();
  } finally {
    isQuiet = outer;
  }
}

/** Keeps a value alive for as long as the graph that is being built. */
export function keepWithGraph(value: object): void {
  context.graph?.addToCollection('__kept', value);
}

/** The id by which ops of the graph that is being built can call `callback`. */
export function keepCallback(callback: Callback): number {
  const id = newCallbackId();
  graphCallbacks.set(id, new WeakRef(callback));
  collected.register(callback, id);
  keepWithGraph(callback);
  return id;
}

/**
 * Gives `use` the values of `inputs`: now in eager mode, and in a graph whenever the op that this returns runs.
 * The values last only until `use` returns. It should read them and make no tensors.
 */
export function whenRun(
  inputs: Operand[],
  use: (values: Operand[]) => void,
  name?: string,
): Operation | null {
  if (!context.graph) {
    use(inputs);
    return null;
  }
  const callback = keepCallback((values) => (isQuiet ? undefined : use(values)));
  return opNode('Callback', [inputs], { callback }, name);
}
