// When a program counts as running, and what is on show meanwhile.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useSite } from '../support/playground.mjs';

const site = useSite();

async function open(t) {
  const bench = await site.visit(t, '#scratch');
  await bench.ended();
  return { ...bench, status: () => bench.page.locator('.bench .status').first().textContent() };
}

test('a program runs for as long as a timer or an async function does', async (t) => {
  const { start, run, shows, button, status, printed } = await open(t);
  const tick = 'if (++n === 20) console.log("still here");';
  for (const loop of [
    `setInterval(() => { ${tick} }, 5);`,
    `(async () => { for (;;) { await new Promise((go) => setTimeout(go, 5)); ${tick} } })();`,
    `(async () => { for (;;) { await 0; ${tick} } })();`,
    `(async () => { for (;;) { await new Blob(['a']).text(); ${tick} } })();`,
    `(function again() { ${tick} new Blob(['a']).text().then(again); })();`,
  ]) {
    await start(`let n = 0; ${loop}`);
    await shows('.line', 'still here');
    assert.equal(await status(), 'Running…', loop);
    await button('Stop').click();
    await shows('.status', 'Stopped');
  }
  await run('let n = 0; const id = setInterval(() => ++n < 5 || console.log(n, clearInterval(id)), 20);');
  assert.equal(await printed(), '5 undefined');
  assert.match(await status(), /^Ran in/);
  assert.ok(await button('Stop').isDisabled());
});

test('an error in a timer ends the program, whose values stay', async (t) => {
  const { page, run, valueOf, printed } = await open(t);
  await run(`const x = tf.constant(3);
setInterval(() => oops, 10);
setTimeout(() => console.log('too late'), 100);`);
  await page.waitForTimeout(300);
  assert.deepEqual(await valueOf('x:0'), [3]);
  assert.equal(await printed(), 'line 2 ReferenceError: oops is not defined');
});

test("an earlier run's graph and value are marked until they are replaced", async (t) => {
  const { page, run, start, shows, button, inspected, valueOf } = await open(t);
  const notices = () => page.locator('.stale:not(:empty)').allTextContents();
  const both = ['graph', 'value'].map((what) => `This ${what} is from an earlier run of the program.`);
  await run('const x = tf.constant(1);');
  await inspected('x:0');
  await start('for (;;);');
  await shows('.inspector .stale', 'earlier run');
  await button('Stop').click();
  assert.deepEqual(await notices(), both);
  await run('const x = tf.constant(2);');
  assert.deepEqual([await inspected('x:0'), await notices()], [[2], []]);
  await run('const x = tf.constant(3');
  assert.deepEqual([await valueOf('x:0'), await notices()], [[2], both]);
});

test('an edited feed is still in its field after a visit to another graph', async (t) => {
  const { page, run, shows, valueOf } = await open(t);
  await run(`const f = tf.function((x) => tf.negative(x, { name: 'minus' })); f(tf.constant(1));`);
  const menu = page.getByLabel('Graph', { exact: true });
  const feed = page.getByLabel('args_0:0 int32');
  assert.deepEqual(await valueOf('minus:0'), [-1]);
  await feed.fill('7');
  await shows('.inspector .message', 'edited feed');
  await menu.selectOption('Eager ops');
  await feed.waitFor({ state: 'hidden' });
  await menu.selectOption('f');
  assert.deepEqual([await feed.inputValue(), await valueOf('minus:0')], ['7', [-7]]);
});
