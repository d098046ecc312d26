import { fixed, matrices, real } from '../inputs.mjs';
import { only, rows } from './row.mjs';

const COMPLEX = only('complex64', 'complex128');
const isSingle = (dtype) => ['float32', 'complex64'].includes(dtype);
const part = (dtype) => (isSingle(dtype) ? 'float32' : 'float64');
const whole = (dtype) => (isSingle(dtype) ? 'complex64' : 'complex128');

function decompositions(size) {
  const [layout, count] = [`${size}×${size}`, (n) => n / size ** 2];
  const squares = (n) => [matrices(count(n), size)];
  const system = (n) => [...squares(n), real([count(n), size, 2])];
  return [
    rows('Cholesky Lu MatrixDeterminant MatrixInverse Qr Svd SelfAdjointEigV2', layout, squares),
    rows('LogMatrixDeterminant', layout, squares, { target: 1 }),
    // Their gradients are the same ops again, and take seconds.
    rows('MatrixExponential', layout, squares, { target: null }),
    rows('MatrixSolveLs', layout, (n) => [...system(n), fixed(0, 'float64')], { target: null }),
    rows('Eig', layout, squares, { attrs: { Tout: 'complex64' }, ...only('float32') }),
    rows('MatrixSolve MatrixTriangularSolve', layout, system),
  ];
}

function transforms(suffix, lengths) {
  const layout = lengths.join('×');
  const batch = (n) => Math.ceil(n / lengths.reduce((a, b) => a * b));
  const signals = (n) => real([batch(n), ...lengths]);
  const halves = (n) => real([batch(n), ...lengths.slice(0, -1), lengths.at(-1) / 2 + 1]);
  return [
    rows(`FFT${suffix} IFFT${suffix}`, layout, (n) => [signals(n)], COMPLEX),
    rows(`RFFT${suffix}`, layout, (n) => [signals(n), lengths], {
      attrs: (_, dtype) => ({ Tcomplex: whole(dtype) }),
      ...only('float32', 'float64'),
    }),
    rows(`IRFFT${suffix}`, layout, (n) => [halves(n), lengths], {
      attrs: (_, dtype) => ({ Treal: part(dtype) }),
      ...COMPLEX,
    }),
  ];
}

export default [
  [4, 50].map(decompositions),
  rows('Cross', '', (n) => Array(2).fill(real([Math.floor(n / 3), 3]))),
  [[1024], [400]].map((lengths) => transforms('', lengths)),
  transforms('2D', [64, 64]),
  transforms('3D', [16, 16, 16]),
  rows('Complex', '', (n) => [real([n]), real([n])], { attrs: (_, dtype) => ({ Tout: whole(dtype) }) }),
  rows('Angle ComplexAbs Imag Real', '', (n) => [real([n])], {
    attrs: (_, dtype) => ({ Tout: part(dtype) }),
    ...COMPLEX,
  }),
  rows('Conj Exp', '', (n) => [real([n])], COMPLEX),
  rows('AddV2 Mul RealDiv', '', (n) => [real([n]), real([n])], COMPLEX),
];
