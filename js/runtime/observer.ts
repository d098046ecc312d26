// The facade's hook for js/inspect, through which a tool such as the playground watches a program. It is no part
// of the public API, and costs a null check while nobody watches.
import type { Graph } from './graph.js';
import type { Operand, Tensor } from '../tensor/operand.js';
import type { GraphTensor } from './operation.js';
import type { Session } from './session.js';

/** The losses and metrics of a `fit`: now and then during an epoch, and at its end. */
export interface FitProgress {
  /** How many batches it has trained on, in all its epochs. */
  step: number;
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
  /** `tf.io.loadModel` has read a model, which may have no graph yet. */
  loadedModel?(model: object): void;
  /** Such a model has made its graph, and a session that holds its variables. */
  opened?(model: object, session: Session): void;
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
  /** A Keras layer or model was built without data. */
  built?(layer: { name: string }): void;
  /** Stands around a layer's call on tensors. It must give what `run` gives. */
  layerCall?<R>(layer: { name: string }, inputs: unknown, run: () => R): R;
  /** A model's `fit` starts. */
  fitting?(model: { name: string }): FitListener;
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
