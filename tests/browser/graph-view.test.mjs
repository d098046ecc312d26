import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { after, before, test } from 'node:test';
import { seriousFindings, serveProject, startElements } from '../support/elements.mjs';

let site;
before(async () => (site = await startElements()));
after(() => site.close());

const box = (page, id) => page.locator(`.stage [data-id="${id}"]`);
const drawn = (page) => page.locator('.stage[aria-busy=false]').waitFor();
const ids = (page, selector) =>
  page.locator(selector).evaluateAll((all) => all.map((each) => each.dataset.id).sort());
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

async function camera(page) {
  await page.evaluate(() => new Promise(requestAnimationFrame));
  const transform = await page.locator('.stage > svg > g').getAttribute('transform');
  const [x, y, scale] = transform.match(/-?[\d.]+/g).map(Number);
  return { x, y, scale };
}

function addModel() {
  const { tf, v1 } = window;
  const graph = new tf.Graph();
  graph.asDefault(() => {
    const x = v1.placeholder(tf.float32, [null, 2], { name: 'x' });
    const w = tf.Variable([[1], [2]], { dtype: tf.float32, name: 'w' });
    const y = tf.nameScope('outer', () => tf.nameScope('inner', () => tf.matmul(x, w)).add(1));
    tf.gradients(y, [w]);
    v1.assignAdd(w, [[10], [10]], { name: 'step' });
    window.initializer = w.initializer;
  });
  window.add('graph-view', { graph });
  window.view.style.height = '700px';
  window.view.addEventListener('nodeselect', ({ detail }) => (window.chosen = detail.tensor));
}

function addChain(length) {
  const nodes = Array.from({ length }, (_, i) => ({
    name: `n${i}`,
    type: 'AddV2',
    kind: 'op',
    inputs: i ? [`n${i - 1}:0`, 'n0:0'] : [],
    controlInputs: [],
    outputs: [{ dtype: 'float32', shape: [] }],
  }));
  window.add('graph-view', { description: { nodes } });
}

/** Runs `check` on a drawn graph, and demands that the page had no error. */
const scenario = (name, check, { build = addModel, argument, ...options } = {}) =>
  test(name, async () => {
    const { page, problems } = await site.open(options);
    await page.evaluate(build, argument);
    await drawn(page);
    await check(page);
    assert.deepEqual(problems, []);
    await page.close();
  });

scenario('scopes nest, kinds differ, edges have types, and clutter starts folded', async (page) => {
  assert.deepEqual(await ids(page, '.header'), ['outer/', 'outer/inner/']);
  assert.deepEqual(await ids(page, '.node.scope'), ['gradients/']);
  assert.deepEqual(await ids(page, '.node.placeholder'), ['x']);
  assert.deepEqual(await ids(page, '.node.variable'), ['w/']);
  assert.deepEqual(await ids(page, '.tucked'), ['outer/add/y', 'step/value']);
  assert.ok((await page.locator('.edge text').allTextContents()).includes('float32 (?, 2)'));
  const [outer, inner] = await Promise.all([0, 1].map((i) => page.locator('.frame').nth(i).boundingBox()));
  const node = await box(page, 'outer/inner/MatMul').boundingBox();
  const holds = (a, b) =>
    a.x < b.x && a.y < b.y && a.x + a.width > b.x + b.width && a.y + a.height > b.y + b.height;
  assert.ok(holds(outer, inner) && holds(inner, node));
  assert.equal(page.workers().length, 1);
});

scenario('a click selects and traces a node, and Escape clears that', async (page) => {
  await box(page, 'outer/inner/MatMul').click();
  assert.equal(await page.evaluate(() => window.chosen), 'outer/inner/MatMul:0');
  assert.deepEqual(await ids(page, '.node.input'), ['w/', 'x']);
  assert.ok((await ids(page, '.node.consumer')).includes('outer/add'));
  await press(page, 'x:0');
  assert.deepEqual(await ids(page, '.node.selected'), ['x']);
  await page.locator('.stage').press('Escape');
  assert.equal(await page.evaluate(() => window.view.selected), null);
});

scenario('a scope folds on a click, and select unfolds to a node', async (page) => {
  await box(page, 'outer/').click();
  await box(page, 'outer/add').waitFor({ state: 'detached' });
  assert.deepEqual(
    await page.evaluate(() => ['nothing', 'outer/add:0'].map((name) => window.view.select(name))),
    [false, true],
  );
  await page.locator('.selected[data-id="outer/add"]').waitFor();
});

