// Looking at a graph's values without side effects. A fork of the session does the computing, so no variable and no
// random stream of the program's moves, and nothing is printed or summarised. This file loads no engine.
import type { OpSpec } from '../engine/op-table.js';
import type { GraphTensor, Operation } from '../runtime/operation.js';
import type { FeedDict, Session } from '../runtime/session.js';
import type { NDArray } from '../tensor/ndarray.js';

/** Whether the op changes the variable that is its first input. */
export const writesVariable = ({ inputs, outputs }: OpSpec): boolean =>
  Boolean(inputs[0]?.isVariable) && outputs.every((output) => output.isVariable);

export const isAssignment = (op: Operation): boolean => writesVariable(op.spec);
export const isRandom = (op: Operation): boolean => op.spec.attrs.has('seed2');

/** Gives the value to feed for a tensor, or undefined to have it computed. */
export type StandIn = (tensor: GraphTensor) => unknown;

export interface Needs {
  feeds: Map<GraphTensor, unknown>;
  /** Those that have to run. */
  ops: Set<Operation>;
}

/** Walks back from the tensors as far as those that have a stand-in. */
export function needsOf(tensors: readonly GraphTensor[], standIn: StandIn): Needs {
  const needs: Needs = { feeds: new Map(), ops: new Set() };
  const need = (tensor: GraphTensor): void => {
    if (needs.feeds.has(tensor)) return;
    const value = standIn(tensor);
    const { op, name } = tensor;
    if (value !== undefined) needs.feeds.set(tensor, value);
    else if (!op.unsupported) needs.ops.add(op);
    else
      throw new Error(
        `'${op.name}' cannot run: ${op.unsupported}. To bypass it, feed '${name}' or a later tensor in sess.run's feedDict.`,
        { cause: tensor },
      );
  };
  tensors.forEach(need);
  for (const op of needs.ops) {
    op.inputs.forEach(need);
    for (const control of op.controlInputs) {
      if (control.inputs.length || !control.outputs.length) needs.ops.add(control);
      else control.outputs.forEach(need);
    }
  }
  return needs;
}

/** Lends out a fork of the session. */
export function rehearse<R>(session: Session, use: (fork: Session) => R): R {
  const fork = session.fork();
  try {
    return use(fork);
  } finally {
    fork.close();
  }
}

/** What the tensors would be if the session ran them now, along with the `effects`. */
export const look = (
  session: Session,
  tensors: readonly GraphTensor[],
  feedDict: FeedDict = [],
  effects: readonly Operation[] = [],
): NDArray[] => rehearse(session, (fork) => [...fork.run([tensors, effects], { feedDict })[0]]);
