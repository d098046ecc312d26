import * as tf from 'tensorscope';
import { each, positive, real } from '../support/finite-differences.mjs';

/** A complex op between real tensors: `re` and `im` make its input, and a complex result is taken apart. */
const viaParts = (shape, attrs = {}, input = 'input') => ({
  re: real(shape),
  im: real(shape),
  through: (op, { re, im }) => partsOf(op({ [input]: tf.complex(re, im), ...attrs })),
});
const partsOf = (z) => (z.dtype === 'complex128' ? [tf.math.real(z), tf.math.imag(z)] : z);
const TO_PART = { Tout: tf.float64 };

const fromReal = (shape, fftLength) => ({
  input: real(shape),
  through: (op, { input }) => partsOf(op({ input, fftLength, Tcomplex: tf.complex128 })),
});
const toReal = (shape, fftLength) => viaParts(shape, { fftLength, Treal: tf.float64 });

/** Evenly spread values make nearly singular matrices, so these are bent first. */
const matrices = (shape, attrs) => ({
  input: real(shape),
  through: (op, { input }) => op({ input: tf.sin(input.mul(input).mul(3).add(input)), ...attrs }),
});
const system = (rows, columns, l2Regularizer) => ({
  matrix: real([rows, columns]),
  rhs: real([rows, 2]),
  through: (op, { matrix, rhs }) =>
    op({ matrix: matrix.add(tf.eye(rows, columns, { dtype: tf.float64 }).mul(4)), rhs, l2Regularizer }),
});

const VOLUME = [1, 3, 2, 3, 2];
const FILTER = [2, 1, 2, 2, 1];
const WINDOWS = { strides: [1, 2, 1, 2, 1], padding: 'SAME' };
const POOLS = { ...WINDOWS, ksize: [1, 2, 2, 2, 1] };
const pooled = (channels) => real([1, 2, 2, 2, channels]);
const routed = (grad) => ({
  origInput: real(VOLUME),
  grad,
  through: (op, given) =>
    op({ ...given, origOutput: tf.rawOps.MaxPool3D({ input: given.origInput, ...POOLS }), ...POOLS }),
});
const fixed = (value) => tf.constant(value, tf.float64).numpy();

export default {
  Qr: [matrices([3, 2]), matrices([2, 2, 3])],
  Svd: [matrices([3, 2]), matrices([2, 3]), matrices([2, 2, 2], { computeUv: false })],
  SelfAdjointEigV2: [matrices([3, 3]), matrices([2, 2, 2], { computeV: false })],
  MatrixSolveLs: [system(3, 2, 0), system(2, 3, 0), system(2, 3, 0.5)],
  MatrixExponential: [{ input: real([2, 2, 2], -1, 1) }],
  Cross: [{ a: real(), b: real() }],

  Complex: [
    {
      real: real([2, 1]),
      imag: real([3]),
      through: (op, parts) => partsOf(op({ ...parts, Tout: tf.complex128 })),
    },
  ],
  ...each('Angle Imag Real', viaParts([3], TO_PART)),
  ComplexAbs: [viaParts([3], TO_PART, 'x')],
  ...each('Conj FFT FFT2D FFT3D IFFT IFFT2D IFFT3D', viaParts([2, 2, 3])),
  RFFT: [fromReal([2, 5], [4]), fromReal([3], [5])],
  RFFT2D: [fromReal([2, 3], [3, 4])],
  RFFT3D: [fromReal([2, 2, 3], [2, 2, 3])],
  IRFFT: [toReal([2, 4], [4]), toReal([2], [5])],
  IRFFT2D: [toReal([3, 3], [3, 4])],
  IRFFT3D: [toReal([2, 2, 2], [2, 2, 3])],

  Conv3D: [
    { input: real(VOLUME), filter: real(FILTER), ...WINDOWS },
    {
      input: real([1, 2, 3, 2, 2]),
      filter: real([2, 1, 2, 1, 2]),
      strides: [1, 1, 1, 1, 1],
      dilations: [1, 1, 2, 1, 1],
      padding: 'VALID',
      dataFormat: 'NCDHW',
    },
  ],
  Conv3DBackpropInputV2: [{ inputSizes: VOLUME, filter: real(FILTER), outBackprop: pooled(1), ...WINDOWS }],
  Conv3DBackpropFilterV2: [{ input: real(VOLUME), filterSizes: FILTER, outBackprop: pooled(1), ...WINDOWS }],
  ...each('AvgPool3D MaxPool3D', { input: real(VOLUME), ...POOLS }),
  AvgPool3DGrad: [{ origInputShape: VOLUME, grad: pooled(2), ...POOLS }],
  MaxPool3DGrad: [routed(pooled(2))],
  MaxPool3DGradGrad: [routed(real(VOLUME))],

  ...each('Erfinv Ndtri', { x: real([4], 0.1, 0.9) }),
  ...each('BesselI0e BesselI1e', { x: real() }),
  ...each('Igamma Igammac', { a: fixed([0.5, 2, 3]), x: positive() }),
  Betainc: [{ a: fixed(2), b: fixed(1.5), x: real([3], 0.1, 0.9) }],
};
