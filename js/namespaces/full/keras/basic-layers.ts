export { Dense } from '../../../keras/layers/dense.js';
export * from '../../../keras/layers/activation.js';
export * from '../../../keras/layers/dropout.js';
export * from '../../../keras/layers/einsum-dense.js';
export * from '../../../keras/layers/embedding.js';
export * from '../../../keras/layers/lambda.js';
export * from '../../../keras/layers/merging.js';
export { Flatten, Permute, RepeatVector, Reshape } from '../../../keras/layers/reshaping.js';
export * from '../../../keras/layers/resizing.js';
