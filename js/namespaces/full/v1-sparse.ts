// `tf.compat.v1.sparse` in the full entry. It has the functions whose parameters version 2 kept.
export * from '../v1-sparse.js';
export {
  expandDims,
  eye,
  fillEmptyRows,
  resetShape,
  reshape,
  retain,
  slice,
} from '../../ops/sparse-extra/arrange.js';
export { maximum, minimum, softmax, toIndicator } from '../../ops/sparse-extra/compute.js';
export { sparseConcat as concat } from '../../v1/extra/staples.js';
