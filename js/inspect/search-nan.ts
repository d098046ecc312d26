// The search for a NaN in values that the program did not compute: with edited feeds, or in a model that it never ran.
import { isFloat, isDType } from '../base/dtypes.js';
import type { GraphTensor, Operation } from '../runtime/operation.js';
import type { NDArray } from '../tensor/ndarray.js';
import type { CaughtNaN } from './nan.js';
import { isPlaceholder, isVariable } from './op-kinds.js';
import type { WatchedGraph } from './watched-graph.js';

/** Tensors fetched in one run. More would save runs and cost memory. */
const BATCH = 200;

const includesNaN = ({ data }: NDArray): boolean => (data as unknown[]).includes(NaN);

function valuesOf(watched: WatchedGraph, tensors: readonly GraphTensor[]): NDArray[] | undefined {
  try {
    return watched.computeAnew(tensors).values;
  } catch {
    return undefined;
  }
}

/** The ops that cannot run for want of a feed or of a variable's value. */
function starved(watched: WatchedGraph): Set<Operation> {
  const found = new Set<Operation>();
  for (const op of watched.graph.getOperations()) {
    const { inputs, outputs } = op;
    if (outputs.some((output) => watched.feedOf(output))) continue;
    const lacksOwn = (isVariable(op) || isPlaceholder(op)) && !valuesOf(watched, outputs);
    if (lacksOwn || inputs.some((input) => found.has(input.op))) found.add(op);
  }
  return found;
}

function describeNaN(watched: WatchedGraph, tensor: GraphTensor): CaughtNaN {
  const { op } = tensor;
  const isFed = Boolean(watched.feedOf(tensor));
  const operands = (tensors: GraphTensor[]) =>
    tensors.flatMap((each) => (valuesOf(watched, [each]) ?? []).map((value) => ({ name: each.name, value })));
  const [result, ...inputs] = operands([
    tensor,
    ...(isFed ? [] : op.inputs.filter(({ dtype }) => isDType(dtype))),
  ]);
  return {
    opType: op.type,
    node: op.name,
    graph: watched,
    isFed,
    result: result as CaughtNaN['result'],
    inputs,
  };
}

/**
 * A graph's nodes come after their inputs, so the first that holds a NaN is where one arises. `unchecked` counts the
 * float tensors before it that have no value.
 */
export function searchForNaN(watched: WatchedGraph): { nan: CaughtNaN | undefined; unchecked: number } {
  const floats = watched.graph
    .getOperations()
    .flatMap((op) => op.outputs.filter(({ dtype }) => isFloat(dtype)))
    .filter(({ pointer }) => watched.hasEdits || !watched.log.get(pointer));
  const skipped = starved(watched);
  const candidates = floats.filter(({ op }) => !skipped.has(op));
  let unchecked = floats.length - candidates.length;

  /** A batch that fails is halved, to get round the op that fails. */
  function search(tensors: GraphTensor[]): GraphTensor | undefined {
    const values = valuesOf(watched, tensors);
    if (values) return tensors[values.findIndex(includesNaN)];
    const half = tensors.length >> 1;
    if (half) return search(tensors.slice(0, half)) ?? search(tensors.slice(half));
    unchecked++;
    return undefined;
  }

  for (let start = 0; start < candidates.length; start += BATCH) {
    const found = search(candidates.slice(start, start + BATCH));
    if (found) return { nan: describeNaN(watched, found), unchecked };
  }
  return { nan: undefined, unchecked };
}
