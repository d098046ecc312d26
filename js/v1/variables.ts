// Version 1's variable, and its functions that assign.
import { api } from '../runtime/api.js';
import { op } from '../runtime/dispatch.js';
import type { DType } from '../base/dtypes.js';
import { constructible, keywords } from '../tensor/keywords.js';
import type { Operand, TensorLike } from '../tensor/operand.js';
import type { PartialShape } from '../base/shape.js';
import { EagerVariable, Variable as VariableClass, type Update } from '../runtime/variable.js';
import { makeVariable, type InitialValue } from '../ops/variables.js';

/** As `tf.Variable`, with version 1's order of parameters. */
export const VariableV1 = constructible(
  keywords(
    'Variable(initialValue, trainable?, collections?, validateShape?, cachingDevice?, name?, variableDef?, dtype?, shape?)',
    (
      initialValue: InitialValue,
      trainable?: boolean,
      collections?: readonly string[],
      validateShape?: boolean,
      _device?: string,
      name?: string,
      _def?: never,
      dtype?: DType,
      shape?: PartialShape,
    ) => makeVariable(initialValue, { trainable, collections, validateShape, name, dtype, shape }),
  ),
  VariableClass,
);

function update(
  type: Update,
  ref: Operand,
  value: TensorLike,
  name?: string,
  validateShape?: boolean,
): Operand {
  if (ref instanceof EagerVariable) return ref.update(type, value, name);
  return op(type, [ref, value], { validate_shape: validateShape }, name);
}

/**
 * Replaces a variable's value. In a graph it gives the tensor that does so when it is run.
 * @example
 * tf.compat.v1.assign(tf.Variable([1, 2]), [10, 20]);
 */
export const assign = api(
  'assign(ref, value, validateShape?, useLocking?, name?)',
  (ref: Operand, value: TensorLike, validateShape?: boolean, _useLocking?: boolean, name?: string) =>
    update('Assign', ref, value, name, validateShape),
);

/**
 * Adds to a variable.
 * @example
 * tf.compat.v1.assignAdd(tf.Variable([1, 2]), [10, 20]);
 */
export const assignAdd = api(
  'assignAdd(ref, value, useLocking?, name?)',
  (ref: Operand, value: TensorLike, _useLocking?: boolean, name?: string) =>
    update('AssignAdd', ref, value, name),
);

/**
 * Subtracts from a variable.
 * @example
 * tf.compat.v1.assignSub(tf.Variable([1, 2]), [10, 20]);
 */
export const assignSub = api(
  'assignSub(ref, value, useLocking?, name?)',
  (ref: Operand, value: TensorLike, _useLocking?: boolean, name?: string) =>
    update('AssignSub', ref, value, name),
);

/** Whether a variable has a value yet. */
export const isVariableInitialized = api('isVariableInitialized(variable)', (variable: Operand) =>
  op('IsVariableInitialized', [variable]),
);
