// Sorting, counting, segments, and sparse and ragged tensors.
import { ascending, fixed, indices, places, real, uniform } from '../inputs.mjs';
import { only, rows, wide } from './row.mjs';

const int64 = (value) => fixed(value, 'int64');
const distinct = (shape) => uniform(shape, 0, 1e6);
const sparse = (n) => [places(n), real([n]), int64([n / 10, 100])];
const SPARSE_SEGMENTS = ['Sum', 'Mean', 'SqrtN'].map((kind) => `SparseSegment${kind}`);

function segments([layout, row]) {
  const count = (n) => n / (row[0] ?? 1);
  const data = (n) => uniform([count(n), ...row], 1, 2);
  const sorted = (n) => ascending([count(n)], count(n) / 10);
  const gathered = (n) => [data(n), indices([count(n)], count(n)), sorted(n)];
  return ['Sum', 'Max', 'Min', 'Prod']
    .flatMap((kind) => [
      rows(`Segment${kind}`, layout, (n) => [data(n), sorted(n)]),
      rows(`UnsortedSegment${kind}`, layout, (n) => [
        data(n),
        indices([count(n)], count(n) / 10),
        count(n) / 10,
      ]),
    ])
    .concat(
      rows('SegmentMean', layout, (n) => [data(n), sorted(n)]),
      SPARSE_SEGMENTS.flatMap((type) => [
        rows(type, layout, gathered),
        rows(`${type}WithNumSegments`, layout, (n) => [...gathered(n), count(n) / 10]),
      ]),
    );
}

export default [
  rows('TopKV2', '5 of 1000', (n) => [distinct(wide(n)), 5]),
  rows('TopKV2', 'sorting rows of 10', (n) => [distinct([n / 10, 10]), 10]),
  rows('TopKV2', 'sorting a vector', (n) => [distinct([n]), n]),
  rows('Unique UniqueWithCounts', 'most differ', (n) => [uniform([n], 0, n)]),
  rows('Unique UniqueWithCounts', '100 differ', (n) => [indices([n], 100)], only('int32')),
  rows('ListDiff', '', (n) => [uniform([n], 0, n), uniform([n / 10], 0, n)]),
  rows('Bincount DenseBincount', '', (n) => [indices([n], 1000), 1000, fixed([])]),
  rows('Bincount DenseBincount', 'weighted', (n) => [indices([n], 1000), 1000, real([n])]),
  Object.entries({ 'rows of 100': [100], elements: [] }).map(segments),

  rows('SparseToDense', '', (n) => [places(n / 10), int64([n / 100, 100]), real([n / 10]), fixed(0)]),
  rows('SparseTensorDenseAdd', '', (n) => [...sparse(n / 10), real([n / 100, 100])]),
  rows('SparseTensorDenseMatMul', '', (n) => [...sparse(n / 10), real([100, 10])]),
  rows('SparseAdd', '', (n) => [...sparse(n / 2), ...sparse(n / 2), fixed(0)]),
  rows('SparseAddGrad', '', (n) => [real([n / 2]), places(n / 2), places(n / 2), places(n / 2)]),
  rows('SparseReorder', '', sparse),
  rows('SparseReshape', '', (n) => [places(n), int64([n / 10, 100]), int64([-1, 50])], only('int64')),
  rows('SparseFillEmptyRows', '', (n) => [places(n), real([n]), int64([n / 5, 100]), fixed(0)]),
  [0, 1].map((axis) =>
    rows('SparseReduceSum SparseReduceSumSparse', `axis ${axis}`, (n) => [...sparse(n), [axis]]),
  ),
  rows('EditDistance', '', (n) => [...sparse(n / 10), ...sparse(n / 10)], only('int32')),
  rows('RaggedRange', '', (n) => [fixed(0), uniform([n / 10], 0, 20), fixed(1)]),
  rows(
    'RaggedTensorToTensor',
    '',
    (n) => [int64(-1), real([n]), fixed(0), [ascending([n / 10 + 1], n + 10, 'int64')]],
    {
      attrs: { rowPartitionTypes: ['ROW_SPLITS'] },
    },
  ),
];
