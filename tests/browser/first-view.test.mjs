import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useSite } from '../support/playground.mjs';

const site = useSite();

async function drawn(t, body, id) {
  const bench = await site.visit(t, '#scratch');
  await bench.run(`tf.compat.v1.disableV2Behavior();
    let x = tf.compat.v1.placeholder(tf.float32, [2], { name: 'x' });
    ${body}`);
  await bench.graph.locator(`.stage[aria-busy=false] [data-id="${id}"]`).waitFor();
  return (other) => bench.graph.locator(`.stage [data-id="${other}"]`);
}

test('a scope that the data keeps leaving and coming back to is drawn as a chain', async (t) => {
  const box = await drawn(
    t,
    'for (let i = 0; i < 20; i++) x = tf.abs(tf.square(x), { name: `model/abs${i}` });',
    'model/abs1',
  );
  assert.equal(await box('model/').count(), 0);
  const [first, second] = [await box('model/abs0').boundingBox(), await box('model/abs1').boundingBox()];
  assert.ok(second.y > first.y && Math.abs(second.x - first.x) < 10);
});

test('a level that would sprawl sideways starts folded', async (t) => {
  const box = await drawn(
    t,
    `for (let i = 0; i < 4; i++) x = tf.square(x);
     const tower = (y, depth) => (depth ? tower(tf.abs(y), depth - 1) : y);
     tf.nameScope('wide', () => Array.from({ length: 15 }, () => tf.nameScope('tower', () => tower(x, 5))));`,
    'wide/',
  );
  assert.equal(await box('wide/').locator('text', { hasText: '75 nodes' }).count(), 1);
});

test('a wrapper that holds nearly the whole model starts unfolded', async (t) => {
  const box = await drawn(
    t,
    `tf.nameScope('model', () => { for (let i = 0; i < 90; i++) x = tf.abs(x); });
     for (let i = 0; i < 4; i++) tf.identity(x);`,
    'model/Abs',
  );
  assert.equal(await box('model/Abs_1').count(), 1);
});

test('unconnected pieces are set in rows, where they stay legible and apart', async (t) => {
  const box = await drawn(t, 'for (let i = 0; i < 16; i++) tf.constant(i, { name: `c${i}` });', 'c15');
  const boxes = await Promise.all(Array.from({ length: 16 }, (_, i) => box(`c${i}`).boundingBox()));
  assert.ok(boxes.every(({ height }) => height >= 36));
  const overlap = (a, b) => Math.abs(a.x - b.x) < a.width && Math.abs(a.y - b.y) < a.height;
  assert.ok(boxes.every((a, i) => !boxes.slice(i + 1).some((b) => overlap(a, b))));
});
