// Ragged tensors from and to nested arrays, row partitions, and dense and sparse tensors.
import { describe } from '../../base/describe.js';
import { isFloat, type DType } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { MAX_RANK, type PartialShape } from '../../base/shape.js';
import { convert } from '../../runtime/convert.js';
import { op } from '../../runtime/dispatch.js';
import { NDArray } from '../../tensor/ndarray.js';
import { Operand, type Tensor, type TensorLike } from '../../tensor/operand.js';
import { booleanMask, sequenceMask } from '../array/mask.js';
import type { RaggedTensor } from '../composite/ragged-tensor.js';
import { Sparse } from '../composite/sparse-tensor.js';
import { castTo } from '../elementwise/cast.js';
import {
  asIndices,
  asRagged,
  asRows,
  columnsOf,
  guarded,
  isRagged,
  joined,
  largest,
  lengthsOf,
  partitioned,
  rankOf,
  rowCount,
  rowIdsOf,
  sizesOf,
  splitsOfIds,
  splitsOfLengths,
  take,
  upTo,
  type Rows,
  type RowsLike,
} from './rows.js';

/** `floats` collects the dtypes of the float arrays in it, whose whole numbers must not become integers. */
function plainLists(value: unknown, floats: DType[], depth = 0): unknown {
  if (depth > MAX_RANK)
    throw new InvalidArgumentError(`ragged.constant: the arrays nest over ${MAX_RANK} deep`);
  if (value instanceof Operand) return plainLists(value.numpy(), floats);
  if (value instanceof NDArray) {
    if (isFloat(value.dtype)) floats.push(value.dtype);
    return value.plainValue ?? value.tolist();
  }
  if (ArrayBuffer.isView(value)) return [...(value as Uint8Array)];
  return Array.isArray(value) ? value.map((item) => plainLists(item, floats, depth + 1)) : value;
}

const depthOf = (value: unknown): number =>
  Array.isArray(value) ? 1 + value.reduce<number>((deepest, item) => Math.max(deepest, depthOf(item)), 0) : 0;

export function fromLists(given: unknown, dtype?: DType, raggedRank?: number, innerShape?: number[]): Rows {
  const floats: DType[] = [];
  const lists = plainLists(given, floats);
  dtype ??= floats[0];
  const nest = (items: unknown[], levels: number): Rows => {
    if (levels <= 0) {
      const values = convert(items as TensorLike, { dtype });
      return innerShape ? op('Reshape', [values, [items.length, ...innerShape]]) : values;
    }
    const stray = items.findIndex((item) => !Array.isArray(item));
    if (stray >= 0) {
      throw new InvalidArgumentError(
        `ragged.constant: all values must be nested equally deep, but ${describe(items[stray])} stands where a row should`,
      );
    }
    const lengths = asIndices((items as unknown[][]).map((row) => row.length));
    return partitioned(nest(items.flat(), levels - 1), splitsOfLengths(lengths));
  };
  if (!Array.isArray(lists)) return convert(lists as TensorLike, { dtype });
  return nest(lists, raggedRank ?? (lists.length ? depthOf(lists) - 1 - (innerShape?.length ?? 0) : 1));
}

function asVector(value: TensorLike): Tensor {
  const vector = asIndices(value);
  if ((vector.ndim ?? 1) === 1) return vector;
  throw new InvalidArgumentError(`a row partition must be a vector, but this has ${vector.ndim} axes`);
}

const rises = (vector: Tensor): Tensor => op('LessEqual', [vector.at(':-1'), vector.at('1:')]);

export function fromSplits(given: RowsLike, rowSplits: TensorLike, validate = true): RaggedTensor {
  const values = asRows(given);
  let splits = asVector(rowSplits);
  if (validate) {
    const ends = op('Equal', [take(splits, [0n, sizesOf(splits).at(0).sub(1)]), [0n, rowCount(values)]]);
    splits = guarded(
      splits,
      joined(ends, rises(splits)),
      'the rows must cover the values, in order, from the first to the last',
    );
  }
  return partitioned(values, splits);
}

export const fromLengths = (values: RowsLike, lengths: TensorLike, validate?: boolean): RaggedTensor =>
  fromSplits(values, splitsOfLengths(asVector(lengths)), validate);

