// Finding a tensor by the name that the program knows it by.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useSite } from '../support/playground.mjs';

const site = useSite();

async function open(t, fragment = '#scratch') {
  const bench = await site.visit(t, fragment);
  await bench.ended();
  const { page, lookUp, inspected } = bench;
  return {
    ...bench,
    origin: () => page.locator('.origin-line').textContent(),
    menu: page.getByLabel('Graph', { exact: true }),
    async held(name, tensor = `${name}:0`) {
      await lookUp(name);
      return inspected(tensor);
    },
  };
}

test("the classifier's destructured weights are found on their line, and its functions by name", async (t) => {
  const { held, origin, menu, button } = await open(t, '#example=classifier');
  await button('Show the graph and inspector').click();
  assert.equal((await held('w1')).length, 32);
  assert.match(await origin(), /^const \[w1, b1\]/);
  assert.deepEqual(await menu.locator('option').allTextContents(), ['Eager ops', 'train', 'draw']);
});

test('a name gives what its variable was given last', async (t) => {
  const { page, run, held, origin, inspected } = await open(t);
  await run(`const x = tf.constant([-1, 2]);
let h = x.mul(3);
console.log(h);
h = tf.nn.relu(h);
let [a, b] = tf.split(x, 2), sum = tf.constant(0), before;
[a, b] = [b, a];
const same = x;
for (let i = 0; i < 100; i++) { before = sum; sum = sum.add(1); }`);
  assert.deepEqual(await held('h'), [0, 6]);
  assert.equal(await origin(), 'h = tf.nn.relu(h);');
  assert.deepEqual(await held('h:0', 'h:0'), [0, 6]);
  assert.deepEqual(await held('a', 'split:1'), [2]);
  assert.deepEqual(await held('same', 'x:0'), [-1, 2]);
  assert.deepEqual([await held('sum'), await held('before')], [[100], [99]]);
  assert.ok((await page.locator('graph-view').evaluate((view) => view.description.nodes.length)) < 30);
  await page.locator('.printed').click();
  assert.deepEqual(await inspected('h_1:0'), [-3, 6]);
  assert.equal(await origin(), 'let h = x.mul(3);');
});

test("a loop's variable gives its last pass, and the node of an earlier pass says so", async (t) => {
  const { page, run, held, shows, inspected } = await open(t);
  const caveat = () => page.locator('.caveat').textContent();
  await run(`const x = tf.constant(2);
for (let i = 1; i <= 3; i++) { const few = x.add(i); }
for (let i = 1; i <= 50; i++) { const many = x.mul(i); }`);
  assert.deepEqual(await inspected('many:0'), [2]);
  assert.match(await caveat(), /^From pass 1\./);
  assert.deepEqual([await held('few', 'later_passes/pass_3/few:0'), await caveat()], [[5], '']);
  assert.deepEqual([await held('many', 'later_passes/many:0'), await caveat()], [[100], '']);
  await shows('.graph .message', 'the last time that it ran');
  await run('let a, b; for (const [part] of [tf.unstack([4]), tf.unstack([6])]) [a, b] = [part, 0]');
  assert.deepEqual(await held('part', 'a:0'), [6]);
});

test("an operator's node is named after its function, and any given name stays", async (t) => {
  const { run, held } = await open(t);
  await run(`const y = tf.add(1, 2, { name: 'sub' }); console.log(y.mul(2).sub(1));`);
  assert.deepEqual(await held('y', 'sub:0'), [3]);
  assert.deepEqual([await held('multiply'), await held('subtract')], [[6], [5]]);
});

test('a shadowed name gives the outer variable, and a given name is found too', async (t) => {
  const { run, held, origin } = await open(t);
  await run(`function f() { const y = tf.constant(1); return y.add(1); }
f();
const y = tf.constant(5);
{ let y = tf.constant(7); y = y.add(1); }
const x = tf.constant([3], { name: 'input' });
const kept = [tf.Variable(4)];
kept[0].add(1);`);
  assert.deepEqual(await held('y'), [5]);
  assert.deepEqual([await held('input'), await held('x', 'input:0')], [[3], [3]]);
  assert.deepEqual(await held('Variable'), [4]);
  assert.match(await origin(), /^const kept/);
});

test('the lookup searches every drawing, and says one thing of an unknown name', async (t) => {
  const { page, run, held, menu, lookUp, shows } = await open(t);
  await run(`const x = tf.constant([1, 2]);
const double = tf.function((t) => { const twice = tf.add(t, t, { name: 'both' }); return twice; });
const other = tf.function(function negate(t) { return tf.negative(t); });
double(x); other(x); other(tf.constant(1));`);
  const titles = await menu.locator('option').allTextContents();
  assert.deepEqual(titles, ['Eager ops', 'double', 'negate', 'negate, trace 2']);
  assert.deepEqual(await held('both:0', 'both:0'), [2, 4]);
  assert.equal(await menu.inputValue(), 'double');
  assert.deepEqual(await held('x'), [1, 2]);
  assert.deepEqual(await held('twice', 'both:0'), [2, 4]);
  await lookUp('zzzz');
  await shows('.graph .message', "The program has no tensor named 'zzzz'.");
  assert.doesNotMatch(await page.locator('.graph').textContent(), /names an op/);
  await run('new tf.Graph().getTensorByName("zzzz")');
  await shows('.problem', "'zzzz' has no output number");
});
