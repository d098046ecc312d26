// Times the elements on large inputs in Chromium. Usage: node tests/bench/elements.mjs, after `make`.
import { startElements } from '../support/elements.mjs';

const ROUNDS = 3;

/** Runs in a fresh page. Times include loading the element's code, and end once a frame has been drawn. */
async function measure(work) {
  const { tf, v1, add } = window;
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const find = (selector) => window.view.shadowRoot.querySelector(selector);
  async function time(action, selector) {
    const start = performance.now();
    action();
    do await frame();
    while (!find(selector));
    return performance.now() - start;
  }
  async function slowestFrame(action) {
    const times = [];
    for (let i = 0; i < 40; i++) times.push(await time(action, '*'));
    return Math.max(...times);
  }

  if (work === 'tensor') {
    const tensor = tf.random.normal([4096, 4096]);
    const shown = await time(() => add('tensor-view', { tensor }), 'canvas');
    await time(() => find('#Table').click(), 'td');
    return { shown, 'slowest frame': await slowestFrame(() => find('.table').scrollBy(300, 900)) };
  }
  const graph = new tf.Graph();
  graph.asDefault(() => {
    let x = v1.placeholder(tf.float32, [null, 4]);
    while (graph.version < 5000)
      x = work === 'chain' ? tf.tanh(x) : x.add(v1.layers.dense(x, 4, { activation: tf.nn.relu }));
  });
  const drawn = '.stage[aria-busy=false]';
  const shown = await time(() => add('graph-view', { graph }), drawn);
  const unfolded = await time(() => find('[title="Unfold all"]').click(), drawn);
  const pan = () => find('.stage').dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowDown' }));
  return { shown, unfolded, 'slowest frame': await slowestFrame(pan) };
}

const site = await startElements();
const table = {};
for (const work of ['chain', 'layers', 'tensor']) {
  const rounds = [];
  while (rounds.length < ROUNDS) {
    const { page } = await site.open();
    rounds.push(await page.evaluate(measure, work));
    await page.close();
  }
  const median = (key) => Math.round(rounds.map((round) => round[key]).sort((a, b) => a - b)[ROUNDS >> 1]);
  table[work] = Object.fromEntries(Object.keys(rounds[0]).map((key) => [`${key}, ms`, median(key)]));
}
console.table(table);
await site.close();
