import type { Graph } from '../../runtime/graph.js';
import { convert } from '../../runtime/convert.js';
import { op } from '../../runtime/dispatch.js';
import type { GraphTensor, Operation, RunArguments } from '../../runtime/operation.js';
import type { PartialShape, Shape } from '../../base/shape.js';
import type { NDArray } from '../../tensor/ndarray.js';
import type { Tensor } from '../../tensor/operand.js';
import { IndexedSlices } from './indexed-slices.js';

/** It takes any number of rows when it is fed. Its name tells js/models/ends.ts that it is no input. */
const feedable = (x: Tensor, rowShape: Shape): Tensor =>
  op('PlaceholderWithDefault', [x], { shape: [null, ...rowShape] }, 'sparse_gradient_rows');

/** A sparse gradient in a version 1 graph. A session fetches and feeds it as the dense tensor. */
export class GraphSlices extends IndexedSlices {
  constructor(values: Tensor, indices: Tensor, shape: Shape) {
    super(feedable(values, shape.slice(1)), feedable(indices, []), shape);
    // This makes the dense tensor now, since the graph may be finalized by the time that it is fetched.
    this.ref.feedsFor = (dense) => this.#feedsFor(dense);
  }

  get ref(): GraphTensor {
    return (this as Tensor).asTensor() as GraphTensor;
  }

  get graph(): Graph {
    return this.ref.graph;
  }

  get op(): Operation {
    return this.ref.op;
  }

  get name(): string {
    return this.ref.name;
  }

  get valueIndex(): number {
    return this.ref.valueIndex;
  }

  setShape(shape: PartialShape): void {
    this.ref.setShape(shape);
  }

  consumers(): Operation[] {
    return this.ref.consumers();
  }

  eval(...args: RunArguments): NDArray {
    return this.ref.eval(...args);
  }

  override withValues(values: Tensor): IndexedSlices {
    return new GraphSlices(values, this.indices, this.shape as Shape);
  }

  /** Optimizers read the rows, and other ops the dense tensor. */
  #feedsFor(dense: Tensor): [GraphTensor, Tensor][] {
    const everyRow = Array.from({ length: this.shape?.[0] as number }, (_, row) => row);
    return [
      [this.ref, dense],
      [this.values as GraphTensor, dense],
      [this.indices as GraphTensor, convert(everyRow, { dtype: this.indices.dtype })],
    ];
  }
}
