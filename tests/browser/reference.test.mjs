import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useSite } from '../support/playground.mjs';

const site = useSite();
const BATCH_SIZE = 40;
const FRACTION = /\d+\.\d*(?:e[-+]\d+)?/g;

/** The page was made by Node's engine. A browser's fuses multiply-adds, so last digits and their padding may differ. */
function readsAlike(a, b) {
  const [wordsA, wordsB] = [a, b].map((text) => text.replace(FRACTION, '#').replace(/\s/g, ''));
  const [numbersA, numbersB] = [a, b].map((text) => (text.match(FRACTION) ?? []).map(Number));
  return wordsA === wordsB && numbersA.every((x, i) => Math.abs(x - numbersB[i]) <= 1e-5 * x + 1e-7);
}

test("the reference finds Python's spelling, and its examples open in the playground", async (t) => {
  const bench = await site.visit(t);
  const { page } = bench;
  await page.getByRole('link', { name: 'Reference' }).click();
  await page.getByRole('searchbox').fill('reduce_sum');
  const best = page.locator('#matches article').first();
  assert.equal(await best.locator('h3').textContent(), 'tf.math.reduceSum');
  const result = await best.locator('.output').textContent();
  assert.match(result, /^tf\.Tensor\(/);
  await best.getByRole('link', { name: 'Try it' }).click();
  await bench.shows('.cm-line', 'reduceSum');
  await page.getByRole('button', { name: /^Run/ }).first().click();
  await bench.shows('.line', 'tf.Tensor');
  assert.equal(await bench.printed(), result);
});

test('search covers the ops, says when it finds nothing, and gives way to a link', async (t) => {
  const { page } = await site.visit(t, 'reference.html', { viewport: { width: 380, height: 700 } });
  const search = page.getByRole('searchbox');
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  await search.fill('TopKV2');
  assert.match(
    await page.locator('#matches tr', { hasText: /^TopKV2/ }).textContent(),
    /input, k → values, indices/,
  );
  await search.fill('<b>nothing');
  assert.equal(await page.getByRole('status').textContent(), 'Nothing found for “<b>nothing”.');
  await page.getByRole('navigation').getByRole('link', { name: 'tf.nn', exact: true }).click();
  assert.ok(await page.locator(':target > h2', { hasText: 'tf.nn' }).isVisible());
  const broken = await page.evaluate(() =>
    [...document.querySelectorAll('a[href^="#"]')]
      .map(({ hash }) => hash.slice(1))
      .filter((id) => !document.getElementById(id)),
  );
  assert.deepEqual(broken, []);
});

test('search takes words, calls and methods, and Back returns to its results', async (t) => {
  const { page } = await site.visit(t, 'reference.html');
  const search = page.getByRole('searchbox');
  const best = page.locator('#matches article').first().locator('h3 a, dt a').first();
  for (const [query, name] of [
    ['tf.matmul()', 'tf.linalg.matmul'],
    ['y = tf.reduce_sum(x, axis=1)', 'tf.math.reduceSum'],
    ['reduce mean', 'tf.math.reduceMean'],
    ['Session.run', 'tf.compat.v1.Session.run'],
    ['matrix multiplication', 'tf.linalg.matmul'],
    ['matrix multiply', 'tf.linalg.matmul'],
  ]) {
    await search.fill(query);
    assert.equal(await best.textContent(), name, query);
  }
  const assertResultsAreBack = async () => {
    await page.goBack();
    assert.equal(await best.textContent(), 'tf.linalg.matmul');
    assert.equal(await search.inputValue(), 'matrix multiply');
  };
  await best.click();
  const { y } = await page.locator('#all :target').boundingBox();
  assert.ok(y >= 0 && y < 200, `the entry is at ${y}`);
  await assertResultsAreBack();
  await page.locator('#matches').getByRole('link', { name: 'Try it' }).first().click();
  await page.locator('.cm-line').first().waitFor();
  await assertResultsAreBack();
});

test('examples, pasted into the playground, print what the page shows', async (t) => {
  const bench = await site.visit(t, 'reference.html');
  const examples = await bench.page
    .locator('#all figure')
    .evaluateAll((figures) =>
      figures.map((figure) => [...figure.querySelectorAll('pre')].map((pre) => pre.textContent)),
    );
  const all = [...new Map(examples)];
  await bench.page.goto(`${site.url}#scratch`);
  const differences = [];
  // A worker for each would take minutes, so they run in batches, with the library reset between them.
  while (all.length) {
    const batch = all.splice(0, BATCH_SIZE);
    await bench.run(batch.map(([program]) => `{\n${program}\n}\ntf.reset();`).join("\nconsole.log('§');\n"));
    const outputs = (await bench.printed()).split('§').map((text) => text.trim());
    batch.forEach(([program, shown = ''], i) => {
      if (!readsAlike(outputs[i] ?? '', shown)) differences.push({ program, shown, printed: outputs[i] });
    });
  }
  assert.deepEqual(differences, []);
});
