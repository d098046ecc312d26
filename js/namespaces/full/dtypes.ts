// `tf.dtypes` in the full entry.
export * from '../dtypes.js';
export { complex } from '../../ops/extra/complex.js';
export const complex64 = 'complex64';
export const complex128 = 'complex128';
