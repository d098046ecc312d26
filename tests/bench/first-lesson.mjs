// Times the built playground from the start of navigation to the frame in which a lesson's graph and value are drawn.
// Usage: make site && node tests/bench/first-lesson.mjs [LESSON] [VISITS]
import { fileURLToPath } from 'node:url';
import { serve } from '../../scripts/static-server.mjs';
import { launchChromium } from '../support/browser.mjs';
import { watchForDrawing } from './drawn.mjs';

const [lesson = 'name-scopes', visits = 9] = process.argv.slice(2);
const server = await serve(fileURLToPath(new URL('../../build/site', import.meta.url)));
const browser = await launchChromium();

const times = [];
for (let i = 0; i < Number(visits); i++) {
  // Each page has a context, and so a cache, of its own.
  const page = await browser.newPage({ viewport: { width: 1360, height: 860 } });
  // Starting a context keeps the browser busy for a moment, and is no part of opening a page.
  await page.waitForTimeout(800);
  await page.addInitScript(watchForDrawing);
  await page.goto(`${server.url}#example=${lesson}`, { waitUntil: 'commit' });
  times.push(Math.round(await page.evaluate(() => globalThis.drawnAt)));
  await page.close();
}
await browser.close();
server.close();

times.sort((a, b) => a - b);
console.log(
  `${lesson}: median ${times[times.length >> 1]} ms, from ${times[0]} to ${times.at(-1)}, in ${visits} first visits`,
);
