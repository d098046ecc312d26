// <tensor-demo>, in the example article and in a page of another origin.
import assert from 'node:assert/strict';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { serve } from '../../scripts/static-server.mjs';
import { seriousFindings, useSite, workbenchIn } from '../support/playground.mjs';

const site = useSite();

test("the article's demos run apart from each other, and can be edited", async (t) => {
  const { page } = await site.visit(t, 'article.html');
  const [table, centring] = [0, 1].map((i) => workbenchIn(page.locator('tensor-demo').nth(i), page));
  await table.shows('.line', '[ 6 12 18 24 30 36 42 48 54]');
  assert.equal((await table.inspected('multiply:0')).at(-1), 54);
  await page.locator('tensor-demo[graph]').scrollIntoViewIfNeeded();
  assert.deepEqual(await centring.inspected('centred:0'), [-3, 0, 1, -1, -10, 1, 4, 10, -2]);
  assert.deepEqual(await seriousFindings(page), []);
  await table.run('console.log(tf.range(2))');
  assert.equal(await table.printed(), 'tf.Tensor([0 1], shape=(2,), dtype=int32)');
  assert.deepEqual(await centring.valueOf('mean:0'), [4, 20, 4]);
});

test('one script tag from another origin is enough, and a demo far down the page loads nothing', async (t) => {
  const folder = await mkdtemp(join(tmpdir(), 'blog-'));
  await writeFile(
    join(folder, 'index.html'),
    `<!doctype html><link rel="icon" href="data:,"><script type="module" src="${site.url}elements.js"></script>
     <div style="height: 5000px"></div>
     <tensor-demo graph>const tripled = tf.constant([1, 2]).mul(3);</tensor-demo>`,
  );
  const blog = await serve(folder);
  t.after(() => {
    blog.close();
    return rm(folder, { recursive: true });
  });
  const { page, requests, inspected, graph } = await site.visit(t, blog.url);
  assert.deepEqual(
    requests.filter((url) => /worker|wasm|workbench/.test(url)),
    [],
  );
  await page.locator('tensor-demo').scrollIntoViewIfNeeded();
  assert.deepEqual(await inspected('tripled:0'), [3, 6]);
  await graph.getByText('tripled').first().waitFor();
});
