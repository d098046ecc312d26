// `tf.compat.v1` in the full entry. It repeats what js/index.ts adds, or gives version 1's form of it.
export * from '../v1.js';
export * as enter from '../enter.js';
export { reset } from '../../base/reset.js';
export * as keras from './keras.js';
export { Module } from '../../keras/base/module.js';
export * from './v1-numerics.js';
export * as dtypes from './dtypes.js';
export * as linalg from './v1-linalg.js';
export * as math from './v1-math.js';
export * as nn from './v1-nn.js';
export * as random from './v1-random.js';
export * as io from './io.js';
export * as data from './v1-data.js';
export * from './control.js';
export * as config from './config.js';
export {
  assertEqual,
  assertGreater,
  assertGreaterEqual,
  assertInteger,
  assertLess,
  assertLessEqual,
  assertNear,
  assertNegative,
  assertNoneEqual,
  assertNonNegative,
  assertNonPositive,
  assertPositive,
  assertRank,
  assertRankAtLeast,
  assertRankIn,
  assertSameFloatDtype,
  assertScalar,
  assertType,
  checkNumerics,
} from '../../ops/extra/assertions.js';
export { numpyFunction as pyFunc } from '../../control/extra/host-functions.js';
export * as summary from './v1-summary.js';
export * from './v1-text.js';
export * as sparse from './v1-sparse.js';
export * as strings from './v1-strings.js';
export * from './v1-staples.js';
export * as layers from './v1-layers.js';
export * as train from './v1-train.js';
export * as savedModel from './v1-saved-model.js';
export * as image from './v1-image.js';
export { randomCrop } from '../../ops/image/random.js';
export { eig, eigvals } from '../../ops/extra/decompositions.js';
