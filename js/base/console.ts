// Text for the console, which unlike a stream takes only whole lines.

export type StreamName = 'stdout' | 'stderr';

interface Host {
  process?: Partial<Record<StreamName, { write(text: string): unknown }>>;
}

/** Where there are no streams, the start of a line waits here for its end. */
const unfinished = { stdout: '', stderr: '' };

function endLine(stream: StreamName, rest: string): void {
  const line = unfinished[stream] + rest;
  unfinished[stream] = '';
  console[stream === 'stdout' ? 'log' : 'error'](line);
}

/** A front end with streams of its own sets `divert`. */
export const consoleOutput: { divert?: typeof writeToConsole } = {};

export function writeToConsole(stream: StreamName, text: string): void {
  if (consoleOutput.divert) return consoleOutput.divert(stream, text);
  if (text.endsWith('\n')) return endLine(stream, text.slice(0, -1));
  const direct = (globalThis as Host).process?.[stream];
  if (direct) return void direct.write(text);
  // A line that is never ended is shown when the program next pauses.
  if (!unfinished[stream]) {
    queueMicrotask(() => {
      if (unfinished[stream]) endLine(stream, '');
    });
  }
  unfinished[stream] += text;
}
