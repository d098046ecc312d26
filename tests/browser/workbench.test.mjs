// Editing, running and looking inside programs.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useSite } from '../support/playground.mjs';

const site = useSite();
const GRAPH_MODE = 'const v1 = tf.compat.v1; v1.disableV2Behavior();\n';

async function open(t, fragment = '#scratch') {
  const bench = await site.visit(t, fragment);
  await bench.ended();
  return bench;
}

test('the editor completes the API, through aliases too', async (t) => {
  const { page, type, shows, code } = await open(t);
  await type('const v1 = tf.compat.v1;\nv1.layers');
  await page.keyboard.type('.den');
  await shows('.cm-tooltip-autocomplete li', 'dense(inputs, units');
  await page.locator('.cm-tooltip-autocomplete li').first().click();
  assert.match(await code(), /v1\.layers\.dense$/);
});

test('errors are marked on their line, and each run starts clean', async (t) => {
  const { page, run, printed } = await open(t);
  for (const [code, line, message] of [
    ['const a = 1;\nconst = 2;\n', 'const = 2;', /line 2 SyntaxError/],
    [
      'globalThis.left = 1;\nconst f = () =>\n  tf.matmul([[1, 2]], [[1, 2]]);\nf();',
      '  tf.matmul([[1, 2]], [[1, 2]]);',
      /line 3 InvalidArgumentError/,
    ],
    [`${GRAPH_MODE}setTimeout(() => left);`, 'setTimeout(() => left);', /line 2 ReferenceError/],
    ['\nimport fs from "node:fs";', 'import fs from "node:fs";', /line 2 Only 'tensorscope'/],
  ]) {
    await run(code);
    assert.equal(await page.locator('.error-line').textContent(), line);
    assert.match(await printed(), message);
  }
  await run('throw null');
  assert.equal(await printed(), 'Uncaught null');
  await run('import { constant } from "tensorscope"; console.log(constant(1))');
  assert.equal(await printed(), 'tf.Tensor(1, shape=(), dtype=int32)');
  assert.equal(await page.locator('.error-line').count(), 0);
});

test('a slip gets a hint, and mending it takes the mark away', async (t) => {
  const { page, run, printed, ended } = await open(t);
  for (const [code, message] of [
    ['tf.reduce_sum([1])', "not a function. Did you mean 'tf.reduceSum'?"],
    ['tf.matmull([[1]])', "Did you mean 'tf.matmul'"],
    ['new tf.Session()', "Did you mean 'tf.compat.v1.Session'?"],
    ['const x = tf.ones([2]); x.tile([2])', "Did you mean 'tf.tile'?"],
    ['const v = tf.Variable(1); v.assign_add(1)', "Did you mean 'v.assignAdd'?"],
    ['print(1)', "Did you mean 'console.log'?"],
    ['tf.ones([2];', "Unexpected token ';'"],
    ['tf.ones([2]', 'bracket still open'],
    ['import tensorflow as tf', 'looks like Python'],
    ["import tf from 'tensorscope'", "Write: import * as tf from 'tensorscope'"],
    ["import { nothing } from 'tensorscope'", "module 'tensorscope' does not provide"],
    ['console.assert(false, 7); console.time(); console.timeEnd()', 'Assertion failed 7\ndefault: '],
  ]) {
    await run(code);
    assert.ok((await printed()).includes(message), `${code} gave ${await printed()}`);
  }
  await run('console.log(1); oops');
  await page.locator('.error-line').waitFor();
  for (const key of [...Array(4).fill('Backspace'), 'ControlOrMeta+Enter']) await page.keyboard.press(key);
  await ended();
  assert.deepEqual([await printed(), await page.locator('.error-line').count()], ['1', 0]);
});

test('an eager call is joined to tensors in a mixed list, and to those given by keyword', async (t) => {
  const { run, graph } = await open(t);
  await run(`const a = tf.constant('a');
    const mixed = tf.strings.join(['$', a]);
    const named = tf.strings.length({ input: mixed });`);
  const inputs = await graph.evaluate((view) => view.description.nodes.map((node) => node.inputs));
  assert.deepEqual(inputs, [[], ['a:0'], ['mixed:0']]);
});

