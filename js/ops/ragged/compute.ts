// Elementwise ops with broadcasting, and reductions, on ragged tensors.
import { op } from '../../runtime/dispatch.js';
import type { Tensor } from '../../tensor/operand.js';
import { expandDims } from './arrange.js';
import {
  asRagged,
  isRagged,
  lengthsOf,
  partitioned,
  ranges,
  rankOf,
  rowCount,
  rowIdsOf,
  sharedSplits,
  splitsOfLengths,
  take,
  takeRows,
  upTo,
  withValues,
  type Rows,
} from './rows.js';

type Combine = (values: Tensor[]) => Tensor;

/** The operands have one rank, and equally many rows. */
function combineRows(operands: Rows[], combine: Combine): Rows {
  if (!operands.some(isRagged)) return combine(operands as Tensor[]);
  const all = operands.map(asRagged);
  const wide = all.filter((x) => x.uniformRowLength !== 1);
  const [model] = wide.length ? wide : all;
  const rows = asRagged(model as Rows);
  const splits = sharedSplits(wide.length ? wide : all);
  const values = all.map((x) => (wide.includes(x) ? x.values : takeRows(x.values, rowIdsOf(rows))));
  const uniformLength = wide.every((x) => x.uniformRowLength !== null) ? rows.uniformRowLength : null;
  return partitioned(combineRows(values, combine), splits, uniformLength ?? undefined);
}

/** Broadcasts the operands against each other, and combines their innermost values. */
export function elementwise(operands: Rows[], combine: Combine): Rows {
  const rank = Math.max(...operands.map(rankOf));
  // One more axis than any has, so that a single row is stretched as any other axis of size 1 is.
  const padded = operands.map((operand) => {
    let x = operand;
    while (rankOf(x) <= rank) x = expandDims(x, 0);
    return x;
  });
  return asRagged(combineRows(padded, combine)).values;
}

export type Fold = 'Sum' | 'Prod' | 'Min' | 'Max';

/** Folds the rows that share an id. Ragged rows are aligned at their starts. */
export function foldSegments(fold: Fold, data: Rows, ids: Tensor, count: Tensor): Rows {
  if (!isRagged(data)) return op(`UnsortedSegment${fold}`, [data, ids, count]);
  const lengths = lengthsOf(data);
  const splits = splitsOfLengths(op('Maximum', [op('UnsortedSegmentMax', [lengths, ids, count]), 0]));
  const starts = take(splits, ids);
  const places = ranges(starts, starts.add(lengths)).flatValues;
  return partitioned(foldSegments(fold, data.values, places, splits.at(-1)), splits);
}

function foldAxis(fold: Fold, x: Rows, axis: number): Rows {
  if (!isRagged(x)) return op(fold, [x, axis]);
  if (axis > 1) return withValues(x, foldAxis(fold, x.values, axis - 1));
  if (axis) return foldSegments(fold, x.values, rowIdsOf(x), rowCount(x));
  return asRagged(foldSegments(fold, x, op('ZerosLike', [upTo(rowCount(x))]), op('OnesLike', [rowCount(x)])))
    .values;
}

export function foldAxes(fold: Fold, x: Rows, axes: readonly number[], keepdims: boolean): Rows {
  const foldOne = (rest: Rows, axis: number): Rows => {
    const folded = foldAxis(fold, rest, axis);
    return keepdims ? expandDims(folded, axis) : folded;
  };
  return axes.toSorted((a, b) => b - a).reduce(foldOne, x);
}
