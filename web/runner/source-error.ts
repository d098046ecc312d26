import type { Problem } from './protocol.js';

/** A program cannot be run, for a reason that its text shows. */
export class SourceError extends Error implements Problem {
  constructor(
    message: string,
    readonly line: number | undefined,
  ) {
    super(message);
  }
}
