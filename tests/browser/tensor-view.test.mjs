import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { seriousFindings, startElements } from '../support/elements.mjs';

let site;
before(async () => (site = await startElements()));
after(() => site.close());

const cells = (page) => page.locator('tbody td').allTextContents();
const openTab = (page, name) => page.getByRole('tab', { name }).click();
const facts = async (page) =>
  Object.fromEntries(
    await page
      .locator('dl div')
      .evaluateAll((all) => all.map(({ children }) => [...children].map((part) => part.textContent))),
  );
const pixel = (page, x, y) =>
  page
    .locator('canvas')
    .evaluate((canvas, at) => [...canvas.getContext('2d').getImageData(...at, 1, 1).data], [x, y]);

/** `make` runs in the page, and is given `tf`. */
async function show(page, make) {
  await page.evaluate(`view.tensor = (${make})(tf); 0`);
  await page.locator('.body > *').waitFor();
}

const scenario = (name, make, check, options) =>
  test(name, async () => {
    const { page, problems } = await site.open(options);
    await page.evaluate(() => window.add('tensor-view'));
    await show(page, make);
    await check(page);
    assert.deepEqual(problems, []);
    await page.close();
  });

scenario(
  'the header, the statistics and exact values',
  (tf) =>
    tf.Variable(
      [
        [0.1, -0, NaN],
        [-Infinity, 3, 0.5],
      ],
      { name: 'w' },
    ),
  async (page) => {
    assert.deepEqual(await page.locator('.title code').allTextContents(), ['w:0', 'float32 (2, 3)']);
    assert.deepEqual(await facts(page), {
      size: '6',
      min: '-0',
      max: '3',
      mean: '0.9',
      zeros: '1',
      NaN: '1',
      Inf: '1',
    });
    assert.deepEqual(await cells(page), ['0.1', '-0', 'NaN', '-Inf', '3', '0.5']);
  },
);

scenario(
  'int64, booleans, strings and ragged rows',
  (tf) => tf.constant([9007199254740993n, 9007199254740992n]),
  async (page) => {
    assert.deepEqual(await cells(page), ['9007199254740993', '9007199254740992']);
    assert.equal((await facts(page)).min, '9007199254740992');
    await show(page, (tf) => tf.constant([true, false, true]).numpy());
    assert.deepEqual(await facts(page), { size: '3', true: '2', false: '1' });
    await show(page, (tf) => tf.constant(['<b>é</b>', '']));
    assert.deepEqual(await cells(page), ['"<b>é</b>"', '""']);
    await show(page, (tf) => tf.strings.split(['a b', 'c']));
    assert.deepEqual(await cells(page), ['"a"', '"b"', '"c"', '']);
  },
);

scenario(
  'a scalar, an empty tensor, and things that have no value',
  (tf) => tf.constant(2.5),
  async (page) => {
    const body = () => page.locator('.body').textContent();
    assert.equal(await body(), '2.5');
    await show(page, (tf) => tf.zeros([0, 3]));
    assert.match(await body(), /empty/);
    await show(page, (tf) => new tf.Graph().asDefault(() => tf.constant(1)));
    assert.match(await body(), /only during a run/);
    await show(page, () => [1, 2]);
    assert.match(await body(), /not a tensor/);
  },
);

scenario(
  'the heatmap diverges around zero, and reads out by pointer and by key',
  (tf) =>
    tf.constant([
      [-2, 0],
      [2, NaN],
    ]),
  async (page) => {
    await openTab(page, 'Heatmap');
    const [negative, zero, positive, nan] = await Promise.all(
      [0, 1, 2, 3].map((i) => pixel(page, i % 2, i >> 1)),
    );
    assert.ok(negative[2] > negative[0] && positive[0] > positive[2]);
    assert.deepEqual([zero[3], nan], [0, [255, 221, 0, 255]]);
    assert.equal(await page.locator('.legend').textContent(), '-22NaN');
    await page.locator('canvas').hover({ position: { x: 5, y: 60 } });
    assert.equal(await page.locator('output').textContent(), '[1, 0] = 2');
    await page.locator('canvas').press('ArrowRight');
    assert.equal(await page.locator('output').textContent(), '[1, 1] = NaN');
  },
);

scenario(
  'the histogram counts every finite value once',
  (tf) => tf.constant([1, 1, 3]),
  async (page) => {
    const bars = () => page.locator('.bars > div').evaluateAll((all) => all.map((bar) => bar.ariaLabel));
    await openTab(page, 'Histogram');
    assert.deepEqual(await bars(), ['1: 2 values', '2: 0 values', '3: 1 value']);
    await show(page, (tf) => tf.constant([-1.7e308, 1.7e308, NaN], { dtype: tf.float64 }));
    assert.equal((await bars()).filter((label) => label.endsWith(': 1 value')).length, 2);
    assert.doesNotMatch((await bars()).join(), /NaN|Infinity/);
  },
);

