import { isFloat } from '../../../js/base/dtypes.js';
import type { NDArray } from '../../../js/tensor/ndarray.js';
import type { GraphTensor, Operation } from '../../../js/runtime/operation.js';
import type { GraphSubject } from './graph-subject.js';
import { isPlaceholder, isVariable } from './op-kinds.js';

/** Tensors fetched in one run. More would save runs and cost memory. */
const BATCH = 200;

export const holdsNaN = ({ data }: NDArray): boolean => (data as unknown[]).includes(NaN);

/** The ops that cannot run for want of a feed or of a variable's value. */
function starved(subject: GraphSubject): Set<Operation> {
  const found = new Set<Operation>();
  for (const op of subject.graph.getOperations()) {
    const { inputs, outputs } = op;
    if (outputs.some((output) => subject.feed(output))) continue;
    const lacksOwn = isVariable(op) ? !subject.variable(op) : isPlaceholder(op) && !inputs.length;
    if (lacksOwn || inputs.some((input) => found.has(input.op))) found.add(op);
  }
  return found;
}

/** A graph's nodes come after their inputs, so the first that holds a NaN is where one arises. */
export function firstNaN(subject: GraphSubject): { name: string | undefined; unchecked: number } {
  const floats = subject.graph
    .getOperations()
    .flatMap((op) => op.outputs.filter(({ dtype }) => isFloat(dtype)));
  const skipped = starved(subject);
  const candidates = floats.filter(({ op }) => !skipped.has(op));
  let unchecked = floats.length - candidates.length;

  /** A batch that fails is halved, to get round the op that fails. */
  function search(tensors: GraphTensor[]): GraphTensor | undefined {
    try {
      return tensors[subject.probe.values(tensors).findIndex(holdsNaN)];
    } catch {
      const half = tensors.length >> 1;
      if (half) return search(tensors.slice(0, half)) ?? search(tensors.slice(half));
      unchecked++;
      return undefined;
    }
  }

  for (let start = 0; start < candidates.length; start += BATCH) {
    const found = search(candidates.slice(start, start + BATCH));
    if (found) return { name: found.name, unchecked };
  }
  return { name: undefined, unchecked };
}
