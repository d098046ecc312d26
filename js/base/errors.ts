// What `tf.errors` holds.
import { JAVASCRIPT, type Reason, type Wording } from './advice.js';
import { didYouMean } from './describe.js';

/** One that Python has built in, such as `ValueError`, or one of `tf.errors`. */
type PythonClass = `${string}Error`;

export interface OpErrorOptions extends ErrorOptions {
  reason?: Reason | undefined;
  node?: string | undefined;
  opType?: string | undefined;
  suggestions?: readonly string[] | undefined;
  /** Needed only where neither the class nor the reason gives the right one. */
  pythonClass?: PythonClass | undefined;
  /** Advice for this one failure. It names parameters through `spell`, and uses no language's syntax. */
  advice?: ((spell: Wording['parameter']) => string) | undefined;
}

const PYTHON_CLASSES: Partial<Record<Reason, PythonClass>> = {
  'being-traced': 'AttributeError',
  'bad-call': 'TypeError',
  'eager-value': 'TypeError',
  'eager-variable': 'RuntimeError',
  'escaped-tensor': 'TypeError',
  fraction: 'TypeError',
  'graph-only': 'RuntimeError',
  'int-for-float': 'TypeError',
  'needs-cast': 'TypeError',
  'needs-session': 'AttributeError',
  'no-gradient': 'LookupError',
  'not-a-variable': 'TypeError',
  'wrong-type': 'TypeError',
};

/** What TensorFlow checks in Python, before any op runs, it refuses with Python's own classes. */
function usualPythonClass(name: string): string {
  if (name === 'InvalidArgumentError') return 'ValueError';
  return name === 'FailedPreconditionError' ? 'RuntimeError' : name;
}

const joinSentences = (text: string, next: string): string =>
  `${text}${/[.?]$/.test(text) ? '' : '.'} ${next}`;

/**
 * The base of every error that the library throws. Its message is for people; programs read its fields.
 * @example
 * try {
 *   tf.zeros([2], 'flaot32');
 * } catch (error) {
 *   console.log(error.pythonClass, error.suggestions);
 * }
 */
export class OpError extends Error {
  override name = this.constructor.name;
  /** The kind of failure, such as `'unfed'`, if it is one with a known way out. */
  readonly reason: Reason | undefined;
  /** The name of the graph node that is to blame. */
  readonly node: string | undefined;
  /** The type of the op that failed, such as `'MatMul'`. */
  readonly opType: string | undefined;
  /** Names like the one that was not found, the closest first. */
  readonly suggestions: readonly string[];
  /** The class that TensorFlow raises for this in Python, such as `'ValueError'`. */
  pythonClass: string;
  /** Where it arose, from the outside in: a function, a file, an op. The message starts with these. */
  readonly places: string[] = [];
  readonly #problem: string;
  readonly #advice: OpErrorOptions['advice'];

  constructor(problem = '', options: OpErrorOptions = {}) {
    super(problem, options);
    const { reason } = options;
    this.reason = reason;
    this.node = options.node;
    this.opType = options.opType;
    this.suggestions = options.suggestions ?? [];
    this.pythonClass =
      options.pythonClass ?? (reason && PYTHON_CLASSES[reason]) ?? usualPythonClass(this.name);
    this.#problem = problem;
    this.#advice = options.advice;
    this.message = this.explain();
  }

  /** What is wrong, without the places, suggestions or advice. */
  get problem(): string {
    return this.#problem;
  }

  /** The message after its places, in the words of a front end such as a command line. */
  explain(wording: Wording = JAVASCRIPT): string {
    const advice = this.reason && wording.advice[this.reason];
    return [
      didYouMean(this.suggestions).trim(),
      this.#advice?.((name) => wording.parameter(name)),
      typeof advice === 'function' ? advice(this) : advice,
    ].reduce<string>((text, next) => (next ? joinSentences(text, next) : text), this.#problem);
  }
}

/** A bad value, dtype or shape. It also covers Python's ValueError and TypeError: see `pythonClass`. */
export class InvalidArgumentError extends OpError {}
/** A name that was not found. It also covers Python's KeyError. */
export class NotFoundError extends OpError {}
/** Something had to happen first, such as initialising a variable. */
export class FailedPreconditionError extends OpError {}
/** TensorFlow does this, but tensorscope does not. */
export class UnimplementedError extends OpError {}
/** Memory ran out, or a limit was passed. Everything made earlier is still usable. */
export class ResourceExhaustedError extends OpError {}
/** A read went past the end, as of a dataset. */
export class OutOfRangeError extends OpError {}
/** Stored data is damaged beyond recovery. */
export class DataLossError extends OpError {}
/** The work was cancelled before it ended. */
export class CancelledError extends OpError {}
/** The work was given up because of something that happened meanwhile. */
export class AbortedError extends OpError {}
/** What was to be made, such as a file, is there already. */
export class AlreadyExistsError extends OpError {}
/** The time allowed ran out. */
export class DeadlineExceededError extends OpError {}
/** The library broke one of its own rules. */
export class InternalError extends OpError {}
/** The caller may not do this, such as write to a file. */
export class PermissionDeniedError extends OpError {}
/** The request lacks valid credentials. */
export class UnauthenticatedError extends OpError {}
/** Something that is needed cannot be reached at present. */
export class UnavailableError extends OpError {}
/** A failure that fits no other class. */
export class UnknownError extends OpError {}
