// The same, with the names that only `tf.compat.v1` has.
export * from './text.js';
export {
  fillEmptyRows as sparseFillEmptyRows,
  reshape as sparseReshape,
  retain as sparseRetain,
  slice as sparseSlice,
} from '../../ops/sparse-extra/arrange.js';
export { tablesInitializer } from '../../ops/text/lookup.js';
export {
  decodeBase64,
  encodeBase64,
  regexReplace,
  toHashBucketFast as stringToHashBucketFast,
} from '../../ops/text/strings.js';
