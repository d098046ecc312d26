// Each file in programs/ must print what it printed in TensorFlow, which record.py keeps beside it.
// PROGRAM=word runs only those with that word in their names.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

const pathOf = (file) => fileURLToPath(new URL(file, import.meta.url));
const names = readdirSync(pathOf('programs')).filter(
  (name) => name.endsWith('.py') && name.includes(process.env.PROGRAM ?? ''),
);
const printed = execFileSync(
  process.execPath,
  [pathOf('../../dist/cli.js'), 'python', 'run_programs.py', ...names.map((name) => `programs/${name}`)],
  { cwd: pathOf('.'), encoding: 'utf8', maxBuffer: Infinity },
);
const results = JSON.parse(printed.trimEnd().split('\n').at(-1));

for (const name of names) {
  test(name, () => {
    const { code, stdout, stderr } = results[name];
    assert.equal(code, 0, stderr);
    assert.equal(stdout, readFileSync(pathOf(`programs/${name.replace(/py$/, 'txt')}`), 'utf8'));
  });
}
