/** The base of every error that the library throws. */
export class OpError extends Error {
  override name = this.constructor.name;
}
/** A bad value, dtype or shape. It stands for Python's ValueError and TypeError too. */
export class InvalidArgumentError extends OpError {}
/** A name that nothing has. It stands for Python's KeyError too. */
export class NotFoundError extends OpError {}
/** Something had to happen first, such as initialising a variable. */
export class FailedPreconditionError extends OpError {}
/** TensorFlow does this, but tensorscope does not. */
export class UnimplementedError extends OpError {}
/** Memory ran out, or a limit was passed. Everything made earlier is still whole. */
export class ResourceExhaustedError extends OpError {}
