// Reordering axes.
import { isComplex } from '../base/dtypes.js';
import { api } from '../runtime/api.js';
import { convert } from '../runtime/convert.js';
import { named, op } from '../runtime/dispatch.js';
import { InvalidArgumentError } from '../base/errors.js';
import type { Tensor, TensorLike } from '../tensor/operand.js';
import { shapeText } from '../base/shape.js';

export const conjugateIf = (is: boolean | undefined, x: Tensor): Tensor =>
  is && isComplex(x.dtype) ? op('Conj', [x]) : x;

/**
 * Reorders axes: axis i of the result is axis `perm[i]` of `a`. By default their order is reversed.
 * `conjugate` also conjugates complex numbers.
 * @example
 * tf.transpose([[1, 2, 3], [4, 5, 6]]);
 */
export const transpose = api(
  'transpose(a, perm?, conjugate?, name?)',
  (a: TensorLike, perm?: TensorLike, conjugate?: boolean, name?: string) =>
    named(name, 'transpose', (scope) => {
      const x = convert(a, { name: 'a' });
      const order =
        perm ??
        x.shape?.map((_, i, { length }) => length - 1 - i) ??
        op('Range', [op('Rank', [x]).sub(1), -1, -1]);
      return op('Transpose', [conjugateIf(conjugate, x), order], undefined, scope);
    }),
);

/**
 * Swaps the last two axes, which transposes each matrix of a batch.
 * @example
 * tf.linalg.matrixTranspose([[[1, 2, 3]], [[4, 5, 6]]]);
 */
export const matrixTranspose = api(
  'matrixTranspose(a, name?, conjugate?)',
  (a: TensorLike, name?: string, conjugate?: boolean) =>
    named(name, 'matrix_transpose', () => {
      const x = convert(a, { name: 'a' });
      if (x.shape && x.shape.length < 2) {
        throw new InvalidArgumentError(
          `matrixTranspose: 'a' needs at least two axes, but has shape ${shapeText(x.shape)}`,
        );
      }
      const perm = x.shape
        ? [...x.shape.slice(2).keys(), x.shape.length - 1, x.shape.length - 2]
        : op('ConcatV2', [[op('Range', [0, op('Rank', [x]).sub(2), 1]), op('Rank', [x]).sub([1, 2])], 0]);
      return transpose(x, perm, conjugate);
    }),
);

/**
 * The permutation that undoes `x`.
 * @example
 * tf.math.invertPermutation([2, 0, 1]);
 */
export const invertPermutation = api('invertPermutation(x, name?)', (x: TensorLike, name?: string) =>
  op('InvertPermutation', [x], undefined, name),
);
