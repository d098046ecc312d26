// The diagonals of matrices. `k` names one, counted upwards from the main one, or a range `[lowest, highest]`.
import { api } from '../../runtime/api.js';
import { convert } from '../../runtime/convert.js';
import { named, op } from '../../runtime/dispatch.js';
import { InvalidArgumentError } from '../../base/errors.js';
import type { TensorLike } from '../../tensor/operand.js';
import { areCompatible, shapeText } from '../../base/shape.js';
import { knownRank, sizeAlong } from './shape.js';

/** To which side the shorter diagonals of a range are pushed: those above the main one, then those below. */
type Align = `${'LEFT' | 'RIGHT'}_${'LEFT' | 'RIGHT'}`;

/**
 * Matrices with the given diagonal, or diagonals, and `paddingValue` elsewhere.
 * @example
 * tf.linalg.diag([1, 2], { k: 1 });
 */
export const diag = api(
  'diag(diagonal, name?, k?, numRows?, numCols?, paddingValue?, align?)',
  (
    diagonal: TensorLike,
    name: string = 'MatrixDiag',
    k: TensorLike = 0,
    numRows: TensorLike = -1,
    numCols: TensorLike = -1,
    paddingValue: TensorLike = 0,
    align?: Align,
  ) => op('MatrixDiagV3', [diagonal, k, numRows, numCols, paddingValue], { align }, name),
);

/**
 * A diagonal of each matrix, or a range of them as rows.
 * @example
 * tf.linalg.diagPart([[1, 2], [3, 4]]);
 */
export const diagPart = api(
  'diagPart(input, name?, k?, paddingValue?, align?)',
  (
    input: TensorLike,
    name: string = 'MatrixDiagPart',
    k: TensorLike = 0,
    paddingValue: TensorLike = 0,
    align?: Align,
  ) => op('MatrixDiagPartV3', [input, k, paddingValue], { align }, name),
);

/**
 * The matrices with a diagonal, or a range of them, replaced.
 * @example
 * tf.linalg.setDiag(tf.ones([2, 3]), [7, 8]);
 */
export const setDiag = api(
  'setDiag(input, diagonal, name?, k?, align?)',
  (
    input: TensorLike,
    diagonal: TensorLike,
    name: string = 'MatrixSetDiag',
    k: TensorLike = 0,
    align?: Align,
  ) => op('MatrixSetDiagV3', [input, diagonal, k], { align }, name),
);

/**
 * Keeps `numLower` diagonals below the main one and `numUpper` above, and zeroes the rest. -1 keeps all.
 * @example
 * tf.linalg.bandPart(tf.ones([3, 3]), -1, 0);
 */
export const bandPart = api(
  'bandPart(input, numLower, numUpper, name?)',
  (input: TensorLike, numLower: TensorLike, numUpper: TensorLike, name?: string) =>
    op('MatrixBandPart', [input, numLower, numUpper], undefined, name),
);

/**
 * A tensor with twice the axes, with the input on its diagonal and zeros elsewhere.
 * @example
 * tf.linalg.tensorDiag([1, 2, 3]);
 */
export const tensorDiag = api('tensorDiag(diagonal, name?)', (diagonal: TensorLike, name?: string) =>
  named(name, 'Diag', (scope) => {
    const x = convert(diagonal, { name: 'diagonal' });
    if (x.ndim === 0) throw new InvalidArgumentError('tensorDiag: a scalar is no diagonal; pass a vector');
    const shape = op('Shape', [x]);
    const matrix = op('MatrixDiag', [op('Reshape', [x, [-1]])]);
    return op('Reshape', [matrix, op('ConcatV2', [[shape, shape], 0])], undefined, scope);
  }),
);

/**
 * Undoes `tensorDiag`.
 * @example
 * tf.linalg.tensorDiagPart([[1, 2], [3, 4]]);
 */
export const tensorDiagPart = api('tensorDiagPart(input, name?)', (input: TensorLike, name?: string) =>
  named(name, 'DiagPart', (scope) => {
    const x = convert(input, { name: 'input' });
    const half = knownRank(x, 'tensorDiagPart', 'input') >> 1;
    if (!half || !areCompatible(x.shape && x.shape.slice(0, half), x.shape && x.shape.slice(half))) {
      throw new InvalidArgumentError(
        `tensorDiagPart: the two halves of shape ${shapeText(x.shape)} must be equal`,
      );
    }
    const shape = Array.from({ length: half }, (_, axis) => sizeAlong(x, axis));
    const side = op('Prod', [shape, 0]);
    return op('Reshape', [op('MatrixDiagPart', [op('Reshape', [x, [side, side]])]), shape], undefined, scope);
  }),
);
