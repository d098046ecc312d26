// The facade's hook for js/inspect, through which a tool such as the playground watches a program. It is no part
// of the public API, and costs a null check while nobody watches.
import type { Graph } from './graph.js';
import type { Operand, Tensor } from '../tensor/operand.js';
import type { GraphTensor } from './operation.js';
import type { Session } from './session.js';

/** The losses and metrics of a `fit`: now and then during an epoch, and at its end, where `batch` is null. */
export interface FitProgress {
  epoch: number;
  batch: number | null;
  logs: Record<string, number | number[]>;
}

export type FitListener = (progress: FitProgress) => void;

export interface Observer {
  /** Stands around a public function that computes tensors. It must give what `run` gives. */
  call<R>(name: string, args: readonly unknown[], run: () => R, signature: string): R;
  /** An op ran, or was added to the current graph. `name` is the one that it asked for. */
  applied(type: string, inputs: readonly Operand[], outputs: readonly Tensor[], name?: string): void;
  /** A graph entered a name scope. */
  scoped(graph: Graph, asked: string, scope: string): void;
  /** A graph was read from a file. */
  loaded(graph: Graph): void;
  /** A function's nodes were copied into `graph`, with `scope` in front of their names. */
  inlined(callee: Graph, graph: Graph, scope: string): void;
  /** `graph` is a new trace of the `tf.function` `owner`, whose JavaScript function may have a `name`. */
  traced(graph: Graph, owner: object, name: string): void;
  madeVariable(variable: Operand): void;
  /** A session is about to run. */
  running(session: Session, fetches: readonly GraphTensor[]): void;
  closing(session: Session): void;
  /** `tf.print` is about to write these as one line of text. */
  printing(inputs: readonly unknown[]): void;
  /** A model's `fit` starts. `steps` is the number of batches in an epoch, if that is known. */
  fitting?(model: { name: string }, epochs: number, steps: number | null): FitListener;
}

export const watching = { observer: null as Observer | null };

/** Runs ops of the library's own that a debugger should not draw. */
export function unobserved<R>(action: () => R): R {
  const { observer } = watching;
  watching.observer = null;
  try {
    return action();
  } finally {
    watching.observer = observer;
  }
}
