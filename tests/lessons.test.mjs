import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { LESSON_FOLDER, LESSON_IDS, PRINTED } from './support/lessons.mjs';

test('the menu lists every lesson', () => {
  const files = readdirSync(LESSON_FOLDER).filter((name) => name.endsWith('.js'));
  assert.deepEqual(LESSON_IDS.map((id) => `${id}.js`).sort(), files.sort());
});

for (const id of LESSON_IDS) {
  test(`the lesson ${id} prints what it teaches`, async () => {
    const path = fileURLToPath(new URL(`${id}.js`, LESSON_FOLDER));
    const env = { ...process.env, FORCE_COLOR: '0' };
    const { stdout, stderr } = await promisify(execFile)(process.execPath, [path], { env });
    assert.equal(stdout, `${PRINTED[id]}\n`);
    assert.equal(stderr, '');
  });
}
