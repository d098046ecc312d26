// The numerical functions at the top of both `tf` and `tf.compat.v1` in the full entry.
export { complex, complex64, complex128 } from './dtypes.js';
export * as signal from './signal.js';
export * from '../../ops/extra/broadcast.js';
export { histogramFixedWidth, histogramFixedWidthBins, searchsorted } from '../../ops/extra/statistics.js';
