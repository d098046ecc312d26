import { describe } from './describe.js';
import { InvalidArgumentError } from './errors.js';

/** Calls the callback that stands for the body of a Python `with`. */
export function runBody<A extends unknown[], R>(owner: string, body: (...args: A) => R, ...args: A): R {
  if (typeof body !== 'function') {
    throw new InvalidArgumentError(
      `${owner}: the last argument must be a function, but is ${describe(body)}`,
    );
  }
  if ((body as { [Symbol.toStringTag]?: string })[Symbol.toStringTag] !== 'AsyncFunction') {
    const result = body(...args);
    if (!(result instanceof Promise)) return result;
  }
  throw new InvalidArgumentError(
    `${owner}: the callback must not be async, because the context ends at its first await. Await outside it`,
  );
}
