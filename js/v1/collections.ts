// The default graph's collections, and the ops that initialise the variables in them.
import { context } from '../runtime/context.js';
import { getDefaultGraph } from '../runtime/default-graph.js';
import { keywords } from '../tensor/keywords.js';
import type { Operation } from '../runtime/operation.js';
import type { GraphVariable, Variable } from '../runtime/variable.js';
import { group } from '../ops/graph-control.js';
import { GraphKeys } from '../ops/variables.js';

/**
 * Adds a value to a collection of the default graph.
 * @example
 * const v1 = tf.compat.v1;
 * v1.disableV2Behavior();
 * v1.addToCollection('losses', tf.constant(0.5));
 * v1.getCollection('losses');
 */
export const addToCollection = keywords('addToCollection(name, value*)', (name: string, value: unknown) => {
  getDefaultGraph().addToCollection(name, value);
});

/** The values in a collection of the default graph; with `scope`, those whose names start with it. */
export const getCollection = keywords('getCollection(key, scope?)', (key: string, scope?: string) =>
  getDefaultGraph().getCollection(key, scope),
);

const variablesIn = (key: string) => (scope?: string) => getCollection(key, scope) as GraphVariable[];

/** The default graph's variables, in the order they were made. */
export const globalVariables = keywords('globalVariables(scope?)', variablesIn(GraphKeys.GLOBAL_VARIABLES));

/**
 * The variables that optimizers change by default.
 * @example
 * const v1 = tf.compat.v1;
 * v1.disableV2Behavior();
 * v1.layers.dense(tf.ones([1, 3]), 2);
 * v1.trainableVariables().map((variable) => variable.name);
 */
export const trainableVariables = keywords(
  'trainableVariables(scope?)',
  variablesIn(GraphKeys.TRAINABLE_VARIABLES),
);
/** The variables that were put in the local collection. */
export const localVariables = keywords('localVariables(scope?)', variablesIn(GraphKeys.LOCAL_VARIABLES));

/** An op that gives these variables their initial values. Eager variables have theirs, so there it is null. */
export const variablesInitializer = keywords(
  'variablesInitializer(varList, name?)',
  (varList: readonly Variable[], name: string = 'init') =>
    (context.graph &&
      group(
        varList.map((variable) => (variable as GraphVariable).initializer),
        { name },
      )) as Operation,
);

/**
 * An op that gives every variable made so far its initial value. Run it once in each session.
 * @example
 * const v1 = tf.compat.v1;
 * v1.disableV2Behavior();
 * const w = tf.Variable([1, 2]);
 * const sess = new v1.Session();
 * sess.run(v1.globalVariablesInitializer());
 * sess.run(w);
 */
export const globalVariablesInitializer = (): Operation => variablesInitializer(globalVariables());
/** The same, for the local collection. */
export const localVariablesInitializer = (): Operation => variablesInitializer(localVariables());
