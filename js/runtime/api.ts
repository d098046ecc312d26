import { context, within } from './context.js';
import { isEager } from '../tensor/eager-tensor.js';
import type { Graph } from './graph.js';
import { CallSignature, labelled, type Api } from '../tensor/keywords.js';
import { watching } from './observer.js';
import { Operand } from '../tensor/operand.js';
import { now } from '../memory/residency.js';
import { sweep } from '../tensor/ownership.js';

/** In graph mode an op joins the graph of its inputs, even when another is the default. */
function graphOfArguments(args: readonly unknown[], current: Graph): Graph {
  if (current.buildingFunction) return current;
  for (const arg of args) {
    const first: unknown = Array.isArray(arg) ? arg[0] : arg;
    const graph = first instanceof Operand ? (first as { graph?: Graph }).graph : undefined;
    if (graph && !graph.buildingFunction) return graph;
  }
  return current;
}

// Apart from `api`, so that an eager call allocates no closure.
function buildInGraph<A extends unknown[], R>(current: Graph, run: (...args: A) => R, args: A): R {
  return within(graphOfArguments(args, current), () => run(...args));
}

/** A result that is one of the arguments gets a handle of its own, so that disposing of one leaves the other valid. */
function separate(result: unknown, start: number): unknown {
  if (isEager(result)) return result.madeAt > start ? result : result.alias();
  return Array.isArray(result) ? separateEach(result, start) : result;
}

/** The array itself stays if it can, since it may have named fields. */
function separateEach(results: unknown[], start: number): unknown[] {
  const separated = results.map((item) => separate(item, start));
  return separated.every((item, i) => item === results[i]) ? results : separated;
}

/** The full entry's second try at a call that threw, by which functions take ragged tensors at no cost to others. */
export const refusedCalls: {
  retry?: (error: unknown, signature: string, run: unknown, args: unknown[]) => unknown;
} = {};

/**
 * Makes a public function of `run`: it takes keywords, and the eager tensors that it makes but does not return
 * are freed.
 * @param signature such as `'reduceSum(inputTensor, axis?, keepdims?, name?)'`, in the order of `run`'s parameters
 */
export function api<S extends string, A extends unknown[], R>(
  signature: S,
  run: (...args: A) => R,
): Api<S, A, R> {
  let parsed: CallSignature | undefined;
  function call(args: unknown[]): R {
    const start = now();
    let result: unknown;
    try {
      const { graph } = context;
      result = graph ? buildInGraph(graph, run, args as A) : separate(run(...(args as A)), start);
      return result as R;
    } catch (error) {
      if (!refusedCalls.retry) throw error;
      return (result = refusedCalls.retry(error, signature, run, args)) as R;
    } finally {
      sweep(start, result, 'library');
    }
  }
  return labelled(function (...args: unknown[]): R {
    (parsed ??= new CallSignature(signature)).bind(args);
    const { observer } = watching;
    return observer ? observer.call(parsed.name, args, call.bind(null, args), signature) : call(args);
  }, signature);
}