scenario('keys, the wheel and a drag move the drawing, and fit brings it back', async (page) => {
  await press(page, 'Fit');
  const fitted = await camera(page);
  const stage = page.locator('.stage');
  await stage.press('ArrowDown');
  assert.ok((await camera(page)).y < fitted.y);
  await stage.press('-');
  const small = await camera(page);
  assert.ok(small.scale < fitted.scale);
  await page.mouse.move(600, 300);
  await page.mouse.down();
  await page.mouse.move(650, 300, { steps: 3 });
  await page.mouse.up();
  assert.equal(Math.round((await camera(page)).x - small.x), 50);
  await page.mouse.wheel(0, -100);
  await page.evaluate(() => new Promise(requestAnimationFrame));
  assert.ok((await camera(page)).scale > small.scale);
  await press(page, 'Fit');
  assert.deepEqual(await camera(page), fitted);
});

scenario(
  'two fingers zoom',
  async (page) => {
    await page.locator('.stage').focus();
    const { scale } = await camera(page);
    const input = await page.context().newCDPSession(page);
    const touch = (type, ...xs) =>
      input.send('Input.dispatchTouchEvent', { type, touchPoints: xs.map((x, id) => ({ x, y: 300, id })) });
    await touch('touchStart', 500, 600);
    await touch('touchMove', 450, 650);
    await touch('touchEnd');
    assert.equal(((await camera(page)).scale / scale).toFixed(2), '2.00');
  },
  { hasTouch: true },
);

scenario('the tree works by keyboard', async (page) => {
  const tree = page.getByRole('tree');
  for (const key of ['ArrowDown', 'ArrowRight', 'ArrowRight', 'Enter']) await tree.press(key);
  await box(page, 'w/read').waitFor();
  assert.match(await page.evaluate(() => window.chosen), /^w(\/initial_value)?:0$/);
  for (const key of ['ArrowLeft', 'ArrowLeft']) await tree.press(key);
  await box(page, 'w/read').waitFor({ state: 'detached' });
});

scenario('a similar graph keeps the folds and the viewport', async (page) => {
  await box(page, 'outer/inner/').click();
  await drawn(page);
  await page.locator('.stage').press('ArrowLeft');
  const moved = await camera(page);
  await page.evaluate(() => {
    window.view.graph.asDefault(() => window.tf.constant(1, { name: 'extra' }));
    window.view.refresh();
  });
  await box(page, 'extra').waitFor({ state: 'attached' });
  assert.deepEqual(await ids(page, '.header'), ['outer/']);
  assert.deepEqual(await camera(page), moved);
});

scenario('a session gives values or says what is missing, and runs no assignment', async (page) => {
  const shows = (text) => page.locator('tensor-view .body').getByText(text).waitFor();
  await page.evaluate(() => {
    window.view.session = new window.v1.Session({ graph: window.view.graph });
    window.view.select('w');
  });
  await shows(/initiali/i);
  await page.evaluate(() => {
    window.view.session.run(window.initializer);
    window.view.select('outer/add');
  });
  await shows("The placeholder 'x' has not been fed");
  await page.evaluate(() => (window.view.feedDict = { 'x:0': [[30, 40]] }));
  await shows('111');
  await page.evaluate(() => window.view.select('step'));
  await page.locator('tensor-view .name').getByText('step:0').waitFor();
  assert.deepEqual(await page.locator('tbody td').allTextContents(), ['1', '2']);
  assert.deepEqual(await page.evaluate(() => window.view.session.run('w:0').tolist()), [[1], [2]]);
});

scenario('costs tint nodes, and add up in a folded scope', async (page) => {
  await page.evaluate(() => {
    window.view.costs = [
      { name: 'outer/inner/MatMul', milliseconds: 8, bytes: 500 },
      { name: 'outer/add', milliseconds: 1, bytes: 1500 },
    ];
  });
  assert.deepEqual(await ids(page, '.node.heat-4'), ['outer/inner/MatMul']);
  await box(page, 'outer/add').getByText('1 ms 11%').waitFor();
  await page.getByLabel('Tint by').selectOption('bytes');
  await box(page, 'outer/add').getByText('1.5 kB 75%').waitFor();
  assert.deepEqual(await ids(page, '.node.heat-4'), ['outer/add']);
  await box(page, 'outer/').click();
  await box(page, 'outer/').getByText('2 kB 100%').waitFor();
  await page.evaluate(() => (window.view.costMeasure = 'time'));
  await box(page, 'outer/').getByText('9 ms 100%').waitFor();
  await page.evaluate(() => (window.view.costs = null));
  await page.getByLabel('Tint by').waitFor({ state: 'hidden' });
});

scenario(
  "a traced function's graph opens",
  async (page) => {
    assert.ok((await ids(page, '.node.placeholder')).includes('args_0'));
    await box(page, 'Tanh').click();
    await page.locator('.details').getByText('float32 (1, 1)').waitFor();
  },
  {
    build() {
      const { tf } = window;
      const w = tf.Variable([[1.5], [2]]);
      const f = tf.function((x) => tf.tanh(tf.matmul(x, w)));
      window.add('graph-view', { graph: f.getConcreteFunction(tf.constant([[1, 0.5]])).graph });
    },
  },
);

