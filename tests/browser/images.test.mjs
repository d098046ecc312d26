import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { serve } from '../../scripts/static-server.mjs';
import { launchChromium, openPage } from '../support/browser.mjs';

test('a page moves pixels between tensors, canvases and files, and downloads the codecs on request', async (t) => {
  const server = await serve(fileURLToPath(new URL('../..', import.meta.url)));
  t.after(server.close);
  const browser = await launchChromium();
  t.after(() => browser.close());
  const { page, problems, requests } = await openPage(
    browser,
    `${server.url}tests/browser/pages/plain-import.html`,
  );
  await page.waitForSelector('output:not(:empty)');
  const hasCodecs = () => requests.some((url) => url.includes('-codecs-'));
  assert.equal(hasCodecs(), false);
  await assert.rejects(
    page.evaluate(async () => (await import('tensorscope')).io.decodePng('')),
    /await tf.io.loadImageCodecs\(\)/,
  );

  const pixels = [
    [
      [255, 0, 0],
      [0, 128, 255],
    ],
  ];
  const { exact, jpegShape } = await page.evaluate(async (pixels) => {
    const tf = await import('tensorscope');
    const canvas = Object.assign(document.createElement('canvas'), { width: 2, height: 1 });
    canvas.getContext('2d').putImageData(tf.image.toPixels(pixels), 0, 0);
    const image = Object.assign(new Image(50, 50), { src: canvas.toDataURL() });
    await image.decode();
    const video = Object.assign(document.createElement('video'), {
      muted: true,
      srcObject: canvas.captureStream(),
    });
    const drawing = setInterval(() => canvas.getContext('2d').drawImage(image, 0, 0), 20);
    await video.play();
    clearInterval(drawing);
    await tf.io.loadImageCodecs();
    const blob = await new Promise((resolve) => canvas.toBlob(resolve));
    const decoded = tf.io.decodePng(new Uint8Array(await blob.arrayBuffer()), 3);
    const tensors = [tf.image.fromPixels(canvas), tf.image.fromPixels(image), decoded];
    return {
      exact: tensors.map((tensor) => tensor.numpy().tolist()),
      jpegShape: tf.io.decodeJpeg(tf.io.encodeJpeg(tf.image.fromPixels(video))).shape,
    };
  }, pixels);
  assert.deepEqual(exact, [pixels, pixels, pixels]);
  assert.deepEqual(jpegShape, [1, 2, 3]);
  assert.equal(hasCodecs(), true);
  assert.deepEqual(problems, []);
});
