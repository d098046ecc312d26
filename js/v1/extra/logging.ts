// `tf.compat.v1.logging`
import { onReset } from '../../base/reset.js';
import { keywords } from '../../tensor/keywords.js';

/** The level that shows every message. */
export const DEBUG = 10;
/** The level of `info`. */
export const INFO = 20;
/** The level of `warn`, and the first verbosity. */
export const WARN = 30;
/** The level of `error`. */
export const ERROR = 40;
/** The level that hides every message. */
export const FATAL = 50;

let verbosity = WARN;
onReset(() => (verbosity = WARN));

/** Hides the messages below a level. */
export const setVerbosity = keywords('setVerbosity(v)', (level: number) => {
  verbosity = level;
});

const logger =
  (label: string, level: number) =>
  (message: string, ...values: unknown[]): void => {
    if (level >= verbosity) console.warn(`${label}:tensorflow:${message}`, ...values);
  };

/** Writes to the console's error stream, if the verbosity is `DEBUG`. */
export const debug = logger('DEBUG', DEBUG);
/** The same, at `INFO` or below. */
export const info = logger('INFO', INFO);
/** The same, at `WARN` or below. */
export const warn = logger('WARNING', WARN);
/** The same, at `ERROR` or below. */
export const error = logger('ERROR', ERROR);
