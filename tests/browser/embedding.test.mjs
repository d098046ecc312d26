// The three elements under a page's own styles, and on a bad network.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useSite, workbenchIn } from '../support/playground.mjs';

const site = useSite();
const CODE = 'const tripled = tf.constant([1, 2]).mul(3);';
const ELEMENTS = `<tensor-view></tensor-view><graph-view></graph-view><tensor-demo graph>${CODE}</tensor-demo>`;

async function embed(t, body, options) {
  const { page } = await site.visit(t, 'article.html', options);
  await page.evaluate((body) => (document.body.innerHTML = body), body);
  return page;
}

test('the elements have a width in a flex row and in a float, and stay inside the page', async (t) => {
  const page = await embed(t, `<div id="row" style="display: flex">${ELEMENTS}</div>`);
  await page.locator('.cm-editor').waitFor();
  for (const [style, width] of [
    ['display: flex', 1360],
    ['float: left', 1360],
    ['display: grid; justify-items: center', 360],
  ]) {
    await page.setViewportSize({ width, height: 800 });
    const boxes = await page.locator('#row').evaluate((row, style) => {
      row.style.cssText = style;
      return Array.from(row.children, (each) => each.getBoundingClientRect().toJSON());
    }, style);
    for (const box of boxes) assert.ok(box.width > 250 && box.right <= width, `${style}: ${box.width}`);
  }
});

test('`hidden` hides a demo, before it has started and after', async (t) => {
  const page = await embed(t, `<tensor-demo hidden>${CODE}</tensor-demo>`);
  const demo = page.locator('tensor-demo');
  assert.equal(await demo.isVisible(), false);
  await demo.evaluate((element) => (element.hidden = false));
  assert.deepEqual(await workbenchIn(demo, page).inspected('tripled:0'), [3, 6]);
  await demo.evaluate((element) => (element.hidden = true));
  assert.equal(await demo.isVisible(), false);
});

test("a demo's colours reach its views", async (t) => {
  const page = await embed(t, `<tensor-demo graph style="--ts-text: rgb(1, 2, 3)">${CODE}</tensor-demo>`);
  for (const part of ['graph-view .tree', 'tensor-view .name'])
    assert.equal(await page.locator(part).evaluate((each) => getComputedStyle(each).color), 'rgb(1, 2, 3)');
});

test('a demo whose editor cannot be fetched shows its code, and says that it has not run', async (t) => {
  const page = await site.browser.newPage();
  t.after(() => page.close());
  await page.route(/workbench-\w+\.js/, (route) => route.abort());
  await page.goto(`${site.url}article.html`);
  const demo = page.locator('tensor-demo').first();
  assert.match(await demo.getByRole('alert').textContent(), /could not be loaded, so this code has not run/);
  assert.match(await demo.locator('pre').textContent(), /^const .*\.mul\(/s);
});
