import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { unzipSync } from 'fflate';

const fixture = (name) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));

export const answers = JSON.parse(readFileSync(fixture('answers.json'), 'utf8'));
export const zipOf = (name) => fixture(`${name}.zip`);

/** A fixture's files by their paths. */
export const filesOf = (name) =>
  Object.fromEntries(
    Object.entries(unzipSync(readFileSync(zipOf(name)))).filter(([path]) => !path.endsWith('/')),
  );

/** A folder that lasts as long as the test. */
export function folderWith(t, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'tensorscope-'));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const [path, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
  return folder;
}

export function assertClose(actual, expected) {
  const [got, wanted] = [(actual.numpy?.() ?? actual).tolist(), expected].map((value) =>
    [value].flat(Infinity),
  );
  assert.equal(got.length, wanted.length);
  got.forEach((value, i) => assert.ok(Math.abs(value - wanted[i]) < 2e-5, `${value} is not ${wanted[i]}`));
}
