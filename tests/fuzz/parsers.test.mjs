import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fuzz, TARGETS } from './fuzz.mjs';

for (const target of TARGETS) {
  test(`${target}: changed input gives a result or a clear refusal`, async () => {
    const { findings, executions, accepted } = await fuzz(target, { seed: 1, cases: 300 });
    assert.deepEqual(findings, []);
    assert.ok(accepted > 0 && accepted < executions, `${accepted} of ${executions} were accepted`);
  });
}
