// Matrix decompositions, and what is computed from them. Each works on every matrix of a batch.
import type { DType } from '../../base/dtypes.js';
import { withFields } from '../../base/nest.js';
import { api } from '../../runtime/api.js';
import { convert, convertAlike, convertFloat } from '../../runtime/convert.js';
import { named, op, opAll } from '../../runtime/dispatch.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { castTo } from '../elementwise/cast.js';
import { triangularSolve } from '../linalg.js';
import { matmul } from '../matmul.js';
import { norm, type NormOrder } from '../normalization.js';
import { reduce } from '../reduction.js';
import { matrixTranspose } from '../transpose.js';
import { complexDType } from './complex.js';
import { sizeOf } from './sizes.js';

/** The singular values and both sets of vectors; or, with `computeUv: false`, one tensor of the values. */
export type Svd = [s: Tensor, u: Tensor, v: Tensor] & Tensor;

/**
 * The singular value decomposition `[s, u, v]`, for which the matrix is u diag(s) vᵀ and `s` descends. With
 * `computeUv: false` it gives `s` alone.
 * @example
 * const [s, u, v] = tf.linalg.svd([[3, 0], [4, 5]]);
 */
export const svd = api(
  'svd(tensor, fullMatrices?, computeUv?, name?)',
  (tensor: TensorLike, fullMatrices?: boolean, computeUv: boolean = true, name?: string) => {
    const results = opAll('Svd', [tensor], { full_matrices: fullMatrices, compute_uv: computeUv }, name);
    return (computeUv ? results : results[0]) as Svd;
  },
);

/**
 * The QR decomposition: `q` has orthonormal columns, and `r` is upper triangular.
 * @example
 * const { q, r } = tf.linalg.qr([[3, 1], [4, 2]]);
 */
export const qr = api(
  'qr(input, fullMatrices?, name?)',
  (input: TensorLike, fullMatrices?: boolean, name?: string) =>
    withFields(opAll('Qr', [input], { full_matrices: fullMatrices }, name), 'q', 'r'),
);

/**
 * The eigenvalues of a symmetric matrix, ascending, and its eigenvectors as columns. Only the lower triangle is read.
 * @example
 * const [values, vectors] = tf.linalg.eigh([[2, 1], [1, 2]]);
 */
export const eigh = api(
  'eigh(tensor, name?)',
  (tensor: TensorLike, name?: string) =>
    opAll('SelfAdjointEigV2', [tensor], undefined, name) as [Tensor, Tensor],
);

/**
 * The eigenvalues of a symmetric matrix, ascending.
 * @example
 * tf.linalg.eigvalsh([[2, 1], [1, 2]]);
 */
export const eigvalsh = api('eigvalsh(tensor, name?)', (tensor: TensorLike, name?: string) =>
  op('SelfAdjointEigV2', [tensor], { compute_v: false }, name),
);

function generalEigen(tensor: TensorLike, withVectors: boolean, name?: string): [Tensor, Tensor] {
  const x = convertFloat(tensor);
  return opAll('Eig', [x], { compute_v: withVectors, Tout: complexDType(x.dtype) }, name) as [Tensor, Tensor];
}

/**
 * The complex eigenvalues of any square matrix, by ascending magnitude, and its unit eigenvectors as columns.
 * @example
 * const [values, vectors] = tf.linalg.eig([[1, 2], [0, 3]]);
 */
export const eig = api('eig(tensor, name?)', (tensor: TensorLike, name?: string) =>
  generalEigen(tensor, true, name),
);

/**
 * The complex eigenvalues of any square matrix, by ascending magnitude.
 * @example
 * tf.linalg.eigvals([[1, 2], [0, 3]]);
 */
export const eigvals = api(
  'eigvals(tensor, name?)',
  (tensor: TensorLike, name?: string) => generalEigen(tensor, false, name)[0],
);

/**
 * The LU decomposition. `lu` holds both triangles, without L's diagonal of ones, and `p` the order of the rows.
 * @example
 * const { lu, p } = tf.linalg.lu([[1, 2], [3, 4]]);
 */
export const lu = api(
  'lu(input, outputIdxType?, name?)',
  (input: TensorLike, outputIdxType?: DType, name?: string) =>
    withFields(opAll('Lu', [input], { output_idx_type: outputIdxType }, name), 'lu', 'p'),
);

/**
 * As `solve`, given the matrix's LU decomposition. `validateArgs` changes nothing.
 * @example
 * const { lu, p } = tf.linalg.lu([[2, 1], [1, 3]]);
 * tf.linalg.luSolve(lu, p, [[3], [4]]);
 */
