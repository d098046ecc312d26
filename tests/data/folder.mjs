import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Makes an empty folder the current one, until the process ends. */
export function workInEmptyFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'tensorscope-data-'));
  process.chdir(folder);
  process.on('exit', () => rmSync(folder, { recursive: true }));
}
