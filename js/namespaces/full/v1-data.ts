// `tf.compat.v1.data`
export * from './data.js';
export {
  getOutputShapes,
  getOutputTypes,
  makeInitializableIterator,
  makeOneShotIterator,
} from '../../data/functions.js';
