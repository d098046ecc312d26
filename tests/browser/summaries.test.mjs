import assert from 'node:assert/strict';
import { test } from 'node:test';
import { seriousFindings, useSite } from '../support/playground.mjs';

const site = useSite();

test('the classifier shows its loss, boundary and weights changing while it trains', async (t) => {
  const bench = await site.visit(t, '#example=classifier');
  const { page } = bench;
  await page.locator('.cards tensor-view').waitFor();
  const look = () =>
    page.locator('.cards').evaluate((cards) => ({
      loss: parseFloat(cards.querySelector('.readout').textContent),
      boundary: cards.querySelector('canvas')?.toDataURL(),
      weights: cards.querySelector('tensor-view').tensor?.data.join(),
    }));
  await page.locator('.pictures canvas').waitFor();
  const early = await look();
  await bench.ended();
  await bench.shows('figure:has(.pictures)', 'at step 160');
  const late = await look();
  assert.ok(late.loss < early.loss && late.loss < 0.05, `the loss went from ${early.loss} to ${late.loss}`);
  assert.notEqual(late.boundary, early.boundary);
  assert.notEqual(late.weights, early.weights);
  assert.deepEqual(await seriousFindings(page), []);

  assert.ok(await bench.graph.isHidden());
  await bench.button('Show the graph and inspector').click();
  assert.ok(await bench.graph.isVisible());
});

test('an endless loop draws as it goes, in bounded memory, and can be stopped', async (t) => {
  const bench = await site.visit(t);
  await bench.start(
    `for (let i = 0; ; i++) tf.summary.scalar('<b>wave</b>', i === 7 ? NaN : Math.sin(i / 500));`,
  );
  await bench.shows('figure', /<b>wave<\/b>.*first NaN or infinity at step 7; 1 in \d+ drawn/);
  await bench.button('Stop').click();
  const pieces = (await bench.page.locator('.plot path').getAttribute('d')).match(/[ML]/g).length;
  assert.ok(pieces > 1000 && pieces < 2100, `${pieces} points are drawn`);
  await bench.run('console.log(1);');
  assert.ok(await bench.page.locator('.summaries').isHidden());
});

test('pictures keep their colours, and names past the limit are mentioned', async (t) => {
  const bench = await site.visit(t);
  await bench.run(`tf.summary.image('grey', tf.constant([0, 1], tf.float32, [1, 1, 2, 1]));
tf.summary.image('bytes', tf.constant([10, 20, 30], tf.uint8, [1, 1, 1, 3]));
for (let i = 0; i < 40; i++) tf.summary.scalar('s' + i, i);`);
  await bench.shows('.summaries', 'Only the first 24 names');
  await bench.shows('figure', '21 at step 0');
  const pixels = await bench.page
    .locator('.pictures canvas')
    .evaluateAll((all) =>
      all.map((canvas) => [...canvas.getContext('2d').getImageData(0, 0, canvas.width, 1).data]),
    );
  assert.deepEqual(pixels, [
    [0, 0, 0, 255, 255, 255, 255, 255],
    [10, 20, 30, 255],
  ]);
});
