import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { serve } from '../../scripts/static-server.mjs';
import { launchChromium, openPage } from '../support/browser.mjs';

let server, browser;

before(async () => {
  server = await serve(fileURLToPath(new URL('../..', import.meta.url)));
  browser = await launchChromium();
});

after(() => {
  server.close();
  return browser?.close();
});

const open = () => openPage(browser, `${server.url}tests/browser/pages/plain-import.html`);

test('a page with no bundler computes, having asked only its own host', async () => {
  const { page, problems, requests } = await open();
  const shown = await page
    .textContent('output:not(:empty)', { timeout: 10_000 })
    .catch(() => problems.join('\n'));
  assert.equal(shown, 'tf.Tensor(\n[[ 7. 10.]\n [15. 22.]], shape=(2, 2), dtype=float32)');
  assert.deepEqual(problems, []);
  const elsewhere = requests.filter((url) => !url.startsWith(server.url));
  assert.deepEqual(elsewhere, []);
  assert.equal(requests.filter((url) => url.endsWith('.wasm')).length, 1);
});

test('graphs, gradients and errors work in a page', async () => {
  const { page, problems } = await open();
  const answers = await page.evaluate(async () => {
    const tf = await import('tensorscope');
    const v1 = tf.compat.v1;
    v1.disableV2Behavior();
    const x = v1.placeholder(tf.float32, [null], { name: 'x' });
    const y = v1.nameScope('outer', () => tf.multiply(x, x, { name: 'y' }));
    const session = new v1.Session();
    const values = session.run(['outer/y:0', tf.gradients(y, [x])[0]], { feedDict: { 'x:0': [1, 2, 3] } });
    let refusal;
    try {
      session.run(y);
    } catch (error) {
      refusal = error.constructor.name;
    }
    return { values: values.map(String), refusal };
  });
  assert.deepEqual(answers, { values: ['[1. 4. 9.]', '[2. 4. 6.]'], refusal: 'InvalidArgumentError' });
  assert.deepEqual(problems, []);
});

// The build for browsers makes its namespaces in another way than Node's.
test('a page has the names that Node has, for the same things', async () => {
  const outline = async () => {
    const lines = [];
    const visit = (path, value) => {
      if (typeof value === 'function' && /^class\b/.test(Function.prototype.toString.call(value)))
        lines.push(`${path} class ${value.name}`);
      else if (typeof value !== 'object' || value === null)
        lines.push(`${path} ${value?.signature ?? typeof value}`);
      else for (const name of Object.keys(value).sort()) visit(`${path}.${name}`, value[name]);
    };
    visit('tf', await import('tensorscope'));
    return lines;
  };
  const { page } = await open();
  const inNode = await outline();
  assert.ok(inNode.includes('tf.compat.v1.nn.softmax softmax(logits, axis?, name?, dim?)'));
  assert.ok(inNode.includes('tf.Operation class Operation'));
  assert.deepEqual(await page.evaluate(outline), inNode);
});
