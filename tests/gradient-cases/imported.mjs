import { each, positive, real } from '../support/finite-differences.mjs';

const batchNorm = (shape, rest) => ({
  x: real(shape),
  scale: real([2]),
  offset: real([2]),
  mean: [0.5, -1],
  variance: [0.7, 2],
  through: (op, given) => op(given).y,
  ...rest,
});

export default {
  ...each(
    'FusedBatchNorm FusedBatchNormV2 FusedBatchNormV3',
    batchNorm([2, 2, 1, 2]),
    batchNorm([1, 2, 3, 1], { dataFormat: 'NCHW', isTraining: false }),
  ),
  Diag: [{ diagonal: real() }],
  DiagPart: [{ input: real([2, 1, 2, 1]) }],
  LRN: [{ input: positive([1, 2, 1, 4]), depthRadius: 1, bias: 2, alpha: 0.5, beta: 0.75 }],
  CheckNumerics: [{ tensor: real(), message: 'checked' }],
  ResourceGather: [{ resource: real().variable, indices: [1, 1, 0] }],
};
