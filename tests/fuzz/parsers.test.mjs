import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fuzz, TARGETS } from './fuzz.mjs';
import { packCode, unpackCode } from './targets/links.mjs';

for (const target of TARGETS) {
  test(`${target}: changed input gives a result or a clear refusal`, async () => {
    const { findings, executions, accepted } = await fuzz(target, { seed: 1, cases: 300 });
    assert.deepEqual(findings, []);
    assert.ok(accepted > 0 && accepted < executions, `${accepted} of ${executions} were accepted`);
  });
}

test('a link keeps a byte order mark at the start of its program', async () => {
  assert.equal(await unpackCode(await packCode('\ufeff1')), '\ufeff1');
});
