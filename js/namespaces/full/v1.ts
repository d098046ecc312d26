// `tf.compat.v1` in the full entry. It repeats what js/index.ts adds, or gives version 1's form of it.
export * from '../v1.js';
export * as enter from '../enter.js';
export { reset } from '../../base/reset.js';
export * as keras from './keras.js';
export { Module } from '../../keras/base/module.js';