scenario('the saved SVG stands alone', async (page) => {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Save as SVG')]);
  const text = await readFile(await download.path(), 'utf8');
  assert.match(text, /^<svg xmlns="http:\/\/www.w3.org\/2000\/svg".*>MatMul<\/text>/);
  assert.match(text, /stroke="rgb\(/);
  assert.doesNotMatch(text, /var\(|color\(|hidden/);
});

scenario(
  'markup stays text, and loops, odd names and unknown inputs are drawn',
  async (page) => {
    await page.evaluate(() => window.view.select('<img src=x>/a'));
    await page.locator('.note').getByText('<b>note</b>').waitFor();
    assert.equal(await page.locator('graph-view :is(img, b)').count(), 0);
    assert.equal(await page.locator('.edge').count(), 3);
    assert.doesNotMatch(await page.evaluate(() => window.view.toSVG()), /NaN|Infinity|<img/);
  },
  {
    build() {
      const node = (name, ...inputs) => ({
        name,
        inputs,
        type: '<b>',
        kind: 'op',
        controlInputs: [],
        outputs: [],
        note: '<b>note</b>',
      });
      const nodes = [
        node('<img src=x>/a', 'x//y:0', 'gone:0'),
        node('constructor', '<img src=x>/a:0'),
        node('x//y', 'constructor:0', 'x//y:0'),
      ];
      window.add('graph-view', { description: { nodes } });
    },
  },
);

scenario(
  'a flat chain of 5,000 nodes folds into runs, and only what is in view is in the page',
  async (page) => {
    await page.locator('.stage').getByText('n0 … n99', { exact: true }).waitFor();
    await press(page, 'Unfold all');
    await box(page, 'n1').waitFor();
    await page.evaluate(() => window.view.select('n4321'));
    await box(page, 'n4321').waitFor();
    assert.ok((await page.locator('.node, [role=treeitem]').count()) < 200);
    await page.getByRole('treeitem', { name: 'n4321', selected: true }).waitFor();
  },
  { build: addChain, argument: 5000 },
);

for (const [colorScheme, width] of [
  ['light', 1000],
  ['dark', 360],
]) {
  scenario(
    `axe-core finds nothing serious, and nothing overflows: ${colorScheme}, ${width} px`,
    async (page) => {
      if (width < 500) await press(page, 'Show or hide the scope tree');
      await page.getByRole('treeitem', { name: 'MatMul' }).click();
      assert.deepEqual(await seriousFindings(page), []);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    },
    { colorScheme, viewport: { width, height: 800 } },
  );
}

test('it draws where no worker can start', async (t) => {
  const elsewhere = await serveProject({ 'Access-Control-Allow-Origin': '*' });
  const forbidding = await serveProject({ 'Content-Security-Policy': "worker-src 'none'" });
  const plain = await serveProject();
  t.after(() => [elsewhere, forbidding, plain].forEach((server) => server.close()));
  for (const options of [{ host: plain.url, scripts: elsewhere.url }, { host: forbidding.url }]) {
    const { page } = await site.open(options);
    await page.evaluate(addModel);
    await box(page, 'outer/add').waitFor();
    assert.equal(page.workers().length, 0);
    await page.close();
  }
});

test('layout is loaded only for a graph, and the elements load no second engine', async () => {
  const { page, requests } = await site.open();
  const count = (pattern) => requests.filter((url) => pattern.test(url)).length;
  await page.evaluate(() => window.add('tensor-view', { tensor: window.tf.constant([1]) }));
  await page.getByRole('table').waitFor();
  assert.equal(count(/layout/), 0);
  await page.evaluate(addModel);
  await drawn(page);
  assert.ok(count(/layout/) > 0);
  assert.equal(count(/\.wasm$/), 1);
});

function addRoundTrip() {
  const { tf, v1 } = window;
  const graph = new tf.Graph();
  graph.asDefault(() => {
    let x = v1.placeholder(tf.float32, [], { name: 'x' });
    for (const scope of ['first/', 'first/', 'second/', 'second/', 'first/', 'first/'])
      x = tf.nameScope(scope, () => tf.exp(x));
  });
  window.add('graph-view', { graph });
}

scenario(
  'an edge that climbs back into an unfolded scope does not overshoot its ends',
  async (page) => {
    assert.deepEqual(await ids(page, '.header'), ['first/', 'second/']);
    const overshoots = await page.locator('.edge .line').evaluateAll((lines) =>
      lines.map((line) => {
        const [start, end] = [0, line.getTotalLength()].map((at) => line.getPointAtLength(at).y);
        return Math.round(line.getBBox().height - Math.abs(end - start));
      }),
    );
    assert.equal(overshoots.length, 6);
    assert.ok(Math.max(...overshoots) < 10, String(overshoots));
  },
  { build: addRoundTrip },
);
