// The page around the workbench: lessons, addresses, saved edits, links, themes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { deflateSync } from 'node:zlib';
import { LESSON_IDS, PRINTED } from '../support/lessons.mjs';
import { seriousFindings, useSite } from '../support/playground.mjs';

const site = useSite();
const linkTo = (code) => `#code=1.${deflateSync(code).toString('base64url')}`;

test('the first visit shows a lesson already drawn, accessibly', async (t) => {
  const { page, graph, inspected } = await site.visit(t);
  await graph.getByText('inner_1').first().waitFor();
  assert.deepEqual(await inspected('outer/sum:0'), [7, 19, 31]);
  assert.deepEqual(await seriousFindings(page), []);
});

test('every lesson prints what it does in Node, and shows a value', async (t) => {
  const { page, printed, ended, button } = await site.visit(t, `#example=${LESSON_IDS[0]}`);
  for (const [i, id] of LESSON_IDS.entries()) {
    await page.waitForFunction(
      (index) =>
        document.querySelector('select').selectedIndex === index &&
        document.title.startsWith(
          document.querySelector('select').selectedOptions[0].text.replace(/^\d+\. /, ''),
        ),
      i,
    );
    await ended();
    await page.locator('.inspector[data-showing]:visible, .cards figure').first().waitFor();
    assert.equal(new URL(page.url()).hash, `#example=${id}`);
    assert.equal(await printed(), PRINTED[id], id);
    assert.deepEqual(await seriousFindings(page), [], id);
    await button('Next lesson').click();
  }
});

test('a phone in the dark gets a page that fits, and the theme can be changed for good', async (t) => {
  const options = { viewport: { width: 360, height: 740 }, colorScheme: 'dark' };
  const { page, inspected, button } = await site.visit(t, '#example=placeholders', options);
  const red = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)));
  await page.getByRole('tab', { name: 'Value' }).click();
  await inspected('fahrenheit:0');
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  assert.deepEqual(await seriousFindings(page), []);
  assert.ok((await red()) < 64);
  await button('Dark theme').click();
  await page.reload();
  assert.ok((await red()) > 192);
});

test('edits run after a pause, survive a reload, and can be reset', async (t) => {
  const { page, type, shows, code, button } = await site.visit(t, '#example=values');
  await shows('.line', 'hello');
  await type('console.log(6 * 7)');
  await shows('.line', '42');
  await page.reload();
  await shows('.line', '42');
  assert.equal(await code(), 'console.log(6 * 7)');
  await button('Reset').click();
  await shows('.line', 'hello');
});

test('a shared program waits to be run, and leaves saved edits alone', async (t) => {
  const author = await site.visit(t, '#scratch');
  await author.run('console.log("é😀", 40 + 2)');
  await author.button('Share').click();
  await author.page.locator('dialog[open]').waitFor();
  const link = await author.page.getByLabel('Link').inputValue();

  const { page, run, shows, code, printed, button } = await site.visit(t, '#scratch');
  await run('console.log("mine")');
  await page.goto(link);
  await shows('#notice', 'has not been run');
  assert.equal(await code(), 'console.log("é😀", 40 + 2)');
  await page.clock.install();
  await page.locator('.cm-content').press('Enter');
  await page.clock.fastForward(10_000);
  assert.equal(await page.locator('.bench').getAttribute('data-state'), 'waiting');
  assert.equal(await printed(), '');
  await button('Run').click();
  await shows('.line', 'é😀 42');
  await page.goto(site.url);
  await shows('.line', 'mine');
});

test('a damaged link is explained, over a page that works', async (t) => {
  const { page, shows, run, printed } = await site.visit(t);
  const whole = linkTo('console.log("a program that is long enough to be cut")');
  for (const [fragment, explanation] of [
    [whole.slice(0, -6), 'damaged'],
    ['#code=2.abc', 'newer playground'],
    ['#code=1.%%%', 'damaged'],
    [linkTo(' '.repeat(2 ** 21)), 'at most 1 MB'],
    ['#code=', 'damaged'],
    ['#example=<b>x</b>', "no lesson '<b>x</b>'"],
  ]) {
    await page.goto(site.url + fragment);
    await shows('#notice', explanation);
  }
  await run('console.log("fine")');
  assert.equal(await printed(), 'fine');
});

test('the panes can be resized by pointer and by keyboard', async (t) => {
  const { page, ended, inspector } = await site.visit(t);
  await ended();
  const before = await inspector.boundingBox();
  await page.getByRole('separator', { name: 'Top of the inspector' }).press('ArrowUp');
  await page.mouse.move(before.x - 1, 300);
  await page.mouse.down();
  await page.mouse.move(400, 300);
  await page.mouse.up();
  const after = await inspector.boundingBox();
  assert.ok(after.height > before.height + 30);
  assert.ok(Math.abs(after.x - 400) <= 2);
});

test('the keyboard gets into the editor and out of it', async (t) => {
  const { page, ended, editor } = await site.visit(t, '#example=values');
  await ended();
  await editor.focus();
  // The splitter, the console, and the first tensor in it.
  for (let stop = 0; stop < 3; stop++) await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await page.locator('.inspector[data-showing="scalar:0"]').waitFor();
});
