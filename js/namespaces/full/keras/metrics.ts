import { serializeObjective } from '../../../keras/objectives/definition.js';
import { metrics } from '../../../keras/objectives/metric.js';

export * from './loss-functions.js';
export { Mean, MeanMetricWrapper, Sum } from '../../../keras/objectives/means.js';
export { Metric } from '../../../keras/objectives/metric.js';
export * from '../../../keras/objectives/metrics.js';
export * from '../../../keras/objectives/confusion.js';
export * from '../../../keras/objectives/scores.js';

/** The metric for a name, a config, a class or a function. */
export const get = metrics.get;
/** The config of one, as Keras's JSON. */
export const serialize = serializeObjective;
/** The inverse of `serialize`. */
export const deserialize = metrics.deserialize;
