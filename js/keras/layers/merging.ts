// Layers that make one tensor of several.
import { describe } from '../../base/describe.js';
import { isFloat } from '../../base/dtypes.js';
import { InvalidArgumentError } from '../../base/errors.js';
import { onesLike } from '../../ops/array/creation.js';
import { concat } from '../../ops/array/join.js';
import { where } from '../../ops/array/mask.js';
import { expandDims } from '../../ops/array/shape.js';
import { einsum } from '../../ops/contraction.js';
import * as arithmetic from '../../ops/elementwise/arithmetic.js';
import { castTo } from '../../ops/elementwise/cast.js';
import { logicalAnd, logicalOr } from '../../ops/elementwise/logic.js';
import { l2Normalize } from '../../ops/normalization.js';
import { reduceAny } from '../../ops/reduction.js';
import { keywords } from '../../tensor/keywords.js';
import type { Tensor, TensorLike } from '../../tensor/operand.js';
import { withParameters } from '../base/configurable.js';
import { checked, flag, integer, REQUIRED } from '../base/parameters.js';
import { publish } from '../base/registry.js';
import { rankOf, upTo } from '../base/sizes.js';
import { tupleText } from '../engine/keras-tensor.js';
import type { LayerOptions } from '../engine/layer-state.js';
import { Layer, type CallOptions } from '../engine/layer.js';

type Masks = readonly (Tensor | null)[];

const shapesText = (inputs: Tensor[]): string => inputs.map(({ shape }) => tupleText(shape)).join(' and ');

abstract class Merge extends Layer {
  /** How many inputs it takes, if that is fixed. */
  protected arity: number | null = null;

  protected abstract merge(inputs: Tensor[], masks: Masks): Tensor;

  override call(inputs: Tensor[], { mask }: CallOptions<Masks> = {}): Tensor {
    if (!Array.isArray(inputs) || !inputs.length || inputs.length !== (this.arity ?? inputs.length)) {
      const given = Array.isArray(inputs) ? inputs.length : 'one tensor';
      throw new InvalidArgumentError(
        `it takes one array of ${this.arity ?? 'several'} tensors, as in layer([a, b]), but was given ${given}`,
      );
    }
    const hasFloat = inputs.some(({ dtype }) => isFloat(dtype));
    return this.merge(hasFloat ? inputs.map((x) => castTo(x, this.computeDtype)) : inputs, mask ?? []);
  }

  /** A step is kept if any input keeps it. */
  override computeMask(_inputs: Tensor[], masks?: Masks | null): Tensor | null {
    return masks?.every(Boolean) ? (masks as Tensor[]).reduce((a, b) => logicalOr(a, b)) : null;
  }
}

/** An input with fewer axes gets new ones after the batch axis. */
function aligned(inputs: Tensor[]): Tensor[] {
  const rank = Math.max(...inputs.map(rankOf));
  const results = inputs.map((input) =>
    upTo(rank - rankOf(input)).reduce((x) => expandDims(x, Math.min(1, rankOf(x))), input),
  );
  const sizesAt = (axis: number): unknown[] =>
    results.map(({ shape }) => shape?.[axis]).filter((size) => size !== null && size !== 1);
  if (upTo(rank).every((axis) => new Set(sizesAt(axis)).size < 2)) return results;
  throw new InvalidArgumentError(
    `its inputs must have the same shape, or sizes of 1, but have ${shapesText(inputs)}`,
  );
}

/** `x`, with `neutral` at the steps that are masked. */
const unmasked = (x: Tensor, mask: Tensor | null | undefined, neutral: TensorLike): Tensor =>
  mask ? where(expandDims(mask, -1), x, neutral) : x;

/** A masked input gives way to the other one. */
function extreme(inputs: Tensor[], masks: Masks, pick: (a: Tensor, b: Tensor) => Tensor): Tensor {
  let [known] = masks;
  return aligned(inputs).reduce((best, given, i) => {
    const mask = masks[i];
    const x = unmasked(given, mask, best);
    const result = pick(unmasked(best, known, x), x);
    known = known && mask && logicalOr(known, mask);
    return result;
  });
}

class AddLayer extends Merge {
  protected merge(inputs: Tensor[]): Tensor {
    return aligned(inputs).reduce((a, b) => a.add(b));
  }
}
/**
 * The sum of an array of tensors.
 * @example
 * tf.keras.layers.Add()([tf.ones([1, 2]), tf.ones([1, 2])]);
 */
export const Add = publish('Add', AddLayer);

class SubtractLayer extends Merge {
  protected override arity = 2;

  protected merge(inputs: Tensor[]): Tensor {
    return aligned(inputs).reduce((a, b) => a.sub(b));
  }
}
/** The first of two tensors minus the second. */
export const Subtract = publish('Subtract', SubtractLayer);

class AverageLayer extends AddLayer {
  protected override merge(inputs: Tensor[]): Tensor {
    return super.merge(inputs).div(inputs.length);
  }
}
/** The mean of an array of tensors. */
export const Average = publish('Average', AverageLayer);

