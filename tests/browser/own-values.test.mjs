// The inspector shows the program's own values, or says that it does not.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { LESSON_FOLDER } from '../support/lessons.mjs';
import { useSite } from '../support/playground.mjs';

const site = useSite();
const GRAPH_MODE = 'const v1 = tf.compat.v1; v1.disableV2Behavior(); const sess = new v1.Session();\n';

async function open(t, fragment = '#scratch') {
  const bench = await site.visit(t, fragment);
  await bench.ended();
  return {
    ...bench,
    choose: (label) => bench.page.getByRole('combobox', { name: 'Graph' }).selectOption({ label }),
    /** The elements, and what the inspector says of them. */
    shown: async (name) => [await bench.valueOf(name), await bench.page.locator('.caveat').textContent()],
  };
}

test('each assignment shows its own value: eagerly, in a graph and in a function', async (t) => {
  const { run, shown, choose } = await open(t);
  const steps = 'v.assignAdd(1), v.assignAdd(10), v.assign(100)';
  const own = async (...names) => {
    for (const [i, name] of names.entries()) assert.deepEqual(await shown(name), [[[2.5, 12.5, 100][i]], '']);
  };
  await run(`const v = tf.Variable(1.5); ${steps};`);
  await own('AssignAdd:0', 'AssignAdd_1:0', 'Assign:0');
  await run(`${GRAPH_MODE}const v = v1.Variable(1.5); sess.run(v.initializer); sess.run([${steps}]);`);
  await own('AssignAdd:0', 'AssignAdd_1:0', 'Assign:0');
  await run(`const v = tf.Variable(1.5); tf.function(() => { ${steps}; })();`);
  await choose('Function 1');
  await own('AssignAddVariableOp:0', 'AssignAddVariableOp_1:0', 'AssignVariableOp:0');
});

test('a random value is the one that was printed, and each node that is computed anew says so', async (t) => {
  const { run, shown, printed } = await open(t);
  await run(`${GRAPH_MODE}const r = tf.random.uniform([3], { name: 'r' }), twice = tf.multiply(r, 2, { name: 'twice' });
    tf.negative(twice, { name: 'unrun' });
    const other = tf.random.normal([3], { name: 'other' });
    tf.negative(other, { name: 'after' });
    console.log(JSON.stringify(sess.run(twice).tolist()));`);
  const twice = JSON.parse(await printed());
  assert.deepEqual(await shown('twice:0'), [twice, '']);
  assert.deepEqual(await shown('r:0'), [twice.map((x) => x / 2), '']);
  const [unrun, why] = await shown('unrun:0');
  assert.deepEqual(
    unrun,
    twice.map((x) => -x),
  );
  assert.match(why, /^Computed anew(?!.*random)/);
  const [[other, first], [after, second]] = [await shown('other:0'), await shown('after:0')];
  assert.deepEqual(
    after,
    other.map((x) => -x),
  );
  for (const caveat of [first, second]) assert.match(caveat, /Computed anew.*new random sample/);
});

test('values from an earlier run and from an edited feed are marked, and no others', async (t) => {
  const { page, run, shown, shows } = await open(t);
  await run(`${GRAPH_MODE}const x = v1.placeholder(tf.int32, [], { name: 'x' });
    const a = tf.negative(x, { name: 'a' }), c = tf.square(3, { name: 'c' }), b = tf.add(x, c, { name: 'b' });
    sess.run(a, { feedDict: [[x, 1]] });
    sess.run(b, { feedDict: [[x, 2]] });`);
  assert.deepEqual(await shown('a:0'), [[-1], 'From run 1 of 2. The later ones did not compute it.']);
  assert.deepEqual(await shown('b:0'), [[11], '']);
  await page.getByLabel('x:0 int32').fill('5');
  await shows('.caveat', 'edited feed');
  assert.deepEqual(await shown('a:0'), [[-5], 'Computed anew from your edited feed.']);
  assert.deepEqual(await shown('c:0'), [[9], '']);
  assert.match((await shown('x:0'))[1], /your edited feed/);
});

test("a function shows its latest call, and its branches and loop's body are listed", async (t) => {
  const { page, run, shown, choose, shows } = await open(t);
  await run(`const v = tf.Variable(0), f = tf.function((x) => {
      v.assignAdd(x);
      tf.negative(v, { name: 'minus' }).add(0);
      const [sum] = tf.whileLoop((i) => tf.less(i, x), (i) => [tf.add(i, 1, { name: 'next' })], [0]);
      return tf.cond(tf.less(x, 0), () => tf.negative(sum), () => tf.square(sum, { name: 'squared' }));
    });
    f(tf.constant(2)); f(tf.constant(3));`);
  await choose("f › body of 'while'");
  assert.deepEqual(await shown('next:0'), [[3], '']);
  await shows('.graph .message', 'This ran 5 times');
  await choose("f › false branch of 'cond'");
  assert.deepEqual(await shown('squared:0'), [[9], '']);
  await choose('f');
  assert.deepEqual((await shown('minus:0'))[0], [-5]);
  await page.getByLabel('args_0:0 int32').fill('10');
  await shows('.caveat', 'edited feed');
  assert.deepEqual((await shown('minus:0'))[0], [-12]);
});

test('looking, profiling and the search for NaN print nothing and add no summary', async (t) => {
  const { page, run, shown, printed, button, shows } = await open(t);
  await run(`${GRAPH_MODE}let points = 0;
    tf.summary.listen(() => points++);
    const x = tf.constant(1.5);
    tf.controlDependencies([tf.print('noise', x), tf.summary.scalar('x', x)], () => tf.exp(x, { name: 'y' }));
    new BroadcastChannel('go').onmessage = () => console.log('points', points);`);
  assert.match((await shown('y:0'))[1], /Computed anew/);
  await button('Find the first NaN').click();
  await shows('.message.nan', 'No NaN');
  await button('Profile').click();
  await shows('.message.profile', /Profile of|No op has to run/);
  await page.evaluate(() => new BroadcastChannel('go').postMessage(0));
  await shows('.line', 'points');
  assert.equal(await printed(), 'points 0');
});

test('without its initializer, the placeholders lesson blames the variable', async (t) => {
  const { page, run, inspector } = await open(t, '#example=placeholders');
  const lesson = await readFile(new URL('placeholders.js', LESSON_FOLDER), 'utf8');
  await run(lesson.replace('sess.run(v1.global', '// $&'));
  await inspector.getByText("The variable 'offset' has no value yet").waitFor();
  assert.equal(await page.getByLabel('celsius:0 float32').inputValue(), '[100]');
});
