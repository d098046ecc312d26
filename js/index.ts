// `tensorscope`: the core entry and everything else. A namespace that is named here hides the core's.
export * from './core.js';
export * as compat from './namespaces/full/compat.js';
export * as enter from './namespaces/enter.js';
export { reset } from './base/reset.js';
export * as keras from './namespaces/full/keras.js';
export { Module } from './keras/base/module.js';
export * from './namespaces/full/numerics.js';
export { eig, eigvals } from './ops/extra/decompositions.js';
export * as dtypes from './namespaces/full/dtypes.js';
export * as linalg from './namespaces/full/linalg.js';
export * as math from './namespaces/full/math.js';
export * as nn from './namespaces/full/nn.js';
export * as random from './namespaces/full/random.js';
export * as io from './namespaces/full/io.js';
export * as losses from './namespaces/full/keras/losses.js';
export * as metrics from './namespaces/full/keras/metrics.js';
export * as optimizers from './namespaces/full/keras/optimizers.js';
export * as data from './namespaces/full/data.js';
