// Files on their way into and out of the playground: feeds, models among other files, addresses and downloads.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import * as tf from 'tensorscope';
import { serve } from '../../scripts/static-server.mjs';
import { scratchFolder } from '../files/support.mjs';
import { commandIn } from '../support/command.mjs';
import { downloaded, drop, frozen, visitWith } from '../support/drops.mjs';
import { useSite } from '../support/playground.mjs';
import { writeSmallModel } from '../support/small-model.mjs';

const site = useSite();
const folder = scratchFolder();
const { placeholder } = tf.compat.v1;
const SUM = frozen(() =>
  tf.add(placeholder('float32', [null], 'a'), placeholder('float32', [null], 'b'), 'sum'),
);
const entry = (bench, i = 0) => bench.page.locator('.feed-entry').nth(i);

test('a typed feed that its dtype cannot hold is refused', async (t) => {
  const bench = await site.visit(t, '#scratch');
  await bench.run(`new tf.Graph().asDefault(() => {
    for (const dtype of ['uint8', 'int32', 'float16', 'bool']) tf.compat.v1.placeholder(dtype, null, dtype);
  });`);
  for (const [dtype, typed, value] of [
    ['uint8', '[1, 300]', 300],
    ['uint8', '-1', -1],
    ['int32', '4294967296', 2 ** 32],
    ['float16', '70000', 70_000],
    ['bool', '2', 2],
  ]) {
    await bench.page.getByRole('textbox', { name: `${dtype}:0` }).fill(typed);
    await bench.shows('.complaint', `takes ${dtype}, which cannot hold the value ${value}`);
  }
  await bench.page.getByRole('textbox', { name: 'uint8:0' }).fill('255');
  await bench.page.locator('#feed-0[aria-invalid=false]').waitFor();
  assert.deepEqual(await bench.valueOf('uint8:0'), [255]);
});

test('no file dropped on a field closes the model, and CSV options stay with their file', async (t) => {
  const bench = await visitWith(site, t, [['sum.pb', SUM]]);
  for (const [name, content, complaint] of [
    ['sheet.xlsx', 'PK\x03\x04', 'a workbook. Save its sheet as CSV'],
    ['yes.wav', 'RIFF', 'sound, which is not decoded here'],
    ['notes.md', 'words', 'no row has a number'],
  ]) {
    await drop(entry(bench), [[name, content]]);
    await bench.shows('.complaint', complaint);
  }
  await drop(entry(bench), [['other.pb', SUM]]);
  await bench.shows('#notice', 'drop it outside the feeds');
  await drop(entry(bench), [['first.txt', '1\n2\n3\n']]);
  await bench.fed('first.txt, as (3,)');
  await bench.page.getByLabel('skipRows').fill('1');
  await bench.page.getByLabel('skipRows').blur();
  await bench.fed('first.txt, as (2,)');
  await drop(entry(bench), [['second.csv', '4\n5\n6\n']]);
  await bench.fed('second.csv');
  assert.deepEqual(await bench.valueOf('a:0'), [4, 5, 6]);
  assert.match(await bench.page.title(), /^sum\.pb/);
});

test('an archive feeds its arrays by name, or the one that is asked for', async (t) => {
  const bench = await visitWith(site, t, [['sum.pb', SUM]]);
  await drop(bench.body, [['both.npz', await tf.io.saveNpz({ b: [10, 20], 'a:0': [1, 2], c: [0] })]]);
  for (const i of [0, 1]) await entry(bench, i).getByPlaceholder('both.npz').waitFor();
  assert.deepEqual(await bench.valueOf('sum:0'), [11, 22]);
  await bench.shows('#notice', /no placeholder is named after \[.c.\]/);
  const others = [['others.npz', await tf.io.saveNpz({ x: [5, 6], y: [7, 8] })]];
  await drop(bench.body, others);
  await bench.shows('#notice', /none is named after its arrays.*x.*y/);
  await drop(entry(bench), others);
  await bench.shows('.complaint', 'It has x, y');
  await bench.page.getByLabel('Array').first().fill('y');
  await bench.page.keyboard.press('Enter');
  await bench.fed('others.npz');
  assert.deepEqual(await bench.valueOf('sum:0'), [17, 28]);
});

