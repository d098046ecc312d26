// What text, ragged and sparse tensors add at the top of `tf` and of `tf.compat.v1`.
export { editDistance } from '../../ops/sparse-extra/compute.js';
export * as lookup from './lookup.js';
export * as ragged from './ragged.js';
