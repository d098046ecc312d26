// `tensorscope`: the core entry and everything else. A namespace that is named here hides the core's.
export * from './core.js';
export * as compat from './namespaces/full/compat.js';
export * as enter from './namespaces/enter.js';
export { reset } from './base/reset.js';
export * as keras from './namespaces/full/keras.js';
export { Module } from './keras/base/module.js';