class MultiplyLayer extends Merge {
  protected merge(inputs: Tensor[], masks: Masks): Tensor {
    const product = aligned(inputs)
      .map((x, i) => unmasked(x, masks[i], 1))
      .reduce((a, b) => a.mul(b));
    return unmasked(product, masks.length ? this.computeMask(inputs, masks) : null, 0);
  }
}
/** The elementwise product of an array of tensors. */
export const Multiply = publish('Multiply', MultiplyLayer);

class MaximumLayer extends Merge {
  protected merge(inputs: Tensor[], masks: Masks): Tensor {
    return extreme(inputs, masks, arithmetic.maximum);
  }
}
/** The elementwise maximum of an array of tensors. */
export const Maximum = publish('Maximum', MaximumLayer);

class MinimumLayer extends Merge {
  protected merge(inputs: Tensor[], masks: Masks): Tensor {
    return extreme(inputs, masks, arithmetic.minimum);
  }
}
/** The elementwise minimum of an array of tensors. */
export const Minimum = publish('Minimum', MinimumLayer);

class ConcatenateLayer extends withParameters(Merge, [integer('axis', -1)]) {
  protected merge(inputs: Tensor[]): Tensor {
    return concat(inputs, this.axis);
  }

  override computeMask(inputs: Tensor[], masks?: Masks | null): Tensor | null {
    if (!masks) return null;
    const perElement = inputs.map((x, i) => {
      const [mask, all] = [masks[i], onesLike(x, 'bool')];
      return mask ? logicalAnd(rankOf(mask) < rankOf(x) ? expandDims(mask, -1) : mask, all) : all;
    });
    return reduceAny(concat(perElement, this.axis), -1);
  }
}
/** Joins an array of tensors along an axis. */
export const Concatenate = publish('Concatenate', ConcatenateLayer);

type DotAxes = number | readonly number[];

const isDotAxes = (axes: DotAxes): boolean =>
  Number.isInteger(axes) || (Array.isArray(axes) && axes.length === 2 && axes.every(Number.isInteger));

class DotLayer extends withParameters(Merge, [
  checked('axes', REQUIRED, 'an axis, or one for each input', isDotAxes),
  flag('normalize', false),
]) {
  protected override arity = 2;

  protected merge(inputs: Tensor[]): Tensor {
    const axes = inputs.map((x, i) => {
      const axis = typeof this.axes === 'number' ? this.axes : (this.axes[i] as number);
      return axis < 0 ? axis + rankOf(x) : axis;
    });
    const [first, second] = inputs.map((x, i) => x.shape?.[axes[i] as number]);
    if (
      axes.includes(0) ||
      first === undefined ||
      second === undefined ||
      (first ?? second) !== (second ?? first)
    )
      throw new InvalidArgumentError(
        `axes ${describe(this.axes)} must be of one size, and not the batch axis, but its inputs have shapes ${shapesText(inputs)}`,
      );
    // Z is the batch, and z is summed over.
    const terms = inputs.map((x, i) =>
      upTo(rankOf(x))
        .map((axis) => (!axis ? 'Z' : axis === axes[i] ? 'z' : String.fromCharCode((i ? 65 : 97) + axis)))
        .join(''),
    );
    const kept = terms.join('').replace(/z/gi, '');
    const [a, b] = inputs.map((x, i) => (this.normalize ? l2Normalize(x, axes[i]) : x)) as [Tensor, Tensor];
    const product = einsum(`${terms.join()}->Z${kept}`, a, b);
    return kept ? product : expandDims(product, -1);
  }

  override computeMask(): null {
    return null;
  }
}
/** For each sample, the dot product of two tensors along `axes`. With `normalize` it is their cosine. */
export const Dot = publish('Dot', DotLayer);

type Inputs = readonly TensorLike[];

const asFunction = <Name extends string>(name: Name, make: (options: LayerOptions) => Layer) =>
  keywords(
    `${name}(inputs, name?, dtype?)` as const,
    (inputs: Inputs, label?: string, dtype?: Tensor['dtype']) => make({ name: label, dtype })(inputs),
  );

/** Makes an `Add` layer and calls it. */
export const add = asFunction('add', Add);
/** Makes a `Subtract` layer and calls it. */
export const subtract = asFunction('subtract', Subtract);
/** Makes an `Average` layer and calls it. */
export const average = asFunction('average', Average);
/** Makes a `Multiply` layer and calls it. */
export const multiply = asFunction('multiply', Multiply);
/** Makes a `Maximum` layer and calls it. */
export const maximum = asFunction('maximum', Maximum);
/** Makes a `Minimum` layer and calls it. */
export const minimum = asFunction('minimum', Minimum);

/** Makes a `Concatenate` layer and calls it. */
export const concatenate = keywords(
  'concatenate(inputs, axis?, name?)',
  (inputs: Inputs, axis?: number, name?: string) => Concatenate({ axis, name })(inputs),
);

/** Makes a `Dot` layer and calls it. */
export const dot = keywords(
  'dot(inputs, axes?, normalize?, name?)',
  (inputs: Inputs, axes: DotAxes = -1, normalize?: boolean, name?: string) =>
    Dot({ axes, normalize, name })(inputs),
);
