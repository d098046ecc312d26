// A JavaScript program as the page prepares it (web/javascript) and the worker runs it (worker/javascript).
import type { Binding } from './protocol.js';

/** The global through which a prepared program reaches its `Hooks`. */
export const HOOKS = '__tensorscope';

/** Each gives back the value that it is passed. */
export interface Hooks {
  /** A variable was given the value. `binding` is an index into the program's `bindings`. */
  bound<T>(binding: number, value: T): T;
  /** The value is used as true or false. `mayBeAbsent` if the program could be asking whether there is one. */
  tested<T>(line: number, mayBeAbsent: boolean, value: T): T;
  /** The value came from a call with a number such as `1.0`, whose text is `literal`. */
  madeFromWhole<T>(line: number, literal: string, value: T): T;
  awaited(value: unknown): unknown;
}

/** A mention of one of the library's names. */
export interface LibraryUse {
  /** What follows `tf`. */
  path: string[];
  line: number;
  how: 'read' | 'called' | 'imported';
}

export interface JavaScriptProgram {
  /** Text that is run as a module once the library's address has been put between its pieces. */
  pieces: string[];
  bindings: Binding[];
  uses: LibraryUse[];
}
