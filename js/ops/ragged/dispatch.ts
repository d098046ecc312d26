// Lets the ordinary functions take ragged tensors: a call that they refuse is tried here, by the function's name.
import { prefixErrors } from '../../base/blame.js';
import { isFloat, type DType } from '../../base/dtypes.js';
import { InvalidArgumentError, UnimplementedError } from '../../base/errors.js';
import { refusedCalls } from '../../runtime/api.js';
import { convert, staticValue } from '../../runtime/convert.js';
import { op } from '../../runtime/dispatch.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import type { RaggedTensor } from '../composite/ragged-tensor.js';
import { castTo } from '../elementwise/cast.js';
import { concat, expandDims, gather, gatherInRows, reverse, stack, tile } from './arrange.js';
import { elementwise, foldAxes, foldSegments, type Fold } from './compute.js';
import { toDense } from './convert.js';
import {
  asIndices,
  asRagged,
  asRows,
  axisOf,
  guarded,
  isRagged,
  lengthsOf,
  mapFlat,
  rankOf,
  rowCount,
  rowIdsOf,
  splitsOfLengths,
  take,
  withValues,
  type Rows,
  type RowsLike,
} from './rows.js';

/** `dense` is the function as it works on ordinary tensors. */
type Handler = (dense: (...args: unknown[]) => Tensor, ...args: never[]) => unknown;

const handlers = new Map<string, Handler>();

function handle(names: string, handler: Handler): void {
  for (const name of names.split(' ')) handlers.set(name, handler);
}

function constants(value: TensorLike): number[] {
  const known = staticValue(value);
  if (known) return Array.from(known.data as Iterable<unknown>, Number);
  throw new UnimplementedError('with a ragged tensor, axes and multiples must be constants');
}

const axesOf = (x: Rows, axis?: TensorLike): number[] =>
  axis === undefined ? [...Array(rankOf(x)).keys()] : constants(axis).map((each) => axisOf(each, rankOf(x)));

/** Plain values take the dtype of the last ragged tensor among them. */
function alike(values: readonly RowsLike[]): Rows[] {
  const hint = values.findLast(isRagged)?.dtype;
  return values.map((value) => (isRagged(value) ? value : convert(value, { hint })));
}

/** Scalars go to `combine` as they are, so that plain numbers follow the dense function's rules. */
function broadcast(operands: readonly RowsLike[], combine: (values: unknown[]) => Tensor): Rows {
  const isScalar = (value: RowsLike): boolean => typeof value !== 'object' || (value as Tensor).ndim === 0;
  return elementwise(alike(operands.filter((value) => !isScalar(value))), (values) =>
    combine(operands.map((value) => (isScalar(value) ? value : values.shift()))),
  );
}

handle(
  'abs acos acosh asin asinh atan atanh ceil cos cosh digamma erf erfc exp expm1 floor isFinite isInf isNan lgamma ' +
    'log log1p logSigmoid logicalNot negative reciprocal rint round rsqrt sigmoid sign sin sinh softplus softsign sqrt ' +
    'square tan tanh invert relu relu6 elu selu gelu silu leakyRelu dropout cast saturateCast clipByValue zerosLike ' +
    'onesLike stopGradient oneHot asString toNumber lower upper strip length substr regexReplace regexFullMatch ' +
    'toHashBucket toHashBucketFast toHashBucketStrong encodeBase64 decodeBase64',
  (dense, x: Rows, ...rest: unknown[]) => mapFlat(x, (values) => dense(values, ...rest)),
);

handle(
  'add subtract multiply divide truediv realdiv floordiv floormod mod truncatediv truncatemod divideNoNan ' +
    'multiplyNoNan pow maximum minimum squaredDifference atan2 equal notEqual less lessEqual greater greaterEqual ' +
    'logicalAnd logicalOr logicalXor bitwiseAnd bitwiseOr bitwiseXor leftShift rightShift',
  (dense, x: RowsLike, y: RowsLike) => broadcast([x, y], (values) => dense(...values)),
);

handle('addN join', (dense, inputs: RowsLike[], ...rest: unknown[]) =>
  broadcast(inputs, (values) => dense(values, ...rest)),
);

