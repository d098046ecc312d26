// `tf.io` in the full entry.
export * from '../io.js';
export { readFile, writeFile } from '../../io/files/file-ops.js';
export { decodeRaw } from '../../io/files/decode-raw.js';
export { setFileSystem } from '../../io/files/files.js';
export * as gfile from '../../io/files/gfile.js';
export type { FileSystem } from '../../platform/file-system.js';
export { decodeCsv } from '../../data/csv.js';
export { decodeBase64, encodeBase64 } from '../../ops/text/strings.js';
export { loadModel } from '../../io/open/load-model.js';
export type { ModelSource } from '../../io/folders/locate.js';
export type { LoadedModel, LoadOptions, ModelTensor } from '../../io/model/loaded-model.js';
export {
  decodeImage,
  decodeJpeg,
  decodePng,
  encodeJpeg,
  encodePng,
  loadImageCodecs,
} from '../../io/images/image-files.js';
