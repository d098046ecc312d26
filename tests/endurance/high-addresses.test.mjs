// Addresses above 2 GB are negative as 32-bit integers. So this takes up the memory below, and runs other tests there.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import * as tf from 'tensorscope';
import { refuses } from '../support/expect.mjs';
import { isSoak, MB, occupy } from './support.mjs';

function addressOf(tensor) {
  const address = tensor.pin();
  tensor.unpin();
  return address;
}

const sessions = [occupy(2048 * MB)];
// Small things would otherwise go in the gaps that were left below.
while (addressOf(tf.constant(1)) < 2 ** 31) tf.Variable(1);
after(() => sessions[0].close());

test('new tensors lie above 2 GB', () => {
  assert.ok(addressOf(tf.zeros([1000])) > 2 ** 31);
});

test('a block that would end past 4 GB is refused', () => {
  tf.zeros([MB]).dispose();
  refuses(() => tf.zeros([768 * MB]), /out of memory/, 'ResourceExhaustedError');
});

const quick = ['strings', 'core/session', 'core/tape', 'core/graph', 'core/values', 'control/gradients'];
const slow = [
  'recorded',
  'gradients',
  'core/plan',
  'core/chain',
  'control/flow',
  'control/function',
  'files/numpy',
  'training',
];
for (const name of isSoak ? [...quick, ...slow] : quick) await import(`../${name}.test.mjs`);
