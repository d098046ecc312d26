// How a fuzzing process tells its parent where it is: in lines of JSON, written at once in case it dies next.
import { writeSync } from 'node:fs';

export function cpuSecondsUsed() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

export const report = (line) =>
  writeSync(1, `${JSON.stringify({ ...line, cpuSeconds: cpuSecondsUsed() })}\n`);
