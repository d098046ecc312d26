// The learned scale and offset that follow a normalisation.
import { describe } from '../../../base/describe.js';
import type { DType } from '../../../base/dtypes.js';
import { InvalidArgumentError } from '../../../base/errors.js';
import { reshape } from '../../../ops/array/shape.js';
import { castTo } from '../../../ops/elementwise/cast.js';
import { convert } from '../../../runtime/convert.js';
import type { Tensor, TensorLike } from '../../../tensor/operand.js';
import { checked, flag, real } from '../../base/parameters.js';
import { rankOf, upTo } from '../../base/sizes.js';
import { tupleText, type LayerShape } from '../../engine/keras-tensor.js';
import { Layer } from '../../engine/layer.js';
import type { Weight } from '../../engine/weight.js';
import { constraints } from '../../parts/constraints.js';
import { initializers } from '../../parts/initializers.js';
import { regularizers } from '../../parts/regularizers.js';
import { weightOptions } from '../kernel-parameters.js';

export type Axes = number | readonly number[];

export const AXES = checked('axis', -1, 'an axis or an array of axes', (given: Axes) =>
  [given].flat().every(Number.isInteger),
);

export const SCALING = [
  real('epsilon', 1e-3, 0),
  flag('center', true),
  flag('scale', true),
  initializers.parameter('betaInitializer', 'zeros'),
  initializers.parameter('gammaInitializer', 'ones'),
] as const;

export const SCALING_LIMITS = [
  regularizers.parameter('betaRegularizer'),
  regularizers.parameter('gammaRegularizer'),
  constraints.parameter('betaConstraint'),
  constraints.parameter('gammaConstraint'),
] as const;

/** Counted from the first, and in order. */
export function axesOf(shape: LayerShape, given: Axes): number[] {
  const axes = [given].flat().map((axis) => (axis < 0 ? axis + shape.length : axis));
  if (axes.every((axis, i) => axis in shape && axes.indexOf(axis) === i)) return axes.sort((a, b) => a - b);
  throw new InvalidArgumentError(
    `axis is ${describe(given)}, but must name axes of its input, once each, whose shape is ${tupleText(shape)}`,
  );
}

/** Statistics of float16 would overflow. */
export const statisticsDtype = (dtype: DType): DType => (dtype === 'float64' ? dtype : 'float32');

/** `values`, whose axes are `axes` of `x`, ready to broadcast against `x`. */
export function alignedWith(x: Tensor, axes: readonly number[], values: TensorLike): Tensor {
  const tensor = castTo(convert(values), x.dtype);
  const rank = rankOf(x);
  if (axes.every((axis, i) => axis === rank - axes.length + i)) return tensor;
  return reshape(
    tensor,
    upTo(rank).map((axis) => tensor.shape?.[axes.indexOf(axis)] ?? 1),
  );
}

export abstract class ScaledNormalization extends Layer {
  gamma: Weight | null = null;
  beta: Weight | null = null;
  override supportsMasking = true;

  protected addScaling(shape: number[], hasGamma: boolean, hasBeta: boolean): void {
    if (hasGamma) this.gamma = this.addWeight(shape, weightOptions(this, 'gamma'));
    if (hasBeta) this.beta = this.addWeight(shape, weightOptions(this, 'beta'));
  }

  /** The layer's output, from its normalised input. */
  protected rescale(x: Tensor, axes: readonly number[]): Tensor {
    const scaled = this.gamma ? x.mul(alignedWith(x, axes, this.gamma)) : x;
    return castTo(this.beta ? scaled.add(alignedWith(x, axes, this.beta)) : scaled, this.computeDtype);
  }
}
