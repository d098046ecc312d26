// What is known of a NaN at the moment that it arises.
import type { NDArray } from '../tensor/ndarray.js';
import type { WatchedGraph } from './watched-graph.js';

export interface NaNOperand {
  /** A tensor's name or, for an eager op, its parameter's. */
  name: string;
  value: NDArray;
}

export interface CaughtNaN {
  opType: string;
  /** Missing for an eager op. */
  node?: string | undefined;
  /** Missing also for a graph that is not watched. */
  graph?: WatchedGraph | undefined;
  /** It was fed, and so has no inputs. */
  isFed?: boolean;
  result: NaNOperand;
  /** A variable is as it was before the op. */
  inputs: NaNOperand[];
}