test("a tensor's own CSV fits its placeholder", async (t) => {
  const cases = [
    [
      [1, null, null, 3],
      [1, 2, 4, 3],
    ],
    [
      [null, null, null, 1],
      [2, 3, 2, 1],
    ],
    [
      [2, null, 3],
      [2, 4, 3],
    ],
    [
      [null, 2, null],
      [3, 2, 2],
    ],
    [null, [3]],
    [null, [2, 2, 2]],
  ];
  const bench = await site.visit(t, '#scratch');
  await bench.run(`const cases = ${JSON.stringify(cases)};
    const values = cases.map(([, shape]) => tf.random.normal(shape).numpy());
    new tf.Graph().asDefault(() => {
      const inputs = cases.map(([shape], i) => tf.compat.v1.placeholder('float32', shape, 'x' + i));
      new tf.compat.v1.Session().run(inputs, { feedDict: inputs.map((input, i) => [input, values[i]]) });
    });`);
  for (const [i, [, shape]] of cases.entries()) {
    const value = await bench.valueOf(`x${i}:0`);
    const { name, path } = await downloaded(bench, 'Download the tensor as CSV');
    await drop(entry(bench, i), [[name, readFileSync(path)]]);
    await bench.page.getByPlaceholder(`${name}, as (${shape.join(', ')}`).waitFor();
    assert.deepEqual(await bench.valueOf(`x${i}:0`), value);
  }
  await drop(entry(bench, 2), [['longer.csv', '1,2,3\n'.repeat(10)]]);
  await bench.page.getByPlaceholder('longer.csv, as (2, 5, 3)').waitFor();
  await drop(entry(bench, 1), [['column.csv', '1\n'.repeat(16)]]);
  await bench.shows('.complaint', 'Use .npy, which holds a shape');
});

test('a model opens beside its labels, and Share says that it stays behind', async (t) => {
  const bench = await visitWith(site, t, [
    ['labels.json', '["cat", "dog"]'],
    ['label_map.pbtxt', 'item { id: 1 }'],
    ['sum.pb', SUM],
  ]);
  await bench.shows('.line', '<tf.Graph with 3 ops>');
  assert.match(await bench.page.title(), /^sum\.pb/);
  await bench.button('Share').click();
  await bench.shows('dialog', "The link does not hold the model's files");
  await bench.button('Close').click();
  await bench.page.locator('#lessons').selectOption('scratch');
  await bench.shows('.cm-line', 'x.mul(x)');
  await bench.button('Share').click();
  await bench.page.locator('dialog[open]').waitFor();
  assert.doesNotMatch(await bench.page.locator('dialog').innerText(), /model/);
});

test("the .pb download says when it leaves out variables' values", async (t) => {
  const bench = await site.visit(t, '#scratch');
  await bench.run('new tf.Graph().asDefault(() => tf.constant(1));');
  await downloaded(bench, 'Download the graph .pb');
  assert.equal(await bench.page.getByText('leaves out').count(), 0);
  await bench.run('new tf.Graph().asDefault(() => tf.Variable(1.5));');
  await downloaded(bench, 'Download the graph .pb');
  await bench.shows('.message', "graph.pb leaves out the variables' values");
});

test("a relative address in a demo is the page's", async (t) => {
  writeSmallModel(join(folder, 'small'));
  writeFileSync(join(folder, 'rows.csv'), '1,2\n3,4\n');
  writeFileSync(
    join(folder, 'index.html'),
    `<!doctype html><link rel="icon" href="data:,"><script type="module" src="${site.url}elements.js"></script>
     <tensor-demo>
       console.log(await tf.io.loadGraph('small/model.json'));
       console.log((await tf.io.loadCsv('./rows.csv')).size, (await fetch('/rows.csv')).status);
       console.log((await tf.io.loadCsv(new URL('rows.csv', import.meta.url))).size, 'in all');
     </tensor-demo>`,
  );
  const blog = await serve(folder);
  t.after(() => blog.close());
  const bench = await site.visit(t, blog.url);
  await bench.shows('.line', 'in all');
  assert.equal(await bench.printed(), '<tf.Graph with 8 ops>\n4 200\n4 in all');
});

test('the command serves a model whose name has characters of addresses', async (t) => {
  const name = 'run#3 50%25?.pb';
  writeFileSync(join(folder, name), SUM);
  const bench = await site.visit(t, (await commandIn(folder).serve(t, name)).href);
  await bench.shows('.line', '<tf.Graph with 3 ops>');
  assert.equal(await bench.page.title(), `${name} · tensorscope`);
  await bench.button('Share').click();
  await bench.shows('dialog', 'works only for those who can reach');
  await bench.button('Close').click();
  await bench.run("console.log((await fetch('model/run%233 50%2525%3F.pb')).status)");
  assert.equal(await bench.printed(), '200');
});
