import assert from 'node:assert/strict';
import { test } from 'node:test';
import { difference, race } from './race.mjs';
import { tableFoot, tableRow } from './report.mjs';

const vector = (...data) => ({ shape: [data.length], data });

test('the benchmark accepts rounding and nothing more', () => {
  assert.equal(difference(vector(1, 100), vector(1.001, 100)), null);
  assert.match(difference(vector(1, 100), vector(1.1, 100)), /element 0/);
  assert.match(difference(vector(1, 100), vector(1, NaN)), /element 1/);
  assert.match(difference(vector(1, 100), { shape: [1, 2], data: [1, 100] }), /shapes/);
});

test('engines that disagree are not timed', async () => {
  const prepare = (value) => ({ result: () => vector(value) });
  const engines = ['a', 'b'].map((name) => ({ name, key: name, load: () => ({ prepare }) }));
  await assert.rejects(race({ name: 'row', inputs: [], a: 1, b: 2 }, engines, 1), /row: a and b disagree/);
});

test('ratios are against the fastest peer of each row', () => {
  const names = ['ours', 'a', 'b'];
  assert.equal(tableRow('row', names, { ours: 2, b: 1 }), '| row | 2.00 |  | **1.00** | 0.50x |');
  const rows = [{ ours: 1, a: 2, b: 9 }, { ours: 1, a: 50, b: 8 }, { ours: 3 }];
  assert.match(tableFoot(names, rows), /\*\*4\.00x\*\*/);
});
