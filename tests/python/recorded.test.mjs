// Replays tests/recorded/ through Python. FAMILY=name keeps one file.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { pathOf, reportOf } from './support.mjs';

test("the recorded cases give TensorFlow's answers in Python", () => {
  const files = process.env.FAMILY ? [`${process.env.FAMILY}.jsonl`] : readdirSync(pathOf('../recorded'));
  const { count, failures } = reportOf('replay.py', ...files.map((file) => `../recorded/${file}`));
  assert.ok(count > 0);
  assert.deepEqual(failures, []);
});
