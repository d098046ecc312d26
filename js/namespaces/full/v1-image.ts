// `tf.compat.v1.image` in the full entry.
export * from './image.js';
export {
  resizeWithCropOrPad as resizeImageWithCropOrPad,
  transpose as transposeImage,
} from '../../ops/image/geometry.js';
export {
  resizeArea,
  resizeBicubic,
  ResizeMethodV1 as ResizeMethod,
  resizeV1 as resize,
  resizeV1 as resizeImages,
} from '../../ops/image/resize.js';
export { resizeBilinear, resizeNearestNeighbor } from '../../v1/resize.js';
