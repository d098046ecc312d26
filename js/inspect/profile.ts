// What a graph's nodes cost, measured apart from the program's session.
import { isDType } from '../base/dtypes.js';
import type { GraphTensor, Operation } from '../runtime/operation.js';
import type { NodeCost } from '../runtime/session.js';
import { isAssignment, rehearse } from './look.js';
import { isConstant, isPlaceholder, isVariable } from './op-kinds.js';
import type { WatchedGraph } from './watched-graph.js';

export interface Profile {
  /** Means over the runs. */
  costs: NodeCost[];
  runs: number;
}

/** A browser's clock ticks more slowly than most ops run, so runs are averaged for this long. */
const MEASURING_MS = 250;
const MAX_RUNS = 1000;
const MIN_RUNS = 3;

const sourcesOf = (op: Operation): Operation[] => [
  ...op.inputs.map((input) => input.op),
  ...op.controlInputs,
];

const isInitializer = (op: Operation): boolean => op.name === `${op.inputs[0]?.op.name ?? ''}/Assign`;

/** The ops that nothing uses. */
function lastOps(operations: Operation[]): Operation[] {
  const used = new Set(operations.flatMap(sourcesOf));
  return operations.filter((op) => !used.has(op));
}

/** Those that cannot run, such as a file's saver, and all that follow from them. */
function unrunnable(operations: Operation[], watched: WatchedGraph): Set<Operation> {
  const found = new Set<Operation>();
  for (const op of operations) {
    const isBlocked = op.unsupported || sourcesOf(op).some((source) => found.has(source));
    if (isBlocked && !op.outputs.some((output) => watched.feedOf(output))) found.add(op);
  }
  return found;
}

/** What `ends` compute. An op that is run for its effect, such as a training step, stands for what it needs. */
function tensorsOf(ends: Operation[]): GraphTensor[] {
  const ops = new Set(ends);
  const tensors: GraphTensor[] = [];
  for (const op of ops) {
    if (isInitializer(op) || isVariable(op) || isPlaceholder(op) || isConstant(op)) continue;
    const values = isAssignment(op) ? [] : op.outputs.filter(({ dtype }) => isDType(dtype));
    tensors.push(...values);
    if (!values.length) for (const source of sourcesOf(op)) ops.add(source);
  }
  return tensors;
}

function average(measure: () => NodeCost[]): Profile {
  const sums = new Map<string, NodeCost>();
  const start = performance.now();
  let runs = 0;
  for (; runs < MIN_RUNS || (runs < MAX_RUNS && performance.now() - start < MEASURING_MS); runs++) {
    for (const cost of measure()) {
      const { milliseconds = 0, bytes = 0 } = sums.get(cost.name) ?? {};
      sums.set(cost.name, {
        ...cost,
        milliseconds: milliseconds + cost.milliseconds,
        bytes: bytes + cost.bytes,
      });
    }
  }
  const costs = Array.from(sums.values(), (sum) => ({
    ...sum,
    milliseconds: sum.milliseconds / runs,
    bytes: sum.bytes / runs,
  }));
  return { costs, runs };
}

/** Of one node and what it needs, or else of the graph's outputs. */
export function profile(watched: WatchedGraph, node: string | undefined): Profile {
  const { graph } = watched;
  const operations = graph.getOperations();
  const skipped = unrunnable(node ? [] : operations, watched);
  const ends = node ? [graph.getOperationByName(node)] : lastOps(operations);
  const fetches = tensorsOf(ends).filter(({ op }) => !skipped.has(op));
  if (!fetches.length && skipped.size)
    throw new Error(`The outputs need '${[...skipped][0]?.name ?? ''}', which cannot run.`);
  // Random ops are run and measured, but an assignment stands for its variable.
  const standIn = (tensor: GraphTensor) =>
    isAssignment(tensor.op) ? watched.computeAnew(tensor.op.inputs.slice(0, 1)).values[0] : undefined;
  return watched.withNeeds(fetches, standIn, (session, { feeds }) =>
    rehearse(session, (fork) => {
      fork.run(fetches, feeds);
      return average(() => fork.profile(fetches, feeds));
    }),
  );
}
