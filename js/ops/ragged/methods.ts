// The methods that RaggedTensor has in the full entry.
import { prefixErrors } from '../../base/blame.js';
import type { DType } from '../../base/dtypes.js';
import type { PartialShape } from '../../base/shape.js';
import { api } from '../../runtime/api.js';
import { convert } from '../../runtime/convert.js';
import { defineMethod } from '../../runtime/define-method.js';
import { op } from '../../runtime/dispatch.js';
import type { Operand, Tensor, TensorLike } from '../../tensor/operand.js';
import type { Subscript } from '../array/at.js';
import { RaggedTensor, type RaggedTensorValue } from '../composite/ragged-tensor.js';
import { asSparse, type Sparse, type SparseLike } from '../composite/sparse-tensor.js';
import { add, divide, multiply, pow, subtract } from '../elementwise/arithmetic.js';
import { castTo } from '../elementwise/cast.js';
import { mergeDims } from './arrange.js';
import {
  boundingShape,
  fromDense,
  fromIds,
  fromLengths,
  fromSparse,
  fromSplits,
  fromUniformLength,
  nestedSplits,
  toDense,
  toSparse,
} from './convert.js';
import './dispatch.js';
import './printing.js';
import {
  asIndices,
  asRagged,
  asRows,
  axisOf,
  isRagged,
  joined,
  lengthsOf,
  mapFlat,
  rankOf,
  rowCount,
  rowIdsOf,
  take,
  withValues,
  type Rows,
  type RowsLike,
} from './rows.js';
import { subscripted } from './subscripts.js';

interface Padding {
  defaultValue?: TensorLike;
  name?: string;
  shape?: PartialShape | Operand;
}

declare module '../composite/ragged-tensor.js' {
  interface RaggedTensor extends Iterable<Rows> {
    /** How many axes are ragged. */
    readonly raggedRank: number;
    /** The row splits of each ragged axis, from the outermost. */
    readonly nestedRowSplits: Tensor[];
    /** A copy that JavaScript owns, as a session gives it. Only an eager value has one. */
    numpy(): RaggedTensorValue;
    /** The number of rows. */
    nrows(outType?: DType): Tensor;
    /** The length of each row along an axis, by default the second. */
    rowLengths(axis?: number | { axis: number }): Rows;
    /** The lengths of the rows of each ragged axis, from the outermost. */
    nestedRowLengths(): Tensor[];
    /** Where each row starts in `values`. */
    rowStarts(): Tensor;
    /** Where each row ends in `values`. */
    rowLimits(): Tensor;
    /** The row of each of `values`. */
    valueRowids(): Tensor;
    /** The shape of the smallest dense tensor that holds it, or some sizes of that. */
    boundingShape(axis?: TensorLike | { axis: TensorLike }): Tensor;
    /** The same rows, with other values. */
    withValues(newValues: RowsLike): RaggedTensor;
    /** The same rows at every level, with other innermost values. */
    withFlatValues(newValues: RowsLike): RaggedTensor;
    /** Makes one axis of those from `outerAxis` to `innerAxis`. */
    mergeDims(outerAxis: number, innerAxis: number): Rows;
    /** Pads the rows with `defaultValue`, or zeros. `shape` cuts or pads them to other sizes, where it is not null. */
    toTensor(defaultValue?: TensorLike | Padding, options?: Padding): Tensor;
    /** A sparse tensor with the same elements. */
    toSparse(): Sparse;
    /** Python's `rt[...]`, written as for a tensor. A ragged axis can be sliced, but indexed only within one row. */
    at(...subscripts: Subscript[]): Rows;
    /** Python's `a + b`. */
    add(other: RowsLike): RaggedTensor;
    /** Python's `a - b`. */
    sub(other: RowsLike): RaggedTensor;
    /** Python's `a * b`. */
    mul(other: RowsLike): RaggedTensor;
    /** Python's `a / b`. */
    div(other: RowsLike): RaggedTensor;
    /** Python's `a ** b`. */
    pow(other: RowsLike): RaggedTensor;
    /** Python's `-a`. */
    neg(): RaggedTensor;
  }

