// What the layers with a kernel and a bias share.
import { InvalidArgumentError } from '../../base/errors.js';
import { savedIfSet } from '../base/parameters.js';
import { tupleText, type LayerShape } from '../engine/keras-tensor.js';
import { constraints } from '../parts/constraints.js';
import { initializers } from '../parts/initializers.js';
import { regularizers } from '../parts/regularizers.js';

/** In the order of `Dense` and the convolutions, where they follow `useBias`. */
export const KERNEL_AND_BIAS = [
  initializers.parameter('kernelInitializer', 'glorot_uniform'),
  initializers.parameter('biasInitializer', 'zeros'),
  regularizers.parameter('kernelRegularizer'),
  regularizers.parameter('biasRegularizer'),
  savedIfSet(regularizers.parameter('activityRegularizer')),
  constraints.parameter('kernelConstraint'),
  constraints.parameter('biasConstraint'),
] as const;

/** The options of `addWeight` for a weight such as `kernel`, from `kernelInitializer` and its like. */
export function weightOptions(layer: object, name: string): { name: string } {
  const setting = (suffix: string): unknown => Reflect.get(layer, name + suffix);
  const options = {
    name,
    initializer: setting('Initializer'),
    regularizer: setting('Regularizer'),
    constraint: setting('Constraint'),
  };
  return options;
}

/** The size of an axis on which a weight's shape depends. */
export function knownSize(shape: LayerShape | null, axis: number): number {
  const size = shape?.at(axis);
  if (typeof size === 'number') return size;
  throw new InvalidArgumentError(
    `the size of axis ${axis} of its input must be known, to make its weights, but the shape is ${tupleText(shape)}. State it in keras.Input`,
  );
}
