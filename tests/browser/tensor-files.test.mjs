import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { serve } from '../../scripts/static-server.mjs';
import { launchChromium, openPage } from '../support/browser.mjs';

test('a page saves and restores, and downloads a format only when it uses it', async (t) => {
  const server = await serve(fileURLToPath(new URL('../..', import.meta.url)));
  t.after(server.close);
  const browser = await launchChromium();
  t.after(() => browser.close());
  const { page, problems, requests } = await openPage(
    browser,
    `${server.url}tests/browser/pages/plain-import.html`,
  );
  await page.waitForSelector('output:not(:empty)');
  const formats = () => [
    ...new Set(requests.flatMap((url) => /tensorscope-(files|npz|csv)-/.exec(url)?.[1] ?? [])),
  ];
  assert.deepEqual(formats(), []);

  const answers = await page.evaluate(async () => {
    const tf = await import('tensorscope');
    const [saved, restored] = [tf.Variable([1.5, 2]), tf.Variable([0, 0.5])];
    const bytes = await tf.io.saveVariables({ w: saved });
    await tf.io.restoreVariables({ w: restored }, new File([bytes], 'w.safetensors'));
    const { w } = await tf.io.loadNpz('/tests/files/fixtures/numpy-plain.npz');
    const table = await tf.io.loadCsv(new Blob(['a;b\r\n1,5;2']));
    const refusal = await tf.io.saveNpy(w, 'w.npy').catch((error) => error.message);
    return [restored.numpy(), w, table, refusal].map(String);
  });
  assert.deepEqual(answers.slice(0, 3), ['[1.5 2. ]', '[[0.5]]', '[[1.5 2. ]]']);
  assert.match(answers[3], /a browser has no paths/);
  assert.deepEqual([formats(), problems], [['files', 'npz', 'csv'], []]);
});
