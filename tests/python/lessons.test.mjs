// Each Python lesson must print what it prints in TensorFlow. To renew an answer, move what record.py writes to lessons/.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { LESSON_FOLDER, LESSON_IDS, printedByTensorFlow } from '../support/lessons.mjs';

const pathOf = (file, folder = import.meta.url) => fileURLToPath(new URL(file, folder));
const lessons = LESSON_IDS.map((id) => pathOf(`${id}.py`, LESSON_FOLDER));
const printed = execFileSync(
  process.execPath,
  [pathOf('../../dist/cli.js'), 'python', pathOf('run_programs.py'), ...lessons],
  {
    encoding: 'utf8',
  },
);
const results = JSON.parse(printed.trimEnd().split('\n').at(-1));

for (const id of LESSON_IDS) {
  test(`the Python lesson '${id}'`, () => {
    const { code, stdout, stderr } = results[`${id}.py`];
    assert.equal(code, 0, stderr);
    assert.equal(stdout, printedByTensorFlow(id));
  });
}
