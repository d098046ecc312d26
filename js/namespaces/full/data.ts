// `tf.data`
export { AUTOTUNE, Dataset, INFINITE_CARDINALITY, UNKNOWN_CARDINALITY } from '../../data/dataset.js';
export { Options } from '../../data/functions.js';
export { DatasetIterator as Iterator } from '../../data/iterator.js';
export { TextLineDataset } from '../../data/text-lines.js';
export * as experimental from './data-experimental.js';
