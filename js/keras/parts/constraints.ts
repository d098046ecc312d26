// What an optimizer does to a weight after each step.
import { maximum } from '../../ops/elementwise/arithmetic.js';
import { clipByValue } from '../../ops/elementwise/clip.js';
import { sqrt, square } from '../../ops/elementwise/unary.js';
import { reduceSum } from '../../ops/reduction.js';
import { convertFloat } from '../../runtime/convert.js';
import type { Operand, Tensor, TensorLike } from '../../tensor/operand.js';
import { withTemporaries } from '../../tensor/ownership.js';
import { callMethod, Configurable, INVOKE, withParameters } from '../base/configurable.js';
import { anything, real } from '../base/parameters.js';
import { publish } from '../base/registry.js';
import { family, type Serialized } from '../base/serialization.js';
import { epsilon } from '../base/settings.js';

export type ConstraintFunction = (weight: Operand) => TensorLike;
export type ConstraintLike = string | Serialized | ConstraintFunction;

/* eslint-disable @typescript-eslint/no-unsafe-declaration-merging -- a class cannot declare that it is callable */
export interface Constraint {
  (w: TensorLike): Tensor;
}

/** The base of constraints. A subclass has `call(w)`. */
export class Constraint extends Configurable {
  /** @internal */
  static override kerasModule = 'keras.constraints';

  /** The value that the weight should have instead. */
  call(w: Tensor): Tensor {
    return w;
  }

  /** @internal */
  override [INVOKE]([w]: unknown[]): unknown {
    return withTemporaries(() => callMethod(this, 'call', convertFloat(w as TensorLike)));
  }
}

export const constraints = family<ConstraintFunction, ConstraintLike>(Constraint.kerasModule, 'constraint');

const AXIS = anything('axis', 0 as number | readonly number[] | null);

function withNorms(
  w: Tensor,
  axis: number | readonly number[] | null,
  wanted: (norms: Tensor) => TensorLike,
): Tensor {
  const norms = sqrt(reduceSum(square(w), axis, true));
  return w.mul(wanted(norms)).div(norms.add(epsilon()));
}

class NormAtMost extends withParameters(Constraint, [real('maxValue', 2), AXIS]) {
  override call(w: Tensor): Tensor {
    return withNorms(w, this.axis, (norms) => clipByValue(norms, 0, this.maxValue));
  }
}
/**
 * Scales down each vector along `axis` whose length is over `maxValue`.
 * @example
 * tf.keras.constraints.MaxNorm(1)([3, 4]);
 */
export const MaxNorm = publish('MaxNorm', NormAtMost);

class NormOfOne extends withParameters(Constraint, [AXIS]) {
  override call(w: Tensor): Tensor {
    return withNorms(w, this.axis, () => 1);
  }
}
/** Scales each vector along `axis` to length 1. */
export const UnitNorm = publish('UnitNorm', NormOfOne);

class NormBetween extends withParameters(Constraint, [
  real('minValue', 0),
  real('maxValue', 1),
  real('rate', 1),
  AXIS,
]) {
  override call(w: Tensor): Tensor {
    const { minValue, maxValue, rate } = this;
    return withNorms(w, this.axis, (norms) =>
      clipByValue(norms, minValue, maxValue)
        .mul(rate)
        .add(norms.mul(1 - rate)),
    );
  }
}
/** Moves the length of each vector along `axis` into a range: all the way, if `rate` is 1. */
export const MinMaxNorm = publish('MinMaxNorm', NormBetween);

class NotNegative extends withParameters(Constraint, []) {
  override call(w: Tensor): Tensor {
    return maximum(w, 0);
  }
}
/** Sets negative elements to 0. */
export const NonNeg = publish('NonNeg', NotNegative);
