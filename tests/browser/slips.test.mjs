// What the playground points out in a program's text.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useSite } from '../support/playground.mjs';

const site = useSite();
const X = 'const x = tf.constant([1, -2]);\n';

async function open(t) {
  const bench = await site.visit(t, '#scratch');
  await bench.ended();
  return bench;
}

test('a silent slip is pointed out once, on its line', async (t) => {
  const { page, run, printed } = await open(t);
  for (const [code, message] of [
    ['for (let i = 0; i < 9; i++) if (tf.greater(x, 0));', 'always true'],
    ['const no = tf.reduceAll(tf.less(x, 0)); const y = !no ? 1 : 2;', 'always true'],
    ['if (true && tf.reduceSum(x).numpy());', 'Test its .item()'],
    ['tf.function((t) => (tf.greater(t, 0) ? t : x))(x);', 'tf.cond'],
    ['tf.reduceMean([1.0, 2.0]);', 'cannot tell 1.0 from 1'],
    ['const data = [[-3.0]]; new tf.Variable({ initialValue: data });', 'cannot tell 3.0 from 3'],
    [
      'tf.constant([1], { dtype: tf.flaot32 });',
      "no tf.flaot32, so this is undefined. Did you mean 'tf.float32'",
    ],
  ]) {
    await run(X + code);
    const text = await printed();
    assert.ok(/^line 2 .*$/.test(text) && text.includes(message), `${code} gave ${text}`);
    assert.equal((await page.locator('.cm-lintRange-warning').allTextContents()).join(''), code);
  }
});

test('sound code gets no warning, and means what it did', async (t) => {
  const { page, run, printed } = await open(t);
  await run(`${X}const shift = (t, bias) => (bias ? t.add(bias) : t)
shift(x, x)
if (tf.reduceAny(tf.greater(x, 0)).numpy().item()) console.log('some')
tf.constant([1.0], { dtype: tf.float32 }).mul(2.0), tf.constant([1.0, 2.5]), tf.cast(1.0, tf.int32)
tf.shape([1.0]); ((tf) => tf.own)({})
export const { a, b: [c = 3], ...rest } = { a: (1, 2), b: [], d: 4 }
let p = (0, a), q = () => 0
for (let [i] = [0]; i < 1; i++) [p, q] = [q.name, p]
console.log(a, c, rest, p, q, await[5], !await 0)`);
  assert.equal(await printed(), 'some\n2 3 { d: 4 } q 2 [ 5 ] true');
  assert.equal(await page.locator('.cm-lintRange').count(), 0);
});

test('a misspelt name gets a hint on its line', async (t) => {
  const { run, printed } = await open(t);
  for (const [code, meant] of [
    ['tf.randon.normal([2]);', 'tf.random'],
    ['tf.randon([2]);', 'tf.random'],
    ['const { nn } = tf; nn.rellu(x);', 'tf.nn.relu'],
    ['x.mull(2);', 'x.mul'],
    ['tf.constant([1.0, 2.5]).mull(2);', '(...).mul'],
    ["import { constnat } from 'tensorscope';", 'constant'],
    ["import * as t from 'tensorscop';", 'tensorscope'],
    ["import * as t from '@tensorflow/tfjs';", 'tensorscope'],
  ]) {
    await run(X + code);
    const text = await printed();
    assert.ok(/^line 2 .*$/.test(text) && text.includes(`Did you mean '${meant}'`), `${code} gave ${text}`);
  }
});

test("a call's result is completed with a tensor's methods", async (t) => {
  const { page, type, shows } = await open(t);
  for (const [typed, offered] of [
    ['.', 'add'],
    ['.matm', 'matmul'],
  ]) {
    await type('tf.ones([2, 2]).mul(2)');
    await page.keyboard.type(typed);
    await shows('.cm-tooltip-autocomplete li', offered);
    await page.keyboard.press('Escape');
  }
});