scenario(
  'labels have the digits that tell close values apart',
  (tf) => tf.constant([1000, 1000.125, 1000.5]),
  async (page) => {
    const firstBar = () => page.locator('.bars > div').first().getAttribute('aria-label');
    await openTab(page, 'Heatmap');
    assert.match(await page.locator('.legend').textContent(), /1000\.5/);
    await openTab(page, 'Histogram');
    assert.equal(await firstBar(), '1000 to 1000.063: 1 value');
    assert.deepEqual(await page.locator('.ticks span').allTextContents(), ['1000', '1000.25', '1000.5']);
    await show(page, (tf) => tf.constant([123456789, 123456868]));
    assert.equal(await firstBar(), '123456789 to 123456790: 1 value');
  },
);

scenario(
  'axes and slices are chosen, copied, and kept when the value changes',
  (tf) => tf.Variable(tf.reshape(tf.range(12), [2, 2, 3])),
  async (page) => {
    await page.getByLabel('Index on axis 0').fill('1');
    assert.deepEqual(await cells(page), ['6', '7', '8', '9', '10', '11']);
    await page.getByLabel('Axis for rows').selectOption({ index: 2 });
    await page.getByRole('button', { name: 'Copy' }).click();
    await page.getByText('Copied this slice').waitFor();
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), '6\t9\n7\t10\n8\t11');
    await page.getByRole('tab', { name: 'Table' }).press('ArrowRight');
    await page.locator('canvas').press('ArrowDown');
    await page.evaluate(() => {
      window.view.tensor.assignAdd(window.tf.fill([2, 2, 3], 100));
      window.view.refresh();
    });
    assert.equal(await page.locator('output').textContent(), '[1, 0, 0] = 106');
  },
  { permissions: ['clipboard-read', 'clipboard-write'] },
);

scenario(
  'a batch of images shows one at a time',
  (tf) => tf.broadcastTo(tf.reshape(tf.constant([255, 0, 0, 0, 9, 255]), [2, 1, 1, 3]), [2, 8, 8, 3]),
  async (page) => {
    assert.deepEqual(await pixel(page, 7, 7), [255, 0, 0, 255]);
    await page.getByLabel('Slide along axis 0').press('End');
    assert.deepEqual(await pixel(page, 7, 7), [0, 9, 255, 255]);
  },
);

scenario(
  'a sparse tensor shows its pattern and its entries, however large its shape',
  (tf) =>
    tf.SparseTensor(
      [
        [0, 1],
        [999_999_999, 999_999_999],
      ],
      [5, 7],
      [1e9, 1e9],
    ),
  async (page) => {
    assert.deepEqual([(await pixel(page, 511, 511))[3], (await pixel(page, 9, 9))[3]], [255, 0]);
    await openTab(page, 'Entries');
    assert.deepEqual(await cells(page), ['0', '1', '5', '999999999', '999999999', '7']);
    await openTab(page, 'Table');
    assert.deepEqual((await cells(page)).slice(0, 2), ['·', '5']);
    await page.getByRole('button', { name: 'Copy' }).click();
    await page.getByText('Too large').waitFor();
  },
);

scenario(
  'a 4096 × 4096 table scrolls to its last value, with few cells in the page',
  (tf) => tf.reshape(tf.range(4096 * 4096), [4096, 4096]),
  async (page) => {
    await openTab(page, 'Table');
    await page.locator('.table').evaluate((table) => table.scrollTo(1e9, 1e9));
    await page.getByRole('cell', { name: '16777215' }).waitFor();
    // In one step, because a redraw replaces the cells.
    const [cell, table] = await page
      .locator('.table')
      .evaluate((table) =>
        [table.querySelector('tbody tr:last-child td:last-child'), table].map((each) =>
          each.getBoundingClientRect().toJSON(),
        ),
      );
    assert.ok(cell.right <= table.right && cell.bottom <= table.bottom);
    assert.ok((await cells(page)).length < 1000);
  },
);

for (const [colorScheme, width] of [
  ['light', 1000],
  ['dark', 360],
]) {
  scenario(
    `axe-core finds nothing serious in any tab: ${colorScheme}, ${width} px`,
    (tf) => tf.random.normal([2, 8, 8]),
    async (page) => {
      for (const tab of ['Table', 'Heatmap', 'Histogram', 'Image']) {
        await openTab(page, tab);
        assert.deepEqual(await seriousFindings(page), []);
      }
    },
    { colorScheme, viewport: { width, height: 800 } },
  );
}

scenario(
  "another realm's float32 array is written with float32's digits",
  () => {
    const { contentWindow } = document.body.appendChild(document.createElement('iframe'));
    return { dtype: 'float32', shape: [2], data: new contentWindow.Float32Array([0.1, 0.7]) };
  },
  async (page) => assert.deepEqual(await cells(page), ['0.1', '0.7']),
);

scenario(
  'complex numbers show both parts in one cell',
  (tf) => tf.complex([[0.1, 3]], [[2, -4.5]]),
  async (page) => assert.deepEqual(await cells(page), ['0.1+2j', '3-4.5j']),
);
