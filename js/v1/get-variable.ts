import { initScope, lifted } from '../control/body.js';
import { context } from '../runtime/context.js';
import { describe, nearest } from '../base/describe.js';
import { asDType, isFloat, type DType } from '../base/dtypes.js';
import { InvalidArgumentError } from '../base/errors.js';
import { keywords } from '../tensor/keywords.js';
import {
  areCompatible,
  asPartialShape,
  isFullyKnown,
  shapeText,
  typeText,
  type PartialShape,
} from '../base/shape.js';
import type { Variable } from '../runtime/variable.js';
import { nameScope } from '../ops/graph-control.js';
import { GraphKeys, makeVariable, type InitialValue } from '../ops/variables.js';
import { glorotUniformInitializer } from './initializers.js';
import { zerosInitializer } from '../initializers/basic.js';
import { isInitializerFactory } from '../initializers/initializer.js';
import { variableStore, type InitializerLike, type Regularizer, type Reuse } from './variable-scope.js';
import { callUser, libraryFunction } from '../tensor/ownership.js';

function refuse(name: string, complaint: string, suggestions: string[] = []): never {
  throw new InvalidArgumentError(`getVariable: the variable '${name}' ${complaint}`, { suggestions });
}

function shared(found: Variable, name: string, reuse: Reuse, shape: PartialShape, dtype: DType): Variable {
  if (!reuse)
    refuse(name, 'already exists. To share it, open its scope with { reuse: true } or { reuse: AUTO_REUSE }');
  if (areCompatible(shape, found.shape) && dtype === found.dtype) return found;
  return refuse(name, `is ${typeText(found)}, so it cannot be shared as ${dtype} ${shapeText(shape)}`);
}

function initialValue(
  name: string,
  given: InitializerLike | undefined,
  shape: PartialShape,
  dtype: DType,
): InitialValue {
  const chosen = given ?? (isFloat(dtype) ? glorotUniformInitializer : zerosInitializer);
  if (typeof chosen !== 'function')
    return shape ? refuse(name, 'takes its shape from its initial value: leave the shape out') : chosen;
  if (!isFullyKnown(shape)) refuse(name, `is new, so it needs a fully known shape, not ${shapeText(shape)}`);
  const initializer = isInitializerFactory(chosen) ? chosen() : chosen;
  return libraryFunction(() => callUser(initializer, shape, dtype));
}

/**
 * Makes the variable with this name in the current variable scope or, under `reuse`, gives the existing one. Name
 * scopes are ignored. Floats start Glorot uniform and other dtypes as zeros, unless an initializer is given.
 * @example
 * new tf.Graph().asDefault(() => tf.compat.v1.getVariable('w', [3, 3], { initializer: tf.compat.v1.onesInitializer() }));
 */
export const getVariable = keywords(
  'getVariable(name, shape?, dtype?, initializer?, regularizer?, trainable?, collections?, validateShape?)',
  (
    name: string,
    shape?: PartialShape | number,
    dtype?: DType,
    initializer?: InitializerLike,
    regularizer?: Regularizer,
    trainable?: boolean,
    collections?: readonly string[],
    validateShape?: boolean,
  ): Variable => {
    if (typeof name !== 'string')
      throw new InvalidArgumentError(`getVariable: the name must be a string, but is ${describe(name)}`);
    const { graph } = context;
    const { scope, variables } = variableStore();
    const fullName = scope.qualify(name);
    const [wantedShape, wantedDType] = [asPartialShape(shape), asDType(dtype ?? scope.dtype)];
    const found = variables.get(fullName);
    if (found) return shared(found, fullName, scope.reuse, wantedShape, wantedDType);
    if (graph && scope.reuse === true) {
      refuse(
        fullName,
        'does not exist, or was not made by getVariable. To make it if need be, set reuse to AUTO_REUSE.',
        nearest(fullName, variables.keys()),
      );
    }
    const initial = initialValue(fullName, initializer ?? scope.initializer, wantedShape, wantedDType);
    const options = {
      name: fullName,
      trainable,
      collections,
      validateShape,
      dtype: typeof initial === 'function' ? wantedDType : dtype,
    };
    const variable = lifted(initial, (outside) => nameScope(null, () => makeVariable(outside, options)));
    // As in TensorFlow, eager mode shares nothing: each call makes a variable.
    if (!graph) return variable;
    variables.set(fullName, variable);
    const penalty = regularizer ?? scope.regularizer;
    const loss =
      penalty && initScope(() => nameScope(`${fullName}/Regularizer/`, () => callUser(penalty, variable)));
    if (loss) graph.addToCollection(GraphKeys.REGULARIZATION_LOSSES, loss);
    return variable;
  },
);
