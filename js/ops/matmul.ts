// Matmul, single and batched.
import { api } from '../runtime/api.js';
import { convertAlike } from '../runtime/convert.js';
import { named, op } from '../runtime/dispatch.js';
import { asDType, type DType } from '../base/dtypes.js';
import { InvalidArgumentError } from '../base/errors.js';
import { defineOperator, type Operand, type Tensor, type TensorLike } from '../tensor/operand.js';
import { conjugateIf } from './transpose.js';

function isFlipped(which: string, transpose = false, adjoint = false): boolean {
  if (transpose && adjoint) {
    throw new InvalidArgumentError(
      `matmul: transpose${which} and adjoint${which} are both set; give only one`,
    );
  }
  return transpose || adjoint;
}

const mayBeBatch = (x: Tensor): boolean => (x.ndim ?? Infinity) > 2;

function product(
  operands: Tensor[],
  flipA: boolean,
  flipB: boolean,
  outputType?: DType,
  name?: string,
): Tensor {
  if (outputType && operands.some(({ dtype }) => dtype !== outputType)) {
    return op('BatchMatMulV3', operands, { adj_x: flipA, adj_y: flipB, Tout: asDType(outputType) }, name);
  }
  return operands.some(mayBeBatch)
    ? op('BatchMatMulV2', operands, { adj_x: flipA, adj_y: flipB }, name)
    : op('MatMul', operands, { transpose_a: flipA, transpose_b: flipB }, name);
}

/**
 * Multiplies matrices, which are the last two axes; the axes before them are batches, and broadcast. An adjoint
 * is a conjugate transpose. The `isSparse` and `grad` hints change nothing.
 * @example
 * tf.matmul([[1, 2]], [[3, 4]], { transposeB: true }); // [[11]]
 */
export const matmul = api(
  'matmul(a, b, transposeA?, transposeB?, adjointA?, adjointB?, aIsSparse?, bIsSparse?, outputType?, gradA?, gradB?, name?)',
  (
    a: TensorLike,
    b: TensorLike,
    transposeA?: boolean,
    transposeB?: boolean,
    adjointA?: boolean,
    adjointB?: boolean,
    _aIsSparse?: boolean,
    _bIsSparse?: boolean,
    outputType?: DType,
    _gradA?: boolean,
    _gradB?: boolean,
    name?: string,
  ): Tensor => {
    const flipA = isFlipped('A', transposeA, adjointA);
    const flipB = isFlipped('B', transposeB, adjointB);
    return named(name, 'MatMul', (scope) => {
      const operands = convertAlike([a, b], ['a', 'b']);
      // MatMul flips by transposing, and the batched ops by taking adjoints.
      const conjugates = operands.some(mayBeBatch) ? [transposeA, transposeB] : [adjointA, adjointB];
      return product(
        operands.map((x, i) => conjugateIf(conjugates[i], x)),
        flipA,
        flipB,
        outputType,
        scope,
      );
    });
  },
);

declare module '../tensor/operand.js' {
  interface Operand {
    /** Python's `a @ b`. */
    matmul(other: TensorLike | { other: TensorLike }): Tensor;
  }
}

defineOperator(
  'matmul',
  api('matmul(self, other)', (x: Operand, y: TensorLike) =>
    named(undefined, 'matmul', (scope) =>
      product(convertAlike([x, y], ['x', 'y']), false, false, undefined, scope),
    ),
  ),
);
