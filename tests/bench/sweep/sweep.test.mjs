import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as tf from '../../../dist/node.js';
import { timeHere } from './here.mjs';
import { ACCEPTED, UNTIMED, whyAccepted, whyUntimed } from './reasons.mjs';
import { cases } from './table.mjs';

const types = Object.keys(tf.rawOps);

test('every op has a case in the sweep or a reason, and not both', () => {
  const timed = new Set(cases.map(({ type }) => type));
  assert.deepEqual(
    types.filter((type) => timed.has(type) === Boolean(whyUntimed(type))),
    [],
    'add a row to tests/bench/sweep/cases/, or a reason to tests/bench/sweep/reasons.mjs',
  );
});

test('every reason applies to something', () => {
  const used = new Set([...types.map(whyUntimed), ...cases.map(({ name }) => whyAccepted(name))]);
  assert.deepEqual(
    Object.keys({ ...UNTIMED, ...ACCEPTED }).filter((reason) => !used.has(reason)),
    [],
  );
});

test('every case has a name of its own, and runs', () => {
  assert.equal(new Set(cases.map(({ name }) => name)).size, cases.length);
  const failures = cases.flatMap(({ name, call }) => {
    try {
      timeHere(call(10_000), 1, { turns: 1, ms: 1 });
      return [];
    } catch (error) {
      return `${name}: ${error.message}`;
    }
  });
  assert.deepEqual(failures, []);
});
