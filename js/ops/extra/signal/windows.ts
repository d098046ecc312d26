// Window functions, which taper a frame before its Fourier transform.
import { asDType, isFloat, type DType } from '../../../base/dtypes.js';
import { InvalidArgumentError } from '../../../base/errors.js';
import { api } from '../../../runtime/api.js';
import { named, op } from '../../../runtime/dispatch.js';
import type { Tensor, TensorLike } from '../../../tensor/operand.js';
import { castTo } from '../../elementwise/cast.js';
import { knownCount } from '../sizes.js';
import { besselI0e } from '../special.js';

/** `shape` is given the positions from 0, in float64. A window of one sample is 1. */
function taper(
  caller: string,
  windowLength: TensorLike,
  dtype: DType,
  name: string | undefined,
  shape: (positions: Tensor, length: number) => Tensor,
): Tensor {
  if (!isFloat(asDType(dtype)))
    throw new InvalidArgumentError(`${caller}: dtype is ${dtype} but must be a float type`);
  const length = knownCount(caller, 'windowLength', windowLength);
  return named(name, caller.replace('Window', '_window'), () => {
    const positions = castTo(op('Range', [0, length, 1]), 'float64');
    return castTo(length === 1 ? positions.add(1) : shape(positions, length), dtype);
  });
}

const raisedCosine = <Name extends string>(label: Name, middle: number) =>
  api(
    `${label}(windowLength, periodic?, dtype?, name?)` as const,
    (windowLength: TensorLike, periodic: boolean = true, dtype: DType = 'float32', name?: string) =>
      taper(label, windowLength, dtype, name, (positions, length) => {
        // TensorFlow's periodic window is symmetric when its length is odd.
        const period = periodic && length % 2 === 0 ? length : length - 1;
        return op('Cos', [positions.mul((2 * Math.PI) / period)])
          .mul(middle - 1)
          .add(middle);
      }),
  );

/**
 * The Hann window.
 * @example
 * tf.signal.hannWindow(4);
 */
export const hannWindow = raisedCosine('hannWindow', 0.5);

/**
 * The Hamming window.
 * @example
 * tf.signal.hammingWindow(4);
 */
export const hammingWindow = raisedCosine('hammingWindow', 0.54);

/**
 * The Kaiser window, which narrows as `beta` grows.
 * @example
 * tf.signal.kaiserWindow(5, 4);
 */
export const kaiserWindow = api(
  'kaiserWindow(windowLength, beta?, dtype?, name?)',
  (windowLength: TensorLike, beta: number = 12, dtype: DType = 'float32', name?: string) =>
    taper('kaiserWindow', windowLength, dtype, name, (positions, length) => {
      const heights = op('Sqrt', [positions.mul(positions.neg().add(length - 1))]).mul(
        (2 * beta) / (length - 1),
      );
      const peak = op('OnesLike', [heights]).mul(beta);
      return besselI0e(heights)
        .div(besselI0e(peak))
        .mul(op('Exp', [heights.sub(peak)]));
    }),
);

/**
 * The Kaiser-Bessel derived window.
 * @example
 * tf.signal.kaiserBesselDerivedWindow(4);
 */
export const kaiserBesselDerivedWindow = api(
  'kaiserBesselDerivedWindow(windowLength, beta?, dtype?, name?)',
  (windowLength: TensorLike, beta?: number, dtype: DType = 'float32', name?: string) =>
    taper('kaiserBesselDerivedWindow', windowLength, dtype, name, (_, length) => {
      const sums = op('Cumsum', [kaiserWindow((length >> 1) + 1, beta, 'float64'), 0]);
      const half = op('Sqrt', [sums.at(':-1').div(sums.at(-1))]);
      return op('ConcatV2', [[half, half.at('::-1')], 0]);
    }),
);

/**
 * The Vorbis window, whose squares add up to 1 when frames overlap by half.
 * @example
 * tf.signal.vorbisWindow(4);
 */
export const vorbisWindow = api(
  'vorbisWindow(windowLength, dtype?, name?)',
  (windowLength: TensorLike, dtype: DType = 'float32', name?: string) =>
    taper('vorbisWindow', windowLength, dtype, name, (positions, length) =>
      op('Sin', [
        op('Sin', [positions.add(0.5).mul(Math.PI / length)])
          .pow(2)
          .mul(Math.PI / 2),
      ]),
    ),
);
