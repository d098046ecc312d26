// `tf.linalg`.
export { matmul } from '../ops/matmul.js';
export { einsum, matvec, tensordot } from '../ops/contraction.js';
export {
  cholesky,
  choleskySolve,
  det,
  inv,
  logdet,
  slogdet,
  solve,
  trace,
  triangularSolve,
} from '../ops/linalg.js';
export { globalNorm, l2Normalize, norm } from '../ops/normalization.js';
export { matrixTranspose } from '../ops/transpose.js';
export { eye } from '../ops/array/creation.js';
export { bandPart, diag, diagPart, setDiag, tensorDiag, tensorDiagPart } from '../ops/array/diagonal.js';
