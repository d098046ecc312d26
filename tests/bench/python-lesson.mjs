// Times a Python lesson in the built playground: on a first visit, with Python cached, and after an edit.
// Usage: make site && node tests/bench/python-lesson.mjs [LESSON] [ROUNDS]
import { serve } from '../../scripts/static-server.mjs';
import { launchChromium } from '../support/browser.mjs';
import { BUILD_FOLDER, workbenchIn } from '../support/playground.mjs';
import { watchForDrawing } from './drawn.mjs';

const [lesson = 'name-scopes', rounds = 5] = process.argv.slice(2);
/** The next interpreter loads meanwhile, as it does while a visitor reads and types. */
const READING_MS = 3000;

/** Runs in the page: from pressing Run to the frame that shows the new run's graph and value. */
async function timeRun() {
  const bench = document.querySelector('#workbench').shadowRoot;
  const drawing = bench.querySelector('graph-view').shadowRoot;
  const start = performance.now();
  bench.querySelector('.primary').click();
  const isDrawn = () =>
    bench.querySelector('[data-state=ended] .inspector[data-showing]') &&
    drawing.querySelector('[aria-busy=false]');
  do await new Promise(requestAnimationFrame);
  while (!isDrawn());
  return performance.now() - start;
}

const server = await serve(BUILD_FOLDER);
const browser = await launchChromium();
const context = await browser.newContext({ viewport: { width: 1360, height: 860 } });
await context.addInitScript(watchForDrawing);
const times = { 'first visit': [], 'Python cached': [], 'an edit': [] };
for (let round = 0; round <= Number(rounds); round++) {
  const page = await context.newPage();
  await page.goto(`${server.url}site/#example=${lesson}.py`, { waitUntil: 'commit' });
  times[round ? 'Python cached' : 'first visit'].push(await page.evaluate(() => globalThis.drawnAt));
  const bench = workbenchIn(page);
  await bench.ended();
  await page.waitForTimeout(READING_MS);
  await bench.editor.press('ControlOrMeta+End');
  await page.keyboard.insertText(`added = tf.constant(${round})\n`);
  times['an edit'].push(await page.evaluate(timeRun));
  // The edit goes, and the hash that vouches for the cached interpreter stays.
  await page.evaluate(() => {
    for (const key of Object.keys(localStorage)) if (!key.endsWith('.snapshot')) localStorage.removeItem(key);
  });
  await page.close();
}
await browser.close();
server.close();

for (const [name, all] of Object.entries(times)) {
  const sorted = all.map(Math.round).sort((a, b) => a - b);
  console.log(
    `${name}: median ${sorted[all.length >> 1]} ms, from ${sorted[0]} to ${sorted.at(-1)}, of ${all.length}`,
  );
}
