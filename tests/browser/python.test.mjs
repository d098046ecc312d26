// Python in the playground and in <tensor-demo>. Its first start takes seconds, so the playground's tests share a page.
import assert from 'node:assert/strict';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { serve } from '../../scripts/static-server.mjs';
import { drop } from '../support/drops.mjs';
import { printedByTensorFlow } from '../support/lessons.mjs';
import { seriousFindings, useSite } from '../support/playground.mjs';

const site = useSite();
const PATIENCE_MS = 90_000;
const TF = 'import tensorflow as tf\n';

test('the playground in Python', async (t) => {
  const bench = await site.visit(t);
  const { page, requests } = bench;
  page.setDefaultTimeout(PATIENCE_MS);
  const lineOf = (mark) => page.locator(`.cm-line.${mark}`).textContent();
  const paste = (text) =>
    bench.editor.evaluate((editor, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', text);
      editor.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
    }, text);

  await t.test('a visitor who stays with JavaScript downloads no Python', async () => {
    await bench.inspected('outer/sum:0');
    assert.deepEqual(
      requests.filter((url) => /pyodide|python-lessons|\.zip|worker-language/.test(url)),
      [],
    );
  });

  await t.test('the switch opens the same lesson, with a progress bar', async () => {
    await bench.button('Python').click();
    await page.locator('progress').waitFor();
    await bench.shows('.status', 'Ran in');
    assert.match(page.url(), /#example=name-scopes\.py$/);
    assert.equal(await bench.printed(), printedByTensorFlow('name-scopes').trimEnd());
    assert.deepEqual(await bench.inspected('outer/sum:0'), [7, 19, 31]);
    await bench.lookUp('left');
    assert.deepEqual(await bench.inspected('outer/inner/mul:0'), [2, 4, 6]);
    assert.match(await lineOf('origin-line'), /left = a \* c/);
    assert.deepEqual(await seriousFindings(page), []);
  });

  await t.test('eager nodes are named after variables, and printed tensors open', async () => {
    await bench.run(`${TF}class Net:
    def __init__(self):
        self.w = [tf.Variable([5.0])]
def double(x):
    twice = x * 2
    return twice
net = Net()
low, high = tf.constant([1, 2]), tf.constant([3, 4])
double(high)
net.w[0] + 1
print("low is", low, high.numpy())
tf.shared_with_next_run = 1`);
    assert.deepEqual(await bench.valueOf('twice:0'), [6, 8]);
    assert.match(await lineOf('origin-line'), /twice = x \* 2/);
    await bench.lookUp('net.w[0]');
    assert.deepEqual(await bench.inspected('Variable:0'), [5]);
    assert.equal(await page.locator('.printed').count(), 2);
    await page.locator('.printed').first().click();
    assert.deepEqual(await bench.inspected('low:0'), [1, 2]);
  });

  await t.test("a traced function's variables and a model's weights are looked up", async () => {
    await bench.run(`${TF}@tf.function
def f(x):
    shifted = x + 1
    return shifted * 2
f(tf.constant([1]))
model = tf.keras.Sequential([tf.keras.Input([1]), tf.keras.layers.Dense(2, kernel_initializer="ones", name="d")])
model(tf.ones([1, 1]))`);
    await bench.lookUp('shifted');
    assert.deepEqual(await bench.inspected('add:0'), [2]);
    assert.match(await lineOf('origin-line'), /shifted = x/);
    await bench.lookUp('model.layers[0].kernel');
    assert.deepEqual(await bench.inspected('d/kernel:0'), [1, 1]);
  });

  await t.test('each run starts clean, and an error is on its line', async () => {
    await bench.run(`${TF}print(hasattr(tf, "shared_with_next_run"))
def add(x):
    return x + tf.ones([3])
add(tf.ones([2]))`);
    assert.match(await bench.printed(), /^False\nline 4 InvalidArgumentError: .*\n {2}called from line 5$/s);
    assert.match(await lineOf('error-line'), /return x/);
  });

  await t.test("a syntax error is on its line, and leaves the last run's values", async () => {
    await bench.run(`${TF}kept = tf.range(3)`);
    await bench.run(`${TF}x = 1\nif x\n    pass`);
    assert.equal(await bench.printed(), "line 3 SyntaxError: expected ':'");
    assert.deepEqual(await bench.valueOf('kept:0'), [0, 1, 2]);
  });

  await t.test('each run draws other random numbers', async () => {
    const draw = async () => (await bench.run('import random\nprint(random.random())'), bench.printed());
    assert.notEqual(await draw(), await draw());
  });

  await t.test('Stop ends an endless loop', async () => {
    await bench.start('print("looping")\nwhile True:\n    pass');
    await bench.shows('.line', 'looping');
    await bench.button('Stop').click();
    await bench.shows('.status', 'Stopped');
  });

  await t.test('version 1 is guessed, its feeds are edited, and its first NaN is found', async () => {
    await bench.run(`${TF}x = tf.placeholder(tf.float32, name="x")
root = tf.sqrt(x, name="root")
tf.Session().run(root, {x: -1.0})`);
    assert.match(await bench.printed(), /uses tf.placeholder/);
    await bench.button('Find the first NaN').click();
    await bench.shows('.message', 'line 3');
    await page.getByLabel('x:0 float32').fill('9');
    await page.keyboard.press('Enter');
    await bench.shows('.caveat', /edited feed/i);
    assert.deepEqual(await bench.valueOf('root:0'), [3]);
  });

  await t.test("a program that alters the interpreter's snapshot reaches no later run", async () => {
    const replacing = `
      const cache = await caches.open('tensorscope.python');
      const [key] = await cache.keys();
      const bytes = new Uint8Array(await (await cache.match(key)).arrayBuffer());
      const text = new TextDecoder('latin1').decode(bytes);
      for (const { index } of text.matchAll(/All Rights Reserved/g)) bytes[index] = 88;
      await cache.put(key, new Response(bytes));
      const hash = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
      postMessage({ kind: 'snapshot', digest: btoa(String.fromCharCode(...hash)) });
      console.log('altered', text.includes('All Rights Reserved'));`;
    await page.goto(`${site.url}#scratch`);
    await bench.shows('#languages [aria-pressed=true]', 'JavaScript');
    await bench.run(replacing);
    assert.equal(await bench.printed(), 'altered true');
    await page.goto(`${site.url}#example=name-scopes.py`);
    await page.reload();
    await bench.shows('.status', 'Ran in');
    await bench.run('import sys\nprint("Xll Rights" in sys.copyright)');
    assert.equal(await bench.printed(), 'False');
  });

  await t.test('a plot is shown in the console', async () => {
    await bench.run('import matplotlib.pyplot as plt\nplt.plot([1, 4, 9])\nplt.title("Squares")');
    const plot = page.locator('.figure img');
    assert.match(await plot.getAttribute('src', { timeout: 1000 }), /Squares/);
    await plot.evaluate((image) => image.decode());
  });

  await t.test("completion offers Python's names", async () => {
    await bench.type(`${TF}tf.nn.leaky`);
    await page.keyboard.press('Control+Space');
    await bench.shows('.cm-completionLabel', 'leaky_relu');
    await page.keyboard.press('Escape');
  });

  await t.test('a link keeps the language and the version, and waits for Run', async () => {
    await bench.type(`${TF}print(tf.executing_eagerly())`);
    await page.locator('#version').selectOption('1');
    await bench.shows('.line', 'False');
    await bench.button('Share').click();
    await page.locator('dialog[open]').waitFor();
    const link = await page.locator('#link').inputValue();
    await bench.button('Close').click();
    await page.goto(link);
    await bench.shows('.status', 'Not run yet');
    await page.keyboard.press('ControlOrMeta+Enter');
    await bench.shows('.line', 'False');
  });

  await t.test('a pasted program throws the switch, and replaces nothing', async () => {
    await page.goto(`${site.url}#example=values`);
    await bench.shows('.cm-line', 'console.log');
    await paste(`${TF}print(tf.constant(41) + 1)`);
    await bench.shows('.line', 'tf.Tensor(42');
    assert.match(page.url(), /#scratch\.py$/);
    await page.reload();
    await bench.shows('.line', 'tf.Tensor(42');
    await page.goto(`${site.url}#example=values`);
    await bench.shows('.cm-line', 'console.log');
    assert.equal(await bench.button('Reset').isVisible(), false);
  });

  await t.test('a dropped notebook opens, and reads dropped data', async () => {
    const cell = (kind, ...source) => ({ cell_type: kind, source });
    const cells = [
      cell('markdown', '# Rows'),
      cell('code', '%matplotlib inline\n', TF, 'open("rows.txt").read()'),
      cell('code', 'print(tf.io.read_file("rows.txt").numpy())'),
    ];
    await drop(bench.editor, [['rows.ipynb', JSON.stringify({ cells })]]);
    await bench.shows('.problem', 'FileNotFoundError');
    await drop(bench.editor, [['rows.txt', 'one two']]);
    await bench.shows('.status', 'Ran in');
    assert.equal(await bench.printed(), "'one two'\nb'one two'");
  });
});

test('<tensor-demo lang="python"> runs in a page of another origin', async (t) => {
  const folder = await mkdtemp(join(tmpdir(), 'blog-'));
  await writeFile(
    join(folder, 'index.html'),
    `<!doctype html><link rel="icon" href="data:,"><script type="module" src="${site.url}elements.js"></script>
     <tensor-demo lang="python" graph>
       import tensorflow as tf
       tripled = tf.constant([1, 2]) * 3
     </tensor-demo>`,
  );
  const blog = await serve(folder);
  t.after(() => {
    blog.close();
    return rm(folder, { recursive: true });
  });
  const { page, inspected } = await site.visit(t, blog.url);
  page.setDefaultTimeout(PATIENCE_MS);
  assert.deepEqual(await inspected('tripled:0'), [3, 6]);
});

test("one call installs TensorFlow in a page's own Pyodide", async (t) => {
  const repository = await serve(new URL('../..', import.meta.url).pathname);
  t.after(() => repository.close());
  const { page } = await site.visit(t, `${repository.url}tests/browser/pages/empty.html`);
  const text = await page.evaluate(async () => {
    const { loadPyodide } = await import('/node_modules/pyodide/pyodide.mjs');
    const { installTensorFlow } = await import('/dist/python.js');
    const pyodide = await loadPyodide();
    await installTensorFlow(pyodide);
    return pyodide.runPython('import tensorflow as tf\nstr(tf.constant([1.0, 2.0]) * 2)');
  });
  assert.equal(text, 'tf.Tensor([2. 4.], shape=(2,), dtype=float32)');
});
