// Arithmetic on the listed elements of sparse tensors, and the lookups and distances that take them.
import { describe } from '../../base/describe.js';
import { InvalidArgumentError, UnimplementedError } from '../../base/errors.js';
import { api } from '../../runtime/api.js';
import { convert, staticValue } from '../../runtime/convert.js';
import { named, op, opAll } from '../../runtime/dispatch.js';
import { labelled } from '../../tensor/keywords.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { callUser, withTemporaries } from '../../tensor/ownership.js';
import type { RaggedTensor } from '../composite/ragged-tensor.js';
import { asSparse, Sparse, type SparseLike } from '../composite/sparse-tensor.js';
import { castTo } from '../elementwise/cast.js';
import { embeddingLookup } from '../embedding.js';
import { toSparse } from '../ragged/convert.js';
import {
  asIndices,
  axisOf,
  guarded,
  isRagged,
  joined,
  largest,
  rankOf,
  rowCount,
  sizesOf,
  take,
  upTo,
} from '../ragged/rows.js';
import { add, reorder, toDense } from '../sparse.js';
import { fillEmptyRows, reshape, retain, sparseRank } from './arrange.js';

/**
 * Calls `op` with the values in place of each sparse argument, and puts the result at the same indices.
 * @example
 * tf.sparse.mapValues(tf.add, tf.SparseTensor([[1]], [7], [3]), 5);
 */
export const mapValues = labelled(
  (change: (values: Tensor, ...others: never[]) => TensorLike, ...args: unknown[]): Sparse =>
    withTemporaries(() => {
      const all = args.filter((arg) => arg instanceof Sparse);
      const first = asSparse(all[0], 'mapValues');
      const indices = all.reduce(
        (shared, other) =>
          guarded(shared, op('Equal', [shared, other.indices]), 'mapValues: the indices must be the same'),
        first.indices,
      );
      const inner = args.map((arg) => (arg instanceof Sparse ? op('Identity', [arg.values]) : arg));
      return new Sparse(
        [indices, convert(callUser(change, ...(inner as [Tensor]))), first.denseShape],
        first.shape,
      );
    }),
  'mapValues(op, ...args)',
);

/** Numbers the entries so that those which differ only along `axes` share a group. */
function groupsOf(
  input: Sparse,
  axes: number[],
): { groups: Tensor; count: Tensor; indices: Tensor; sizes: Tensor } {
  const kept = asIndices(
    Array.from({ length: sparseRank(input) }, (_, axis) => Number(!axes.includes(axis))),
  );
  const sizes = input.denseShape.sub(1).mul(kept).add(1);
  const places = reshape(new Sparse([input.indices.mul(kept), input.values, sizes]), [-1]).indices.at(':, 0');
  const [distinct, groups] = opAll('Unique', [places]) as [Tensor, Tensor];
  const [indices] = opAll('SparseReshape', [distinct.at(':, None'), [op('Prod', [sizes, 0])], sizes]) as [
    Tensor,
  ];
  return { groups, count: rowCount(distinct), indices, sizes };
}

/**
 * The largest listed value along the given axes, or along all. Where none is listed the result is 0.
 * @example
 * tf.sparse.reduceMax(tf.SparseTensor([[0, 0], [0, 2]], [-4, -2], [2, 3]), 1);
 */
export const reduceMax = api(
  'reduceMax(spInput, axis?, keepdims?, outputIsSparse?, name?)',
  (
    spInput: SparseLike,
    axis?: TensorLike,
    keepdims?: boolean,
    outputIsSparse?: boolean,
    name?: string,
  ): Sparse | Tensor =>
    named(name, 'SparseReduceMax', () => {
      const input = asSparse(spInput, 'reduceMax');
      const all = [...Array(sparseRank(input)).keys()];
      const listed = axis === undefined ? all : (staticValue(axis)?.data as Iterable<unknown> | undefined);
      if (!listed) throw new UnimplementedError('reduceMax: the axes must be constants');
      const axes = Array.from(listed, (each) => axisOf(Number(each), all.length));
      const { groups, count, indices, sizes } = groupsOf(input, axes);
      const maxima = reorder(
        new Sparse([indices, op('UnsortedSegmentMax', [input.values, groups, count]), sizes]),
      );
      const shape = keepdims ? sizes : take(sizes, asIndices(all.filter((each) => !axes.includes(each))));
      return outputIsSparse ? reshape(maxima, shape) : op('Reshape', [toDense(maxima), shape]);
    }),
);

/**
 * Softmax over the listed values of each row of the last axis.
 * @example
 * tf.sparse.softmax(tf.SparseTensor([[0, 0], [0, 2]], [0.5, 1.5], [1, 3]));
 */
