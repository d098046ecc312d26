// Finds the program's own lines in stack traces.
let programUrl = '';

export function traceProgram(url: string): void {
  programUrl = url;
  // The library's frames lie above the program's, and composites, branches and loops nest deeply.
  Error.stackTraceLimit = 200;
}

/** The program's frames as `line:column`, innermost first. */
export function programFrames(stack = new Error().stack ?? ''): string[] {
  return stack
    .split(`${programUrl}:`)
    .slice(1)
    .map((rest) => /^\d+:\d+/.exec(rest)?.[0] ?? '');
}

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
