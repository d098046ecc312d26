// What a graph's nodes cost, measured apart from the program's session.
import { isDType } from '../../../js/base/dtypes.js';
import { engine } from '../../../js/engine/engine.js';
import type { GraphTensor, Operation } from '../../../js/runtime/operation.js';
import type { NodeCost } from '../../../js/runtime/session.js';
import type { Profile } from '../protocol.js';
import type { GraphSubject } from './graph-subject.js';
import { isAssignment, isPlaceholder, isVariable } from './op-kinds.js';
import { Probe } from './probe.js';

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
function unrunnable(operations: Operation[], subject: GraphSubject): Set<Operation> {
  const found = new Set<Operation>();
  for (const op of operations) {
    const isBlocked = op.unsupported || sourcesOf(op).some((source) => found.has(source));
    if (isBlocked && !op.outputs.some((output) => subject.feed(output))) found.add(op);
  }
  return found;
}

/** What `ends` compute. An op that is run for its effect, such as a training step, stands for what it needs. */
function tensorsOf(ends: Operation[]): GraphTensor[] {
  const ops = new Set(ends);
  const tensors: GraphTensor[] = [];
  for (const op of ops) {
    if (isInitializer(op) || isVariable(op) || isPlaceholder(op) || op.type === 'Const') continue;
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

/** Keeps the graph's prints and summaries from being written once for each run. */
function silently<R>(action: () => R): R {
  const { callHost } = engine;
  engine.callHost = () => true;
  try {
    return action();
  } finally {
    engine.callHost = callHost;
  }
}

/** Of one node and what it needs, or else of the graph's outputs. */
export function profile(subject: GraphSubject, node: string | undefined): Profile {
  const { graph } = subject;
  const operations = graph.getOperations();
  const skipped = unrunnable(node ? [] : operations, subject);
  const ends = node ? [graph.getOperationByName(node)] : lastOps(operations);
  const fetches = tensorsOf(ends).filter(({ op }) => !skipped.has(op));
  if (!fetches.length && skipped.size)
    throw new Error(`The outputs need '${[...skipped][0]?.name ?? ''}', which cannot run.`);
  // The inspector's probe would stand its kept draws in for the random ops.
  return new Probe(graph, subject).rehearse(fetches, (session, feeds) =>
    silently(() => {
      session.run(fetches, feeds);
      return average(() => session.profile(fetches, feeds));
    }),
  );
}
