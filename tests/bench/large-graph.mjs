// Times the built playground on programs of 5,000 nodes, from Run to the end of the program and to the drawing.
// Usage: make site && node tests/bench/large-graph.mjs [ROUNDS]
import { serve } from '../../scripts/static-server.mjs';
import { launchChromium } from '../support/browser.mjs';
import { BUILD_FOLDER, workbenchIn } from '../support/playground.mjs';

const [rounds = 3] = process.argv.slice(2).map(Number);
const STEPS = {
  chain: 'tf.tanh(x)',
  layers: 'x.add(v1.layers.dense(x, 4, { activation: tf.nn.relu }))',
};

const programFor = (step) => `const v1 = tf.compat.v1;
v1.disableV2Behavior();
let x = v1.placeholder(tf.float32, [null, 4]);
while (x.graph.version < 5000) x = ${step};`;

/** Runs in the page. */
async function timeRun() {
  const bench = document.querySelector('#workbench').shadowRoot;
  const start = performance.now();
  async function until(find) {
    do await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    while (!find());
    return Math.round(performance.now() - start);
  }
  bench.querySelector('.primary').click();
  const ran = await until(() => bench.querySelector('[data-state=ended]'));
  const graph = bench.querySelector('graph-view');
  const drawn = await until(
    () => graph.description.nodes.length >= 5000 && graph.shadowRoot.querySelector('[aria-busy=false]'),
  );
  return { ran, drawn };
}

const server = await serve(BUILD_FOLDER);
const browser = await launchChromium();
const table = {};
for (const [name, step] of Object.entries(STEPS)) {
  const times = [];
  while (times.length < rounds) {
    const page = await browser.newPage({ viewport: { width: 1360, height: 860 } });
    const bench = workbenchIn(page);
    await page.goto(`${server.url}site/#scratch`);
    await bench.inspected('multiply:0');
    // The next worker loads meanwhile, as it does while a visitor types.
    await page.waitForTimeout(1000);
    await bench.type(programFor(step));
    times.push(await page.evaluate(timeRun));
    await page.close();
  }
  const median = (key) => times.map((time) => time[key]).sort((a, b) => a - b)[rounds >> 1];
  table[name] = { 'ran, ms': median('ran'), 'drawn, ms': median('drawn') };
}
console.table(table);
await browser.close();
server.close();
