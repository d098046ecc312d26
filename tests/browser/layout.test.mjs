// How the playground shares out a small screen, and keeps the reader's place.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { seriousFindings, useSite } from '../support/playground.mjs';
import { assertExportRenders } from '../support/rsvg.mjs';

const site = useSite();
const LAPTOP = { viewport: { width: 1280, height: 640 } };
const PHONE = { viewport: { width: 360, height: 740 } };

const heightOf = async (locator) => (await locator.boundingBox()).height;
const twoFrames = (page) =>
  page.evaluate(() => new Promise((resume) => requestAnimationFrame(() => requestAnimationFrame(resume))));

/** In the page: a box for each line on the screen that the element's text takes. */
function textRows(element) {
  const range = new Range();
  range.selectNodeContents(element.querySelector('span') ?? element);
  return Array.from(range.getClientRects(), (box) => box.toJSON());
}

test("the console keeps the reader's place from run to run, past an error, but not for another program", async (t) => {
  const { page, run, ended, shows } = await site.visit(t, '#scratch', LAPTOP);
  const lines = page.locator('.lines');
  const counting = (count) => `for (let i = 0; i < ${count}; i++) console.log(i);`;
  const scrollAfter = async (action) => {
    await action;
    await twoFrames(page);
    return lines.evaluate((box) => ({
      top: box.scrollTop,
      isAtEnd: box.scrollHeight - box.scrollTop - box.clientHeight < 2,
    }));
  };
  await ended();
  assert.equal((await scrollAfter(run(counting(25)))).top, 0);
  await lines.evaluate((box) => (box.scrollTop = 100));
  assert.equal((await scrollAfter(run(counting(26)))).top, 100);
  assert.ok((await scrollAfter(run(`${counting(26)} oops;`))).isAtEnd);
  await scrollAfter(run('const = half typed'));
  assert.equal((await scrollAfter(run(counting(90)))).top, 100);
  await lines.evaluate((box) => (box.scrollTop = box.scrollHeight));
  assert.ok((await scrollAfter(run(counting(20)))).isAtEnd);
  assert.ok((await scrollAfter(run(counting(28)))).isAtEnd);
  await page.goto(`${site.url}#example=values`);
  assert.deepEqual(await scrollAfter(shows('.line', 'hello')), { top: 0, isAtEnd: false });
});

test('the console can be made taller and shorter', async (t) => {
  const { page, ended } = await site.visit(t, '', LAPTOP);
  await ended();
  const [pane, line] = [
    page.locator('.console'),
    page.getByRole('separator', { name: 'Top of the console' }),
  ];
  const before = await pane.boundingBox();
  await line.press('ArrowDown');
  assert.ok((await heightOf(pane)) < before.height - 20);
  await page.mouse.move(200, (await pane.boundingBox()).y - 1);
  await page.mouse.down();
  await page.mouse.move(200, 200);
  await page.mouse.up();
  assert.ok(Math.abs((await pane.boundingBox()).y - 200) <= 3);
});

test('on a short screen, feeds and a profile leave room for the drawing and the value', async (t) => {
  const { page, run, ended, button, graph, inspector } = await site.visit(t, '#scratch', LAPTOP);
  await ended();
  await run(`const v1 = tf.compat.v1;
    tf.constant(1).add(1);
    v1.disableV2Behavior();
    const inputs = [...'abcd'].map((name) => v1.placeholder(tf.float32, [], { name }));
    new v1.Session().run(tf.addN(inputs), { feedDict: inputs.map((input) => [input, 1]) });`);
  await button('Profile').click();
  await graph.locator('.heat-key').waitFor();
  assert.ok((await heightOf(graph.locator('.stage'))) >= 220);
  assert.ok((await heightOf(inspector)) >= 160);
  assert.equal(await page.evaluate(() => document.documentElement.scrollHeight), 640);
});

