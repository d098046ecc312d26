import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { serve } from '../../scripts/static-server.mjs';
import { launchChromium, openPage } from '../support/browser.mjs';
import { assertAgrees, readCase } from '../support/keras-files.mjs';

test("a page opens and saves Keras's files, and downloads HDF5's code only then", async (t) => {
  const server = await serve(fileURLToPath(new URL('../..', import.meta.url)));
  t.after(server.close);
  const browser = await launchChromium();
  t.after(() => browser.close());
  const { page, problems, requests } = await openPage(
    browser,
    `${server.url}tests/browser/pages/plain-import.html`,
  );
  await page.waitForSelector('output:not(:empty)');
  const hasHdf5 = () => requests.some((url) => url.includes('-hdf5-'));
  assert.equal(hasHdf5(), false);

  const { x, output } = readCase(fileURLToPath(new URL('../keras/fixtures/trained-adam', import.meta.url)));
  const answers = await page.evaluate(async (rows) => {
    const tf = await import('tensorscope');
    const model = await tf.keras.models.loadModel('/tests/keras/fixtures/trained-adam/model.h5');
    const bytes = await model.save('kept.keras');
    const opened = await Promise.all(
      ['kept.keras', new File([bytes], 'dropped.keras')].map((source) => tf.io.loadModel(source)),
    );
    return opened.map((each) => each.predict(rows)).map(({ shape, data }) => ({ shape, data: [...data] }));
  }, x.numpy().tolist());
  for (const answer of answers) assertAgrees(answer, output);
  assert.equal(hasHdf5(), true);
  assert.deepEqual(problems, []);
});
