// Saying where an error arose, on its way out.
import { OpError } from './errors.js';

/** `error`, to be thrown again. If it is one of the library's, its message now starts with `place`. */
export function blamed(place: string, error: unknown): unknown {
  if (error instanceof OpError) {
    error.places.unshift(place);
    error.message = `${place}: ${error.message}`;
  }
  return error;
}

export function prefixErrors<R>(place: string, action: () => R): R {
  try {
    return action();
  } catch (error) {
    throw blamed(place, error);
  }
}
