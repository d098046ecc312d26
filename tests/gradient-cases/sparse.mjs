import { each, int64, real } from '../support/finite-differences.mjs';

const shape = int64([2, 3]);
const indices = int64([
  [0, 1],
  [1, 0],
  [1, 2],
]);
const a = { aIndices: indices, aValues: real([3]), aShape: shape };
const input = { inputIndices: indices, inputValues: real([3]), inputShape: shape };

export default {
  SparseToDense: [
    { sparseIndices: indices, outputShape: shape, sparseValues: real([3]), defaultValue: real([]) },
  ],
  SparseAdd: [
    {
      ...a,
      bIndices: int64([
        [0, 0],
        [1, 2],
      ]),
      bValues: real([2]),
      bShape: shape,
      thresh: 0,
    },
  ],
  SparseAddGrad: [
    {
      backpropValGrad: real([3]),
      aIndices: int64([
        [0, 1],
        [1, 2],
      ]),
      bIndices: int64([
        [1, 0],
        [1, 2],
      ]),
      sumIndices: indices,
    },
  ],
  SparseTensorDenseAdd: [{ ...a, b: real() }],
  SparseTensorDenseMatMul: [
    { ...a, b: real([3, 2]) },
    { ...a, b: real([4, 2]), adjointA: true, adjointB: true },
  ],
  SparseReorder: [
    {
      ...input,
      inputIndices: int64([
        [1, 2],
        [0, 1],
        [1, 0],
      ]),
    },
  ],
  ...each(
    'SparseReduceSum SparseReduceSumSparse',
    { ...input, reductionAxes: [1] },
    { ...input, reductionAxes: [-2], keepDims: true },
  ),
};
