// The playground never loses what was typed.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { deflateSync } from 'node:zlib';
import { LESSON_IDS } from '../support/lessons.mjs';
import { seriousFindings, useSite, workbenchIn } from '../support/playground.mjs';

const site = useSite();

/** Gives a function that opens tabs which share their storage. `saved` is in that storage from the start. */
async function browserWith(t, saved = {}) {
  const localStorage = Object.entries(saved).map(([key, value]) => ({
    name: `tensorscope.v1.${key}`,
    value,
  }));
  const storageState = { cookies: [], origins: [{ origin: new URL(site.url).origin, localStorage }] };
  const context = await site.browser.newContext({ storageState });
  const errors = [];
  context.on('weberror', (error) => errors.push(String(error.error())));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  return async (fragment) => {
    const page = await context.newPage();
    await page.goto(site.url + fragment);
    await page.locator('.bench[data-state]').waitFor();
    return { page, ...workbenchIn(page) };
  };
}

const versions = ({ page }) => page.getByLabel('Other versions');

async function restore(tab, text) {
  const label = await versions(tab).locator('option', { hasText: text }).textContent();
  await versions(tab).selectOption({ label });
  await tab.shows('.cm-line', text);
}

const graphText = (node) => `node { name: "${node}" op: "NoOp" }`;

async function openModel(tab, node) {
  const buffer = Buffer.from(JSON.stringify({ modelTopology: { node: [{ name: node, op: 'NoOp' }] } }));
  await tab.page.locator('#model-files').setInputFiles({ name: 'model.json', mimeType: '', buffer });
  await tab.graph.getByText(node).first().waitFor();
}

test('Reset can be undone after a reload, and after more typing', async (t) => {
  const tab = await site.visit(t, '#scratch', { viewport: { width: 360, height: 740 } });
  await tab.run('console.log("first")');
  await tab.button('Reset').click();
  await tab.page.reload();
  await tab.shows('.cm-line', 'x.mul(x)');
  await tab.button('Undo reset').click();
  assert.equal(await tab.code(), 'console.log("first")');

  await tab.button('Reset').click();
  await tab.type('console.log("second")');
  await restore(tab, 'first');
  await tab.page.reload();
  await restore(tab, 'second');
  assert.equal(await versions(tab).locator('option').count(), 2);
  assert.equal(await tab.page.evaluate(() => document.documentElement.scrollWidth), 360);
  assert.deepEqual(await seriousFindings(tab.page), []);
});

test('two tabs on one program each keep their text, and a third finds both', async (t) => {
  const open = await browserWith(t);
  const [left, right] = [await open('#scratch'), await open('#scratch')];
  await left.type('// left');
  await right.shows('#notice', 'another tab');
  await right.type('// right');
  await left.shows('#notice', 'another tab');
  await left.page.keyboard.type(' again');
  await versions(right).locator('option', { hasText: 'left again' }).waitFor({ state: 'attached' });
  await right.page.reload();
  await right.shows('.cm-line', '// right');
  await Promise.all([left.page.close(), right.page.close()]);

  const later = await open('#scratch');
  assert.equal(await later.code(), '// left again');
  await restore(later, '// right');
  await restore(later, '// left again');
});

test('text that a second tab opens and replaces is kept', async (t) => {
  const open = await browserWith(t);
  const first = await open('#scratch');
  await first.type('// first');
  await first.page.reload();
  const second = await open('#scratch');
  await second.shows('.cm-line', '// first');
  await second.type('// second');
  await restore(second, '// first');
});

test('models of one name have edits of their own, and edits saved by name alone are adopted', async (t) => {
  const old = 'console.log(await tf.io.loadGraph(files)); // by name';
  const tab = await (await browserWith(t, { 'code.opened=model.json': old }))('#scratch');
  await openModel(tab, 'cats');
  assert.equal(await tab.code(), old);
  await openModel(tab, 'dogs');
  assert.doesNotMatch(await tab.code(), /by name/);
  assert.match(await versions(tab).textContent(), /Another model of this name/);
  await tab.run('await tf.io.loadGraph(files); // for dogs');
  await openModel(tab, 'cats');
  assert.equal(await tab.code(), old);
  await openModel(tab, 'dogs');
  assert.match(await tab.code(), /for dogs/);
});

