import * as tf from 'tensorscope';
import { each, invertible, real } from '../support/finite-differences.mjs';

const squares = () => invertible([2, 3, 3]);
const FLIPS = [
  [false, false],
  [true, false],
  [false, true],
  [true, true],
];
const operands = (flipA, flipB, batchA = [], batchB = []) => [
  real([...batchA, ...(flipA ? [3, 2] : [2, 3])]),
  real([...batchB, ...(flipB ? [4, 3] : [3, 4])]),
];

const batched = (batchX, batchY, rest) =>
  FLIPS.map(([adjX, adjY]) => {
    const [x, y] = operands(adjX, adjY, batchX, batchY);
    return { x, y, adjX, adjY, ...rest };
  });

export default {
  MatMul: FLIPS.map(([transposeA, transposeB]) => {
    const [a, b] = operands(transposeA, transposeB);
    return { a, b, transposeA, transposeB };
  }),
  BatchMatMul: batched([2], [2]),
  BatchMatMulV2: batched([2, 1], [2]),
  BatchMatMulV3: batched([], [2], { Tout: tf.float64 }),
  Einsum: [
    { equation: 'bij,bjk->bki', inputs: [real([2, 2, 3]), real([2, 3, 2])] },
    { equation: '...i,...i->...', inputs: [real([2, 1, 3]), real([2, 3])] },
    { equation: 'ab,cd->a', inputs: [real(), real([2, 2])] },
    { equation: 'iij->j', inputs: [real([2, 2, 3])] },
  ],
  Transpose: [{ x: real([2, 3, 2]), perm: [2, 0, 1] }],
  ...each('LogMatrixDeterminant MatrixDeterminant', { input: squares() }),
  MatrixInverse: [{ input: squares() }, { input: squares(), adjoint: true }],
  MatrixSolve: [false, true].map((adjoint) => ({ matrix: squares(), rhs: real([2, 3, 2]), adjoint })),
  MatrixTriangularSolve: FLIPS.map(([adjoint, lower]) => ({
    matrix: squares(),
    rhs: real([3, 2]),
    adjoint,
    lower,
  })),
  // The gradient is for symmetric changes.
  Cholesky: [
    {
      input: squares(),
      through: (op, { input }) => op({ input: tf.matmul(input, input, { transposeB: true }) }),
    },
  ],
};
