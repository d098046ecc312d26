import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { test } from 'node:test';
import * as tf from 'tensorscope';
import { scratchFolder } from '../files/support.mjs';
import { commandIn } from '../support/command.mjs';
import { downloaded, drop, visitWith } from '../support/drops.mjs';
import { seriousFindings } from '../support/elements.mjs';
import { useSite } from '../support/playground.mjs';
import { writeSmallModel } from '../support/small-model.mjs';

const site = useSite();
const folder = scratchFolder();
const MODEL = writeSmallModel(folder).map((path) => [basename(path), readFileSync(path)]);

/** 64 by 32 pixels: red above, and blue below. */
const picture = (page) =>
  page.evaluate(async () => {
    const canvas = new OffscreenCanvas(64, 32);
    const context = canvas.getContext('2d');
    for (const [fillStyle, top] of [
      ['#f00', 0],
      ['#00f', 16],
    ])
      Object.assign(context, { fillStyle }).fillRect(0, top, 64, 16);
    return [...new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer())];
  });

test('a dropped model is fed an image, and an inner activation is read', async (t) => {
  const bench = await visitWith(site, t, MODEL);
  const { page } = bench;
  assert.deepEqual(await bench.valueOf('features/bias:0'), [0, -0.25]);
  await drop(bench.body, [['flag.png', await picture(page)]]);
  await bench.fed('flag.png, as (1, 4, 4, 3)');
  await bench.graph.locator('[data-id="features/Relu"]').click();
  const activation = await bench.inspected('features/Relu:0');
  assert.deepEqual(
    [activation.length, activation.slice(0, 2), activation.slice(-2)],
    [32, [1, 0], [0, 0.75]],
  );
  assert.deepEqual(await seriousFindings(page), []);

  await page.getByLabel('Range').selectOption('0 to 255');
  await page.waitForFunction(
    (view) => view.tensor?.data[0] === 255,
    await page.locator('tensor-view').elementHandle(),
  );
  const array = await downloaded(bench, 'Download the tensor as .npy');
  assert.equal(array.name, 'features_Relu_0.npy');
  assert.deepEqual((await tf.io.loadNpy(array.path)).tolist()[0][3][3], [0, 254.75]);
  const graph = await tf.io.loadGraph((await downloaded(bench, 'Download the graph .pb')).path);
  assert.deepEqual(new tf.compat.v1.Session({ graph }).run('features/bias:0').tolist(), [0, -0.25]);
});

test('arrays, tables and random values are fed, and a doubtful table asks', async (t) => {
  const bench = await visitWith(site, t, MODEL);
  const choose = (name, content) =>
    bench.page
      .locator('.feed input[type=file]')
      .setInputFiles({ name, mimeType: '', buffer: Buffer.from(content) });
  await choose('wrong.npy', await tf.io.saveNpy([1, 2]));
  await bench.shows('.complaint', 'takes shape (?, 4, 4, 3), but the value has shape (2,)');
  await choose('ones.npy', await tf.io.saveNpy(tf.ones([4, 4, 3], tf.float64)));
  await bench.fed('ones.npy');
  assert.deepEqual(await bench.valueOf('head/score:0'), [0, 0.75]);

  await choose('pixels.csv', `Pixels\r\nr;g;b\r\n${'1,500;0;0\r\n'.repeat(16)}`);
  await bench.shows('.complaint', "line 3, column 1: '1,500' may be");
  await bench.page.getByLabel('decimal').selectOption(',');
  await bench.fed('pixels.csv');
  assert.deepEqual(await bench.valueOf('head/score:0'), [1.5, 0]);

  await bench.button('Random values for image:0').click();
  await bench.fed('random values');
  const values = await bench.valueOf('image:0');
  assert.ok(new Set(values).size > 40 && values.every((value) => value >= 0 && value <= 1));
});

test("the loader's messages are shown, and the page works afterwards", async (t) => {
  const bench = await visitWith(site, t, MODEL.slice(0, 2));
  await bench.shows('.problem', 'shard 2of2.bin');
  await drop(bench.body, [['x.csv', '1']]);
  await bench.shows('#notice', 'Open a model first');
  await bench.page.locator('#model-files').setInputFiles(writeSmallModel(folder));
  await bench.shows('.line', '<tf.Graph with 8 ops>');
  await bench.page.reload();
  await bench.shows('#notice', "Open 'model.json' again");
});

test('a value behind an op that cannot run blames that op, and not a missing feed', async (t) => {
  const model = `node { name: "sound" op: "Placeholder" attr { key: "dtype" value { type: DT_FLOAT } } }
    node { name: "features" op: "Mfcc" input: "sound" }
    node { name: "score" op: "Relu" input: "features" attr { key: "T" value { type: DT_FLOAT } } }`;
  const bench = await visitWith(site, t, [['speech.pbtxt', model]]);
  await bench.inspector.getByText(/'features' cannot run.*feed 'features:0'/).waitFor();
});

test('downloaded text stays text', async (t) => {
  const bench = await site.visit(t, '#scratch');
  await bench.run("const words = tf.constant(['=1+1', 'a,b']);");
  await bench.inspected('words:0');
  const { path } = await downloaded(bench, 'Download the tensor as CSV');
  assert.equal(readFileSync(path, 'utf8'), '\ufeff"\'=1+1"\n"a,b"\n');
});

test('the command serves the playground with the model open, and its loading is shown', async (t) => {
  const url = await commandIn(folder).serve(t, 'model.json');
  const bench = await site.visit(t, url.href);
  await bench.shows('.line', '<tf.Graph with 8 ops>');
  assert.deepEqual(await bench.valueOf('head/axes:0'), [1, 2]);
  const bar = await bench.page.locator('progress').evaluate(({ value, max }) => [value, max]);
  const bytes = MODEL.reduce((sum, [, content]) => sum + content.length, 0);
  assert.deepEqual(bar, [bytes, bytes]);
  assert.equal(await bench.page.evaluate(() => globalThis.crossOriginIsolated), true);
});
