import { int64, real } from '../support/finite-differences.mjs';

const segments = { data: real([3, 2]), indices: int64([0, 2, 2]), segmentIds: int64([0, 0, 2]) };

export default {
  ...Object.fromEntries(
    ['Sum', 'Mean', 'SqrtN'].flatMap((kind) => [
      [`SparseSegment${kind}`, [segments]],
      [`SparseSegment${kind}WithNumSegments`, [{ ...segments, numSegments: 4 }]],
    ]),
  ),
  SparseFillEmptyRows: [
    {
      indices: int64([
        [2, 0],
        [0, 1],
      ]),
      values: real([2]),
      denseShape: int64([4, 2]),
      defaultValue: real([]),
    },
  ],
  RaggedTensorToTensor: [
    {
      shape: int64([-1, 2, -1]),
      values: real([4, 2]),
      defaultValue: 0,
      rowPartitionTensors: [int64([0, 3, 3, 4])],
      rowPartitionTypes: ['ROW_SPLITS'],
    },
    {
      shape: int64(-1),
      values: real([3]),
      defaultValue: 0,
      rowPartitionTensors: [int64(3), int64([0, 0, 2])],
      rowPartitionTypes: ['FIRST_DIM_SIZE', 'VALUE_ROWIDS'],
    },
  ],
};