handle('where', (dense, condition: RowsLike, x?: RowsLike, y?: RowsLike) => {
  if (x !== undefined && y !== undefined)
    return broadcast([asRows(condition), x, y], (values) => dense(...values));
  return dense(toDense(asRagged(asRows(condition))));
});

type Reduction = (x: Rows, axes: number[], keepdims: boolean) => Rows;

const folding =
  (fold: Fold): Reduction =>
  (x, axes, keepdims) =>
    foldAxes(fold, x, axes, keepdims);
const recast = (x: Rows, dtype: DType): Rows => mapFlat(x, (values) => castTo(values, dtype));
const combined = (type: string, ...operands: Rows[]): Rows =>
  elementwise(operands, (values) => op(type, values));

const mean: Reduction = (given, axes, keepdims) => {
  const x = isFloat(given.dtype) ? given : recast(given, 'float64');
  const ones = mapFlat(x, (values) => op('OnesLike', [values]));
  return combined('RealDiv', foldAxes('Sum', x, axes, keepdims), foldAxes('Sum', ones, axes, keepdims));
};

const variance: Reduction = (x, axes, keepdims) => {
  const squared = (rows: Rows): Rows => mapFlat(rows, (values) => op('Square', [values]));
  const spread = combined('Sub', mean(squared(x), axes, keepdims), squared(mean(x, axes, keepdims)));
  return mapFlat(spread, (values) => op('Maximum', [values, 0]));
};

const logical =
  (fold: Fold): Reduction =>
  (x, axes, keepdims) =>
    recast(foldAxes(fold, recast(x, 'int32'), axes, keepdims), 'bool');

const REDUCTIONS: Record<string, Reduction> = {
  reduceSum: folding('Sum'),
  reduceProd: folding('Prod'),
  reduceMin: folding('Min'),
  reduceMax: folding('Max'),
  reduceMean: mean,
  reduceVariance: variance,
  reduceStd: (...args) => mapFlat(variance(...args), (values) => op('Sqrt', [values])),
  reduceAll: logical('Prod'),
  reduceAny: logical('Sum'),
};

for (const [name, reduce] of Object.entries(REDUCTIONS)) {
  handle(name, (dense, x: RaggedTensor, axis?: TensorLike, keepdims: boolean = false) =>
    axis === undefined && !keepdims ? dense(x.flatValues) : reduce(x, axesOf(x, axis), keepdims),
  );
}

/** Changes the matrix of a tensor's last two axes, whose rows must be ragged. */
function onLastAxis(x: RaggedTensor, axis: TensorLike, change: (matrix: RaggedTensor) => Rows): Rows {
  if (axisOf(axis, rankOf(x)) !== rankOf(x) - 1)
    throw new UnimplementedError('on a ragged tensor it works along the last axis only');
  return rankOf(x) > 2 ? withValues(x, onLastAxis(asRagged(x.values), -1, change)) : change(x);
}

handle('softmax', (_, x: RaggedTensor, axis: TensorLike = -1) =>
  onLastAxis(x, axis, (matrix) => {
    const perRow = (fold: Fold, values: Tensor): Tensor =>
      take(foldAxes(fold, withValues(matrix, values), [1], false) as Tensor, rowIdsOf(matrix));
    const powers = op('Exp', [matrix.flatValues.sub(perRow('Max', matrix.flatValues))]);
    return withValues(matrix, powers.div(perRow('Sum', powers)));
  }),
);

handle('reduceJoin', (dense, x: RaggedTensor, axis?: TensorLike, keepdims?: boolean, separator = '') => {
  if (axis === undefined && !keepdims) return dense(x.flatValues, undefined, false, separator);
  return onLastAxis(x, axis ?? 0, (matrix) => {
    // Each string carries its separator, so that padding adds nothing. As in TensorFlow, none comes before any text.
    const before = splitsOfLengths(op('StringLength', [matrix.flatValues]));
    const isFirst = op('Equal', [before.at(':-1'), take(before, take(matrix.rowSplits, rowIdsOf(matrix)))]);
    const pieces = op('StringJoin', [[op('SelectV2', [isFirst, '', separator]), matrix.flatValues]]);
    return dense(toDense(withValues(matrix, pieces)), 1, keepdims);
  });
});

handle('concat', (_, values: RowsLike[], axis: TensorLike) => {
  const parts = alike(values);
  return concat(parts, axisOf(axis, rankOf(parts[0] as Rows)));
});

