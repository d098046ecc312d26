// Version 1's names for the numerical functions of the full entry.
export * from './numerics.js';
export * as spectral from './signal.js';
export { fft, fft2d, fft3d, ifft, ifft2d, ifft3d } from './signal.js';
export { angle, conj, imag, real } from '../../ops/extra/complex.js';
export {
  cross,
  eigh as selfAdjointEig,
  eigvalsh as selfAdjointEigvals,
  lstsq as matrixSolveLs,
  qr,
  svd,
} from '../../ops/extra/decompositions.js';
export { gamma as randomGamma } from '../../ops/extra/distributions.js';
export { betainc, igamma, igammac, lbeta } from '../../ops/extra/special.js';
