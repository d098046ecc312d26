import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { serve } from '../../scripts/static-server.mjs';
import { launchChromium, openPage } from '../support/browser.mjs';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const ISOLATED = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};
const STRICT = "script-src 'self' 'wasm-unsafe-eval'";
const relaxedSimd = existsSync(`${ROOT}/dist/tensorscope-relaxed.wasm`);

let browser, cdn;

before(async () => {
  cdn = await serve(ROOT, { headers: { 'Access-Control-Allow-Origin': '*' } });
  browser = await launchChromium();
});

after(() => {
  cdn.close();
  return browser?.close();
});

async function open(t, headers) {
  const server = await serve(ROOT, { headers });
  const opened = await openPage(browser, `${server.url}tests/browser/pages/empty.html`);
  t.after(() => opened.page.close().finally(server.close));
  return opened;
}

// Runs in a page or a worker.
async function compute({ from = '/', patienceMs }) {
  const tf = await import(`${from}dist/tensorscope.js`);
  const { startThreads } = await import(`${from}tests/support/threads.mjs`);
  await startThreads(tf, 2, patienceMs);
  tf.config.threading.setIntraOpParallelismThreads(2);
  const x = tf.random.uniform([300, 300], 1, 2, tf.int32);
  const text = tf.strings.upper('a long enough string'.repeat(2)).numpy().data[0].slice(0, 6);
  const answer = `${tf.reduceMin(tf.matmul(x, x)).numpy()} ${text}`;
  return { answer, ...tf.sysconfig.getBuildInfo() };
}

const ALONE = { answer: '300 A LONG', relaxedSimd, sharedMemory: false, threads: 1 };
const SHARED = { ...ALONE, sharedMemory: true, threads: 2 };
const enginesOf = (requests) =>
  requests.filter((url) => url.endsWith('.wasm')).map((url) => url.split('/').pop());

test('a browser without relaxed SIMD gets only the plain engine', async (t) => {
  const { page, requests } = await open(t);
  await page.evaluate(() => void (WebAssembly.validate = () => false));
  assert.deepEqual(await page.evaluate(compute, { patienceMs: 100 }), { ...ALONE, relaxedSimd: false });
  assert.deepEqual(enginesOf(requests), ['tensorscope.wasm']);
});

test('an isolated page under a strict policy gets the best engine, once, and threads', async (t) => {
  const { page, problems, requests } = await open(t, { ...ISOLATED, 'Content-Security-Policy': STRICT });
  assert.deepEqual(await page.evaluate(compute, {}), SHARED);
  assert.deepEqual(enginesOf(requests), [relaxedSimd ? 'tensorscope-relaxed.wasm' : 'tensorscope.wasm']);
  assert.deepEqual(problems, []);
});

test('threads start in a worker', async (t) => {
  const { page } = await open(t, ISOLATED);
  const inWorker = (source) =>
    new Promise((resolve) => {
      const script = `(${source})({ from: '${location.origin}/' }).catch(String).then(postMessage)`;
      new Worker(URL.createObjectURL(new Blob([script]))).onmessage = ({ data }) => resolve(data);
    });
  assert.deepEqual(await page.evaluate(inWorker, String(compute)), SHARED);
});

test('threads start when the library comes from another origin', async (t) => {
  const { page, problems } = await open(t, ISOLATED);
  assert.deepEqual(await page.evaluate(compute, { from: cdn.url }), SHARED);
  assert.deepEqual(problems, []);
});

test('threads start when a bundler has left the helper script behind', async (t) => {
  const { page } = await open(t, ISOLATED);
  await page.context().route('**/helper.js', (route) => route.fulfill({ status: 404 }));
  assert.deepEqual(await page.evaluate(compute, {}), SHARED);
});

test('where workers are forbidden, one thread does the work', async (t) => {
  const { page } = await open(t, { ...ISOLATED, 'Content-Security-Policy': `${STRICT}; worker-src 'none'` });
  assert.deepEqual(await page.evaluate(compute, { patienceMs: 1000 }), { ...SHARED, threads: 1 });
});

test('a wrong MIME type does no harm', async (t) => {
  const { page, problems } = await open(t);
  await page.route('**/*.wasm', (route) =>
    route.fulfill({ path: ROOT + new URL(route.request().url()).pathname, contentType: 'text/plain' }),
  );
  assert.deepEqual(await page.evaluate(compute, { patienceMs: 100 }), ALONE);
  assert.deepEqual(problems, []);
});

for (const [trouble, answer, reason, headers] of [
  ['a missing file', { status: 404 }, /status 404/],
  ['a page in its place', { body: '<!doctype html>' }, /magic word/],
  [
    'a policy without WebAssembly',
    null,
    /Content Security/i,
    { 'Content-Security-Policy': "script-src 'self'" },
  ],
]) {
  test(`a failed load says why: ${trouble}`, async (t) => {
    const { page } = await open(t, headers);
    if (answer) await page.route('**/*.wasm', (route) => route.fulfill(answer));
    const said = await page.evaluate(() => import('/dist/tensorscope.js').catch((error) => error.message));
    assert.match(said, /^tensorscope could not load http:\S+\.wasm: /);
    assert.match(said.split('It needs')[0], reason);
  });
}
