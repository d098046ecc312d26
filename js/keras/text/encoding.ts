// From indices to what a categorical layer gives, and the data that such layers adapt to.
import { describe } from '../../base/describe.js';
import type { DType } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { oneHot } from '../../ops/array/mask.js';
import type { Sparse } from '../../ops/composite/sparse-tensor.js';
import { castTo } from '../../ops/elementwise/cast.js';
import { asRagged, isRagged, mapFlat, rankOf, rowCount, rowIdsOf, type Rows } from '../../ops/ragged/rows.js';
import { fromDense } from '../../ops/sparse.js';
import { convert } from '../../runtime/convert.js';
import { op } from '../../runtime/dispatch.js';
import { Operand, type Tensor, type TensorLike } from '../../tensor/operand.js';
import { withTemporaries } from '../../tensor/ownership.js';
import { forEachElement, isOneBatch, type AdaptData } from '../engine/adapt-data.js';

export const ENCODINGS = ['one_hot', 'multi_hot', 'count'] as const;
export type OutputMode = 'int' | 'tf_idf' | (typeof ENCODINGS)[number];

export interface Encoding {
  outputMode: OutputMode;
  sparse: boolean;
}

/** Sums the weights of each index in each sample. A vector is one sample, and a negative index counts for nothing. */
export function countIndices(indices: Rows, depth: number, weights: Tensor): Tensor {
  const flat = (x: Tensor): Tensor => op('Reshape', [x, [-1]]);
  const rank = rankOf(indices);
  if (rank < 2) return op('UnsortedSegmentSum', [flat(weights), flat(indices as Tensor), depth]);
  if (rank > 2)
    throw new InvalidArgumentError(`it counts in a vector or a matrix, but the input has ${rank} axes`);
  const samples = asRagged(indices);
  const ids = samples.flatValues;
  const cells = op('SelectV2', [op('Less', [ids, 0]), ids, rowIdsOf(samples).mul(depth).add(ids)]);
  return op('Reshape', [
    op('UnsortedSegmentSum', [flat(weights), cells, rowCount(samples).mul(depth)]),
    [-1, depth],
  ]);
}

/** `indices` are int64. With 'tf_idf' it gives the counts, for the caller to weigh. */
export function encode(indices: Rows, mode: OutputMode, depth: number, dtype: DType): Rows {
  if (mode === 'int') return indices;
  if (mode === 'one_hot') {
    const isColumn = !isRagged(indices) && rankOf(indices) > 1 && indices.shape?.at(-1) === 1;
    const items = isColumn ? indices.at('..., 0') : rankOf(indices) ? indices : indices.at(null);
    return mapFlat(items, (values) => oneHot(values, depth, { dtype }));
  }
  const ones = op('OnesLike', [isRagged(indices) ? indices.flatValues : indices]);
  const counts = countIndices(indices, depth, ones);
  return castTo(mode === 'multi_hot' ? op('Minimum', [counts, 1]) : counts, dtype);
}

export function asOutput(encoded: Rows, { outputMode, sparse }: Encoding): Rows | Sparse {
  if (!sparse) return encoded;
  if (outputMode === 'int') throw new InvalidArgumentError("sparse needs an outputMode other than 'int'");
  return isRagged(encoded) ? encoded.toSparse() : fromDense(encoded);
}

/** Calls `visit` with each batch as a tensor, or with the first `steps`, and frees what it makes. */
export function forEachBatch(
  data: AdaptData,
  hint: DType,
  steps: number | undefined,
  visit: (batch: Rows) => void,
): void {
  function read(batch: unknown): void {
    const isList = Array.isArray(batch) && (batch === data || !(batch[0] instanceof Operand));
    if (!isList && !isOneBatch(batch))
      throw new InvalidArgumentError(
        `adapt takes the features alone, but an element is ${describe(batch)}. Map the dataset to them first`,
      );
    withTemporaries(() => visit(isRagged(batch) ? batch : convert(batch as TensorLike, { hint })));
  }
  forEachElement(Array.isArray(data) ? [data].values() : data, read, steps);
}
