// Discrete cosine transforms, and the mel features of speech that are made with them.
import type { DType } from '../../../base/dtypes.js';
import { describe } from '../../../base/describe.js';
import { InvalidArgumentError } from '../../../base/errors.js';
import { api } from '../../../runtime/api.js';
import { convertFloat, staticValue } from '../../../runtime/convert.js';
import { named, op } from '../../../runtime/dispatch.js';
import type { Tensor, TensorLike } from '../../../tensor/operand.js';
import { castTo } from '../../elementwise/cast.js';
import { complex, complexDType, real } from '../complex.js';
import { knownCount, sizeOf } from '../sizes.js';
import { fft } from './fft.js';
import { padAxis } from './frames.js';

export type CosineType = 1 | 2 | 3 | 4;

function refuse(complaint: string): never {
  throw new InvalidArgumentError(complaint, { pythonClass: 'ValueError' });
}

/** Multiplies element k of the last axis by size(k) exp(-i angle(k)). */
function turned(
  z: Tensor,
  length: number,
  size: (k: number) => number,
  angle: (k: number) => number,
): Tensor {
  const part = (wave: (angle: number) => number) =>
    Float64Array.from({ length }, (_, k) => size(k) * wave(-angle(k)));
  return z.mul(castTo(complex(part(Math.cos), part(Math.sin)), z.dtype));
}

/**
 * Every type is y[k] = Σ w[j] x[j] cos(π (j + a)(k + b) / half), where a and b are 0 or 1/2. That is the real part
 * of a Fourier transform of 2·half points, between two turns of phase.
 */
function cosineTransform(x: Tensor, type: CosineType, length: number, isOrthonormal: boolean): Tensor {
  const half = type === 1 ? length - 1 : length;
  const [a, b] = [type % 2 ? 0 : 0.5, type > 2 ? 0.5 : 0];
  const isEnd = (j: number): boolean => !a && (j === 0 || j === half);
  const weight = (j: number): number => (isEnd(j) ? (isOrthonormal ? Math.SQRT2 : 1) : 2);
  const scale = (k: number): number => (isOrthonormal ? (length * (type === 2 && !k ? 4 : 2)) ** -0.5 : 1);
  const samples = padAxis(x, 'dct', -1, length).at(`..., :${length}`);
  const before = turned(
    castTo(samples, complexDType(x.dtype)),
    length,
    weight,
    (j) => (Math.PI * j * b) / half,
  );
  const spectrum = fft(padAxis(before, 'dct', -1, 2 * half - length)).at(`..., :${length}`);
  return real(turned(spectrum, length, scale, (k) => (Math.PI * a * (k + b)) / half));
}

const transform =
  (caller: string, typeOf: (type: CosineType) => CosineType) =>
  (
    input: TensorLike,
    type: CosineType = 2,
    n?: number,
    axis: number = -1,
    norm?: 'ortho',
    name?: string,
  ): Tensor =>
    named(name, caller, () => {
      if (![1, 2, 3, 4].includes(type))
        refuse(`${caller}: type is ${describe(type)} but must be 1, 2, 3 or 4`);
      if (axis !== -1) refuse(`${caller}: axis is ${describe(axis)} but must be -1. Transpose the input`);
      if (norm && ((norm as string) !== 'ortho' || type === 1))
        refuse(`${caller}: norm is ${describe(norm)}, but only 'ortho' is defined, and not for type 1`);
      const x = convertFloat(input, 'input');
      const length = knownCount(
        caller,
        "n, or the last axis's size,",
        n ?? sizeOf(x, -1),
        type === 1 ? 2 : 1,
      );
      return cosineTransform(x, typeOf(type), length, !!norm);
    });

/**
 * The discrete cosine transform of the last axis, cut or padded to `n`. With `norm: 'ortho'` it is orthonormal.
 * @example
 * tf.signal.dct([1, 2, 4]);
 */
export const dct = api(
  'dct(input, type?, n?, axis?, norm?, name?)',
  transform('dct', (type) => type),
);

/**
 * The inverse of `dct`: exactly so with `norm: 'ortho'`, and otherwise up to a factor.
 * @example
 * tf.signal.idct(tf.signal.dct([1, 2, 4], { norm: 'ortho' }), { norm: 'ortho' });
 */
export const idct = api(
  'idct(input, type?, n?, axis?, norm?, name?)',
  transform('idct', (type) => (type === 2 ? 3 : type === 3 ? 2 : type)),
);

const toMel = (hertz: number): number => 1127 * Math.log1p(hertz / 700);

/**
 * The matrix of triangular filters that takes a spectrogram's bins to the mel scale, as HTK defines it.
 * @example
 * tf.signal.linearToMelWeightMatrix(2, 5);
 */
export const linearToMelWeightMatrix = api(
  'linearToMelWeightMatrix(numMelBins?, numSpectrogramBins?, sampleRate?, lowerEdgeHertz?, upperEdgeHertz?, dtype?, name?)',
  (
    numMelBins: TensorLike = 20,
    numSpectrogramBins: TensorLike = 129,
    sampleRate: TensorLike = 8000,
    lowerEdgeHertz: number = 125,
    upperEdgeHertz: number = 3800,
    dtype: DType = 'float32',
    name?: string,
  ) => {
    const caller = 'linearToMelWeightMatrix';
    const bands = knownCount(caller, 'numMelBins', numMelBins);
    const bins = knownCount(caller, 'numSpectrogramBins', numSpectrogramBins);
    const nyquist = Number(staticValue(sampleRate)?.item()) / 2;
    if (!(lowerEdgeHertz >= 0 && lowerEdgeHertz < upperEdgeHertz && upperEdgeHertz <= nyquist)) {
      refuse(
        `${caller}: the edges, ${lowerEdgeHertz} and ${upperEdgeHertz} Hz, must ascend from 0 to half of a constant sampleRate, ${nyquist}`,
      );
    }
    const [lowest, width] = [
      toMel(lowerEdgeHertz),
      (toMel(upperEdgeHertz) - toMel(lowerEdgeHertz)) / (bands + 1),
    ];
    return named(name, 'linear_to_mel_weight_matrix', () => {
      const counting = (count: number): Tensor => castTo(op('Range', [0, count, 1]), 'float64');
      const mels = op('Log1p', [counting(bins).mul(nyquist / Math.max(bins - 1, 1) / 700)]).mul(1127);
      const offsets = op('ExpandDims', [mels.sub(lowest).div(width), 1]).sub(counting(bands).add(1));
      return castTo(op('Relu', [op('Abs', [offsets]).neg().add(1)]), dtype);
    });
  },
);

/**
 * Mel-frequency cepstral coefficients, as HTK scales them. Keep the first few, usually 13.
 * @example
 * tf.signal.mfccsFromLogMelSpectrograms([[1, 2, 4]]);
 */
export const mfccsFromLogMelSpectrograms = api(
  'mfccsFromLogMelSpectrograms(logMelSpectrograms, name?)',
  (logMelSpectrograms: TensorLike, name?: string) =>
    named(name, 'mfccs_from_log_mel_spectrograms', () => {
      const coefficients = dct(logMelSpectrograms);
      return coefficients.mul((2 * Number(sizeOf(coefficients, -1))) ** -0.5);
    }),
);
