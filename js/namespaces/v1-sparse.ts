export * from './sparse.js';
export { sparseDenseMatmul as matmul } from '../ops/sparse.js';
export { reduceSumV1 as reduceSum, sparsePlaceholder as placeholder } from '../v1/sparse.js';
