// Runs the random programs, and the tests of tapes and functions, with no memory budget: each new tensor parks all
// the others that are not pinned.
import assert from 'node:assert/strict';
import { beforeEach, test } from 'node:test';
import * as tf from 'tensorscope';

beforeEach(() => tf.config.setMemoryBudget(0));

test('only the newest tensor is in the engine', () => {
  for (let i = 0; i < 5; i++) tf.Variable(tf.constant(i));
  tf.ones([3]);
  assert.deepEqual([tf.memory().numTensors, tf.memory().numBytes], [1, 12]);
});

await import('./plan.test.mjs');
await import('./plan-rounding.test.mjs');
await import('./chain.test.mjs');
await import('./tape.test.mjs');
await import('../control/flow.test.mjs');
await import('../control/function.test.mjs');
await import('../control/gradients.test.mjs');
