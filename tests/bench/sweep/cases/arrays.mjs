import { bools, fixed, indices, permutation, real } from '../inputs.mjs';
import { alongAxes, narrow, only, rows, wide } from './row.mjs';

const images = (n, channels = 4) => real([n / 2500 / channels, 50, 50, channels]);
const squares = (n) => real([n / 100, 10, 10]);
const side = (n) => Math.round(Math.sqrt(n));
const margins = (...sizes) => sizes.map((size) => [size, size]);
const copies = (count, input) => Array(count).fill(input);
const strided = (n) => [[0, 0], narrow(n), [1, 2]];

/** The same op on long rows, on rows of 4 and on single elements. `inputs` is given the rows' number and shape. */
const byRows = (types, inputs, options) =>
  Object.entries({ 'rows of 100': [100], 'rows of 4': [4], elements: [] }).map(([layout, row]) =>
    rows(types, layout, (n) => inputs(n / (row[0] ?? 1), row), options),
  );
const scattered = (count, row) => [real([count, ...row]), permutation([count, 1]), real([count, ...row])];

export default [
  rows('Identity Snapshot StopGradient', '', (n) => [real([n])]),
  rows('Reshape', '', (n) => [real([n]), wide(n)]),
  rows('Fill', '', (n) => [[n], real([])]),
  rows('Range', '', (n) => [fixed(0), fixed(n), fixed(1)]),
  rows('LinSpace', '', (n) => [fixed(0), fixed(1), n]),
  [10, 1000].map((depth) =>
    rows('OneHot', `${depth}`, (n) => [indices([n / depth], depth), depth, fixed(1), fixed(0)]),
  ),
  rows('BroadcastTo', 'a row', (n) => [real([1000]), wide(n)]),
  rows('BroadcastTo', 'a column to 4', (n) => [real([n / 4, 1]), narrow(n)]),
  rows('Tile', 'whole', (n) => [real([n / 1000, 100]), [10, 1]]),
  rows('Tile', 'rows of 2', (n) => [real([n / 4, 2]), [1, 2]]),
  rows('Tile', 'a column', (n) => [real([n / 10, 1]), [1, 10]]),

  rows('Transpose', 'a matrix', (n) => [real(wide(n)), [1, 0]]),
  rows('Transpose', 'rows of 4', (n) => [real(narrow(n)), [1, 0]]),
  rows('Transpose', 'channels first', (n) => [images(n), [0, 3, 1, 2]]),
  rows('Transpose', 'middle axes', (n) => [images(n), [0, 2, 1, 3]]),
  alongAxes('ReverseV2', (shape, axis) => [real(shape), [axis]]),
  alongAxes('Roll', (shape, axis) => [real(shape), 1, axis]),
  rows('ReverseSequence', '', (n) => [real([n / 200, 50, 4]), indices([n / 200], 50)], {
    attrs: { seqDim: 1 },
  }),

  [0, 1].map((axis) => [
    rows('Pack', `axis ${axis}`, (n) => [copies(4, real([n / 4]))], { attrs: { axis } }),
    rows('Unpack', `axis ${axis}`, (n) => [real(axis ? narrow(n) : [4, n / 4])], { attrs: { axis, num: 4 } }),
    rows('ConcatV2', `rows of 2, axis ${axis}`, (n) => [copies(2, real([n / 4, 2])), axis]),
    rows('Split', `rows of 4, axis ${axis}`, (n) => [axis, real(narrow(n))], { attrs: { numSplit: 2 } }),
  ]),
  rows('ConcatV2', 'many', (n) => [copies(n / 1000, real([1000])), 0]),
  rows('Concat', '', (n) => [1, copies(2, real([n / 1000, 500]))], { target: null }),
  rows('SplitV', '', (n) => [real(wide(n)), [300, 700], 1], { attrs: { numSplit: 2 } }),
  rows('Slice', 'long rows', (n) => [real(wide(n)), [1, 1], [-1, 998]]),
  rows('Slice', 'rows of 3', (n) => [real(narrow(n)), [0, 1], [-1, 3]]),
  rows('StridedSlice', 'every other', (n) => [real(narrow(n)), ...strided(n)]),
  rows('StridedSlice', 'a column', (n) => [real(narrow(n)), [0, 1], [n / 4, 2], [1, 1]]),
  rows('StridedSliceGrad', '', (n) => [narrow(n), ...strided(n), real([n / 4, 2])]),
  rows('ResourceStridedSliceAssign', '', (n) => [real(narrow(n)), ...strided(n), real([n / 4, 2])]),
  rows('Pad', 'images', (n) => [images(n), margins(0, 2, 2, 0)]),
  rows('Pad', 'rows of 4', (n) => [real(narrow(n)), margins(0, 1)]),
  rows('PadV2', '', (n) => [images(n), margins(0, 2, 2, 0), fixed(1)]),
  rows('MirrorPad', 'images', (n) => [images(n), margins(0, 2, 2, 0)], { attrs: { mode: 'REFLECT' } }),
  rows('MirrorPad', 'the last axis', (n) => [real(wide(n)), margins(0, 9)], { attrs: { mode: 'SYMMETRIC' } }),
  rows('MirrorPadGrad', '', (n) => [images(n), margins(0, 2, 2, 0)], { attrs: { mode: 'REFLECT' } }),
  rows('SpaceToDepth DepthToSpace', '', (n) => [images(n)], { attrs: { blockSize: 2 } }),
  rows('SpaceToBatchND', '', (n) => [images(n), [2, 2], margins(1, 1)]),
  rows('BatchToSpaceND', '', (n) => [images(n, 1), [2, 2], margins(1, 1)]),

  byRows('Gather ResourceGather', (count, row) => [real([count, ...row]), indices([count], count)]),
  alongAxes('GatherV2', (shape, axis) => [real(shape), indices([shape[axis]], shape[axis]), axis]),
  rows('GatherV2', 'batched', (n) => [real([n / 10, 10]), indices([n / 10, 10], 10), 1], {
    attrs: { batchDims: 1 },
  }),
  byRows('GatherNd', (count, row) => [real([count, ...row]), indices([count, 1], count)]),
  byRows('ScatterNd', (count, row) => [...scattered(count, row).slice(1), [count, ...row]]),
  byRows(
    'TensorScatterAdd TensorScatterSub TensorScatterMax TensorScatterMin TensorScatterUpdate',
    scattered,
  ),
  byRows('ResourceScatterNdAdd ResourceScatterNdSub ResourceScatterNdUpdate', scattered),
  byRows('ResourceScatterNdMax ResourceScatterNdMin', scattered),
  byRows('DynamicPartition', (count, row) => [real([count, ...row]), indices([count], 3)], {
    attrs: { numPartitions: 3 },
  }),
  byRows('DynamicStitch', (count, row) => [[permutation([count])], [real([count, ...row])]]),
  rows('Where', '', (n) => [bools(wide(n))], only('bool')),
  rows('Where', '', (n) => [real([n])]),
  rows('InvertPermutation', '', (n) => [permutation([n])]),

  rows('Diag', '', (n) => [real([side(n)])]),
  rows('DiagPart', '', (n) => [real([side(n), side(n)])]),
  rows('MatrixBandPart', '', (n) => [squares(n), -1, 0]),
  rows('MatrixDiag', '', (n) => [real([n / 100, 10])]),
  rows('MatrixDiagV3', '', (n) => [real([n / 100, 10]), 0, -1, -1, fixed(0)]),
  rows('MatrixDiagPart', '', (n) => [squares(n)]),
  rows('MatrixDiagPartV3', '', (n) => [squares(n), 0, fixed(0)]),
  rows('MatrixSetDiag', '', (n) => [squares(n), real([n / 100, 10])]),
  rows('MatrixSetDiagV3', '', (n) => [squares(n), real([n / 100, 10]), 0]),
];
