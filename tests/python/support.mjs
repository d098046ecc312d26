import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const pathOf = (file) => fileURLToPath(new URL(file, import.meta.url));

/** Runs a program of this folder, and reads the JSON in its last line. */
export function reportOf(...args) {
  const options = { cwd: pathOf('.'), encoding: 'utf8', maxBuffer: Infinity };
  const printed = execFileSync(process.execPath, [pathOf('../../dist/cli.js'), 'python', ...args], options);
  return JSON.parse(printed.trimEnd().split('\n').at(-1));
}
