export * from './sparse.js';
export {
  reduceSumV1 as reduceSum,
  sparseDenseMatmul as matmul,
  sparsePlaceholder as placeholder,
} from '../ops/sparse.js';