test('on a short screen, a large value gets more room than a small one', async (t) => {
  const { run, inspected, inspector } = await site.visit(t, '#example=creating', LAPTOP);
  await inspected('waves:0');
  assert.ok((await heightOf(inspector.locator('.room'))) >= 125);
  await run('const small = tf.zeros([2, 3]);');
  await inspected('small:0');
  assert.ok((await heightOf(inspector)) < 200);
});

test('the tree shows how a long name ends', async (t) => {
  const { run, ended, graph } = await site.visit(t, '#scratch', LAPTOP);
  await ended();
  await run(`tf.compat.v1.disableV2Behavior();
    tf.constant(1, { name: 'a_very_long_name_for_the_first_convolution_weights_7' });`);
  const tree = await graph.getByRole('tree').boundingBox();
  const [ending] = await graph.getByRole('tree').getByText('weights_7').evaluate(textRows);
  assert.ok(ending.left > tree.x && ending.right < tree.x + tree.width);
});

test("a lesson's comment wraps as a paragraph, under its own first word", async (t) => {
  const { page, ended } = await site.visit(t, '#example=name-scopes', PHONE);
  await ended();
  const comment = page.locator('.cm-line', { hasText: 'In a graph every op' });
  assert.match(await comment.textContent(), /as a box\.$/);
  const [first, second] = await comment.evaluate(textRows);
  const last = (await comment.evaluate(textRows)).at(-1);
  assert.ok(second && last.top > first.top);
  assert.ok(last.left > first.left + 15 && last.left < first.left + 30);
});

test("the header's links and buttons share a baseline", async (t) => {
  const { page } = await site.visit(t, '', LAPTOP);
  const [[link], [button]] = await Promise.all(
    ['header a', '#share'].map((selector) => page.locator(selector).first().evaluate(textRows)),
  );
  assert.ok(Math.abs(link.bottom - button.bottom) < 0.1, `${link.bottom} and ${button.bottom}`);
});

test('a phone has a tab each for code, graph and value, and none needs the page to scroll', async (t) => {
  const { page, shows, editor, graph, inspector, inspected } = await site.visit(
    t,
    '#example=placeholders',
    PHONE,
  );
  const tab = (name) => page.getByRole('tab', { name, exact: true });
  const panes = [editor, graph, inspector, page.locator('.feeds')];
  const visible = () => Promise.all(panes.map((pane) => pane.isVisible()));
  await shows('.line', '212');
  assert.deepEqual(await visible(), [true, false, false, false]);
  await tab('Code').press('ArrowRight');
  assert.deepEqual(await visible(), [false, true, false, false]);
  assert.ok((await heightOf(graph.locator('.stage'))) > 350);
  await graph.locator('.node[data-id="celsius"]').click();
  await tab('Value').click();
  assert.deepEqual(await visible(), [false, false, true, true]);
  assert.deepEqual(await inspected('celsius:0'), [-40, 0, 20, 35]);
  assert.deepEqual(await seriousFindings(page), []);
  await tab('Code').click();
  await page.locator('.printed', { hasText: '212' }).click();
  assert.equal(await tab('Value').getAttribute('aria-selected'), 'true');
  assert.equal(await page.evaluate(() => document.documentElement.scrollHeight), 740);
});

test('a model opened on a phone shows its graph', async (t) => {
  const { page, ended, graph } = await site.visit(t, '#scratch', PHONE);
  await ended();
  const buffer = Buffer.from('node { name: "start" op: "NoOp" }');
  await page.locator('#model-files').setInputFiles({ name: 'model.pbtxt', mimeType: 'text/plain', buffer });
  await graph.locator('.node[data-id="start"]').waitFor();
  assert.equal(await page.getByRole('tab', { name: 'Graph' }).getAttribute('aria-selected'), 'true');
});

test('an exported SVG renders outside a browser', async (t) => {
  const { page, ended, valueOf } = await site.visit(t, '#example=placeholders');
  await ended();
  await valueOf('scaled:0');
  await assertExportRenders(page);
});
