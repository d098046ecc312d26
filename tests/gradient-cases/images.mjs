import { real } from '../support/finite-differences.mjs';

const small = () => real([1, 2, 3, 2]);
const forward = () => ({ images: small().float32, size: [5, 2] });
const backward = () => ({ grads: real([1, 5, 2, 2]).float32, originalImage: small() });
const placing = { scale: [2.5, 0.7], translation: [0.5, 0] };

export default {
  ResizeBicubic: [forward(), { ...forward(), halfPixelCenters: true }],
  ResizeBicubicGrad: [backward()],
  ScaleAndTranslate: [{ ...forward(), ...placing }],
  ScaleAndTranslateGrad: [{ ...backward(), ...placing }],
};
