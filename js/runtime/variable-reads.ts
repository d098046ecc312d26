// Tells whoever differentiates which trainable variables a computation reads.
import type { Variable } from './variable.js';

const listeners: ((variable: Variable) => void)[] = [];
let reads: Set<Variable> | undefined;

export function onVariableRead(listener: (variable: Variable) => void): void {
  listeners.push(listener);
}

/** Call it before the read, so that tapes can watch the variable first. */
export function noteVariableRead(variable: Variable): void {
  if (!variable.trainable) return;
  reads?.add(variable);
  for (const listener of listeners) listener(variable);
}

/** The result of `body`, and the trainable variables that it read. */
export function variablesReadBy<R>(body: () => R): [R, Variable[]] {
  const outer = reads;
  const own = (reads = new Set());
  try {
    return [body(), [...own]];
  } finally {
    reads = outer;
    for (const variable of own) outer?.add(variable);
  }
}
