// Control flow, structures and small staples, at the top of both `tf` and `tf.compat.v1` in the full entry.
import '../../autodiff/extra/sparse-gradients.js';
import '../../control/extra/shared-constants.js';
import '../../control/extra/signatures.js';
import '../../ops/extra/methods.js';
import '../../ops/extra/variable-updates.js';

export { IndexedSlices } from '../../autodiff/extra/indexed-slices.js';
export { firstCase as case, switchCase } from '../../control/extra/branches.js';
export { foldl, foldr, mapFn, scan, vectorizedMap } from '../../control/extra/functional.js';
export { numpyFunction, pyFunction, recomputeGrad } from '../../control/extra/host-functions.js';
export { TensorArray } from '../../control/extra/tensor-array.js';
export { assert as Assert } from '../../ops/extra/assertions.js';
export { device } from '../../ops/extra/devices.js';
export * from '../../control/extra/staples.js';
export { TensorShape } from '../../ops/extra/tensor-shape.js';
export * as autodiff from './autodiff.js';
export * as debugging from './debugging.js';
export * as nest from './nest.js';
export * as test from './test.js';
export * as version from './version.js';
export { VERSION as __version__ } from './version.js';
