// Determinants, inverses and linear systems. Each works on every matrix of a batch.
import { api } from '../runtime/api.js';
import { named, op, opAll } from '../runtime/dispatch.js';
import { withFields } from '../base/nest.js';
import type { TensorLike } from '../tensor/operand.js';
import { reduce } from './reduction.js';

/**
 * The determinant.
 * @example
 * tf.linalg.det([[1, 2], [3, 4]]);
 */
export const det = api('det(input, name?)', (input: TensorLike, name?: string) =>
  op('MatrixDeterminant', [input], undefined, name),
);

/**
 * The determinant's sign, and the logarithm of its absolute value.
 * @example
 * const { sign, logAbsDeterminant } = tf.linalg.slogdet([[1, 2], [3, 4]]);
 */
export const slogdet = api('slogdet(input, name?)', (input: TensorLike, name?: string) =>
  withFields(opAll('LogMatrixDeterminant', [input], undefined, name), 'sign', 'logAbsDeterminant'),
);

/**
 * The inverse, or with `adjoint` its transpose. A singular matrix is refused.
 * @example
 * tf.linalg.inv([[1, 2], [3, 4]]);
 */
export const inv = api('inv(input, adjoint?, name?)', (input: TensorLike, adjoint?: boolean, name?: string) =>
  op('MatrixInverse', [input], { adjoint }, name),
);

/**
 * The X for which `matrix` X = `rhs`. With `adjoint` the matrix is transposed first. A singular one is refused.
 * @example
 * tf.linalg.solve([[2, 1], [1, 3]], [[3], [5]]);
 */
export const solve = api(
  'solve(matrix, rhs, adjoint?, name?)',
  (matrix: TensorLike, rhs: TensorLike, adjoint?: boolean, name?: string) =>
    op('MatrixSolve', [matrix, rhs], { adjoint }, name),
);

/**
 * As `solve`, reading only the lower triangle, or the upper with `lower: false`. Batches broadcast.
 * @example
 * tf.linalg.triangularSolve([[2, 0], [1, 3]], [[4], [5]]);
 */
export const triangularSolve = api(
  'triangularSolve(matrix, rhs, lower?, adjoint?, name?)',
  (matrix: TensorLike, rhs: TensorLike, lower?: boolean, adjoint?: boolean, name?: string) =>
    op('MatrixTriangularSolve', [matrix, rhs], { lower, adjoint }, name),
);

/**
 * The lower triangular L for which `input` = L Lᵀ. It is NaN if the matrix is not positive definite.
 * @example
 * tf.linalg.cholesky([[4, 2], [2, 5]]);
 */
export const cholesky = api('cholesky(input, name?)', (input: TensorLike, name?: string) =>
  op('Cholesky', [input], undefined, name),
);

/**
 * As `solve`, given the matrix's Cholesky factor.
 * @example
 * tf.linalg.choleskySolve(tf.linalg.cholesky([[4, 2], [2, 5]]), [[6], [7]]);
 */
export const choleskySolve = api(
  'choleskySolve(chol, rhs, name?)',
  (chol: TensorLike, rhs: TensorLike, name?: string) =>
    named(name, 'cholesky_solve', () => triangularSolve(chol, triangularSolve(chol, rhs), true, true)),
);

/**
 * The logarithm of the determinant of a positive definite matrix.
 * @example
 * tf.linalg.logdet([[4, 2], [2, 5]]);
 */
export const logdet = api('logdet(matrix, name?)', (matrix: TensorLike, name?: string) =>
  named(name, 'logdet', () =>
    reduce('Sum', op('Log', [op('MatrixDiagPart', [cholesky(matrix)])]), -1).mul(2),
  ),
);

/**
 * The sum of the main diagonal.
 * @example
 * tf.linalg.trace([[1, 2], [3, 4]]);
 */
export const trace = api('trace(x, name?)', (x: TensorLike, name?: string) =>
  named(name, 'Trace', (scope) => reduce('Sum', op('MatrixDiagPart', [x]), -1, false, scope)),
);
