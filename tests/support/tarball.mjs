import { execFileSync } from 'node:child_process';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const PROJECT_ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Packs what is in dist/ and installs it into a new folder, which the caller removes. */
export function installTarball() {
  const folder = mkdtempSync(join(tmpdir(), 'tensorscope-'));
  const npm = (cwd, ...args) => execFileSync('npm', [...args, '--silent'], { cwd, encoding: 'utf8' });
  const output = npm(PROJECT_ROOT, 'pack', '--ignore-scripts', '--pack-destination', folder);
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  npm(folder, 'install', '--prefer-offline', '--no-audit', `./${output.trim().split('\n').at(-1)}`);
  return folder;
}
