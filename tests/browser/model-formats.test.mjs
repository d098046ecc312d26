// SavedModels, checkpoints and Keras files in the playground: drop the file, feed a picture, click the layer.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import * as tf from 'tensorscope';
import { serve } from '../../scripts/static-server.mjs';
import { scratchFolder } from '../files/support.mjs';
import { answers, filesOf, folderWith, zipOf } from '../saved-models/support.mjs';
import { commandIn } from '../support/command.mjs';
import { drop, dropFromDisk, png, visitWith } from '../support/drops.mjs';
import { seriousFindings, useSite } from '../support/playground.mjs';

const site = useSite();
const folder = scratchFolder();
const at = (path) => join(folder, path);
const { Input, Sequential, layers } = tf.keras;
const { v1 } = tf.compat;

/** Red above, and blue below. */
const FLAG = png(2, 2, (y) => (y ? [0, 0, 255] : [255, 0, 0]));
/** It gives twice the red, and three times the blue. */
const KERNEL = [[[[2, 0], [0, 0], [0, 3]]]]; // prettier-ignore
const FEATURES = [2, 0, 2, 0, 0, 3, 0, 3];

const model = Sequential([
  Input([2, 2, 3], { name: 'photo' }),
  layers.Conv2D(2, 1, { activation: 'relu', useBias: false, name: 'features' }),
  layers.GlobalAveragePooling2D({ name: 'pool' }),
  layers.Dense(2, { name: 'head' }),
]);
model.getLayer('features').kernel.assign(KERNEL);
await model.save(at('flags.keras'));
await model.save(at('flags.h5'));
await model.export(at('exported'));

const training = new tf.Graph();
const saver = training.asDefault(() => {
  const photo = v1.placeholder('float32', [null, 2, 2, 3], 'photo');
  const kernel = tf.Variable(KERNEL, { name: 'kernel', dtype: 'float32' });
  const features = tf.nn.relu(tf.nn.conv2d(photo, kernel, 1, 'SAME'), 'features');
  const scores = tf.reduceMean(features, { axis: [1, 2], name: 'scores' });
  tf.subtract(scores, v1.placeholder('float32', [null, 2], 'labels'));
  return new v1.train.Saver({ writeVersion: 2 });
});
const session = new v1.Session({ graph: training });
session.run(training.asDefault(() => v1.globalVariablesInitializer()));
await saver.save(session, at('run/model'), 7);

async function opened(t, open) {
  const bench = await site.visit(t, '#scratch');
  await bench.ended();
  await open(bench.page);
  await bench.shows('.line', '<LoadedModel');
  await bench.ended();
  return bench;
}

async function feedFlag(bench) {
  await drop(bench.page.locator('body'), [['flag.png', FLAG]]);
  await bench.page.getByPlaceholder('flag.png, as (1, 2, 2, 3)').waitFor();
}

async function shown(bench, name) {
  const inspector = bench.page.locator(`.inspector[data-showing*=${JSON.stringify(name)}]`);
  return bench.inspected(await inspector.getAttribute('data-showing'));
}

const feedNames = (bench) => bench.page.locator('.feed > label code').allTextContents();

for (const [what, path, title] of [
  ["a SavedModel's folder", 'exported', 'exported'],
  ['a .keras file', 'flags.keras', 'flags.keras'],
  ['an .h5 file', 'flags.h5', 'flags.h5'],
]) {
  test(`${what} is dropped and fed a picture, and a click on a layer shows its output`, async (t) => {
    const bench = await opened(t, (page) => dropFromDisk(page, at(path)));
    assert.equal(await bench.page.title(), `${title} · tensorscope`);
    assert.deepEqual(await feedNames(bench), ['photo']);
    await feedFlag(bench);
    await bench.graph.locator('.stage [data-id$="features/"]').click();
    assert.deepEqual(await shown(bench, 'features/'), FEATURES);
    await bench.lookUp('pool');
    assert.deepEqual(await shown(bench, 'pool/'), [1, 1.5]);
    await bench.lookUp('featurs');
    await bench.button('features').waitFor();
    assert.deepEqual(await seriousFindings(bench.page), []);
  });
}

test('a checkpoint is dropped, and a picture goes to its input and not to its labels', async (t) => {
  const bench = await opened(t, (page) => dropFromDisk(page, at('run')));
  assert.deepEqual(await feedNames(bench), ['photo:0', 'labels:0']);
  assert.deepEqual(await bench.valueOf('kernel:0'), KERNEL.flat(3));
  await feedFlag(bench);
  assert.deepEqual(await bench.valueOf('features:0'), FEATURES);
});

