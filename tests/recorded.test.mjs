// Replays TensorFlow's answers from tests/recorded/. FAMILY=name keeps one file.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { describe, test } from 'node:test';
import { checksOf } from './support/replay.mjs';

const folder = new URL('recorded/', import.meta.url);
const files = process.env.FAMILY ? [`${process.env.FAMILY}.jsonl`] : readdirSync(folder);

function casesByCall(file) {
  const groups = new Map();
  const lines = readFileSync(new URL(file, folder), 'utf8').trimEnd().split('\n');
  for (const [index, line] of lines.entries()) {
    const testCase = { ...JSON.parse(line), place: `tests/recorded/${file}:${index + 1}` };
    groups.set(testCase.call, [...(groups.get(testCase.call) ?? []), testCase]);
  }
  return groups;
}

function failuresOf(testCase) {
  return checksOf(testCase).flatMap(([label, check]) => {
    try {
      check();
      return [];
    } catch (error) {
      return [`${testCase.place}, ${label}: ${error}`];
    }
  });
}

for (const file of files) {
  describe(file, () => {
    for (const [call, cases] of casesByCall(file)) {
      test(`${call} agrees with TensorFlow in ${cases.length} cases`, () => {
        const failures = cases.flatMap(failuresOf);
        assert.ok(
          failures.length === 0,
          `${failures.length} checks failed:\n${failures.slice(0, 8).join('\n')}`,
        );
      });
    }
  });
}

test('a refusal passes for its values, and never for a mistake in the call', () => {
  const vector = (size) => ({ dtype: 'float32', shape: [size], noise: [1, -1, 1] });
  const refusal = { call: 'add', args: [vector(2), vector(3)], error: 'InvalidArgumentError' };
  assert.deepEqual(failuresOf(refusal), []);
  for (const mistake of [
    { kwargs: { nmae: 'sum' } },
    { call: 'ad' },
    { call: '.ad' },
    { call: '.add', args: [vector(2)], kwargs: { ohter: 1 } },
    { args: [vector(2)] },
    { args: [vector(2), vector(2), 'sum', 'extra'] },
    { error: 'InvalidArgumetError' },
  ]) {
    const mistaken = { ...refusal, ...mistake };
    assert.equal(failuresOf(mistaken).length, checksOf(mistaken).length, JSON.stringify(mistake));
  }
});
