// Python's `rt[...]`.
import { describe } from '../../base/describe.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { op } from '../../runtime/dispatch.js';
import type { Tensor } from '../../tensor/operand.js';
import type { Subscript } from '../array/at.js';
import type { RaggedTensor } from '../composite/ragged-tensor.js';
import { expandDims } from './arrange.js';
import {
  isRagged,
  lengthsOf,
  partitioned,
  ranges,
  rankOf,
  rowCount,
  takeRows,
  upTo,
  withValues,
  type Rows,
} from './rows.js';

const isSlice = (key: Subscript): key is string => typeof key === 'string' && key.includes(':');

/** One key for each axis, with null for a new one. */
function keysOf(subscripts: readonly Subscript[], rank: number): Subscript[] {
  const keys = subscripts
    .flatMap<Subscript>((item) =>
      typeof item === 'string'
        ? item
            .replace(/,\s*$/, '')
            .split(',')
            .map((piece) => piece.trim())
        : item,
    )
    .map((key) => (typeof key === 'string' && /^(None|null|(\w+\.)?newaxis)$/.test(key) ? null : key));
  const spare = rank - keys.filter((key) => key !== null && key !== '...').length;
  if (spare < 0)
    throw new InvalidArgumentError(`at: too many indices for ${rank} axes`, { pythonClass: 'IndexError' });
  return keys.flatMap((key) => (key === '...' ? Array<string>(spare).fill(':') : key));
}

/** Applies one slice to every row. */
function sliceRows(x: RaggedTensor, slice: string): RaggedTensor {
  const parts = slice.split(':').map((part) => (/^\s*(None)?\s*$/.test(part) ? undefined : Number(part)));
  const [begin, end, step = 1] = parts;
  if (parts.length > 3 || !step || !parts.every((part) => Number.isInteger(part ?? 0)))
    throw new InvalidArgumentError(
      `at: cannot read ${describe(slice)}. Write start:stop:step, with a step other than 0`,
    );
  const lengths = lengthsOf(x);
  // Going backwards, the bounds run from the last element to just before the first.
  const [least, most] = step > 0 ? [0, lengths] : [-1, lengths.sub(1)];
  const bound = (given: number | undefined, fallback: number | Tensor): Tensor =>
    x.rowSplits
      .at(':-1')
      .add(
        given === undefined
          ? fallback
          : given < 0
            ? op('Maximum', [lengths.add(given), least])
            : op('Minimum', [most, given]),
      );
  const places = ranges(bound(begin, step > 0 ? least : most), bound(end, step > 0 ? most : least), step);
  return partitioned(takeRows(x.values, places.flatValues), places.rowSplits);
}

/** The keys apply from the second axis on. */
function withinRows(x: Rows, keys: readonly Subscript[]): Rows {
  if (!isRagged(x)) return x.at(':', ...keys);
  const [key, ...rest] = keys;
  if (key === undefined) return x;
  if (key === null) return expandDims(withinRows(x, rest), 1);
  if (isSlice(key)) {
    const sliced = key === ':' ? x : sliceRows(x, key);
    return withValues(sliced, withinRows(sliced.values, rest));
  }
  if (x.uniformRowLength === null)
    throw new InvalidArgumentError(
      `at: a ragged axis cannot be indexed, since a row may be too short. Slice it, as in ':, :1'`,
    );
  return withinRows(takeRows(x.values, x.rowSplits.at(':-1').add(upTo(x.uniformRowLength).at(key))), rest);
}

function rowAt({ rowSplits, values }: RaggedTensor, index: Subscript): Rows {
  const [start, limit] = [rowSplits.at(':-1').at(index), rowSplits.at('1:').at(index)];
  if (isRagged(values)) return takeRows(values, op('Range', [start, limit, 1]));
  return op('StridedSlice', [values, [start], [limit], [1n]]);
}

function pick(x: Rows, keys: readonly Subscript[]): Rows {
  const [key, ...rest] = keys;
  if (key === undefined) return x;
  if (!isRagged(x)) return x.at(...keys);
  if (key === null) return expandDims(pick(x, rest), 0);
  if (isSlice(key)) return withinRows(takeRows(x, upTo(rowCount(x)).at(key)), rest);
  return pick(rowAt(x, key), rest);
}

export const subscripted = (x: RaggedTensor, subscripts: readonly Subscript[]): Rows =>
  pick(x, keysOf(subscripts, rankOf(x)));
