// What `tf.data` offers as functions beside the methods of Dataset.
import { keywords } from '../tensor/keywords.js';
import type { Dataset } from './dataset.js';
import { pipelineOf } from './sources.js';

function ofDataset<R>(name: string, use: (dataset: Dataset<unknown>) => R) {
  return keywords(`${name}(dataset)` as 'use(dataset)', (dataset: Dataset<unknown>) => {
    pipelineOf(name, dataset);
    return use(dataset);
  });
}

/**
 * The same as the dataset's `cardinality()`.
 * @example
 * tf.data.experimental.cardinality(tf.data.Dataset.range(10).batch(4)); // 3
 */
export const cardinality = ofDataset('cardinality', (dataset) => dataset.cardinality());

/**
 * An iterator for a graph, which needs no initializing.
 * @example
 * new tf.Graph().asDefault(() => {
 *   const next = tf.compat.v1.data.makeOneShotIterator(tf.data.Dataset.range(3)).getNext();
 *   return new tf.compat.v1.Session().run(next);
 * });
 */
export const makeOneShotIterator = ofDataset('makeOneShotIterator', (dataset) =>
  dataset.makeOneShotIterator(),
);

/**
 * An iterator for a graph, which starts when its `initializer` is run.
 * @example
 * new tf.Graph().asDefault(() => {
 *   const iterator = tf.compat.v1.data.makeInitializableIterator(tf.data.Dataset.range(3));
 *   const sess = new tf.compat.v1.Session();
 *   sess.run(iterator.initializer);
 *   return sess.run(iterator.getNext());
 * });
 */
export const makeInitializableIterator = ofDataset('makeInitializableIterator', (dataset) =>
  dataset.makeInitializableIterator(),
);

/**
 * The dtype of each tensor of an element.
 * @example
 * tf.compat.v1.data.getOutputTypes(tf.data.Dataset.range(3)); // 'int64'
 */
export const getOutputTypes = ofDataset('getOutputTypes', (dataset) => dataset.outputTypes);

/**
 * The shape of each tensor of an element.
 * @example
 * tf.compat.v1.data.getOutputShapes(tf.data.Dataset.range(3).batch(2)); // [null]
 */
export const getOutputShapes = ofDataset('getOutputShapes', (dataset) => dataset.outputShapes);

/**
 * Settings for `withOptions`. They tune TensorFlow's threads, so here they are accepted and ignored.
 * @example
 * const options = new tf.data.Options();
 * options.deterministic = false;
 * tf.data.Dataset.range(3).withOptions(options);
 */
export class Options {
  deterministic: boolean | null = null;
  autotune: Record<string, unknown> = {};
  threading: Record<string, unknown> = {};
  experimentalDistribute: Record<string, unknown> = {};
  experimentalOptimization: Record<string, unknown> = {};
}
