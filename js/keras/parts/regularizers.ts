// Penalties on weights or outputs, which training adds to the loss.
import { InvalidArgumentError } from '../../base/errors.js';
import { shapeText } from '../../base/shape.js';
import { eye, zeros } from '../../ops/array/creation.js';
import { abs, square } from '../../ops/elementwise/unary.js';
import { matmul } from '../../ops/matmul.js';
import { l2Normalize } from '../../ops/normalization.js';
import { reduceSum } from '../../ops/reduction.js';
import { transpose } from '../../ops/transpose.js';
import { convertFloat } from '../../runtime/convert.js';
import type { Operand, Tensor, TensorLike } from '../../tensor/operand.js';
import { withTemporaries } from '../../tensor/ownership.js';
import { callMethod, Configurable, INVOKE, refuseAbstract, withParameters } from '../base/configurable.js';
import { choice, real } from '../base/parameters.js';
import { publish } from '../base/registry.js';
import { family, type Serialized } from '../base/serialization.js';

export type RegularizerFunction = (x: Operand) => TensorLike;
export type RegularizerLike = string | Serialized | RegularizerFunction;

/* eslint-disable @typescript-eslint/no-unsafe-declaration-merging -- a class cannot declare that it is callable */
export interface Regularizer {
  (x: TensorLike): Tensor;
}

/** The base of regularizers. A subclass has `call(x)`. */
export class Regularizer extends Configurable {
  /** @internal */
  static override kerasModule = 'keras.regularizers';

  /** The penalty, a scalar. */
  call(_x: Tensor): Tensor {
    return refuseAbstract(this.className(), 'call(x)');
  }

  /** @internal */
  override [INVOKE]([x]: unknown[]): unknown {
    return withTemporaries(() => callMethod(this, 'call', convertFloat(x as TensorLike)));
  }
}

export const regularizers = family<RegularizerFunction, RegularizerLike>(
  Regularizer.kerasModule,
  'regularizer',
);

class NormPenalty extends Regularizer {
  declare l1: number;
  declare l2: number;

  override call(x: Tensor): Tensor {
    const first = this.l1 ? reduceSum(abs(x)).mul(this.l1) : null;
    const second = this.l2 ? reduceSum(square(x)).mul(this.l2) : null;
    return first && second ? first.add(second) : (first ?? second ?? zeros([], x.dtype));
  }
}

/** `l1` times the sum of absolute values. */
export const L1 = publish('L1', withParameters(NormPenalty, [real('l1', 0.01, 0)]));

/**
 * `l2` times the sum of squares.
 * @example
 * tf.keras.regularizers.L2(0.5)([1, 3]); // 5
 */
export const L2 = publish('L2', withParameters(NormPenalty, [real('l2', 0.01, 0)]));

/** The sum of the `L1` and `L2` penalties. */
export const L1L2 = publish(
  'L1L2',
  withParameters(NormPenalty, [real('l1', 0, 0), real('l2', 0, 0)]),
  'l1_l2',
);

class OverlapPenalty extends withParameters(Regularizer, [
  real('factor', 0.01, 0),
  choice('mode', 'rows', ['rows', 'columns']),
]) {
  override call(x: Tensor): Tensor {
    if (x.ndim !== 2)
      throw new InvalidArgumentError(
        `OrthogonalRegularizer: it takes a matrix, but was given shape ${shapeText(x.shape)}`,
      );
    const vectors = l2Normalize(this.mode === 'rows' ? x : transpose(x), 1);
    const count = vectors.shape?.[0] as number;
    const offDiagonal = eye(count, { dtype: x.dtype }).neg().add(1);
    const overlaps = matmul(vectors, vectors, { transposeB: true }).mul(offDiagonal);
    return reduceSum(abs(overlaps)).mul(this.factor / (count * (count - 1)));
  }
}
/** Penalizes the rows or columns of a matrix for not being orthogonal. */
export const OrthogonalRegularizer = publish('OrthogonalRegularizer', OverlapPenalty);