  // eslint-disable-next-line @typescript-eslint/no-namespace -- nothing else adds static members to a class
  namespace RaggedTensor {
    /** Row `i` is `values[rowSplits[i]:rowSplits[i + 1]]`. */
    const fromRowSplits: typeof factories.fromRowSplits;
    /** Cuts the values into rows of these lengths. */
    const fromRowLengths: typeof factories.fromRowLengths;
    /** Cuts the values where the rows start. */
    const fromRowStarts: typeof factories.fromRowStarts;
    /** Cuts the values where the rows end. */
    const fromRowLimits: typeof factories.fromRowLimits;
    /** Puts each value in the row that its id names. The ids must be sorted. */
    const fromValueRowids: typeof factories.fromValueRowids;
    /** Cuts the values into rows of one length. */
    const fromUniformRowLength: typeof factories.fromUniformRowLength;
    /** As `fromRowSplits`, for several ragged axes from the outermost. */
    const fromNestedRowSplits: typeof factories.fromNestedRowSplits;
    /** As `fromRowLengths`, for several ragged axes from the outermost. */
    const fromNestedRowLengths: typeof factories.fromNestedRowLengths;
    /** The rows of a dense tensor, cut to `lengths` or without the `padding` at their ends. */
    const fromTensor: typeof factories.fromTensor;
    /** The rows of a sparse matrix, which must have no gaps. */
    const fromSparse: typeof factories.fromSparse;
  }
}

type Partitioner = (values: RowsLike, partition: TensorLike, validate?: boolean) => RaggedTensor;

const flatFactory = <S extends string>(signature: S, make: Partitioner) =>
  api(signature, (values: RowsLike, partition: TensorLike, _name?: string, validate?: boolean) =>
    prefixErrors('RaggedTensor', () => make(values, partition, validate)),
  );

const nestedFactory = <S extends string>(signature: S, make: Partitioner) =>
  api(
    signature,
    (values: TensorLike, partitions: readonly TensorLike[], _name?: string, validate?: boolean) =>
      partitions.reduceRight<RowsLike>(
        (inner, partition) => make(inner, partition, validate),
        values,
      ) as RaggedTensor,
  );

const factories = {
  fromRowSplits: flatFactory('fromRowSplits(values, rowSplits, name?, validate?)', fromSplits),
  fromRowLengths: flatFactory('fromRowLengths(values, rowLengths, name?, validate?)', fromLengths),
  fromRowStarts: flatFactory(
    'fromRowStarts(values, rowStarts, name?, validate?)',
    (values, starts, validate) =>
      fromSplits(values, joined(asIndices(starts), [rowCount(asRows(values))]), validate),
  ),
  fromRowLimits: flatFactory(
    'fromRowLimits(values, rowLimits, name?, validate?)',
    (values, limits, validate) => fromSplits(values, joined([0n], asIndices(limits)), validate),
  ),
  fromValueRowids: api(
    'fromValueRowids(values, valueRowids, nrows?, name?, validate?)',
    (values: RowsLike, ids: TensorLike, nrows?: TensorLike, _name?: string, validate?: boolean) =>
      fromIds(values, ids, nrows, validate),
  ),
  fromUniformRowLength: api(
    'fromUniformRowLength(values, uniformRowLength, nrows?, validate?, name?)',
    (values: RowsLike, length: number, nrows?: TensorLike, _validate?: boolean, _name?: string) =>
      fromUniformLength(values, length, nrows),
  ),
  fromNestedRowSplits: nestedFactory(
    'fromNestedRowSplits(flatValues, nestedRowSplits, name?, validate?)',
    fromSplits,
  ),
  fromNestedRowLengths: nestedFactory(
    'fromNestedRowLengths(flatValues, nestedRowLengths, name?, validate?)',
    fromLengths,
  ),
  fromTensor: api(
    'fromTensor(tensor, lengths?, padding?, raggedRank?, name?, rowSplitsDtype?)',
    (
      tensor: TensorLike,
      lengths?: TensorLike,
      padding?: TensorLike,
      raggedRank?: number,
      _name?: string,
      _splits?: DType,
    ) => fromDense(convert(tensor), lengths, padding, raggedRank),
  ),
  fromSparse: api(
    'fromSparse(stInput, name?, rowSplitsDtype?)',
    (input: SparseLike, _name?: string, _splits?: DType) => fromSparse(asSparse(input, 'fromSparse')),
  ),
};
Object.assign(RaggedTensor, factories);

