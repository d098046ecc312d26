// The built site under a sub-path of a plain file host, and a visitor's actions in it.
import assert from 'node:assert/strict';
import { after, before } from 'node:test';
import { fileURLToPath } from 'node:url';
import { serve } from '../../scripts/static-server.mjs';
import { launchChromium, openPage } from './browser.mjs';

export { seriousFindings } from './elements.mjs';

export const BUILD_FOLDER = fileURLToPath(new URL('../../build', import.meta.url));

/** Actions on the workbench in `scope`, which is a page or a locator. */
export function workbenchIn(scope, page = scope) {
  const bench = {
    editor: scope.getByRole('textbox', { name: 'Program' }),
    inspector: scope.locator('.inspector'),
    graph: scope.locator('graph-view'),
    button: (name) => scope.getByRole('button', { name, exact: true }),
    /** Waits until something that matches `selector` holds the text. */
    shows: (selector, hasText) => scope.locator(selector, { hasText }).first().waitFor(),
    ended: () => scope.locator('.bench:not([data-state=running], [data-state=edited])').waitFor(),
    printed: async () => (await scope.locator('.lines .line').allTextContents()).join('\n'),
    code: async () => (await scope.locator('.cm-line').allTextContents()).join('\n'),
    async type(code) {
      await bench.editor.focus();
      await page.keyboard.press('ControlOrMeta+a');
      await page.keyboard.insertText(code);
    },
    async start(code) {
      await bench.type(code);
      await page.keyboard.press('ControlOrMeta+Enter');
    },
    async run(code) {
      await bench.start(code);
      await bench.ended();
    },
    async lookUp(name) {
      await scope.locator('.lookup input').fill(name);
      await page.keyboard.press('Enter');
    },
    /** Waits until the inspector holds a tensor of this name, and gives its elements. */
    async inspected(name) {
      await scope.locator(`.inspector[data-showing=${JSON.stringify(name)}]`).waitFor();
      return bench.inspector
        .locator('tensor-view')
        .evaluate((view) => Array.from(view.tensor.data ?? view.tensor.values.data));
    },
    async valueOf(name) {
      await bench.lookUp(name);
      return bench.inspected(name);
    },
  };
  return bench;
}

/** Call it at the top of a test file. `visit` fails its test on a console error or a request to another host. */
export function useSite() {
  const site = {
    async visit(t, path = '', options = {}) {
      const url = new URL(path, site.url).href;
      const { page, problems, requests } = await openPage(site.browser, url, {
        viewport: { width: 1360, height: 860 },
        ...options,
      });
      page.setDefaultTimeout(20_000);
      t.after(async () => {
        const errors = [...problems];
        await page.close();
        assert.deepEqual(errors, []);
        const hosts = [new URL(url).origin, new URL(site.url).origin];
        assert.deepEqual(
          requests.filter((request) => !hosts.includes(new URL(request).origin)),
          [],
        );
      });
      return { page, requests, ...workbenchIn(page) };
    },
  };
  let server;
  before(async () => {
    server = await serve(BUILD_FOLDER, { headers: { 'Access-Control-Allow-Origin': '*' } });
    site.url = `${server.url}site/`;
    site.browser = await launchChromium();
  });
  after(() => {
    server.close();
    return site.browser?.close();
  });
  return site;
}
