// What `tf.ragged` holds.
import type { DType } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { flattenNest, mapNest } from '../../base/nest.js';
import { api } from '../../runtime/api.js';
import { convert } from '../../runtime/convert.js';
import { named, op } from '../../runtime/dispatch.js';
import { labelled } from '../../tensor/keywords.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { callUser, withTemporaries } from '../../tensor/ownership.js';
import type { RaggedTensor } from '../composite/ragged-tensor.js';
import { keepWhere } from './arrange.js';
import { fromIds, fromLists } from './convert.js';
import { stackRows } from './dispatch.js';
import {
  asIndices,
  asRows,
  guarded,
  isRagged,
  partitioned,
  ranges,
  rowCount,
  rowIdsOf,
  sharedSplits,
  withValues,
  type Rows,
  type RowsLike,
} from './rows.js';

/**
 * A ragged tensor from nested arrays. With `raggedRank`, the axes after that many ragged ones are dense. Row splits are
 * always int64, whatever `rowSplitsDtype` says.
 * @example
 * tf.ragged.constant([[3, 1, 4], [], [5, 9]]);
 */
export const constant = api(
  'constant(pylist, dtype?, raggedRank?, innerShape?, name?, rowSplitsDtype?)',
  (
    pylist: TensorLike,
    dtype?: DType,
    raggedRank?: number,
    innerShape?: number[],
    name?: string,
    _splits?: DType,
  ) => named(name, 'RaggedConstant', () => fromLists(pylist, dtype, raggedRank, innerShape) as RaggedTensor),
);

/**
 * A row for each start and limit, as `tf.range` would give it. With one argument, the rows start at 0.
 * @example
 * tf.ragged.range([3, 0, 2]);
 */
export const range = api(
  'range(starts, limits?, deltas?, dtype?, name?, rowSplitsDtype?)',
  (
    starts: TensorLike,
    limits?: TensorLike,
    deltas: TensorLike = 1,
    dtype?: DType,
    name?: string,
    _splits?: DType,
  ) =>
    named(name, 'RaggedRange', () => {
      const bounds = limits === undefined ? [0, starts, deltas] : [starts, limits, deltas];
      const typed = dtype ? bounds.map((bound) => convert(bound, { dtype })) : bounds;
      return ranges(...(typed as [TensorLike, TensorLike, TensorLike]));
    }),
);

/**
 * Stacks tensors whose sizes may differ.
 * @example
 * tf.ragged.stack([[1, 2, 3], [4]]);
 */
export const stack = api(
  'stack(values, axis?, name?)',
  (values: readonly RowsLike[], axis?: number, name?: string) =>
    named(name, 'RaggedConcat', () => stackRows(values, axis) as RaggedTensor),
);

/**
 * The elements where `mask` is true. Unlike `tf.booleanMask`, it keeps the rows apart.
 * @example
 * tf.ragged.booleanMask([[1, 2], [3, 4]], [[true, true], [false, true]]);
 */
export const booleanMask = api(
  'booleanMask(data, mask, name?)',
  (data: RowsLike, mask: RowsLike, name?: string) =>
    named(name, 'RaggedMask', () => keepWhere(asRows(data), asRows(mask)) as RaggedTensor),
);

/**
 * The row of each value, given where the rows start and end.
 * @example
 * tf.ragged.rowSplitsToSegmentIds([0, 2, 2, 3]);
 */
export const rowSplitsToSegmentIds = api(
  'rowSplitsToSegmentIds(splits, name?, outType?)',
  (splits: TensorLike, name?: string, outType: DType = 'int64') => {
    const vector = asIndices(splits);
    return op('Cast', [rowIdsOf(partitioned(vector, vector))], { DstT: outType }, name);
  },
);

/**
 * Where the rows start and end, given the row of each value.
 * @example
 * tf.ragged.segmentIdsToRowSplits([0, 0, 2]);
 */
export const segmentIdsToRowSplits = api(
  'segmentIdsToRowSplits(segmentIds, numSegments?, outType?, name?)',
  (segmentIds: TensorLike, numSegments?: TensorLike, outType: DType = 'int64', name?: string) =>
    op('Cast', [fromIds(segmentIds, segmentIds, numSegments).rowSplits], { DstT: outType }, name),
);

function mapValues(change: (...args: never[]) => TensorLike, args: unknown[]): Rows {
  const ragged = flattenNest(args).filter(isRagged);
  const [first] = ragged;
  if (!first) return convert(callUser(change, ...(args as never[])));
  if (ragged.some(({ values }) => isRagged(values) !== isRagged(first.values)))
    throw new InvalidArgumentError('mapFlatValues: the ragged tensors must have one ragged rank');
  // The function gets handles of its own, which it may dispose of.
  const inner = mapNest(args, (leaf) => (isRagged(leaf) ? withValues(leaf, leaf.values).values : leaf));
  const values = mapValues(change, inner as unknown[]);
  const keepsCount = op('Equal', [rowCount(values), rowCount(first.values)]);
  const splits = guarded(
    sharedSplits(ragged),
    keepsCount,
    'mapFlatValues: the function must keep the number of values',
  );
  return partitioned(values, splits, first.uniformRowLength ?? undefined);
}

/**
 * Calls `op` with the innermost values in place of each ragged argument, and gives the result the same rows.
 * @example
 * tf.ragged.mapFlatValues((x) => x.mul(10), tf.ragged.constant([[1, 2], [3]]));
 */
export const mapFlatValues = labelled(
  (change: (values: Tensor, ...others: never[]) => TensorLike, ...args: unknown[]): RaggedTensor =>
    withTemporaries(() => mapValues(change, args) as RaggedTensor),
  'mapFlatValues(op, ...args)',
);
