// The playground's main paths, in Firefox.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { serve } from '../../scripts/static-server.mjs';
import { launchFirefox } from '../support/firefox.mjs';
import { PRINTED } from '../support/lessons.mjs';
import { BUILD_FOLDER } from '../support/playground.mjs';
import { assertExportRenders } from '../support/rsvg.mjs';

const MODEL = `
  node { name: "x" op: "Placeholder" attr { key: "dtype" value { type: DT_FLOAT } } }
  node { name: "squared" op: "Square" input: "x" attr { key: "T" value { type: DT_FLOAT } } }`;

const browser = await launchFirefox();
const server = await serve(BUILD_FOLDER);
after(() => {
  server.close();
  return browser.close();
});

/** In the page: the first visible match that holds the text, in any shadow root. */
function search(selector, text) {
  const roots = [document];
  for (const root of roots)
    for (const { shadowRoot } of root.querySelectorAll('*')) if (shadowRoot) roots.push(shadowRoot);
  return roots
    .flatMap((root) => [...root.querySelectorAll(selector)])
    .find((each) => each.textContent.includes(text) && each.checkVisibility({ visibilityProperty: true }));
}

async function visit(t, path = '', viewport = { width: 1280, height: 800 }) {
  const context = await browser.createBrowserContext();
  const page = await context.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(String(error)));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  await page.setViewport(viewport);
  await page.goto(new URL(path, `${server.url}site/`).href);
  const find = (selector, text = '') => page.waitForFunction(search, { polling: 50 }, selector, text);
  const click = async (selector, text) => (await find(selector, text)).click();
  async function enter(selector, text) {
    await (await find(selector)).focus();
    await page.keyboard.type(`${text}\n`);
  }
  async function run(code) {
    await find('.bench[data-state=ended]');
    await click('.cm-content');
    await page.keyboard.down('Control');
    await page.keyboard.press('a');
    await page.keyboard.up('Control');
    await page.keyboard.type(code);
    await click('button.primary', 'Run');
  }
  async function inspected(name) {
    const view = await find(`.inspector[data-showing="${name}"] tensor-view`);
    return view.evaluate(({ tensor }) => Array.from(tensor.data));
  }
  return { page, find, click, enter, run, inspected };
}

test('Firefox: a lesson runs, is drawn and exported, and shows the value and the line of a node', async (t) => {
  const { page, find, click, enter, inspected } = await visit(t);
  assert.deepEqual(await inspected('outer/sum:0'), [7, 19, 31]);
  await find('.lines', PRINTED['name-scopes'].replaceAll('\n', ''));
  await click('.node[data-id="outer/c_1"]');
  assert.deepEqual(await inspected('outer/c_1:0'), [10, 20, 30]);
  await find('.origin-line', 'const b = ');
  await enter('.lookup input', 'outer/inner/mul:0');
  assert.deepEqual(await inspected('outer/inner/mul:0'), [2, 4, 6]);
  await assertExportRenders(page);
});

test('Firefox: an error finds its line, an endless loop stops, and edits are kept and shared', async (t) => {
  const { page, find, click, run } = await visit(t, '#scratch');
  await run('const a = tf.zeros([2]);\na.add(tf.zeros([3]));');
  await find('.line.problem', 'line 2');
  await run('for (;;);');
  await click('button:enabled', 'Stop');
  await find('.status', 'Stopped');
  await run('console.log(tf.range(3).mul(7));');
  await find('.line', '14');
  await page.reload();
  await find('.line', '14');
  await click('#share');
  const reader = await visit(t, await (await find('#link')).evaluate(({ value }) => value));
  await reader.find('#notice', 'has not been run');
  await reader.find('.cm-line', 'console.log(tf.range(3).mul(7));');
});

test('Firefox: the first NaN is found, and summaries are drawn', async (t) => {
  const { find, click, run, inspected } = await visit(t, '#scratch');
  await run('const x = tf.constant([1.5, -1]);\nconst root = tf.sqrt(x);\nconst y = root.add(1);');
  await inspected('y:0');
  await click('button', 'Find the first NaN');
  await find('.message', 'line 2');
  await run("for (const step of [1, 2, 3]) tf.summary.scalar('loss', 1 / step, step);");
  await find('.cards figure path');
});

test('Firefox: a model is opened, fed and profiled', async (t) => {
  const { page, find, click, enter, inspected } = await visit(t, '#scratch');
  await find('.bench[data-state=ended]');
  await page.evaluate((text) => {
    const [input, chosen] = [document.querySelector('#model-files'), new DataTransfer()];
    chosen.items.add(new File([text], 'square.pbtxt'));
    input.files = chosen.files;
    input.dispatchEvent(new Event('change'));
  }, MODEL);
  await click('.node[data-id="squared"]');
  await enter('#feed-0', '[2, 3]');
  assert.deepEqual(await inspected('squared:0'), [4, 9]);
  await click('button', 'Profile');
  await find('.heat-key');
});

test("Firefox: a phone's tabs lead to the graph and the value", async (t) => {
  const { find, click, inspected } = await visit(t, '#example=placeholders', { width: 390, height: 760 });
  await find('.line', '212');
  await click('[role=tab]', 'Graph');
  await click('.node[data-id="celsius"]');
  await click('[role=tab]', 'Value');
  assert.deepEqual(await inspected('celsius:0'), [-40, 0, 20, 35]);
});

test("Firefox: an article's demo runs", async (t) => {
  const { inspected } = await visit(t, 'article.html');
  assert.equal((await inspected('multiply:0')).at(-1), 54);
});