test("TensorFlow's own SavedModel is chosen as a folder, and its signature's keys feed and fetch", async (t) => {
  const { x, y, layer, inner } = answers.convolution;
  const path = folderWith(t, filesOf('convolution'));
  const bench = await opened(t, (page) => page.locator('#model-folder').setInputFiles(path));
  await drop(bench.page.locator('body'), [['batch.npz', await tf.io.saveNpz({ image: x })]]);
  await bench.page.getByPlaceholder('batch.npz').waitFor();
  for (const [name, part, expected] of [
    [layer, layer, inner],
    ['output_0', 'Call', y],
  ]) {
    await bench.lookUp(name);
    const values = await shown(bench, part);
    expected.flat(Infinity).forEach((value, i) => assert.ok(Math.abs(values[i] - value) < 2e-5, name));
  }
});

test('a zipped training graph is fed past its dataset', async (t) => {
  const bench = await visitWith(site, t, [['training.zip', readFileSync(zipOf('training'))]]);
  await bench.inspector.getByText("The input 'IteratorGetNext:0' has not been fed").waitFor();
  await drop(bench.body, [['x.npy', await tf.io.saveNpy(answers.training.x)]]);
  await bench.fed('x.npy');
  const values = await bench.valueOf('y:0');
  answers.training.y.flat().forEach((value, i) => assert.ok(Math.abs(values[i] - value) < 2e-5));
});

test('a part of a model gets a message that names what is missing', async (t) => {
  const part = (path, pattern) =>
    readdirSync(at(path))
      .filter((name) => pattern.test(name))
      .map((name) => [name, readFileSync(at(`${path}/${name}`))]);
  const bench = await visitWith(site, t, part('run', /index/));
  await bench.shows('.problem', 'model-7.data-00000-of-00001');
  for (const [files, message] of [
    [part('run', /data/), 'model-7.index'],
    [part('run', /index|data/), "'model-7.meta' is missing"],
    [part('exported', /\.pb$/), "weights are in the folder 'variables'"],
    [[['cut.keras', readFileSync(at('flags.keras')).subarray(0, 900)]], 'truncated'],
  ]) {
    await drop(bench.body, files);
    await bench.shows('.problem', message);
  }
});

test('the command serves a SavedModel, a checkpoint and a Keras file', async (t) => {
  for (const [path, name] of [
    ['exported', 'features'],
    ['run/model-7', 'features:0'],
    ['flags.keras', 'features'],
  ]) {
    const bench = await site.visit(t, (await commandIn(folder).serve(t, path)).href);
    await bench.shows('.line', '<LoadedModel');
    await bench.ended();
    await feedFlag(bench);
    await bench.lookUp(name);
    assert.deepEqual(await shown(bench, 'features'), FEATURES);
  }
});

test("a deep model's layers are first drawn in their blocks", async (t) => {
  const blocks = Array.from({ length: 12 }, (_, i) => `block_${i + 1}`);
  const deep = Sequential([
    Input([2], { name: 'x' }),
    ...blocks.flatMap((block) => [
      layers.Dense(2, { name: `${block}_expand` }),
      layers.ReLU(),
      layers.Dense(2, { name: `${block}_expand_2` }),
      layers.Dense(2, { name: `${block}_project` }),
    ]),
    layers.Dense(1, { name: 'head' }),
  ]);
  await deep.save(at('deep.keras'));
  const bench = await opened(t, (page) => dropFromDisk(page, at('deep.keras')));
  await bench.graph.getByRole('treeitem', { name: /head/ }).waitFor();
  const rows = await bench.graph.getByRole('treeitem').evaluateAll((all) => all.map((row) => row.innerText));
  assert.deepEqual(
    rows.map((row) => /\w+/.exec(row)[0]),
    ['x', ...blocks, 'head'],
  );
});

test("<graph-view> takes a model, and its layers' and inputs' names", async (t) => {
  symlinkSync(fileURLToPath(new URL('../../dist', import.meta.url)), at('library'));
  writeFileSync(
    at('index.html'),
    `<!doctype html><link rel="icon" href="data:,"><graph-view style="height: 600px"></graph-view>
     <script type="module">
       import * as tf from './library/tensorscope.js';
       import '${site.url}elements.js';
       const view = document.querySelector('graph-view');
       view.model = await tf.io.loadModel('flags.keras');
       view.feedDict = { photo: tf.ones([1, 2, 2, 3]) };
       view.select('pool');
     </script>`,
  );
  const blog = await serve(folder);
  t.after(() => blog.close());
  const { page } = await site.visit(t, blog.url);
  const view = await page.locator('graph-view tensor-view').elementHandle();
  await page.waitForFunction((inspector) => inspector.tensor?.data, view);
  assert.deepEqual(await view.evaluate((inspector) => [...inspector.tensor.data]), [2, 3]);
});
