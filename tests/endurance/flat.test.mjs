// Nothing here is disposed of or closed, and the garbage collector is never called by hand.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as turn } from 'node:timers/promises';
import * as tf from 'tensorscope';
import { list } from '../support/expect.mjs';
import { isSoak, MB } from './support.mjs';

const v1 = tf.compat.v1;
const scale = isSoak ? 1 : 0.1;
// The limits are for the process, so a leak in one test also fails those after it.
const MOST_HEAP = 300 * MB;
const MOST_RSS = 800 * MB;

async function staysFlat(context, count, stepsPerTurn, step) {
  const samples = [];
  for (let i = 0; i < count; i++) {
    step(i);
    if ((i + 1) % stepsPerTurn === 0) await turn();
    if ((i + 1) % (count / 2) === 0) samples.push([tf.memory().heapBytes, process.memoryUsage().rss]);
  }
  const [[heapHalfway], [heap, rss]] = samples;
  context.diagnostic(
    `${count}: engine and process MB halfway and at the end: ${samples.flat().map((bytes) => Math.round(bytes / MB))}`,
  );
  assert.ok(
    heap < MOST_HEAP && rss < MOST_RSS,
    `the engine has ${heap / MB} MB and the process ${rss / MB} MB`,
  );
  if (isSoak)
    assert.ok(heap <= 1.5 * heapHalfway, `the engine grew from ${heapHalfway / MB} to ${heap / MB} MB`);
}

test('eager ops in one synchronous loop', async (context) => {
  const one = tf.ones([1024]);
  let x = tf.zeros([1024]);
  await staysFlat(context, 1e6 * scale, Infinity, () => (x = tf.add(x, one)));
  assert.equal(list(x)[0], 1e6 * scale);
});

test('training steps in one synchronous loop', async (context) => {
  const x = tf.random.normal([64, 128], { seed: 1 });
  const y = tf.matmul(x, tf.random.normal([128, 64], { seed: 2 }));
  const w = tf.Variable(tf.zeros([128, 64]));
  const optimizer = new tf.optimizers.Adam(0.05);
  let loss;
  await staysFlat(context, 1e4 * scale, Infinity, () => {
    const tape = new tf.GradientTape();
    loss = tape.record(() => tf.reduceMean(tf.square(tf.matmul(x, w).sub(y))));
    optimizer.apply([tape.gradient(loss, w)], [w]);
  });
  assert.ok(list(loss) < 1);
});

test('dropped tapes', (context) =>
  staysFlat(context, 1e4 * scale, 10, () => {
    const v = tf.Variable(tf.ones([128, 128]));
    new tf.GradientTape({ persistent: true }).record(() => tf.exp(v).mul(v));
  }));

const weights = new Float32Array(MB / 4).fill(1);

test('dropped graphs, each with a megabyte', (context) =>
  staysFlat(context, 1e4 * scale, 10, () => new tf.Graph().asDefault(() => tf.constant(weights).mul(2))));

test('dropped sessions, each with a megabyte', (context) => {
  const graph = new tf.Graph();
  const v = graph.asDefault(() => tf.Variable(tf.fill([MB / 4], 1.5)));
  return staysFlat(context, 1e4 * scale, 10, () => new v1.Session({ graph }).run(v.initializer));
});

test('dropped traced functions, each with a megabyte', (context) =>
  staysFlat(context, 1e4 * scale, 10, (i) => {
    const f = tf.function((x) => tf.reduceMax(tf.constant(weights).mul(x)));
    assert.equal(list(f(tf.constant(i, tf.float32))), i);
  }));
