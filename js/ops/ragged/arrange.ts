// Joining, repeating and picking the rows of ragged tensors.
import { InvalidArgumentError } from '../../base/errors.js';
import { op } from '../../runtime/dispatch.js';
import type { Tensor } from '../../tensor/operand.js';
import { booleanMask } from '../array/mask.js';
import {
  asRagged,
  guarded,
  isRagged,
  joined,
  lengthsOf,
  mapFlat,
  partitioned,
  ranges,
  rankOf,
  rowCount,
  rowIdsOf,
  shapedLike,
  sharedSplits,
  splitsOfIds,
  splitsOfLengths,
  take,
  takeRows,
  upTo,
  withValues,
  type Rows,
} from './rows.js';

const flat = (x: Tensor): Tensor => op('Reshape', [x, [-1]]);

export function expandDims(x: Rows, axis: number): Rows {
  if (!isRagged(x)) return op('ExpandDims', [x, axis]);
  if (axis > 1) return withValues(x, expandDims(x.values, axis - 1));
  const rows = rowCount(x);
  if (axis) return partitioned(x, upTo(rows.add(1)), 1);
  return partitioned(x, op('Pack', [[0n, rows]]), x.shape?.[0] ?? undefined);
}

export function concat(parts: readonly Rows[], axis: number): Rows {
  if (new Set(parts.map(rankOf)).size > 1) throw new InvalidArgumentError('the tensors must have one rank');
  if (!parts.some(isRagged)) return op('ConcatV2', [parts as Tensor[], axis]);
  const all = parts.map(asRagged);
  const values = all.map((part) => part.values);
  if (axis > 1) return partitioned(concat(values, axis - 1), sharedSplits(all));
  const stacked = partitioned(concat(values, 0), splitsOfLengths(joined(...all.map(lengthsOf))));
  if (!axis) return stacked;
  // Takes one row from each part in turn, and then forgets the boundaries between them.
  const counts = op('Pack', [all.map(rowCount)]);
  const rows = guarded(
    counts.at(0),
    op('Equal', [counts, counts.at(0)]),
    'the tensors must have equally many rows',
  );
  const order = op('Transpose', [op('Reshape', [upTo(rowCount(stacked)), [all.length, rows]]), [1, 0]]);
  const woven = asRagged(takeRows(stacked, flat(order)));
  return partitioned(woven.values, woven.rowSplits.at(`::${all.length}`));
}

/** The parts may differ in size, even if they are dense. */
export function stack(parts: readonly Rows[], axis: number): Rows {
  if (parts.every((part) => !rankOf(part))) return op('Pack', [parts as Tensor[]]);
  if (axis)
    return concat(
      parts.map((part) => asRagged(expandDims(rankOf(part) > 1 ? asRagged(part) : part, axis))),
      axis,
    );
  const rows = parts.map((part) => (rankOf(part) > 1 ? asRagged(part) : part));
  return partitioned(concat(rows, 0), splitsOfLengths(op('Pack', [parts.map(rowCount)])));
}

export function tile(x: Rows, multiples: readonly number[]): Rows {
  if (!isRagged(x)) return op('Tile', [x, multiples]);
  const [outer = 1, inner = 1, ...rest] = multiples;
  const rows = upTo(rowCount(x));
  const eachRepeated = flat(op('Tile', [rows.at(':, None'), [1, inner]]));
  const { values } = asRagged(takeRows(withValues(x, tile(x.values, [1, ...rest])), eachRepeated));
  return takeRows(partitioned(values, x.rowSplits.mul(inner)), op('Tile', [rows, [outer]]));
}

export function gather(params: Rows, indices: Rows): Rows {
  if (!isRagged(params)) return mapFlat(indices, (values) => take(params, values));
  const rows = asRagged(takeRows(params, flat(isRagged(indices) ? indices.flatValues : indices)));
  return rankOf(indices) ? shapedLike(indices, rows) : rows.values;
}

/** Row `i` of the result has the elements of row `i` of `params` that row `i` of `indices` lists. */
export function gatherInRows(params: Rows, indices: Rows): Rows {
  const [source, wanted] = [asRagged(params), asRagged(indices)];
  const ids = rowIdsOf(wanted);
  const columns = op('Cast', [wanted.flatValues], { DstT: 'int64' });
  const fits = op('LogicalAnd', [
    op('Less', [columns, take(lengthsOf(source), ids)]),
    op('GreaterEqual', [columns, 0]),
  ]);
  const places = guarded(columns, fits, 'gather: an index is past the end of its row').add(
    take(source.rowSplits, ids),
  );
  return withValues(wanted, takeRows(source.values, places));
}

export function reverse(x: Rows, axis: number): Rows {
  if (!isRagged(x)) return op('ReverseV2', [x, [axis]]);
  if (axis > 1) return withValues(x, reverse(x.values, axis - 1));
  if (!axis) return takeRows(x, upTo(rowCount(x)).at('::-1'));
  const before = x.rowSplits.sub(1);
  return withValues(x, takeRows(x.values, ranges(before.at('1:'), before.at(':-1'), -1).flatValues));
}

/** Drops what the mask's last axis rules out, and keeps the axes before it. */
export function keepWhere(data: Rows, mask: Rows): Rows {
  if (!isRagged(mask) && rankOf(mask) === 1) return takeRows(data, booleanMask(upTo(rowCount(data)), mask));
  const [rows, flags] = [asRagged(data), asRagged(mask)];
  const splits = sharedSplits([rows, flags]);
  const values = keepWhere(rows.values, flags.values);
  if (rankOf(flags) > 2) return partitioned(values, splits);
  return partitioned(
    values,
    splitsOfIds(booleanMask(rowIdsOf(partitioned(rows.values, splits)), flags.flatValues), rowCount(rows)),
  );
}

/** Makes one axis of those from `outer` to `inner`. */
export function mergeDims(x: Rows, outer: number, inner: number): Rows {
  if (outer >= inner) return x;
  const rows = asRagged(x);
  if (!outer) return mergeDims(rows.values, 0, inner - 1);
  if (outer > 1) return withValues(rows, mergeDims(rows.values, outer - 1, inner - 1));
  const below = asRagged(rows.values);
  return mergeDims(partitioned(below.values, take(below.rowSplits, rows.rowSplits)), 1, inner - 1);
}
