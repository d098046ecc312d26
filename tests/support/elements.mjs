// A page with the library as `tf` and the elements defined, under a strict Content Security Policy.
import { fileURLToPath } from 'node:url';
import axe from 'axe-core';
import { serve } from '../../scripts/static-server.mjs';
import { launchChromium, openPage } from './browser.mjs';

export const STRICT_POLICY = "default-src 'self'; img-src data:; script-src 'self' 'wasm-unsafe-eval'";

export const serveProject = (headers) => serve(fileURLToPath(new URL('../..', import.meta.url)), { headers });

export async function startElements() {
  const [server, browser] = await Promise.all([
    serveProject({ 'Content-Security-Policy': STRICT_POLICY }),
    launchChromium(),
  ]);
  return {
    /** In the page, `add(tag, properties)` appends an element and keeps it as `view`. */
    async open({ host = server.url, scripts = host, ...options } = {}) {
      const opened = await openPage(browser, `${host}tests/browser/pages/elements.html`, options);
      opened.page.setDefaultTimeout(15_000);
      await opened.page.evaluate(async (scripts) => {
        window.tf = await import('/dist/tensorscope.js');
        window.v1 = window.tf.compat.v1;
        await import(`${scripts}dist/site/elements.js`);
        window.add = (tag, properties) => {
          window.view = Object.assign(document.createElement(tag), properties);
          document.querySelector('main').append(window.view);
        };
      }, scripts);
      return opened;
    },
    close() {
      server.close();
      return browser.close();
    },
  };
}

export async function seriousFindings(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}
