import assert from 'node:assert/strict';
import { test } from 'node:test';
import { scratchFolder } from '../files/support.mjs';
import { seriousFindings, useSite } from '../support/playground.mjs';
import { writeSmallModel } from '../support/small-model.mjs';

const site = useSite();
const folder = scratchFolder();

const TRAINING = `const v1 = tf.compat.v1;
v1.disableEagerExecution();
const x = v1.placeholder(tf.float32, [null, 256], { name: 'x' });
const w = tf.Variable(tf.fill([256, 256], 0.5), { name: 'w' });
const count = tf.Variable(0, { name: 'count', trainable: false });
const y = tf.nameScope('dense', () => tf.matmul(x, w));
const squares = tf.controlDependencies([tf.print('ran')], () => tf.square(y));
const loss = tf.reduceMean(squares, { name: 'loss' });
v1.assignAdd(count, 1, { name: 'tick' });
new v1.train.GradientDescentOptimizer(0.1).minimize(loss);
const sess = new v1.Session();
sess.run(v1.globalVariablesInitializer());
sess.run(loss, { feedDict: { 'x:0': Array(64).fill(Array(256).fill(1)) } });
`;

const TRACED = `const w = tf.Variable([[1.5], [2]]);
const offset = tf.constant([0.5]);
const f = tf.function((x) => {
  const y = tf.matmul(x, w).add(offset);
  return tf.cond(tf.greater(tf.reduceSum(y), 0), () => (w.assignAdd([[1], [1]]), y.mul(2)), () => y);
});
console.log(f(tf.constant([[1, 0.5]])));
`;

async function visit(t, code) {
  const bench = await site.visit(t, '#scratch');
  await bench.ended();
  if (code) await bench.run(code);
  return { ...bench, costs: () => bench.graph.evaluate((view) => view.costs) };
}

test('Profile tints a training graph and changes no variable', async (t) => {
  const bench = await visit(t, TRAINING);
  await bench.inspected('loss:0');
  const printed = await bench.printed();
  await bench.button('Profile').click();
  await bench.shows('.profile', /the outputs: the mean of [\d,]+ warm runs/);
  const costs = await bench.costs();
  assert.equal(await bench.printed(), printed);
  assert.equal(costs.find(({ name }) => name === 'dense/MatMul').bytes, 64 * 256 * 4);
  assert.ok(costs.some(({ name }) => name.startsWith('gradients/')));
  assert.ok(!costs.some(({ type }) => /^(Assign|Apply)/.test(type)));
  await bench.graph.locator('.node.heat-4').first().waitFor();
  await bench.page.getByLabel('Tint by').selectOption('bytes');
  await bench.shows('.node[data-id="dense/MatMul"]', /65\.5 kB \d+%/);
  for (const colorScheme of ['light', 'dark']) {
    await bench.page.emulateMedia({ colorScheme });
    assert.deepEqual(await seriousFindings(bench.page), []);
  }
  assert.deepEqual(await bench.valueOf('count:0'), [0]);
  assert.equal((await bench.valueOf('w:0'))[0], 0.5);

  await bench.lookUp('dense/MatMul:0');
  await bench.shows('.details', /s · 65\.5 kB/);
  await bench.button('Profile').click();
  assert.equal(await bench.costs(), null);
  await bench.button('Profile').click();
  await bench.shows('.profile', "Profile of 'dense/MatMul'");
  assert.ok(!(await bench.costs()).some(({ name }) => name === 'Square'));
  await bench.button('Profile the outputs').click();
  await bench.shows('.profile', 'Profile of the outputs');
});

test('an opened model says which feed a profile lacks, and is measured once it has it', async (t) => {
  const bench = await visit(t);
  await bench.page.locator('input[type=file][multiple]').first().setInputFiles(writeSmallModel(folder));
  await bench.graph.locator('[data-id="features/Relu"]').waitFor();
  await bench.button('Profile').click();
  await bench.shows('.profile', "The placeholder 'image' has not been fed");
  await bench.page.getByRole('button', { name: /random/i }).click();
  await bench.shows('.profile', 'warm runs');
  assert.equal((await bench.costs()).find(({ name }) => name === 'head/score').bytes, 8);
});

test("a tf.function's graph is drawn, with its arguments and what it captured", async (t) => {
  const bench = await visit(t, TRACED);
  assert.ok(await bench.button('Profile').isHidden());
  await bench.page.getByLabel('Graph', { exact: true }).selectOption('f');
  await bench.graph.locator('.node[data-id="MatMul"], .node[data-id="MatMul/"]').first().waitFor();
  assert.deepEqual(await bench.valueOf('args_0:0'), [1, 0.5]);
  assert.deepEqual(await bench.valueOf('add:0'), [3]);
  assert.deepEqual(await bench.valueOf('Identity:0'), [6]);
  await bench.button('Profile').click();
  await bench.shows('.profile', 'warm runs');
  assert.deepEqual(await bench.valueOf('MatMul/ReadVariableOp:0'), [1.5, 2]);
  assert.equal(
    await bench.page.locator('.fields input:not([type=file], [type=checkbox]):visible').count(),
    1,
  );
});