export const luSolve = api(
  'luSolve(lowerUpper, perm, rhs, validateArgs?, name?)',
  (lowerUpper: TensorLike, perm: TensorLike, rhs: TensorLike, _validateArgs?: boolean, name?: string) =>
    named(name, 'lu_solve', () => {
      const [both, b] = convertAlike([lowerUpper, rhs], ['lower_upper', 'rhs'], 'float32') as [
        Tensor,
        Tensor,
      ];
      const lower = op('MatrixSetDiag', [both, op('OnesLike', [op('MatrixDiagPart', [both])])]);
      const rows = op('Equal', [
        op('ExpandDims', [castTo(convert(perm), 'int32'), -1]),
        op('Range', [0, sizeOf(both, -1), 1]),
      ]);
      return triangularSolve(both, triangularSolve(lower, matmul(castTo(rows, b.dtype), b)), false);
    }),
);

/**
 * The X that minimises |`matrix` X - `rhs`|² + `l2Regularizer` |X|², and of several the shortest. As in TensorFlow,
 * `fast: false` ignores the regularizer.
 * @example
 * tf.linalg.lstsq([[1, 0], [1, 1], [1, 2]], [[1], [3], [5]]);
 */
export const lstsq = api(
  'lstsq(matrix, rhs, l2Regularizer?, fast?, name?)',
  (matrix: TensorLike, rhs: TensorLike, l2Regularizer: TensorLike = 0, fast?: boolean, name?: string) =>
    named(name, 'matrix_solve_ls', (scope) => {
      const penalty = castTo(convert(l2Regularizer, { hint: 'float64' }), 'float64');
      return op('MatrixSolveLs', [matrix, rhs, penalty], { fast }, scope);
    }),
);

/** The size, relative to the largest, of a singular value that is only rounding. */
const roundingOf = (a: Tensor): Tensor =>
  castTo(op('Maximum', [sizeOf(a, -2), sizeOf(a, -1)]), a.dtype).mul(
    a.dtype === 'float64' ? 2 ** -52 : 2 ** -23,
  );

/**
 * The Moore-Penrose pseudo-inverse. Singular values up to `rcond` times the largest count as zero. `validateArgs`
 * changes nothing.
 * @example
 * tf.linalg.pinv([[1, 0], [0, 2], [0, 0]]);
 */
export const pinv = api(
  'pinv(a, rcond?, validateArgs?, name?)',
  (a: TensorLike, rcond?: TensorLike, _validateArgs?: boolean, name?: string) =>
    named(name, 'pinv', () => {
      const x = convertFloat(a, 'a');
      const [s, u, v] = svd(x);
      const cutoff = reduce('Max', s, -1).mul(rcond ?? roundingOf(x).mul(10));
      const kept = op('SelectV2', [op('Greater', [s, op('ExpandDims', [cutoff, -1])]), s, Infinity]);
      return matmul(v.div(op('ExpandDims', [kept, -2])), u, false, true);
    }),
);

/**
 * The number of singular values above `tol`, which by default is their rounding error. `validateArgs` changes nothing.
 * @example
 * tf.linalg.matrixRank([[1, 2], [2, 4]]);
 */
export const matrixRank = api(
  'matrixRank(a, tol?, validateArgs?, name?)',
  (a: TensorLike, tol?: TensorLike, _validateArgs?: boolean, name?: string) =>
    named(name, 'matrix_rank', () => {
      const x = convertFloat(a, 'a');
      const s = svd(x, false, false);
      const counts = op('Greater', [s, tol ?? reduce('Max', s, -1, true).mul(roundingOf(x))]);
      return reduce('Sum', castTo(counts, 'int32'), -1);
    }),
);

/**
 * The matrix exponential.
 * @example
 * tf.linalg.expm([[0, 1], [0, 0]]);
 */
export const expm = api('expm(input, name?)', (input: TensorLike, name?: string) =>
  op('MatrixExponential', [input], undefined, name),
);

/**
 * The cross product of the vectors along the last axis, whose size is 3.
 * @example
 * tf.linalg.cross([1, 0, 0], [0, 1, 0]);
 */
export const cross = api('cross(a, b, name?)', (a: TensorLike, b: TensorLike, name?: string) =>
  op('Cross', [a, b], undefined, name),
);

/**
 * The conjugate transpose.
 * @example
 * tf.linalg.adjoint(tf.complex([[1, 2]], [[3, 4]]));
 */
export const adjoint = api('adjoint(matrix, name?)', (matrix: TensorLike, name: string = 'adjoint') =>
  matrixTranspose(matrix, name, true),
);

/**
 * The tensor divided by its norm, and that norm, with its axes kept.
 * @example
 * const [unit, length] = tf.linalg.normalize([3, 4]);
 */
export const normalize = api(
  'normalize(tensor, ord?, axis?, name?)',
  (tensor: TensorLike, ord?: NormOrder, axis?: number | readonly number[], name?: string) =>
    named(name, 'normalize', (): [Tensor, Tensor] => {
      const x = convertFloat(tensor);
      const length = norm(x, ord, axis, true);
      return [x.div(length), length];
    }),
);
