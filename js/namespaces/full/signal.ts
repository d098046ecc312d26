// `tf.signal`.
export * from '../../ops/extra/signal/cosine.js';
export * from '../../ops/extra/signal/fft.js';
export {
  frame,
  inverseStft,
  inverseStftWindowFn,
  overlapAndAdd,
  stft,
} from '../../ops/extra/signal/frames.js';
export * from '../../ops/extra/signal/windows.js';
