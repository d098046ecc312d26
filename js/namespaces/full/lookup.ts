// `tf.lookup`.
export { TextFileIndex } from '../../ops/text/host.js';
export {
  KeyValueTensorInitializer,
  StaticHashTable,
  StaticVocabularyTable,
  TextFileInitializer,
} from '../../ops/text/lookup.js';
