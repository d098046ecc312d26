// Cutting a signal into frames and joining them again, with and without their Fourier transforms.
import type { DType } from '../../../base/dtypes.js';
import { api } from '../../../runtime/api.js';
import { convert, convertFloat } from '../../../runtime/convert.js';
import { named, op } from '../../../runtime/dispatch.js';
import { keywords } from '../../../tensor/keywords.js';
import type { Tensor, TensorLike } from '../../../tensor/operand.js';
import { callUser } from '../../../tensor/ownership.js';
import { knownRank } from '../../array/shape.js';
import { reduce } from '../../reduction.js';
import { matrixTranspose } from '../../transpose.js';
import { knownCount, sizeOf, withLastSizes, type Size } from '../sizes.js';
import { irfft, rfft } from './fft.js';
import { hannWindow } from './windows.js';

/** Such as `tf.signal.hannWindow`. */
export type WindowFunction = (length: number, keywords: { dtype: DType }) => TensorLike;

/** Row i holds the positions of frame i. */
const framePositions = (count: Size, length: Size, step: number): Tensor =>
  op('ExpandDims', [op('Range', [0, count, 1]).mul(step), 1]).add(op('Range', [0, length, 1]));

/** Adds `count` elements to the end of an axis. */
export function padAxis(
  x: Tensor,
  caller: string,
  axis: number,
  count: TensorLike,
  value: TensorLike = 0,
): Tensor {
  const rank = knownRank(x, caller, 'signal');
  const paddings = Array.from({ length: rank }, (_, i) => [0, i === (axis + rank) % rank ? count : 0]);
  return op('PadV2', [x, paddings, value]);
}

/**
 * Slides a window along `axis`, which becomes two: the frames, and their samples. With `padEnd`, frames that run past
 * the end are kept and filled with `padValue`.
 * @example
 * tf.signal.frame([1, 2, 3, 4, 5], 3, 2);
 */
export const frame = api(
  'frame(signal, frameLength, frameStep, padEnd?, padValue?, axis?, name?)',
  (
    signal: TensorLike,
    frameLength: TensorLike,
    frameStep: TensorLike,
    padEnd?: boolean,
    padValue?: TensorLike,
    axis: number = -1,
    name?: string,
  ) =>
    named(name, 'frame', (scope) => {
      const x = convert(signal, { name: 'signal' });
      const length = knownCount('frame', 'frameLength', frameLength);
      const step = knownCount('frame', 'frameStep', frameStep);
      const [size, spare] = [sizeOf(x, axis), step - (padEnd ? 1 : length)];
      const count =
        typeof size === 'number'
          ? Math.max(0, Math.floor((size + spare) / step))
          : op('Maximum', [op('FloorDiv', [size.add(spare), step]), 0]);
      const source = padEnd ? padAxis(x, 'frame', axis, length, padValue) : x;
      return op('GatherV2', [source, framePositions(count, length, step), axis], undefined, scope);
    }),
);

/**
 * Joins frames, the last two axes, into one signal. They start `frameStep` apart, and add up where they overlap.
 * @example
 * tf.signal.overlapAndAdd([[1, 1, 1], [2, 2, 2]], 2);
 */
export const overlapAndAdd = api(
  'overlapAndAdd(signal, frameStep, name?)',
  (signal: TensorLike, frameStep: TensorLike, name?: string) =>
    named(name, 'overlap_and_add', (scope) => {
      const x = convert(signal, { name: 'signal' });
      const step = knownCount('overlapAndAdd', 'frameStep', frameStep);
      const [count, length] = [sizeOf(x, -2), sizeOf(x, -1)];
      const total =
        typeof count === 'number' && typeof length === 'number'
          ? Math.max(0, (count - 1) * step + length)
          : op('Sub', [count, 1]).mul(step).add(length);
      const batch = reduce('Prod', op('Shape', [x]).at(':-2'));
      const batchLast = op('Transpose', [op('Reshape', [x, [batch, count, length]]), [1, 2, 0]]);
      const sums = op('UnsortedSegmentSum', [batchLast, framePositions(count, length, step), total]);
      return op('Reshape', [matrixTranspose(sums), withLastSizes(x, 2, [total])], undefined, scope);
    }),
);

const windowed = (frames: Tensor, windowFn: WindowFunction | null, length: number): Tensor =>
  windowFn ? frames.mul(callUser(windowFn, length, { dtype: frames.dtype })) : frames;

const transformLength = (fftLength: TensorLike | undefined, length: number): TensorLike => [
  fftLength ?? 2 ** Math.ceil(Math.log2(length)),
];

/**
 * The short-time Fourier transform of the last axis, of shape `[..., frames, fftLength / 2 + 1]`. `fftLength` is by
 * default the next power of two, and `windowFn` the Hann window; `null` applies none.
 * @example
 * tf.abs(tf.signal.stft(tf.ones([8]), 4, 2));
 */
export const stft = api(
  'stft(signals, frameLength, frameStep, fftLength?, windowFn?, padEnd?, name?)',
  (
    signals: TensorLike,
    frameLength: TensorLike,
    frameStep: TensorLike,
    fftLength?: TensorLike,
    windowFn: WindowFunction | null = hannWindow,
    padEnd?: boolean,
    name?: string,
  ) =>
    named(name, 'stft', () => {
      const length = knownCount('stft', 'frameLength', frameLength);
      const frames = frame(convertFloat(signals, 'signals'), length, frameStep, padEnd);
      return rfft(windowed(frames, windowFn, length), transformLength(fftLength, length));
    }),
);

/**
 * Turns short-time Fourier transforms back into a signal. To get the original, pass `inverseStftWindowFn`'s window.
 * @example
 * const spectra = tf.signal.stft(tf.ones([12]), 4, 2);
 * tf.signal.inverseStft(spectra, 4, 2, { windowFn: tf.signal.inverseStftWindowFn(2) });
 */
export const inverseStft = api(
  'inverseStft(stfts, frameLength, frameStep, fftLength?, windowFn?, name?)',
  (
    stfts: TensorLike,
    frameLength: TensorLike,
    frameStep: TensorLike,
    fftLength?: TensorLike,
    windowFn: WindowFunction | null = hannWindow,
    name?: string,
  ) =>
    named(name, 'inverse_stft', () => {
      const length = knownCount('inverseStft', 'frameLength', frameLength);
      const frames = padAxis(irfft(stfts, transformLength(fftLength, length)), 'inverseStft', -1, length);
      return overlapAndAdd(windowed(frames.at(`..., :${length}`), windowFn, length), frameStep);
    }),
);

/**
 * The window function with which `inverseStft` undoes `stft`.
 * @example
 * tf.signal.inverseStftWindowFn(2)(4, { dtype: tf.float32 });
 */
export const inverseStftWindowFn = keywords(
  'inverseStftWindowFn(frameStep, forwardWindowFn?, name?)',
  (frameStep: TensorLike, forwardWindowFn: WindowFunction = hannWindow, name?: string) =>
    api('inverseStftWindow(frameLength, dtype)', (frameLength: number, dtype: DType) =>
      named(name, 'inverse_stft_window_fn', () => {
        const step = knownCount('inverseStftWindowFn', 'frameStep', frameStep);
        const forward = convert(callUser(forwardWindowFn, frameLength, { dtype }), { dtype });
        const phases = op('FloorMod', [op('Range', [0, frameLength, 1]), step]);
        const overlaps = op('UnsortedSegmentSum', [op('Square', [forward]), phases, step]);
        return forward.div(op('GatherV2', [overlaps, phases, 0]));
      }),
    ),
);
