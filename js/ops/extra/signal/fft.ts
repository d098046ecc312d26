// Discrete Fourier transforms of any length, over the last axes.
import { partDType } from '../../../base/dtypes.js';
import { api } from '../../../runtime/api.js';
import { convert } from '../../../runtime/convert.js';
import { named, op } from '../../../runtime/dispatch.js';
import type { Tensor, TensorLike } from '../../../tensor/operand.js';
import { constantAxes } from '../../array/axes.js';
import { knownRank } from '../../array/shape.js';
import { complexDType } from '../complex.js';
import { sizeOf } from '../sizes.js';

const ofComplex = <Name extends string>(label: Name) =>
  api(`${label}(input, name?)` as const, (input: TensorLike, name?: string) =>
    op(label.toUpperCase(), [convert(input, { hint: 'complex64' })], undefined, name),
  );

const ofReal = <Name extends string>(label: Name, rank: number) =>
  api(
    `${label}(inputTensor, fftLength?, name?)` as const,
    (inputTensor: TensorLike, fftLength?: TensorLike, name?: string) =>
      named(name, label, (scope) => {
        const isInverse = label.startsWith('i');
        const x = convert(inputTensor, { hint: isInverse ? 'complex64' : 'float32' });
        const lengthOf = (axis: number): TensorLike => {
          const size = sizeOf(x, axis);
          if (!isInverse || axis < -1) return size;
          return typeof size === 'number' ? Math.max(0, 2 * size - 2) : size.mul(2).sub(2);
        };
        const lengths = fftLength ?? [-3, -2, -1].slice(-rank).map(lengthOf);
        const attrs = isInverse ? { Treal: partDType(x.dtype) } : { Tcomplex: complexDType(x.dtype) };
        return op(label.toUpperCase(), [x, lengths], attrs, scope);
      }),
  );

/**
 * The Fourier transform of complex numbers over the last axis.
 * @example
 * tf.signal.fft(tf.ones([4], tf.complex64));
 */
export const fft = ofComplex('fft');

/**
 * The inverse of `fft`.
 * @example
 * tf.signal.ifft(tf.ones([4], tf.complex64));
 */
export const ifft = ofComplex('ifft');

/**
 * The Fourier transform of real numbers over the last axis, cut or padded to `fftLength`. The last axis keeps
 * only its non-negative frequencies.
 * @example
 * tf.signal.rfft(tf.ones([4]));
 */
export const rfft = ofReal('rfft', 1);

/**
 * The inverse of `rfft`. Give `fftLength` for an odd length.
 * @example
 * tf.signal.irfft(tf.signal.rfft(tf.ones([4])));
 */
export const irfft = ofReal('irfft', 1);

/**
 * The Fourier transform of complex numbers over the last two axes.
 * @example
 * tf.signal.fft2d(tf.ones([2, 4], tf.complex64));
 */
export const fft2d = ofComplex('fft2d');

/**
 * The inverse of `fft2d`.
 * @example
 * tf.signal.ifft2d(tf.ones([2, 4], tf.complex64));
 */
export const ifft2d = ofComplex('ifft2d');

/**
 * The Fourier transform of real numbers over the last two axes, cut or padded to `fftLength`. The last axis keeps
 * only its non-negative frequencies.
 * @example
 * tf.signal.rfft2d(tf.ones([2, 4]));
 */
export const rfft2d = ofReal('rfft2d', 2);

/**
 * The inverse of `rfft2d`. Give `fftLength` for an odd length.
 * @example
 * tf.signal.irfft2d(tf.signal.rfft2d(tf.ones([2, 4])));
 */
export const irfft2d = ofReal('irfft2d', 2);

/**
 * The Fourier transform of complex numbers over the last three axes.
 * @example
 * tf.signal.fft3d(tf.ones([2, 2, 4], tf.complex64));
 */
export const fft3d = ofComplex('fft3d');

/**
 * The inverse of `fft3d`.
 * @example
 * tf.signal.ifft3d(tf.ones([2, 2, 4], tf.complex64));
 */
export const ifft3d = ofComplex('ifft3d');

/**
 * The Fourier transform of real numbers over the last three axes, cut or padded to `fftLength`. The last axis keeps
 * only its non-negative frequencies.
 * @example
 * tf.signal.rfft3d(tf.ones([2, 2, 4]));
 */
export const rfft3d = ofReal('rfft3d', 3);

/**
 * The inverse of `rfft3d`. Give `fftLength` for an odd length.
 * @example
 * tf.signal.irfft3d(tf.signal.rfft3d(tf.ones([2, 2, 4])));
 */
export const irfft3d = ofReal('irfft3d', 3);

const shifted =
  (caller: string, direction: number) =>
  (x: TensorLike, axes?: TensorLike, name?: string): Tensor =>
    named(name, caller, (scope) => {
      const spectrum = convert(x, { name: 'x' });
      const list =
        axes === undefined ? [...Array(knownRank(spectrum, caller, 'x')).keys()] : constantAxes(caller, axes);
      const shifts = list.map((axis) => op('FloorDiv', [sizeOf(spectrum, axis), 2]).mul(direction));
      return op('Roll', [spectrum, shifts, list], undefined, scope);
    });

/**
 * Moves the zero frequency to the middle of each of `axes`, which by default are all.
 * @example
 * tf.signal.fftshift([0, 1, 2, -2, -1]);
 */
export const fftshift = api('fftshift(x, axes?, name?)', shifted('fftshift', 1));

/**
 * Undoes `fftshift`.
 * @example
 * tf.signal.ifftshift([-2, -1, 0, 1, 2]);
 */
export const ifftshift = api('ifftshift(x, axes?, name?)', shifted('ifftshift', -1));
