export { dense } from '../v1/dense.js';
export * from '../v1/image-layers.js';