test('models that are served at one address in turn have edits of their own', async (t) => {
  const tab = await (await browserWith(t))('#scratch');
  let served = 'cats';
  await tab.page.context().route('**/model.pbtxt', (route) => route.fulfill({ body: graphText(served) }));
  await tab.page.goto(`${site.url}#model=model.pbtxt`);
  await tab.shows('.cm-line', 'loadModel');
  await tab.type('// for cats');
  served = 'dogs';
  await tab.page.reload();
  await tab.shows('.cm-line', 'loadModel');
  served = 'cats';
  await tab.page.reload();
  await tab.shows('.cm-line', '// for cats');
});

test('an edited shared program says so, shows its original, and stays in the menu', async (t) => {
  const link = `#code=1.${deflateSync('// theirs\r\n// too').toString('base64url')}`;
  const tab = await site.visit(t, link);
  await tab.shows('.cm-line', '// theirs');
  await tab.type('// mine');
  await tab.page.goto(`${site.url}#scratch`);
  await tab.shows('.cm-line', 'x.mul(x)');
  await tab.page.getByLabel('Lesson', { exact: true }).selectOption({ label: 'Shared, edited: // mine' });
  await tab.shows('#notice', 'your edited copy');
  assert.equal(await tab.code(), '// mine');
  await tab.button('Show the original').click();
  assert.equal(await tab.code(), '// theirs\n// too');
  await tab.button('Undo reset').click();
  assert.equal(await tab.code(), '// mine');
});

test('a program that crashed its tab waits for Run, and one that runs in another tab does not', async (t) => {
  const open = await browserWith(t);
  const doomed = await open('#scratch');
  await doomed.start('console.log("began"); await new Promise((resolve) => setTimeout(resolve, 1e6));');
  await doomed.shows('.line', 'began');
  await doomed.page.reload();
  await doomed.shows('.line', 'began');
  const beside = await open('#scratch');
  await beside.shows('.line', 'began');
  await beside.page.goto('about:blank');
  await doomed.page.keyboard.press('ControlOrMeta+Enter');
  await doomed.shows('.line', 'began');
  const devtools = await doomed.page.context().newCDPSession(doomed.page);
  devtools.send('Page.crash').catch(() => undefined);
  await doomed.page.waitForEvent('crash');

  const next = await open('');
  await next.page.reload();
  await next.shows('#notice', 'crashed');
  assert.equal(await next.page.locator('.bench').getAttribute('data-state'), 'waiting');
  await next.run('console.log("mended")');
  await next.page.reload();
  await next.shows('.line', 'mended');
});

test('saved edits v1 and share links 1 open whole', async (t) => {
  const link = 'code=1.eJxLzs8rzs9J1cvJT9dQOrzyw_wZDUo6CiYGCtoKRpoAr4wKWQ';
  const texts = {
    scratch: '// é😀 <b>\n\n\tconsole.log(1);\n',
    'example=values': '',
    [link]: '// an edit of a link',
  };
  const saved = Object.fromEntries(Object.entries(texts).map(([id, text]) => [`code.${id}`, text]));
  const open = await browserWith(t, { ...saved, opened: 'example=values', theme: 'dark' });
  const tab = await open('');
  assert.equal(new URL(tab.page.url()).hash, '#example=values');
  assert.equal(await tab.page.locator('html').getAttribute('data-theme'), 'dark');
  for (const [fragment, text] of Object.entries(texts)) {
    await tab.page.goto(`${site.url}#${fragment}`);
    await tab.page.reload();
    await tab.page.locator('.bench[data-state]').waitFor();
    assert.equal(await tab.code(), text, fragment);
  }
  await tab.button('Show the original').click();
  assert.equal(await tab.code(), 'console.log("é😀", 40 + 2)');
});

test('when storage is full the page says so, and still keeps edits while it is open', async (t) => {
  const tab = await site.visit(t, '#scratch');
  await tab.ended();
  await tab.page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException('full', 'QuotaExceededError');
    };
  });
  await tab.type('// unsaved');
  await tab.shows('#notice', 'not saving');
  await tab.button('Reset').click();
  await tab.button('Undo reset').click();
  await tab.button('Previous lesson').click();
  await tab.page.waitForFunction(() => !document.title.startsWith('Your own'));
  await tab.page.goBack();
  await tab.shows('.cm-line', '// unsaved');
});

test('Back returns to the lesson of the first visit', async (t) => {
  const { page, button, ended } = await site.visit(t);
  await ended();
  const title = await page.title();
  await button('Next lesson').click();
  await page.waitForFunction((first) => document.title !== first, title);
  await page.goBack();
  await page.waitForFunction((first) => document.title === first, title);
  assert.equal(
    await page.locator('#lessons').evaluate((menu) => menu.selectedIndex),
    LESSON_IDS.indexOf('name-scopes'),
  );
});
