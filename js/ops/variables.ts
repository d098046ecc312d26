// Making and assigning variables, in either mode.
import { lifted } from '../control/body.js';
import { context } from '../runtime/context.js';
import { convert } from '../runtime/convert.js';
import type { DType } from '../base/dtypes.js';
import { InvalidArgumentError } from '../base/errors.js';
import type { Graph } from '../runtime/graph.js';
import { constructible, keywords } from '../tensor/keywords.js';
import type { Tensor, TensorLike } from '../tensor/operand.js';
import { areCompatible, asPartialShape, isFullyKnown, shapeText, type PartialShape } from '../base/shape.js';
import { callUser, withTemporaries } from '../tensor/ownership.js';
import { EagerVariable, GraphVariable, Variable as VariableClass } from '../runtime/variable.js';

/** The names of the standard collections. */
export const GraphKeys = Object.freeze({
  GLOBAL_VARIABLES: 'variables',
  TRAINABLE_VARIABLES: 'trainable_variables',
  LOCAL_VARIABLES: 'local_variables',
  REGULARIZATION_LOSSES: 'regularization_losses',
  LOSSES: 'losses',
  UPDATE_OPS: 'update_ops',
  GLOBAL_STEP: 'global_step',
});

export type InitialValue = TensorLike | (() => TensorLike);

export interface VariableOptions {
  trainable?: boolean | undefined;
  collections?: readonly string[] | undefined;
  validateShape?: boolean | undefined;
  name?: string | undefined;
  dtype?: DType | undefined;
  shape?: PartialShape | undefined;
}

function declaredShape(value: Tensor, { shape, validateShape = true }: VariableOptions): PartialShape {
  if (!validateShape) return null;
  const declared = asPartialShape(shape ?? value.shape);
  if (shape ? areCompatible(declared, value.shape) : isFullyKnown(declared)) return declared;
  const complaint = shape
    ? `does not fit the shape ${shapeText(declared)}`
    : 'must be fully known; or pass { validateShape: false }';
  throw new InvalidArgumentError(
    `Variable: the initial value's shape ${shapeText(value.shape)} ${complaint}`,
  );
}

function makeGraphVariable(
  graph: Graph,
  initial: InitialValue,
  trainable: boolean,
  options: VariableOptions,
): GraphVariable {
  const conversion = { dtype: options.dtype, name: 'initial_value' };
  const variable = graph.controlDependencies(null, () =>
    graph.nameScope(options.name ?? 'Variable', (scope) => {
      const value =
        typeof initial === 'function'
          ? graph.nameScope('Initializer', () => convert(callUser(initial), conversion))
          : convert(initial, conversion);
      return new GraphVariable(value, scope, trainable, declaredShape(value, options));
    }),
  );
  const collections = new Set(options.collections ?? [GraphKeys.GLOBAL_VARIABLES]);
  if (trainable) collections.add(GraphKeys.TRAINABLE_VARIABLES);
  for (const name of collections) graph.addToCollection(name, variable);
  return variable;
}

export function makeVariable(initial: InitialValue, options: VariableOptions): VariableClass {
  if (context.graph?.buildingFunction) return lifted(initial, (outside) => makeVariable(outside, options));
  const trainable = Boolean(options.trainable ?? true);
  if (context.graph) return makeGraphVariable(context.graph, initial, trainable, options);
  return withTemporaries(() => {
    const value = convert(typeof initial === 'function' ? callUser(initial) : initial, {
      dtype: options.dtype,
    });
    const name = `${context.eagerScope}${options.name ?? 'Variable'}:0`;
    return new EagerVariable(value, name, trainable, declaredShape(value, options));
  });
}

export type Variable = VariableClass;

/**
 * A value that can be changed, with or without `new`.
 * @example
 * const v = tf.Variable([1, 2, 3]);
 * v.assignAdd([1, 1, 1]);
 */
export const Variable = constructible(
  keywords(
    'Variable(initialValue, trainable?, validateShape?, cachingDevice?, name?, variableDef?, dtype?, shape?)',
    (
      initialValue: InitialValue,
      trainable?: boolean,
      validateShape?: boolean,
      _device?: string,
      name?: string,
      _def?: never,
      dtype?: DType,
      shape?: PartialShape,
    ) => makeVariable(initialValue, { trainable, validateShape, name, dtype, shape }),
  ),
  VariableClass,
);
