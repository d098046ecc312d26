export { add, fromDense, reduceSum, reorder, sparseDenseMatmul, toDense, transpose } from '../ops/sparse.js';
export { SparseTensor } from '../ops/composite/sparse-tensor.js';
