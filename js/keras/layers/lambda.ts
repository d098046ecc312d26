// The layers that are a user's function, a mask, a penalty, or nothing at all.
import { where } from '../../ops/array/mask.js';
import { expandDims } from '../../ops/array/shape.js';
import { notEqual } from '../../ops/elementwise/logic.js';
import { reduceAny } from '../../ops/reduction.js';
import type { Tensor } from '../../tensor/operand.js';
import { callUser } from '../../tensor/ownership.js';
import { withParameters, type Config } from '../base/configurable.js';
import { anything, parameter, real, refuseArgument, REQUIRED, savedIfSet } from '../base/parameters.js';
import { publish } from '../base/registry.js';
import { deserializeValue, serializeValue } from '../base/serialization.js';
import { sortedLeaves, type LayerShape } from '../engine/keras-tensor.js';
import { Layer, WeightlessLayer, type CallOptions } from '../engine/layer.js';
import { mapShapes } from '../engine/symbolic-call.js';
import { L1L2, type RegularizerFunction } from '../parts/regularizers.js';

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- it takes what the layer is called with: a tensor, or several
type UserFunction = (inputs: any, others?: any) => unknown;

const revived = <Name extends string, T>(name: Name, fallback: T) =>
  parameter(name, fallback, (given: T) => deserializeValue(given) as T, serializeValue);

function readFunction(given: UserFunction): UserFunction {
  const found = deserializeValue(given);
  return typeof found === 'function'
    ? (found as UserFunction)
    : refuseArgument('function', 'a function', given);
}

class LambdaLayer extends withParameters(Layer, [
  parameter('function', REQUIRED, readFunction, serializeValue),
  savedIfSet(revived('outputShape', null as LayerShape | UserFunction | null)),
  savedIfSet(revived('mask', null as UserFunction | null)),
  revived<'arguments', Config | null>('arguments', {}),
]) {
  override supportsMasking = !!this.mask;

  override call(inputs: unknown, { training, mask }: CallOptions = {}): unknown {
    // The library's own functions refuse keywords that they do not know.
    const context = this.function.length > 1 && { training, mask };
    const keywords = { ...context, ...this.arguments };
    return Object.keys(keywords).length
      ? callUser(this.function, inputs, keywords)
      : callUser(this.function, inputs);
  }

  override computeMask(inputs: unknown, mask: unknown): unknown {
    return typeof this.mask === 'function' ? callUser(this.mask, inputs, mask) : this.mask;
  }

  override statesOutputShape(): boolean {
    return !!this.outputShape;
  }

  override computeOutputShape(inputShape: unknown): unknown {
    if (!this.outputShape) return super.computeOutputShape(inputShape);
    if (typeof this.outputShape === 'function') return callUser(this.outputShape, inputShape);
    const [batchSize] = sortedLeaves(inputShape);
    return mapShapes(this.outputShape, (shape) => [batchSize, ...(shape ?? [])]);
  }
}
/**
 * Applies a function, which should hold no weights. If it takes a second parameter, that gets `training`, `mask` and
 * `arguments`. A config holds only the function's name, so reading one needs the function among the custom objects.
 * @example
 * tf.keras.layers.Lambda((x) => x.mul(2))([[1, 2]]);
 */
export const Lambda = publish('Lambda', LambdaLayer);

class MaskingLayer extends withParameters(WeightlessLayer, [anything<'maskValue', number>('maskValue', 0)]) {
  override call(inputs: Tensor): Tensor {
    return where(expandDims(this.computeMask(inputs), -1), inputs, 0);
  }

  override computeMask(inputs: Tensor): Tensor {
    return reduceAny(notEqual(inputs, this.maskValue), -1);
  }
}
/** Zeroes the time steps whose features all equal `maskValue`, and has later layers skip them. */
export const Masking = publish('Masking', MaskingLayer);

class IdentityLayer extends WeightlessLayer {
  override call(inputs: unknown): unknown {
    return inputs;
  }
}
/** Gives its input. */
export const Identity = publish('Identity', IdentityLayer);

class ActivityPenalty extends withParameters(IdentityLayer, [real('l1', 0, 0), real('l2', 0, 0)]) {
  /** The sum of the two penalties. */
  override activityRegularizer: RegularizerFunction = L1L2(this.l1, this.l2);

  override getConfig(): Config {
    const { activity_regularizer: _penalty, ...config } = super.getConfig();
    return config;
  }
}
/** Gives its input, and adds an L1 and an L2 penalty on it to `losses`. */
export const ActivityRegularization = publish('ActivityRegularization', ActivityPenalty);