export function stackRows(values: readonly RowsLike[], axis: TensorLike = 0): Rows {
  const parts = alike(values);
  if (!parts[0]) throw new InvalidArgumentError('stack: there is nothing to stack');
  return stack(parts, axisOf(axis, rankOf(parts[0]) + 1));
}

for (const fold of ['Sum', 'Prod', 'Min', 'Max'] as const) {
  handle(`unsortedSegment${fold}`, (_, data: RowsLike, segmentIds: RowsLike, count: TensorLike) => {
    let [rows, ids] = [asRows(data), asRows(segmentIds)];
    while (isRagged(ids)) [rows, ids] = [asRagged(rows).values, ids.values];
    return foldSegments(fold, rows, ids, asIndices(count));
  });
}

handle('squeeze', (_, x: Rows, axis?: TensorLike) => {
  const squeeze = (rest: Rows, at: number): Rows => {
    if (!isRagged(rest)) return op('Squeeze', [rest], { squeeze_dims: [at] });
    if (at > 1) return withValues(rest, squeeze(rest.values, at - 1));
    const isSingle = op('Equal', [at ? lengthsOf(rest) : rowCount(rest), 1]);
    return mapFlat(rest.values, (values) =>
      guarded(values, isSingle, 'each axis to squeeze must have size 1'),
    );
  };
  if (axis === undefined) throw new InvalidArgumentError('for a ragged tensor, give the axis');
  return axesOf(x, axis)
    .sort((a, b) => b - a)
    .reduce(squeeze, x);
});

handle('stack', (_, values: RowsLike[], axis?: TensorLike) => stackRows(values, axis));
handle('expandDims', (_, x: Rows, axis: TensorLike) => expandDims(x, axisOf(axis, rankOf(x) + 1)));
handle('reverse', (_, x: Rows, axis: TensorLike) => axesOf(x, axis).reduce(reverse, x));
handle('size', (dense, x: RaggedTensor, ...rest: unknown[]) => dense(x.flatValues, ...rest));
handle('rank', (_, x: Rows) => convert(rankOf(x)));
handle('embeddingLookup', (dense, params: TensorLike, ids: Rows, ...rest: unknown[]) =>
  mapFlat(ids, (values) => dense(params, values, ...rest)),
);

handle('tile', (_, x: Rows, multiples: TensorLike) => {
  const counts = constants(multiples);
  if (counts.length === rankOf(x)) return tile(x, counts);
  throw new InvalidArgumentError(
    `multiples has ${counts.length} numbers, but the tensor has ${rankOf(x)} axes`,
  );
});

handle(
  'gather',
  (_, params: RowsLike, indices: RowsLike, _validate: unknown, axis?: TensorLike, batchDims: number = 0) => {
    const [source, wanted] = [asRows(params), asRows(indices)];
    const along = axisOf(axis ?? batchDims, rankOf(source));
    if (!along && !batchDims) return gather(source, wanted);
    if (along === 1 && batchDims === 1 && rankOf(wanted) === 2) return gatherInRows(source, wanted);
    throw new UnimplementedError(
      'a ragged gather takes whole rows, or with batchDims 1 elements of each row',
    );
  },
);

/** An array that was refused for its length must not be searched to its end. */
const MOST_OPERANDS = 1 << 16;

/** The functions that are most often tried on ragged tensors in vain. */
const DENSE_ONLY =
  /^(shape|reshape|transpose|matmul|einsum|sort|argsort|argm..|cumsum|pad|slice|constant|convertToTensor)$/;

refusedCalls.retry = (error, signature, run, args) => {
  const name = signature.slice(0, signature.indexOf('('));
  const handler = handlers.get(name);
  const hasRagged = (arg: unknown): boolean =>
    isRagged(arg) || (Array.isArray(arg) && arg.slice(0, MOST_OPERANDS).some(isRagged));
  if (!args.some(hasRagged)) throw error;
  if (handler) return prefixErrors(name, () => handler(run as never, ...(args as never[])));
  if (!DENSE_ONLY.test(name)) throw error;
  throw new InvalidArgumentError(
    `${name}: it takes no ragged tensor. Pad the rows with toTensor(), or work on the values with tf.ragged.mapFlatValues`,
  );
};