export const softmax = api('softmax(spInput, name?)', (spInput: SparseLike, name?: string) =>
  named(name, 'SparseSoftmax', () => {
    const input = asSparse(spInput, 'softmax');
    const { groups, count } = groupsOf(input, [sparseRank(input) - 1]);
    const perRow = (type: string, values: Tensor): Tensor => take(op(type, [values, groups, count]), groups);
    const powers = op('Exp', [input.values.sub(perRow('UnsortedSegmentMax', input.values))]);
    return input.withValues(powers.div(perRow('UnsortedSegmentSum', powers)));
  }),
);

const pairwise = <Name extends string>(label: Name, type: string) =>
  api(`${label}(spA, spB, name?)` as const, (spA: SparseLike, spB: SparseLike, name?: string): Sparse => {
    const [a, b] = [asSparse(spA, label), asSparse(spB, label)];
    const widened = (x: Sparse, other: Sparse): Sparse =>
      add(x, other.withValues(op('ZerosLike', [other.values]))) as Sparse;
    const left = widened(a, b);
    return left.withValues(op(type, [left.values, widened(b, a).values], undefined, name));
  });

/**
 * The larger of each pair of elements, where a missing one counts as 0.
 * @example
 * tf.sparse.maximum(tf.SparseTensor([[0]], [-1], [2]), tf.SparseTensor([[1]], [3], [2]));
 */
export const maximum = pairwise('maximum', 'Maximum');

/**
 * The smaller of each pair of elements, where a missing one counts as 0.
 * @example
 * tf.sparse.minimum(tf.SparseTensor([[0]], [-1], [2]), tf.SparseTensor([[1]], [3], [2]));
 */
export const minimum = pairwise('minimum', 'Minimum');

/**
 * A dense tensor of bools whose last axis, of `vocabSize`, is true at the ids that each row lists.
 * @example
 * tf.sparse.toIndicator(tf.SparseTensor([[0, 0], [0, 1]], [3, 1], [1, 2]), 4);
 */
export const toIndicator = api(
  'toIndicator(spInput, vocabSize, name?)',
  (spInput: SparseLike, vocabSize: TensorLike, name?: string) => {
    const { indices, values, denseShape } = asSparse(spInput, 'toIndicator');
    const places = op('ConcatV2', [[indices.at(':, :-1'), asIndices(values).at(':, None')], 1]);
    const sizes = joined(denseShape.at(':-1'), [asIndices(vocabSize)]);
    return op('SparseToDense', [places, sizes, true, false], { validate_indices: false }, name);
  },
);

const segmentwise = <Kind extends string>(kind: Kind) =>
  api(
    `segment${kind}(data, indices, segmentIds, numSegments?, name?, sparseGradient?)` as const,
    (
      data: TensorLike,
      indices: TensorLike,
      segmentIds: TensorLike,
      numSegments?: TensorLike,
      name?: string,
      _sparse?: boolean,
    ): Tensor =>
      numSegments === undefined
        ? op(`SparseSegment${kind}`, [data, indices, segmentIds], undefined, name)
        : op(
            `SparseSegment${kind}WithNumSegments`,
            [data, indices, segmentIds, numSegments],
            undefined,
            name,
          ),
  );

/**
 * Sums the rows of `data` at `indices` that share a segment id. The ids must be sorted.
 * @example
 * tf.sparse.segmentSum([[1, 2], [3, 4], [5, 6]], [0, 2, 1], [0, 0, 1]);
 */
export const segmentSum = segmentwise('Sum');

/**
 * As `segmentSum`, divided by the number of rows in the segment.
 * @example
 * tf.sparse.segmentMean([[1.5], [2.5]], [0, 1], [0, 0]);
 */
export const segmentMean = segmentwise('Mean');

/**
 * As `segmentSum`, divided by the square root of the number of rows in the segment.
 * @example
 * tf.sparse.segmentSqrtN([[1.5], [2.5]], [0, 1], [0, 0]);
 */
export const segmentSqrtN = segmentwise('SqrtN');

type Combiner = 'mean' | 'sum' | 'sqrtn';
type Bags = SparseLike | RaggedTensor;

const COMBINERS = { mean: segmentMean, sum: segmentSum, sqrtn: segmentSqrtN };
const asBags = (bags: Bags): Sparse =>
  isRagged(bags) ? toSparse(bags) : asSparse(bags, 'embeddingLookupSparse');

/** A vector as the first axis of a tensor that broadcasts against `like`. */
const perRowOf = (like: Tensor, vector: Tensor): Tensor =>
  op('Reshape', [vector, [-1, ...Array<number>(rankOf(like) - 1).fill(1)]]);

