export * from '../../../keras/layers/normalization/batch.js';
export * from '../../../keras/layers/normalization/per-sample.js';
