export { Progbar } from '../../../keras/callbacks/progbar.js';
export { PyDataset, PyDataset as Sequence } from '../../../keras/training/feed.js';
export { unpackXYSampleWeight } from '../../../keras/training/trainer.js';
export * from './saving.js';
export * from '../../../keras/utils/preparation.js';
export { timeseriesDatasetFromArray } from '../../../data/timeseries.js';
