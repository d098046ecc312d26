import { each, real } from '../support/finite-differences.mjs';

const cube = () => real([2, 3, 2]);
const paddings = [
  [1, 0],
  [2, 1],
];
const window = {
  begin: [1, 0, 2],
  end: [0, 0, 0],
  strides: [1, 1, -2],
  shrinkAxisMask: 1,
  newAxisMask: 2,
  endMask: 4,
};
const scattered = (indices) => ({ tensor: real([3, 2]), indices, updates: real([indices.length, 2]) });

export default {
  ...each('Identity Snapshot', { input: real() }),
  IdentityN: [{ input: [real(), real([2])] }],
  ...each('EnsureShape PlaceholderWithDefault', { input: real(), shape: [null, 3] }),
  Reshape: [{ tensor: real(), shape: [3, -1] }],
  ExpandDims: [{ input: real(), dim: -1 }],
  Squeeze: [{ input: real([2, 1, 3]), squeezeDims: [1] }],
  Fill: [{ dims: [2, 3], value: real([]) }],
  BroadcastTo: [{ input: real([3, 1]), shape: [2, 3, 2] }],
  Tile: [{ input: real(), multiples: [3, 2] }],

  Pack: [{ values: [real(), real()], axis: -2 }],
  Unpack: [
    { value: real(), num: 3, axis: 1 },
    { value: real(), num: 2, through: (op, given) => op(given)[1] },
  ],
  Concat: [{ concatDim: 1, values: [real(), real([2, 1])] }],
  ConcatV2: [{ values: [real(), real([2, 1]), real([2, 2])], axis: -1 }],
  Split: [{ splitDim: 1, value: real([2, 4]), numSplit: 2 }],
  SplitV: [{ value: real([2, 4]), sizeSplits: [1, -1], splitDim: -1, numSplit: 2 }],
  DynamicPartition: [{ data: real([4, 2]), partitions: [1, 0, 1, 1], numPartitions: 3 }],
  // As in TensorFlow, a row that a repeated index overwrites gets a gradient all the same.
  DynamicStitch: [
    {
      indices: [
        [2, 0],
        [1, 3],
      ],
      data: [real(), real()],
    },
  ],

  Slice: [{ input: cube(), begin: [1, 1, 0], size: [1, -1, 1] }],
  StridedSlice: [{ input: cube(), ...window }],
  StridedSliceGrad: [{ shape: [2, 3, 2], dy: real([1, 2, 2]), ...window }],
  Pad: [{ input: real(), paddings }],
  // As in TensorFlow, none flows to the padding value.
  PadV2: [{ input: real(), paddings, constantValues: 0.5 }],
  MirrorPad: ['REFLECT', 'SYMMETRIC'].map((mode) => ({ input: real(), paddings, mode })),
  MirrorPadGrad: ['REFLECT', 'SYMMETRIC'].map((mode) => ({
    input: real([4, 6]),
    paddings: [
      [1, 0],
      [1, 2],
    ],
    mode,
  })),
  ReverseV2: [{ tensor: cube(), axis: [0, -2] }],
  ReverseSequence: [{ input: cube(), seqLengths: [2, 3], seqDim: 1 }],
  Roll: [{ input: real(), shift: [1, -1], axis: [0, 1] }],
  SpaceToBatchND: [{ input: real([1, 3, 2]), blockShape: [2], paddings: [[1, 0]] }],
  BatchToSpaceND: [{ input: real([2, 2, 2]), blockShape: [2], crops: [[0, 1]] }],
  SpaceToDepth: [{ input: real([1, 2, 4, 2]), blockSize: 2 }],
  DepthToSpace: [{ input: real([1, 1, 2, 8]), blockSize: 2 }],

  Gather: [
    {
      params: real([3, 2]),
      indices: [
        [2, 0],
        [2, 2],
      ],
    },
  ],
  GatherV2: [
    {
      params: cube(),
      indices: [
        [2, 0],
        [2, 2],
      ],
      axis: 1,
    },
    { params: cube(), indices: 1, axis: -1 },
    {
      params: cube(),
      indices: [
        [1, 1],
        [0, 1],
      ],
      axis: 2,
      batchDims: 1,
    },
  ],
  GatherNd: [
    {
      params: cube(),
      indices: [
        [1, 2],
        [0, 0],
        [1, 2],
      ],
    },
  ],
  ScatterNd: [{ indices: [[2], [0], [2]], updates: real([3, 2]), shape: [4, 2] }],
  ...each('TensorScatterAdd TensorScatterMax TensorScatterMin TensorScatterSub', scattered([[2], [0], [2]])),
  TensorScatterUpdate: [scattered([[2], [0]])],

  MatrixBandPart: [{ input: real([2, 3, 3]), numLower: 1, numUpper: 0 }],
  MatrixDiag: [{ diagonal: real() }],
  MatrixDiagPart: [{ input: cube() }],
  MatrixSetDiag: [{ input: cube(), diagonal: real([2, 2]) }],
  MatrixDiagV3: [{ diagonal: real(), k: [-1, 0], numRows: 3, numCols: 4, paddingValue: 0.5 }],
  MatrixDiagPartV3: [{ input: real([3, 4]), k: [-1, 1], paddingValue: 0.5 }],
  MatrixSetDiagV3: [{ input: real([3, 4]), diagonal: real(), k: [-1, 0] }],
};
