// `tf.image` in the full entry.
export * from '../image.js';
export { fromPixels, toPixels } from '../../io/images/canvas.js';
export { decodeImage, decodeJpeg, decodePng, encodeJpeg, encodePng } from '../../io/images/image-files.js';
export * from '../../ops/image/colour.js';
export {
  centralCrop,
  cropToBoundingBox,
  flipLeftRight,
  flipUpDown,
  padToBoundingBox,
  resizeWithCropOrPad,
  rot90,
  transpose,
} from '../../ops/image/geometry.js';
export * from '../../ops/image/random.js';
export { resize, ResizeMethod, resizeWithPad } from '../../ops/image/resize.js';
