// The arithmetic of row partitions, on which every ragged function stands. Splits, lengths and ids are int64.
import { InvalidArgumentError } from '../../base/errors.js';
import { context } from '../../runtime/context.js';
import { convert, staticValue } from '../../runtime/convert.js';
import { op, opAll, opNode } from '../../runtime/dispatch.js';
import type { Operation } from '../../runtime/operation.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { knownRank } from '../array/shape.js';
import { RaggedTensor } from '../composite/ragged-tensor.js';
import { castTo } from '../elementwise/cast.js';

/** A tensor that may be ragged. */
export type Rows = Tensor | RaggedTensor;
export type RowsLike = TensorLike | RaggedTensor;

export const isRagged = (value: unknown): value is RaggedTensor => value instanceof RaggedTensor;
export const asRows = (value: RowsLike): Rows => (isRagged(value) ? value : convert(value));

export const rankOf = (x: Rows): number =>
  isRagged(x) ? 1 + rankOf(x.values) : knownRank(x, 'RaggedTensor', 'values');

export function axisOf(axis: TensorLike, rank: number): number {
  const given = Number(staticValue(axis)?.item());
  if (Number.isInteger(given) && given >= -rank && given < rank) return (given + rank) % rank;
  throw new InvalidArgumentError(`the axis must be a constant from ${-rank} to ${rank - 1}, but is ${given}`);
}

/** Indices of any integer dtype, as int64. */
export function asIndices(value: TensorLike): Tensor {
  const indices = convert(value, { hint: 'int64' });
  return indices.dtype === 'int32' ? castTo(indices, 'int64') : convert(indices, { dtype: 'int64' });
}

/** It has handles of its own at every level. */
export const partitioned = (values: Rows, splits: Tensor, uniformLength?: number): RaggedTensor =>
  new RaggedTensor(isRagged(values) ? withValues(values, values.values) : values, splits, uniformLength);

export const withValues = (x: RaggedTensor, values: Rows): RaggedTensor =>
  partitioned(values, x.rowSplits, x.uniformRowLength ?? undefined);

/** Changes the innermost values, and keeps the rows. */
export const mapFlat = (x: Rows, change: (values: Tensor) => Rows): Rows =>
  isRagged(x) ? withValues(x, mapFlat(x.values, change)) : change(x);

export const sizesOf = (x: Tensor): Tensor => op('Shape', [x], { out_type: 'int64' });
export const upTo = (limit: TensorLike): Tensor => op('Range', [0n, limit, 1n]);
export const take = (x: TensorLike, indices: TensorLike): Tensor => op('GatherV2', [x, indices, 0]);
export const joined = (...vectors: TensorLike[]): Tensor => op('ConcatV2', [vectors, 0]);

export const rowCount = (x: Rows): Tensor =>
  isRagged(x) ? sizesOf(x.rowSplits).at(0).sub(1) : sizesOf(x).at(0);
export const lengthsOf = ({ rowSplits }: RaggedTensor): Tensor => rowSplits.at('1:').sub(rowSplits.at(':-1'));
export const splitsOfLengths = (lengths: Tensor): Tensor => op('Cumsum', [op('Pad', [lengths, [[1, 0]]]), 0]);

const tally = (ids: Tensor, count: TensorLike): Tensor =>
  op('UnsortedSegmentSum', [op('OnesLike', [ids]), ids, count]);

export const splitsOfIds = (ids: Tensor, rows: TensorLike): Tensor => splitsOfLengths(tally(ids, rows));

/** The row of each value: how many rows end at or before it. */
export const rowIdsOf = ({ rowSplits }: RaggedTensor): Tensor =>
  op('Cumsum', [tally(rowSplits.at('1:'), rowSplits.at(-1).add(1)), 0]).at(':-1');

/** The place of each value in its row. */
export const columnsOf = (x: RaggedTensor): Tensor => ranges(0n, lengthsOf(x)).flatValues;

/** The largest element, or `least` if that is larger. */
export const largest = (vector: Tensor, least = 0): Tensor => op('Maximum', [op('Max', [vector, 0]), least]);

export function ranges(starts: TensorLike, limits: TensorLike, deltas: TensorLike = 1): RaggedTensor {
  const [splits, values] = opAll('RaggedRange', [starts, limits, deltas]) as [Tensor, Tensor];
  return partitioned(values, splits);
}

/** The rows at a vector of indices. */
export function takeRows(x: Rows, indices: Tensor): Rows {
  if (!isRagged(x)) return take(x, indices);
  const places = ranges(take(x.rowSplits.at(':-1'), indices), take(x.rowSplits.at('1:'), indices));
  return partitioned(
    takeRows(x.values, places.flatValues),
    places.rowSplits,
    x.uniformRowLength ?? undefined,
  );
}

/** Gives `value` if all of `condition` holds. In a graph, what is not known yet is checked at each run. */
export function guarded(value: Tensor, condition: Tensor, complaint: string): Tensor {
  const holds = op('All', [op('Reshape', [condition, [-1]]), 0]);
  const known = staticValue(holds);
  if (known && !known.item())
    throw new InvalidArgumentError(complaint, { pythonClass: 'InvalidArgumentError' });
  if (known || !context.graph) return value;
  const check = opNode('Assert', [holds, [complaint]]) as Operation;
  return context.graph.controlDependencies([check], () => op('Identity', [value]));
}

/** The splits that several ragged tensors must share. */
export function sharedSplits([first, ...others]: readonly RaggedTensor[]): Tensor {
  const complaint = 'the ragged tensors must have rows of the same lengths';
  return others.reduce(
    (splits, { rowSplits }) => {
      const counted = guarded(rowSplits, op('Equal', [sizesOf(splits), sizesOf(rowSplits)]), complaint);
      return guarded(splits, op('Equal', [splits, counted]), complaint);
    },
    (first as RaggedTensor).rowSplits,
  );
}

/** A dense tensor's second axis becomes a ragged one whose rows are equally long. */
export function asRagged(x: Rows): RaggedTensor {
  if (isRagged(x)) return x;
  if (rankOf(x) < 2)
    throw new InvalidArgumentError('a ragged tensor has at least two axes, but this has fewer');
  const sizes = sizesOf(x);
  const [rows, length] = [sizes.at(0), sizes.at(1)];
  const values = op('Reshape', [x, joined([rows.mul(length)], sizes.at('2:'))]);
  return partitioned(values, upTo(rows.add(1)).mul(length), x.shape?.[1] ?? undefined);
}

/** Gives the first axis of `values` the shape of `like`. */
export function shapedLike(like: Rows, values: Rows): Rows {
  if (isRagged(like)) return withValues(like, shapedLike(like.values, values));
  if (!isRagged(values)) return op('Reshape', [values, joined(sizesOf(like), sizesOf(values).at('1:'))]);
  return rankOf(like) > 1 ? shapedLike(asRagged(like), values) : values;
}

/** Applies a function that makes a row of each element of a vector, to a tensor of any shape. */
export function expandEach(x: Rows, expand: (vector: Tensor) => RaggedTensor): Rows {
  const rows = expand(op('Reshape', [isRagged(x) ? x.flatValues : x, [-1]]));
  return rankOf(x) ? shapedLike(x, rows) : rows.values;
}
