// `tf.compat.v1.image`.
export * from './image.js';
export {
  resizeBilinear,
  resizeNearestNeighbor,
  resizeV1 as resize,
  resizeV1 as resizeImages,
  ResizeMethodV1 as ResizeMethod,
} from '../v1/resize.js';
