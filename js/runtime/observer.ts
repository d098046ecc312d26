// The one place from which a tool, such as the playground, watches a program. It is no part of the public API, and
// costs a null check while nobody watches.
import type { Graph } from './graph.js';
import type { Operand, Tensor } from '../tensor/operand.js';
import type { GraphTensor } from './operation.js';
import type { Session } from './session.js';

export interface Observer {
  /** Stands around a public function that computes tensors. It must give what `run` gives. */
  call<R>(name: string, args: readonly unknown[], run: () => R): R;
  /** An op ran, or was added to the current graph. `name` is the one that it asked for. */
  applied(type: string, inputs: readonly Operand[], outputs: readonly Tensor[], name?: string): void;
  /** A graph entered a name scope. */
  scoped(graph: Graph, asked: string, scope: string): void;
  /** A graph was read from a file. */
  loaded(graph: Graph): void;
  /** A session ran. The fed values are freed after this call. */
  ran(
    session: Session,
    fetches: readonly GraphTensor[],
    feeds: readonly (readonly [GraphTensor, Tensor])[],
  ): void;
  closing(session: Session): void;
  /** `tf.print` is about to write these as one line of text. */
  printing(inputs: readonly unknown[]): void;
}

export const watching = { observer: null as Observer | null };
