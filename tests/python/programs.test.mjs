// Each file in programs/ must print what it printed in TensorFlow, which record.py keeps beside it.
// PROGRAM=word runs only those with that word in their names.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { pathOf, reportOf } from './support.mjs';

const names = readdirSync(pathOf('programs')).filter(
  (name) => name.endsWith('.py') && name.includes(process.env.PROGRAM ?? ''),
);
const results = reportOf('run_programs.py', ...names.map((name) => `programs/${name}`));

for (const name of names) {
  test(name, () => {
    const { code, stdout, stderr } = results[name];
    assert.equal(code, 0, stderr);
    assert.equal(stdout, readFileSync(pathOf(`programs/${name.replace(/py$/, 'txt')}`), 'utf8'));
  });
}
