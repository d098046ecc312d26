import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as tf from 'tensorscope';
import { list, refuses } from '../support/expect.mjs';

const MB = 2 ** 20;
const megabyte = () => tf.ones([512, 512]);
const gone = (action) => refuses(action, /disposed/, 'FailedPreconditionError');

/** Makes enough garbage to push everything older out of the engine's memory. */
function churn() {
  for (let i = 0; i < 400; i++) megabyte();
}

test('dispose frees at once, and later use is an error', () => {
  const before = tf.memory();
  const x = megabyte();
  assert.equal(tf.memory().numBytes - before.numBytes, MB);
  x.dispose();
  x.dispose();
  assert.equal(tf.memory().numTensors, before.numTensors);
  gone(() => x.add(1));
  gone(() => x.numpy());
  const v = tf.Variable(1);
  v[Symbol.dispose]();
  gone(() => v.assign(2));
});

test('a result that is its own input is disposed of separately', () => {
  const x = tf.constant([1.5]);
  for (const y of [tf.cast(x, tf.float32), tf.constant(x), tf.reshape(x, [1])]) y.dispose();
  assert.deepEqual(list(x), [1.5]);
});

test('tidy keeps what is returned, older tensors and variables', () => {
  const old = tf.constant(1);
  const before = tf.memory().numTensors;
  let dropped, variable;
  const { kept } = tf.tidy(() => {
    dropped = old.add(1);
    variable = tf.Variable(dropped);
    return { kept: new Map([['a', [tf.tidy(() => dropped.mul(5).add(1))]]]) };
  });
  assert.equal(tf.memory().numTensors, before + 2);
  assert.deepEqual([old, variable, kept.get('a')[0]].map(list), [1, 2, 11]);
  gone(() => dropped.numpy());
});

test('tidy frees on a throw, and refuses async callbacks', () => {
  const before = tf.memory().numTensors;
  refuses(() => tf.tidy(() => tf.constant([1, 2]).add([1, 2, 3])), /\(2,\) and \(3,\)/);
  assert.equal(tf.memory().numTensors, before);
  refuses(() => tf.tidy(async () => assert.fail('ran')), /async/);
});

test('a synchronous loop without dispose stays small and right', () => {
  let x = tf.zeros([512, 512]);
  for (let i = 0; i < 1500; i++) x = x.add(1);
  assert.ok(x.numpy().data.every((value) => value === 1500));
  for (let i = 0; i < 300; i++) {
    const v = tf.Variable(megabyte());
    new tf.GradientTape({ persistent: true }).record(() => tf.exp(v));
  }
  assert.ok(tf.memory().heapBytes < 128 * MB);
  assert.ok(process.memoryUsage().rss < 600 * MB);
});

test('parked values come back whole, with their gradients', () => {
  const values = [
    tf.constant(['é', '']),
    tf.constant(0.1, tf.bfloat16),
    tf.zeros([0, 2]),
    tf.constant([2n ** 62n + 1n]),
    tf.Variable(['a']),
  ];
  const texts = values.map(String);
  const [x, v] = [tf.constant(1.5), tf.Variable(2.5)];
  const tape = new tf.GradientTape();
  const y = tape.record(() => {
    tape.watch(x);
    const product = x.mul(v);
    churn();
    return product.mul(x);
  });
  v.assign(100);
  churn();
  assert.ok(tf.memory().numTensors < 100);
  assert.deepEqual(values.map(String), texts);
  assert.deepEqual(tape.gradient(y, [x, v]).map(list), [7.5, 2.25]);
  assert.equal(list(v), 100);
});

test('the budget grows to hold a working set that keeps coming back', () => {
  const working = Array.from({ length: 100 }, megabyte);
  for (let round = 0; round < 4; round++) for (const x of working) tf.reduceSum(x);
  assert.ok(tf.memory().numBytes >= 100 * MB);
});
