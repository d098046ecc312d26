// Finds which of the program's own lines is running.
let findFrames = (): string[] => [];

/** `find` gives the frames of the program's code that is running now. */
export function traceWith(find: () => string[]): void {
  findFrames = find;
}

/** The program's frames as `line:place`, innermost first. The place tells apart the calls of one line. */
export const programFrames = (): string[] => findFrames();

export const lineOf = ([frame]: readonly string[]): number | undefined =>
  frame ? parseInt(frame) : undefined;

/** The line of the innermost library call that is under way, once somebody has asked for it. */
let call: { line?: number | undefined } | undefined;

/** Stack traces are slow, and one call may make many nodes. */
export function asOneLine<R>(run: () => R): R {
  const outer = call;
  call = {};
  try {
    return run();
  } finally {
    call = outer;
  }
}

export const currentLine = (): number | undefined => ((call ?? {}).line ??= lineOf(programFrames()));
