// The way out of each kind of failure, in Python's words.
import { JAVASCRIPT, type Wording } from '../base/advice.js';

const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);

export const PYTHON: Wording = {
  parameter: snakeCase,
  advice: {
    ...JAVASCRIPT.advice,
    'declared-shape': 'Check the calls of set_shape',
    'eager-value': 'Read it with .numpy(), or call tf.compat.v1.disable_v2_behavior() before making it',
    fraction: 'Use tf.cast to drop the fraction',
    'graph-only':
      'Call tf.compat.v1.disable_v2_behavior() first, or build inside `with tf.Graph().as_default():`',
    'int-for-float': 'Convert with tf.cast, or write the numbers with a decimal point',
    'no-gradient': "To treat the op's result as a constant, wrap it in tf.stop_gradient",
    'no-session': 'Pass session=, or call this inside `with sess.as_default():`',
    'other-graph': 'For a session, use Session(graph=tensor.graph)',
    'out-of-memory': 'Use smaller tensors, or keep fewer of them',
    'text-cast': 'Text is read with tf.strings.to_number and written with tf.strings.as_string',
    unfed: ({ node = 'name' }) => `Pass one: sess.run(fetches, feed_dict={'${node}:0': value})`,
    uninitialised: 'First call sess.run(tf.compat.v1.global_variables_initializer())',
  },
};