function define(name: PropertyKey, descriptor: PropertyDescriptor & ThisType<RaggedTensor>): void {
  Object.defineProperty(RaggedTensor.prototype, name, { configurable: true, ...descriptor });
}

const method = (defineMethod<RaggedTensor>).bind(null, RaggedTensor.prototype);

function rowLengths(x: Rows, axis: number): Rows {
  if (!axis) return rowCount(x);
  const rows = asRagged(x);
  return axis > 1 ? withValues(rows, rowLengths(rows.values, axis - 1)) : lengthsOf(rows);
}

const nestedLengths = (x: Rows): Tensor[] => (isRagged(x) ? [lengthsOf(x), ...nestedLengths(x.values)] : []);
const replaced = (x: RaggedTensor, values: Rows): Rows =>
  withValues(x, fromSplits(values, x.rowSplits).values);

function withFlatValues(x: RaggedTensor, values: Rows): Rows {
  return isRagged(x.values) ? withValues(x, withFlatValues(x.values, values)) : replaced(x, values);
}

method('nrows(outType?, name?)', (x, outType: DType = 'int64') => castTo(rowCount(x), outType));
method('rowLengths(axis?, name?)', (x, axis: number = 1) => rowLengths(x, axisOf(axis, rankOf(x))));
method('nestedRowLengths(name?)', nestedLengths);
method('rowStarts(name?)', (x) => x.rowSplits.at(':-1'));
method('rowLimits(name?)', (x) => x.rowSplits.at('1:'));
method('valueRowids(name?)', rowIdsOf);
method(
  'boundingShape(axis?, name?, outType?)',
  (x, axis?: TensorLike, _name?: string, outType: DType = 'int64') =>
    castTo(axis === undefined ? boundingShape(x) : take(boundingShape(x), axis), outType),
);
method('withValues(newValues)', (x, values: RowsLike) => replaced(x, asRows(values)));
method('withFlatValues(newValues)', (x, values: RowsLike) => withFlatValues(x, asRows(values)));
method('mergeDims(outerAxis, innerAxis)', (x, outer: number, inner: number) =>
  mergeDims(withValues(x, x.values), axisOf(outer, rankOf(x)), axisOf(inner, rankOf(x))),
);
method(
  'toTensor(defaultValue?, name?, shape?)',
  (x, padding?: TensorLike, _name?: string, shape?: Padding['shape']) => toDense(x, padding, shape),
);
method('numpy()', (x) => x.fetched(x.components().map((part) => part.numpy())));
method('toSparse(name?)', toSparse);
method('neg()', (x) => mapFlat(x, (values) => op('Neg', [values])));
for (const [name, run] of Object.entries({ add, sub: subtract, mul: multiply, div: divide, pow }))
  method(`${name}(other)`, (x, other: TensorLike) => run(x as never, other));

const at = api('at(tensor, subscripts)', (x: RaggedTensor, subscripts: Subscript[]) =>
  subscripted(withValues(x, x.values), subscripts),
);

define('at', {
  value(...subscripts: Subscript[]) {
    return at(this, subscripts);
  },
});
define('nestedRowSplits', {
  get() {
    return nestedSplits(this);
  },
});
define('raggedRank', {
  get() {
    return nestedSplits(this).length;
  },
});
define(Symbol.iterator, {
  *value() {
    const rows = this.shape?.[0] ?? Number(this.nrows().numpy().item());
    for (let row = 0; row < rows; row++) yield this.at(row);
  },
});