test('a tensor that the latest run fed has that value, though it is no placeholder', async (t) => {
  const { run, valueOf } = await open(t);
  const program = `${GRAPH_MODE}const middle = tf.square(3, { name: 'middle' });
    const end = tf.negative(middle, { name: 'end' });
    const sess = new v1.Session();
    sess.run(end, { feedDict: [[middle, 5]] });`;
  await run(program);
  assert.deepEqual(await valueOf('end:0'), [-5]);
  await run(`${program} sess.run(end);`);
  assert.deepEqual(await valueOf('end:0'), [-9]);
});

test('an endless loop streams what it prints, and Stop ends it', async (t) => {
  const { start, shows, button, run, printed, inspected } = await open(t);
  await start('const t = tf.constant([4, 5]);\nconsole.log("before", t);\nfor (;;);');
  await shows('.line', 'before');
  assert.deepEqual(await inspected('t:0'), [4, 5]);
  await button('Stop').click();
  await shows('.status', 'Stopped');
  await run('console.log("after")');
  assert.equal(await printed(), 'after');
});

test('a million lines leave the first, the last and a count of the rest', async (t) => {
  const { run, printed } = await open(t);
  await run('for (let i = 0; i < 1e6; i++) console.log(i);');
  const lines = (await printed()).split('\n');
  const hidden = Number(lines.find((line) => line.includes('left out')).replace(/\D/g, ''));
  assert.deepEqual([lines[0], lines.at(-1), hidden + lines.length - 1], ['0', '999999', 1e6]);
  assert.ok(lines.length <= 401);
});

test('a printed tensor opens as it was when printed', async (t) => {
  const { page, run, inspected, valueOf } = await open(t);
  await run(
    'const v = tf.Variable([1, 2]);\nconsole.log({ v });\nv.assignAdd([5, 5]);\nconst w = v.mul(2);\ntf.print(w);\nw.dispose();',
  );
  await page.locator('.printed').first().click();
  assert.deepEqual(await inspected('v:0'), [1, 2]);
  await page.locator('.printed').last().click();
  assert.deepEqual(await inspected('w:0'), [12, 14]);
  assert.deepEqual(await valueOf('v:0'), [6, 7]);
  assert.deepEqual(await valueOf('w:0'), [12, 14]);
  assert.equal(await page.locator('.origin-line').textContent(), 'const w = v.mul(2);');
});

test('a long eager loop is abridged, and what follows it is still shown', async (t) => {
  const { run, valueOf, shows, printed } = await open(t);
  await run(
    'let x = tf.constant(0);\nfor (let i = 0; i < 30000; i++) { const old = x; x = x.add(1); old.dispose(); }\nconst last = x.mul(2);\nconsole.log(tf.memory().numTensors);',
  );
  assert.equal(await printed(), '2');
  await shows('.graph .message', 'first 5 iterations');
  assert.deepEqual(await valueOf('last:0'), [60000]);
});

test('the lookup box finds tensors, explains names, and passes hints on', async (t) => {
  const { page, lookUp, valueOf, shows, graph, inspected, button } = await open(t, '#example=name-scopes');
  assert.deepEqual(await valueOf('outer/c_1:0'), [10, 20, 30]);
  assert.match(await page.locator('.origin-line').textContent(), /const b = /);
  await graph.getByText(/asked for `?c`?; `?outer\/c`? was taken on line 9/).waitFor();
  await page.locator('.lookup input').fill('inner_1');
  const offered = await page.locator('datalist option').evaluateAll((all) => all.map((each) => each.value));
  assert.deepEqual(offered, ['outer/inner_1/c:0', 'outer/inner_1/sub:0']);
  await lookUp('outer/inner_1/c');
  await shows('.graph .message', 'names an op, not a tensor');
  await button('outer/inner_1/c:0').first().click();
  assert.deepEqual(await inspected('outer/inner_1/c:0'), [5]);
});

