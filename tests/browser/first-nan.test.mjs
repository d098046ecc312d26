// Find the first NaN: wherever it arises, with its op, its line and its inputs.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useSite } from '../support/playground.mjs';

const site = useSite();
const GRAPH_MODE = 'const v1 = tf.compat.v1; v1.disableV2Behavior();';

async function open(t) {
  const bench = await site.visit(t, '#scratch');
  await bench.ended();
  const message = bench.page.locator('.message.nan');
  async function find() {
    await bench.button('Find the first NaN').click();
    await message.filter({ hasText: /NaN/ }).waitFor();
    return message.textContent();
  }
  const findIn = async (code) => (await bench.run(code), find());
  return { ...bench, message, find, findIn };
}

test('a NaN in a traced call is shown with the inputs that caused it', async (t) => {
  const { page, findIn, inspected, message } = await open(t);
  const text = await findIn(`const f = tf.function((x) =>
    tf.reduceSum(tf.math.log(x.sub(2).mul(3))));
console.log(f(tf.constant([1.5, 2.5, 3])));`);
  assert.match(
    text,
    /'Log' \(Log on line 2\), in call 1 of \S.* \(from line 3\)\. Log\(-1\.5\) gave it at index \[0\]/,
  );
  assert.ok(Number.isNaN((await inspected('Log:0'))[0]));
  assert.match(await page.locator('.origin-line').textContent(), /tf\.math\.log/);
  await message.getByRole('button').first().click();
  assert.deepEqual(await inspected('mul:0'), [-1.5, 1.5, 3]);
});

const PLACES = {
  'a later call': [
    `const f = tf.function((x) => tf.sqrt(x));
for (const x of [1.5, 2.5, -4.5, 3.5]) f(tf.constant(x));`,
    /Sqrt on line 1\), in call 3 .*Sqrt\(-4\.5\)/,
  ],
  "an eager loop's ninth pass": [
    `for (let i = 0; i < 12; i++)
  tf.sqrt(tf.constant(i === 8 ? -2.5 : 2.5));`,
    /pass_9.*Sqrt on line 2\), in execution 9 .*Sqrt\(-2\.5\)/,
  ],
  'an earlier run of a session': [
    `${GRAPH_MODE} const x = v1.placeholder(tf.float32), sess = new v1.Session();
const y = tf.divide(x, x, { name: 'y' });
for (const value of [1, 0, 2]) sess.run(y, { feedDict: [[x, value]] });`,
    /'y' \(RealDiv on line 2\), in run 2 of Graph 1 .*RealDiv\(0, 0\)/,
  ],
  'a branch': [
    `const f = tf.function((x) => tf.cond(tf.less(x, 0),
  () => tf.sqrt(x),
  () => x));
f(tf.constant(1.5)); f(tf.constant(-1.5));`,
    /Sqrt on line 2\), in the true branch of 'cond', in call 2 /,
  ],
  'the body of a loop that ran before, though a later op hides it': [
    `${GRAPH_MODE} const start = v1.placeholder(tf.float32, []), sess = new v1.Session();
const [, end] = tf.whileLoop((i) => tf.less(i, 12), (i, x) => [i.add(1), x.sub(1).add(tf.cast(tf.math.isNan(
  tf.sqrt(x)), tf.float32))], [0, start]);
for (const value of [20, 7.5]) sess.run(end, { feedDict: [[start, value]] });`,
    /Sqrt on line 3\), in iteration 9 of 'while', in run 2 .*Sqrt\(-0\.5\)/,
  ],
  'a function inside another, under a tape': [
    `const inner = tf.function((x) => tf.sqrt(x));
const outer = tf.function((x) =>
  inner(x).mul(2));
const v = tf.Variable(-1.5);
new tf.GradientTape().record(() => outer(v.mul(1)));`,
    /Sqrt on line 1\), in call 1 .*Sqrt\(-1\.5\)/,
  ],
  'an assignment, and not the healthy one before it': [
    `const v = tf.Variable(1.5);
v.assign(Infinity);
v.assignSub(Infinity);
v.assign(2);`,
    /AssignSub\w* on line 3\)/,
  ],
  'a gradient': [
    `const v = tf.Variable([0], { dtype: tf.float32 }), tape = new tf.GradientTape();
const y = tape.record(() => tf.sqrt(tf.square(v)));
tape.gradient(y, v);`,
    /'Gradient' \(\w+ on line 3\)/,
  ],
  'half precision': [
    'tf.sqrt(tf.constant([1, -1], { dtype: tf.float16 }));',
    /Sqrt\(-1\) gave it at index \[1\]/,
  ],
  data: ['tf.ones([2]);\ntf.constant([1.5, NaN]).mul(2);', /Const on line 2\)\. It was given as data/],
  'a feed': [
    `${GRAPH_MODE} const x = v1.placeholder(tf.float32, [], { name: 'x' });
new v1.Session().run(x.mul(2), { feedDict: [[x, NaN]] });`,
    /'x' \(Placeholder on line 1\), in run 1 .*It was fed/,
  ],
};

test('it is caught wherever it arises', async (t) => {
  const { findIn } = await open(t);
  for (const [place, [code, expected]] of Object.entries(PLACES))
    await t.test(place, async () => assert.match(await findIn(code), expected));
});

test('thousands of training steps take no more memory than a few, and a late NaN is caught', async (t) => {
  const { findIn, printed } = await open(t);
  const text = await findIn(`const w = tf.Variable(tf.ones([64])), step = tf.function((x) => {
  w.assignAdd(tf.sqrt(x));
});
const train = (steps, x) => {
  for (let i = 0; i < steps; i++) tf.tidy(() => step(tf.fill([64], x)));
  return tf.memory().totalBytes;
};
const [early, late] = [100, 3000].map((steps) => train(steps, 1.5));
console.log('grew by', late - early);
train(2, -1.5);`);
  assert.equal(await printed(), 'grew by 0');
  assert.match(text, /Sqrt on line 2\), in call 3101 /);
});

test('the message goes when it is no longer true', async (t) => {
  const { page, run, find, findIn, message } = await open(t);
  const gone = () => message.waitFor({ state: 'hidden' });
  const program = `${GRAPH_MODE} const x = v1.placeholder(tf.float32, [], { name: 'x' }), y = tf.sqrt(x);
const step = (value) => new v1.Session().run(y, { feedDict: [[x, value]] });
new BroadcastChannel('go').onmessage = () => step(-3);`;
  assert.match(await findIn(`${program} step(-1);`), /Sqrt\(-1\)/);
  await page.getByLabel('x:0 float32').fill('4');
  await gone();
  assert.match(await find(), /No NaN in any value, with your edited feeds/);
  await page.getByLabel('x:0 float32').fill('-9');
  await gone();
  assert.match(await find(), /Sqrt\(-9\) gave it\. It was computed anew from your edited feeds/);
  await run(`${program} step(1);`);
  await gone();
  assert.match(await find(), /No NaN/);
  await page.evaluate(() => new BroadcastChannel('go').postMessage(0));
  await gone();
  assert.match(await find(), /Sqrt\(-3\)/);
});
