export {
  RandomBrightness,
  RandomContrast,
  RandomCrop,
  RandomFlip,
} from '../../../keras/layers/preprocessing/augmentation.js';
export { CenterCrop, Resizing } from '../../../keras/layers/preprocessing/image-sizes.js';
export * from '../../../keras/layers/preprocessing/numeric.js';
export * from '../../../keras/layers/preprocessing/warping.js';