test('looking runs no assignment and draws nothing from the random streams', async (t) => {
  const { run, valueOf, page, shows, printed } = await open(t);
  const program = `${GRAPH_MODE}
    const n = v1.Variable(10, { name: 'n' });
    const step = v1.assignAdd(n, 1, { name: 'step' });
    tf.controlDependencies([step], () => tf.constant(3, { name: 'after' }));
    const r = tf.random.uniform([1], { seed: 3, name: 'r' });
    tf.negative(r, { name: 'minus' });
    const sess = new v1.Session();
    sess.run(n.initializer);
    sess.run(step);
    const report = () => console.log('state', sess.run([n, r]).join());`;
  await run(`${program} report();`);
  const untouched = await printed();
  await run(`${program} new BroadcastChannel('go').onmessage = report;`);
  assert.deepEqual(await valueOf('step:0'), [11]);
  assert.deepEqual(await valueOf('after:0'), [3]);
  assert.deepEqual(await valueOf('n:0'), [11]);
  const [drawn] = await valueOf('r:0');
  assert.deepEqual(await valueOf('minus:0'), [-drawn]);
  await page.evaluate(() => new BroadcastChannel('go').postMessage(0));
  await shows('.line', 'state');
  assert.equal(await printed(), untouched);
});

test('an edited feed flows downstream, and one that does not fit is refused', async (t) => {
  const { page, inspected, shows, valueOf } = await open(t, '#example=placeholders');
  const feed = page.getByLabel('celsius:0 float32');
  assert.deepEqual(await inspected('fahrenheit:0'), [-40, 32, 68, 95]);
  assert.equal(await feed.inputValue(), '[-40, 0, 20, 35]');
  await feed.fill('100, -5');
  await page.locator('tensor-view').getByText('212').first().waitFor();
  await feed.fill('[[1]]');
  await shows('.complaint', "shape (1, 1), but 'celsius:0' takes (?,)");
  await feed.fill('[1 2]');
  await shows('.complaint', 'brackets and commas');
  assert.deepEqual(await valueOf('scaled:0'), [180, -9]);
});

test('what has no value says why, and a closed session keeps its values', async (t) => {
  const { page, run, lookUp, inspector, valueOf, inspected } = await open(t);
  const graph = `${GRAPH_MODE}const x = v1.placeholder(tf.int32, [], { name: 'x' }), w = v1.Variable(2, { name: 'w' });
    tf.negative(x, { name: 'a' }); tf.negative(w, { name: 'b' });`;
  await run(graph);
  await lookUp('b:0');
  await inspector.getByText("variable 'w' has no value yet").waitFor();
  await lookUp('a:0');
  await inspector.getByText("placeholder 'x' has not been fed").waitFor();
  await page.getByLabel('x:0 int32').fill('4');
  assert.deepEqual(await inspected('a:0'), [-4]);
  await run(`${graph} const sess = new v1.Session(); sess.run(w.initializer); sess.close();`);
  assert.deepEqual(await valueOf('b:0'), [-2]);
});

test('the first NaN is found where it arises, in graphs and eagerly', async (t) => {
  const { page, run, button, shows, inspected } = await open(t);
  const program = `const x = tf.constant([4, -1], { dtype: tf.float32 });
const root = tf.sqrt(x, { name: 'root' });
const sum = tf.reduceSum(root);`;
  for (const mode of ['', `${GRAPH_MODE}v1.placeholder(tf.float32);\n`]) {
    await run(mode + program);
    await button('Find the first NaN').click();
    assert.deepEqual(await inspected('root:0'), [2, NaN]);
    assert.match(await page.locator('.origin-line').textContent(), /tf\.sqrt/);
  }
  await run(program.replace('-1', '1'));
  await button('Find the first NaN').click();
  await shows('.graph .message', 'No NaN');
});

test('markup in strings, errors and names stays text', async (t) => {
  const { page, run, printed, lookUp, shows } = await open(t);
  const markup = '<img id=planted src=x>';
  await run(
    `const v = tf.Variable('${markup}', { name: '${markup}' });\nconsole.log('${markup}', v);\nthrow new Error('${markup}');`,
  );
  assert.equal((await printed()).split(markup).length - 1, 4);
  await page.locator('.inspector[data-showing]').waitFor();
  await lookUp(`${markup}x:0`);
  await shows('.graph .message', markup);
  assert.equal(await page.locator('#planted').count(), 0);
});
