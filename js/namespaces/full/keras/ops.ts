import '../../../keras/ops/operators.js';

export * from '../../../keras/ops/arrays.js';
export * from '../../../keras/ops/elementwise.js';
export { convertToTensor as array } from '../../../keras/ops/arrays.js';
export { absolute as abs, silu as swish } from '../../../keras/ops/elementwise.js';
