// `tf.compat.v1.math` in the full entry.
export * from '../v1-math.js';
export { angle, conj, imag, real } from '../../ops/extra/complex.js';
export * from '../../ops/extra/special.js';
export { isNonDecreasing, isStrictlyIncreasing, polyval, zeroFraction } from '../../ops/extra/statistics.js';
