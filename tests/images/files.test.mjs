// PNG and JPEG files, and pixels for a canvas.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import * as tf from 'tensorscope';
import { frozen } from '../support/drops.mjs';

const CASES = JSON.parse(readFileSync(new URL('files.json', import.meta.url), 'utf8'));
/** libjpeg rounds differently, and smooths the colour that the progressive file subsamples. */
const JPEG_GAPS = { 'grey.jpg': 4, 'full.jpg': 5, 'progressive.jpg': 12 };
const bytesOf = (text) => Buffer.from(text, 'base64');
const fileNamed = (wanted) => bytesOf(CASES.find(({ name }) => name === wanted).file);
const worstGap = (a, b) => Math.max(...Array.from(a, (value, i) => Math.abs(value - b[i])));

function scratchFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), 'images-'));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

for (const { name, file, images } of CASES) {
  test(`${name} decodes as in TensorFlow`, () => {
    for (const [channels, [shape, pixels]] of Object.entries(images)) {
      const image = tf.io.decodeImage(bytesOf(file), Number(channels)).numpy();
      assert.deepEqual(image.shape, shape);
      const allowed = JPEG_GAPS[name] ?? Number(channels === '1');
      const gap = worstGap(image.data, bytesOf(pixels));
      assert.ok(gap <= allowed, `with ${channels} channels it is off by ${gap}`);
    }
  });
}

test('PNG keeps every value', () => {
  const side = fc.integer({ min: 1, max: 9 });
  const shapes = fc.tuple(side, side, fc.integer({ min: 1, max: 4 }));
  const roundTrip = (shape, dtype) => {
    const image = tf.cast(tf.random.statelessUniform(shape, [1, 2], 0, 65536, 'int32'), dtype);
    assert.deepEqual(
      tf.io.decodePng(tf.io.encodePng(image), { dtype }).numpy().tolist(),
      image.numpy().tolist(),
    );
  };
  fc.assert(fc.property(shapes, fc.constantFrom('uint8', 'uint16'), roundTrip), { seed: 1, numRuns: 40 });
});

test('a dataset reads, decodes, augments and resizes files', (t) => {
  const path = join(scratchFolder(t), 'grey.jpg');
  tf.io.writeFile(path, tf.io.encodeJpeg(tf.cast(tf.fill([9, 12, 3], 100), 'uint8')));
  const load = (file) => {
    const image = tf.image.randomFlipLeftRight(tf.io.decodeJpeg(tf.io.readFile(file), 3));
    const turned = tf.image.rot90(
      tf.image.randomCrop(image, [6, 8, 3]),
      tf.random.uniform([], 0, 4, 'int32'),
    );
    return tf.image.resize(turned, [2, 2], 'area');
  };
  const [batch] = tf.data.Dataset.fromTensorSlices([path, path]).map(load).batch(2);
  assert.deepEqual(batch.shape, [2, 2, 2, 3]);
  assert.ok(worstGap(batch.numpy().data, Array(24).fill(100)) < 1.5);
});

test('pixels go to a tensor and back without a page', () => {
  const pixels = { height: 1, width: 2, data: Uint8ClampedArray.of(1, 2, 3, 255, 4, 5, 6, 255) };
  assert.deepEqual(tf.image.toPixels(tf.image.fromPixels(pixels)), pixels);
});

test('bad files and images are refused', () => {
  assert.throws(() => tf.io.decodePng('cat.png'), /decodePng: .*neither PNG nor JPEG/);
  for (const name of ['RGB.png', 'full.jpg'])
    assert.throws(() => tf.io.decodeImage(fileNamed(name).subarray(0, -20)), tf.errors.InvalidArgumentError);
  assert.throws(() => tf.io.encodePng(tf.ones([2, 2, 3])), /convertImageDtype/);
  assert.throws(() => tf.image.toPixels(tf.ones([1, 2, 2, 3])), /toPixels/);
  assert.throws(() => tf.image.fromPixels({}), /no pixels/);
});

test('the command feeds a picture, in the range that is asked for', (t) => {
  const folder = scratchFolder(t);
  const [model, picture] = [join(folder, 'model.pb'), join(folder, 'Red.PNG')];
  writeFileSync(
    model,
    frozen(() => tf.identity(tf.compat.v1.placeholder('float32', [null, 1, 1, 3], 'x'), 'y')),
  );
  tf.io.writeFile(picture, tf.io.encodePng(tf.tile(tf.constant([[[255, 0, 0]]], 'uint8'), [4, 4, 1])));
  const cli = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
  const { stdout, stderr } = spawnSync(
    process.execPath,
    [cli, 'run', model, '--feed', picture, '--range=-1,1', '--json'],
    { encoding: 'utf8' },
  );
  assert.match(stderr, /RGB, from -1 to 1/);
  assert.match(stdout, /1,-1,-1/);
});