function combineBags(
  params: TensorLike,
  ids: Sparse,
  weights: Tensor | undefined,
  combiner: Combiner,
  maxNorm?: TensorLike,
): Tensor {
  if (!Object.hasOwn(COMBINERS, combiner))
    throw new InvalidArgumentError(
      `embeddingLookupSparse: combiner is ${describe(combiner)} but must be 'mean', 'sum' or 'sqrtn'`,
    );
  const rows = embeddingLookup(params, ids.values, maxNorm);
  const bags = ids.indices.at(':, 0');
  if (!weights) return COMBINERS[combiner](rows, upTo(rowCount(rows)), bags);
  const sum = (values: Tensor): Tensor => op('UnsortedSegmentSum', [values, bags, largest(bags, -1).add(1)]);
  const factors = perRowOf(rows, castTo(weights, rows.dtype));
  const total = sum(rows.mul(factors));
  if (combiner === 'sum') return total;
  return op('DivNoNan', [
    total,
    combiner === 'mean' ? sum(factors) : op('Sqrt', [sum(factors.mul(factors))]),
  ]);
}

/**
 * For each row of ids, the weighted mean of their embeddings, or with `combiner` their 'sum' or 'sqrtn'.
 * @example
 * tf.nn.embeddingLookupSparse(tf.eye(3), tf.ragged.constant([[0, 2], [1]]), null);
 */
export const embeddingLookupSparse = api(
  'embeddingLookupSparse(params, spIds, spWeights?, combiner?, maxNorm?, name?, allowFastLookup?)',
  (
    params: TensorLike,
    spIds: Bags,
    spWeights?: Bags,
    combiner: Combiner = 'mean',
    maxNorm?: TensorLike,
    name?: string,
    _fast?: boolean,
  ) =>
    named(name, 'embedding_lookup_sparse', () =>
      combineBags(params, asBags(spIds), spWeights && asBags(spWeights).values, combiner, maxNorm),
    ),
);

/**
 * As `embeddingLookupSparse`, but it drops negative ids, and a row with none left gets the embedding of `defaultId`, or
 * zeros. Unless it sums, it also drops ids whose weight is not positive.
 * @example
 * tf.nn.safeEmbeddingLookupSparse(tf.eye(3), tf.ragged.constant([[0, -1], []]));
 */
export const safeEmbeddingLookupSparse = api(
  'safeEmbeddingLookupSparse(embeddingWeights, sparseIds, sparseWeights?, combiner?, defaultId?, maxNorm?, name?, allowFastLookup?)',
  (
    params: TensorLike,
    sparseIds: Bags,
    sparseWeights?: Bags,
    combiner: Combiner = 'mean',
    defaultId?: number,
    maxNorm?: TensorLike,
    name?: string,
    _fast?: boolean,
  ) =>
    named(name, 'embedding_lookup', () => {
      const given = asBags(sparseIds);
      const outer = given.denseShape.at(':-1');
      const matrix = reshape(given, [op('Prod', [outer, 0]), op('Maximum', [given.denseShape.at(-1), 0])]);
      const weights = sparseWeights && asBags(sparseWeights).values;
      let isValid = op('GreaterEqual', [given.values, 0]);
      if (weights && combiner !== 'sum') isValid = op('LogicalAnd', [isValid, op('Greater', [weights, 0])]);
      const filled = (values: Tensor, filler: number): [Sparse, Tensor] =>
        fillEmptyRows(retain(matrix.withValues(values), isValid), filler);
      const [ids, wasEmpty] = filled(given.values, defaultId ?? 0);
      let rows = combineBags(params, ids, weights && filled(weights, 1)[0].values, combiner, maxNorm);
      if (defaultId === undefined) rows = op('SelectV2', [perRowOf(rows, wasEmpty), 0, rows]);
      return op('Reshape', [rows, joined(outer, sizesOf(rows).at('1:'))]);
    }),
);

/**
 * The Levenshtein distance between sequences along the last axis, divided by the length of the truth unless
 * `normalize` is false.
 * @example
 * const letters = (word) => tf.strings.bytesSplit([word]).toSparse();
 * tf.editDistance(letters('bear'), letters('beers'), false);
 */
export const editDistance = api(
  'editDistance(hypothesis, truth, normalize?, name?)',
  (hypothesis: SparseLike, truth: SparseLike, normalize?: boolean, name: string = 'edit_distance') => {
    const parts = [hypothesis, truth].flatMap((each) => asSparse(each, 'editDistance').components());
    return op('EditDistance', parts, { normalize }, name);
  },
);
