// The way out of each kind of failure, in JavaScript's words. The core reports only what is wrong and its reason,
// so that another language's front end can bring a table of its own.

const CAST = 'Convert with tf.cast';
export const NUMBER_RULE =
  'JavaScript cannot tell 1.0 from 1, so plain whole numbers become int32. If you meant floats, pass { dtype: tf.float32 } where the tensor or variable is made';

/** What advice may mention of an error. */
export interface Facts {
  readonly node: string | undefined;
  readonly suggestions: readonly string[];
}

// The core's reasons are named in src/base/error.c. An empty entry is a reason whose message needs no more.
const ADVICE = {
  'bad-call': '',
  'being-traced': 'Return it, show it with tf.print, or branch on it with tf.cond',
  'declared-shape': 'Check the calls of setShape',
  'eager-value': 'Read it with .numpy(), or call tf.compat.v1.disableV2Behavior() before making it',
  'eager-variable': 'Make it in the graph, or use tf.function',
  'escaped-tensor': 'Return it from the function, or assign it to a variable',
  fraction: `Use tf.cast to drop the fraction. ${NUMBER_RULE}`,
  'graph-only': 'Call tf.compat.v1.disableV2Behavior() first, or build inside new tf.Graph().asDefault(...)',
  'int-for-float': `${CAST}. ${NUMBER_RULE}`,
  'integer-arithmetic': 'Convert to a float with tf.cast',
  'missing-ops': IS_CORE_ENTRY
    ? "'tensorscope/core' leaves out the rarer ops: import 'tensorscope' for all that there are"
    : '',
  'needs-cast': CAST,
  'needs-session': 'Use sess.run(tensor) or tensor.eval()',
  'no-gradient': "To treat the op's result as a constant, wrap it in tf.stopGradient",
  'no-session': 'Pass { session }, or call this inside sess.asDefault(...)',
  'not-a-variable': 'Make one with tf.Variable',
  'other-graph': 'For a session, use new Session({ graph: tensor.graph })',
  'out-of-memory': 'Use smaller tensors, or dispose of what is no longer needed',
  ragged: '',
  'scalar-concat': 'Use tf.stack',
  'text-cast': 'Text is read with tf.strings.toNumber and written with tf.strings.asString',
  unfed: ({ node = 'name' }: Facts) => `Pass one: sess.run(fetches, { feedDict: { '${node}:0': value } })`,
  uninitialised: 'First call sess.run(tf.compat.v1.globalVariablesInitializer())',
  'unknown-name': '',
  'unsorted-indices': 'Sort with tf.sparse.reorder',
  'wrong-type': '',
};

/** Why a call failed, for code that treats some failures specially. */
export type Reason = keyof typeof ADVICE;

/** How a front end speaks to its users. */
export interface Wording {
  /** A sentence or two for each reason that it has advice for. */
  advice: Partial<Record<Reason, string | ((error: Facts) => string)>>;
  /** Its spelling of a parameter such as `skipRows`. */
  parameter(name: string): string;
}

export const JAVASCRIPT: Wording = { advice: ADVICE, parameter: (name) => name };
