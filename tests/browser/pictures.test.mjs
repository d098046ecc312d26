// A picture as a feed: the defaults for each kind of input, the settings, and the preview.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as tf from 'tensorscope';
import { bigEndian, drop, frozen, png, visitWith } from '../support/drops.mjs';
import { seriousFindings, useSite } from '../support/playground.mjs';

const site = useSite();
const { placeholder } = tf.compat.v1;
const convolved = (x, channels, strides = 1, padding = 'SAME') =>
  tf.nn.conv2d(x, tf.ones([3, 3, channels, 2]), strides, padding);

/** Each input is named for what it is. */
const MODEL = frozen(() => {
  const input = (name, shape, dtype = 'float32') => placeholder(dtype, shape, name);
  tf.matmul(input('digits', [10, 784]), tf.ones([784, 2]));
  convolved(input('undeclared', null), 1);
  const fine = convolved(tf.cast(input('pyramid', [1, null, null, 3], 'int32'), 'float32'), 3);
  const coarse = convolved(convolved(fine, 2, 2), 2, 2);
  tf.add(fine, tf.image.resize(coarse, tf.shape(coarse).at('1:3').mul(4)), 'merged');
  const features = convolved(input('flattened', [null, null, null, 3]), 3, 1, 'VALID');
  tf.matmul(tf.reshape(features, [tf.shape(features).at(0), -1]), tf.ones([30 * 30 * 2, 2]));
  input('planes', [1, 3, 20, 30]);
  input('bytes', [1, 2, 2, 3]).div(255);
  tf.reshape(input('rows', [null, 600]), [-1, 20, 30, 1]);
  input('five', [null, 5]);
  input('open', null);
});

async function benchWith(t) {
  const bench = await visitWith(site, t, [['model.pb', MODEL]]);
  const field = (name) =>
    bench.page.locator('.feed', { has: bench.page.getByText(`${name}:0`, { exact: true }) });
  const feed = (name, content) => drop(field(name).locator('.feed-entry'), [[`${name}.png`, content]]);
  return { ...bench, field, feed };
}

const previewOf = (field) =>
  field.getByRole('img', { name: 'The picture as it is fed' }).evaluate((canvas) => ({
    size: [canvas.height, canvas.width],
    first: [...canvas.getContext('2d').getImageData(0, 0, 1, 1).data],
  }));

test('each kind of input gets the size, channels, layout and range that it needs', async (t) => {
  const bench = await benchWith(t);
  const photo = png(50, 75, () => [255, 0, 0]);
  for (const [name, shape, settings] of [
    ['digits', '(10, 784)', '28, 28, grey, flat, 0 to 1'],
    ['undeclared', '(1, 50, 75, 1)', '50, 75, grey, channels last, 0 to 1'],
    ['pyramid', '(1, 64, 64, 3)', '64, 64, RGB, channels last, 0 to 255'],
    ['flattened', '(1, 32, 32, 3)', '32, 32, RGB, channels last, 0 to 1'],
    ['planes', '(1, 3, 20, 30)', '20, 30, RGB, channels first, 0 to 1'],
    ['bytes', '(1, 2, 2, 3)', '2, 2, RGB, channels last, 0 to 255'],
    ['rows', '(1, 600)', '20, 30, grey, flat, 0 to 1'],
  ]) {
    await bench.feed(name, photo);
    await bench.fed(`${name}.png, as ${shape}`);
    const shown = await bench
      .field(name)
      .locator('.picture-settings :is(input, select)')
      .evaluateAll((all) =>
        all.map((control) => control.placeholder ?? control.value.replace(' (auto)', '')),
      );
    assert.equal(shown.join(', '), settings, name);
  }
  assert.equal((await bench.valueOf('merged:0')).length, 64 * 64 * 2);
  await bench.feed('five', photo);
  await bench.shows('.complaint', "'five:0' takes shape (?, 5), which a picture 50 high and 75 wide");
  await bench.button('Random values for undeclared:0').click();
  await bench.fed('random values, as (1, 64, 64, 1)');
  assert.deepEqual(await seriousFindings(bench.page), []);
});

test('a digit fills each row of a fixed batch with its own pixels', async (t) => {
  const bench = await benchWith(t);
  const level = (y, x) => (28 * y + x) % 256;
  await bench.feed(
    'digits',
    png(28, 28, (y, x) => Array(3).fill(level(y, x))),
  );
  await bench.fed('digits.png');
  assert.deepEqual(
    await bench.valueOf('digits:0'),
    Array.from({ length: 7840 }, (_, i) => Math.fround(((i % 784) % 256) / 255)),
  );
});

test('the settings change what is fed, and the preview follows', async (t) => {
  const bench = await benchWith(t);
  const field = bench.field('open');
  await bench.feed(
    'open',
    png(4, 8, () => [200, 100, 0]),
  );
  await bench.fed('as (1, 4, 8, 3)');
  await field.getByLabel('Range').selectOption('0 to 255');
  await field.getByLabel(/^Channels/).selectOption('BGR');
  await field.getByLabel('Height').fill('1');
  await field.getByLabel('Height').blur();
  await bench.fed('as (1, 1, 2, 3)');
  assert.deepEqual(await bench.valueOf('open:0'), [0, 100, 200, 0, 100, 200]);
  assert.deepEqual(await previewOf(field), { size: [1, 2], first: [200, 100, 0, 255] });
  await field.getByLabel('Layout').selectOption('channels first');
  await bench.fed('as (1, 3, 1, 2)');
  assert.deepEqual(await bench.valueOf('open:0'), [0, 0, 100, 100, 200, 200]);
  await field.getByLabel('Range').selectOption('255 to 0 (inverted)');
  await field.getByLabel(/^Channels/).selectOption('grey');
  await bench.fed('as (1, 1, 1, 2)');
  assert.deepEqual(await bench.valueOf('open:0'), [137, 137]);
  assert.deepEqual((await previewOf(field)).first, [137, 137, 137, 255]);
  await field.getByLabel('Width').fill('0');
  await field.getByLabel('Width').blur();
  await bench.shows('.complaint', 'whole numbers from 1 to 4096, not 1 and 0');
});

test('a colour profile does not alter the pixels', async (t) => {
  const bench = await benchWith(t);
  const linear = png(2, 2, () => [200, 100, 50], {
    gAMA: bigEndian(100_000),
    cHRM: bigEndian(31_270, 32_900, 64_000, 33_000, 21_000, 71_000, 15_000, 6000),
  });
  const onScreen = await bench.page.evaluate(
    async (bytes) => {
      const context = new OffscreenCanvas(1, 1).getContext('2d');
      context.drawImage(await createImageBitmap(new Blob([Uint8Array.from(bytes)])), 0, 0);
      return context.getImageData(0, 0, 1, 1).data[1];
    },
    [...linear],
  );
  assert.notEqual(onScreen, 100);
  await bench.feed('bytes', linear);
  await bench.fed('bytes.png');
  assert.deepEqual((await bench.valueOf('bytes:0')).slice(0, 3), [200, 100, 50]);
});

test('a large photo is shrunk without skipping pixels', async (t) => {
  const bench = await benchWith(t);
  await bench.feed(
    'bytes',
    png(30, 30, (_, x) => Array(3).fill(x % 3 ? 0 : 255)),
  );
  await bench.fed('bytes.png');
  for (const value of await bench.valueOf('bytes:0')) assert.ok(Math.abs(value - 85) < 5, `${value}`);
});
