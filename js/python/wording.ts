// The way out of each kind of failure, in Python's words.
import { JAVASCRIPT, NUMBER_RULE, type Wording } from '../base/advice.js';
import { messageOf } from '../base/blame.js';
import type { OpError } from '../base/errors.js';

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

/** A name in camel case, unless it is quoted or part of a path, and so the user's own. */
const LIBRARY_NAME = /(?<![\w'"/-])[a-z][a-z\d]*([A-Z][a-z\d]+)+(?![\w'"/])/g;

/** As in `{ persistent: true }`. */
const ONE_KEYWORD = /\{ (\w+): ([^{},]+) \}/g;

const WORDS: Record<string, string> = {
  null: 'None',
  undefined: 'None',
  true: 'True',
  false: 'False',
  JavaScript: 'Python',
  'BigInts, ': '',
  'in arrays or typed arrays': 'in lists or NumPy arrays',
};
const JAVASCRIPT_WORD = new RegExp(
  `(?<![\\w'"/])(${Object.keys(WORDS).join('|')})(?![A-Z\\d_'"/]|(?<! )[a-z])`,
  'g',
);

/** The library's text with its names and constants as Python spells them. */
export const respelled = (text: string): string =>
  text
    .replace(` ${NUMBER_RULE}.`, '')
    .replace(ONE_KEYWORD, '$1=$2')
    .replace(LIBRARY_NAME, snakeCase)
    .replace(JAVASCRIPT_WORD, (word) => WORDS[word] ?? word);

export function pythonMessage(error: OpError): string {
  const message = respelled(messageOf(error, PYTHON));
  // What these quote are parameters.
  return error.reason === 'bad-call' ? message.replace(/'[a-z]\w*'/g, snakeCase) : message;
}

/** Sends the library's warnings to `write`, in Python's words. For a front end that owns the console. */
export function warnInPython(write: (text: string) => void): void {
  console.warn = (...parts: unknown[]) => write(`${respelled(parts.join(' '))}\n`);
}