export function fromIds(
  values: RowsLike,
  rowIds: TensorLike,
  rows?: TensorLike,
  validate = true,
): RaggedTensor {
  let ids = asVector(rowIds);
  if (validate) ids = guarded(ids, rises(joined([0n], ids)), 'the row ids must be sorted, and not negative');
  return fromSplits(values, splitsOfIds(ids, rows ?? largest(ids, -1).add(1)), validate);
}

export function fromUniformLength(given: RowsLike, length: number, rows?: TensorLike): RaggedTensor {
  const values = asRows(given);
  const count = asIndices(rows ?? op('FloorDiv', [rowCount(values), length || 1]));
  return partitioned(values, fromSplits(values, upTo(count.add(1)).mul(length)).rowSplits, length);
}

/** The length of each row without the padding at its end. */
function unpaddedLengths(dense: Tensor, padding: TensorLike): Tensor {
  const innerAxes = Array.from({ length: rankOf(dense) - 2 }, (_, i) => i + 2);
  const isKept = op('Any', [op('NotEqual', [dense, padding]), innerAxes]);
  const ends = castTo(isKept, 'int64').mul(upTo(sizesOf(dense).at(1)).add(1));
  return op('Maximum', [op('Max', [ends, 1]), 0]);
}

/** `lengths` or `padding` trims the innermost ragged axis. */
export function fromDense(
  dense: Tensor,
  lengths?: TensorLike,
  padding?: TensorLike,
  raggedRank = 1,
): RaggedTensor {
  if (lengths !== undefined && padding !== undefined)
    throw new InvalidArgumentError('fromTensor: give lengths or padding, but not both');
  const whole = asRagged(dense);
  if (raggedRank > 1) {
    const inner = fromDense(whole.flatValues, lengths, padding, raggedRank - 1);
    return partitioned(inner, whole.rowSplits, whole.uniformRowLength ?? undefined);
  }
  const wanted = padding === undefined ? lengths : unpaddedLengths(dense, padding);
  if (wanted === undefined) return whole;
  const width = sizesOf(dense).at(1);
  const kept = op('Maximum', [op('Minimum', [asVector(wanted), width]), 0]);
  return partitioned(booleanMask(dense, sequenceMask(kept, width)), splitsOfLengths(kept));
}

export function fromSparse({ indices, values, denseShape, shape }: Sparse): RaggedTensor {
  if (shape && shape.length !== 2)
    throw new InvalidArgumentError('fromSparse: the sparse tensor must be a matrix');
  const rows = fromIds(values, indices.at(':, 0'), denseShape.at(0));
  const isPacked = op('Equal', [indices.at(':, 1'), columnsOf(rows)]);
  return partitioned(
    values,
    guarded(rows.rowSplits, isPacked, 'fromSparse: a row of the sparse tensor has a gap'),
  );
}

export const nestedSplits = (x: Rows): Tensor[] =>
  isRagged(x) ? [x.rowSplits, ...nestedSplits(x.values)] : [];

export const boundingShape = (x: Rows): Tensor =>
  isRagged(x)
    ? joined([rowCount(x), largest(lengthsOf(x), x.uniformRowLength ?? 0)], boundingShape(x.values).at('1:'))
    : sizesOf(x);

export function toDense(x: RaggedTensor, defaultValue?: TensorLike, shape?: PartialShape | Operand): Tensor {
  const splits = nestedSplits(x);
  const stated = (_: unknown, axis: number): number =>
    (shape as PartialShape)?.[axis] ?? x.shape?.[axis] ?? -1;
  const sizes = shape instanceof Operand ? shape : asIndices((shape ?? x.shape ?? []).map(stated));
  return op(
    'RaggedTensorToTensor',
    [
      sizes,
      x.flatValues,
      defaultValue ?? (x.dtype === 'string' ? '' : x.dtype === 'bool' ? false : 0),
      splits,
    ],
    { row_partition_types: splits.map(() => 'ROW_SPLITS') },
  );
}

export function toSparse(x: RaggedTensor): Sparse {
  let coordinates = [upTo(rowCount(x))];
  let level: Rows = x;
  while (rankOf(level) > 1) {
    const rows = asRagged(level);
    const ids = rowIdsOf(rows);
    coordinates = [...coordinates.map((outer) => take(outer, ids)), columnsOf(rows)];
    level = rows.values;
  }
  return new Sparse([op('Pack', [coordinates], { axis: 1 }), level as Tensor, boundingShape(x)]);
}
