import * as tf from '../../index.js';
import { api } from '../../runtime/api.js';
import type { GraphVariable } from '../../runtime/variable.js';

const { v1 } = tf.compat;

/** The names of the variables that have no value yet. */
export const reportUninitializedVariables = api(
  'reportUninitializedVariables(varList?, name?)',
  (variables: GraphVariable[] = [...v1.globalVariables(), ...v1.localVariables()], name?: string) => {
    const names = variables.map(({ op }) => op.name);
    const areSet = variables.map((variable) => v1.isVariableInitialized(variable));
    const areUnset = tf.logicalNot(tf.convertToTensor(areSet, 'bool'));
    return tf.booleanMask(tf.constant(names, 'string'), areUnset, { name });
  },
);
