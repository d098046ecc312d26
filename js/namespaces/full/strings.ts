// `tf.strings` in the full entry.
export * from '../strings.js';
export {
  bytesSplit,
  format,
  ngrams,
  regexFullMatch,
  regexReplace,
  toHashBucket,
  toHashBucketFast,
  toHashBucketStrong,
  unicodeDecode,
  unicodeDecodeWithOffsets,
  unicodeEncode,
  unicodeSplit,
} from '../../ops/text/strings.js';
