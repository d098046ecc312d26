// `tf.enter`: each context without its callback, for `using` and for languages that have a `with` of their own.
import { GradientTape } from '../autodiff/tape.js';
import { OpenContext } from '../base/contexts.js';
import { describe } from '../base/describe.js';
import { InvalidArgumentError } from '../base/errors.js';
import { enterInitScope } from '../control/body.js';
import { enterControlDependencies, enterNameScope } from '../ops/graph-control.js';
import { enterGraph } from '../runtime/context.js';
import { Graph } from '../runtime/graph.js';
import type { Operation } from '../runtime/operation.js';
import { Session } from '../runtime/session.js';
import { keywords, labelled } from '../tensor/keywords.js';
import type { Operand } from '../tensor/operand.js';
import {
  enterVariableScope,
  VARIABLE_SCOPE,
  type ScopeArguments,
  type VariableScope,
} from '../v1/variable-scope.js';

function requireKind<T>(owner: string, value: T, kind: abstract new () => T, wanted: string): T {
  if (value instanceof kind) return value;
  throw new InvalidArgumentError(`enter.${owner}: pass ${wanted}, not ${describe(value)}`);
}

/**
 * Enters a name scope, as `tf.nameScope` does around its callback.
 * @example
 * const scope = tf.enter.nameScope('outer');
 * const v = tf.Variable(1, { name: 'v' });
 * scope.leave();
 * v.name; // 'outer/v:0'
 */
export const nameScope = keywords(
  'nameScope(name)',
  (name: string | undefined) => new OpenContext('nameScope', enterNameScope(name ?? null)),
);

/**
 * Enters a variable scope, with the arguments of `tf.compat.v1.variableScope`.
 * @example
 * const scope = tf.enter.variableScope('layer');
 * scope.leave();
 * scope.value.name; // 'layer'
 */
export const variableScope = labelled(
  (...args: ScopeArguments): OpenContext<VariableScope> =>
    new OpenContext('variableScope', enterVariableScope(args)),
  VARIABLE_SCOPE.text,
);

/**
 * Makes new ops wait for these, as `tf.controlDependencies` does.
 * @example
 * new tf.Graph().asDefault(() => {
 *   const waiting = tf.enter.controlDependencies([tf.noOp('first')]);
 *   const second = tf.noOp('second');
 *   waiting.leave();
 *   return second.controlInputs.map((op) => op.name);
 * });
 */
export const controlDependencies = keywords(
  'controlDependencies(controlInputs)',
  (inputs: readonly (Operation | Operand)[] | undefined) =>
    new OpenContext('controlDependencies', enterControlDependencies(inputs ?? null)),
);

/**
 * Steps outside every function that is being traced, as `tf.initScope` does.
 * @example
 * tf.function(() => {
 *   const outside = tf.enter.initScope();
 *   console.log(tf.executingEagerly());
 *   outside.leave();
 * })();
 */
export const initScope = keywords('initScope()', () => new OpenContext('initScope', enterInitScope()));

/**
 * Sends new ops to a graph, as its `asDefault` does.
 * @example
 * const building = tf.enter.graph(new tf.Graph());
 * const sum = tf.add(1, 2);
 * building.leave();
 * sum.name; // 'Add:0'
 */
export const graph = keywords(
  'graph(graph)',
  (given: Graph) => new OpenContext('graph', enterGraph(requireKind('graph', given, Graph, 'a tf.Graph'))),
);

/**
 * Makes a session the default one, as its `asDefault` does.
 * @example
 * const sum = new tf.Graph().asDefault(() => tf.add(1, 2));
 * const running = tf.enter.session(new tf.compat.v1.Session({ graph: sum.graph }));
 * const value = sum.eval();
 * running.leave();
 * value; // 3
 */
export const session = keywords(
  'session(session)',
  (given: Session) =>
    new OpenContext('session', requireKind('session', given, Session, 'a Session').enterAsDefault()),
);

/**
 * Starts recording on a tape, as its `record` does.
 * @example
 * const x = tf.Variable(3, { dtype: tf.float32 });
 * const recording = tf.enter.tape(new tf.GradientTape());
 * const y = x.mul(x);
 * recording.leave();
 * recording.value.gradient(y, x); // 6
 */
export const tape = keywords(
  'tape(tape)',
  (given: GradientTape) =>
    new OpenContext('tape', requireKind('tape', given, GradientTape, 'a tf.GradientTape').enterRecording()),
);

/**
 * Pauses a tape that is recording, as its `stopRecording` does.
 * @example
 * const x = tf.Variable(3, { dtype: tf.float32 });
 * const tape = new tf.GradientTape();
 * const y = tape.record(() => {
 *   const pause = tf.enter.stopRecording(tape);
 *   const unrecorded = x.mul(x);
 *   pause.leave();
 *   return unrecorded.mul(x);
 * });
 * tape.gradient(y, x); // 9
 */
export const stopRecording = keywords(
  'stopRecording(tape)',
  (given: GradientTape) =>
    new OpenContext(
      'stopRecording',
      requireKind('stopRecording', given, GradientTape, 'a tf.GradientTape').enterPause(),
    ),
);

export { openDevice as device } from '../ops/extra/devices.js';
export { openAccumulator as accumulator } from '../autodiff/extra/forward-accumulator.js';
