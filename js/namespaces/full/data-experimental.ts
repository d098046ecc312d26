// `tf.data.experimental`
export { CsvDataset, makeCsvDataset } from '../../data/csv.js';
export { AUTOTUNE, INFINITE_CARDINALITY, UNKNOWN_CARDINALITY } from '../../data/dataset.js';
export { cardinality } from '../../data/functions.js';
