// `tf.sparse` in the full entry.
export * from '../sparse.js';
export {
  concat,
  expandDims,
  eye,
  fillEmptyRows,
  resetShape,
  reshape,
  retain,
  slice,
  split,
} from '../../ops/sparse-extra/arrange.js';
export {
  mapValues,
  maximum,
  minimum,
  reduceMax,
  segmentMean,
  segmentSqrtN,
  segmentSum,
  softmax,
  toIndicator,
} from '../../ops/sparse-extra/compute.js';
