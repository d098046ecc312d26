import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useSite } from '../support/playground.mjs';

const site = useSite();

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
