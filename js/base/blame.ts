// Saying where an error arose, on its way out.
import type { Wording } from './advice.js';
import { OpError } from './errors.js';

/** `error`, to be thrown again. If it is one of the library's, its message now starts with `place`. */
export function blamed(place: string, error: unknown): unknown {
  if (error instanceof OpError) {
    error.places.unshift(place);
    error.message = `${place}: ${error.message}`;
  }
  return error;
}

/** The whole message, in a front end's words. */
export const messageOf = (error: OpError, wording?: Wording): string =>
  [...error.places, error.explain(wording)].join(': ');

/** `error`, to be thrown again from a place where Python raises another class for it. */
export function reclassified(error: unknown, from: string, to: string): unknown {
  if (error instanceof OpError && error.pythonClass === from) error.pythonClass = to;
  return error;
}

export function prefixErrors<R>(place: string, action: () => R): R {
  try {
    return action();
  } catch (error) {
    throw blamed(place, error);
  }
}
