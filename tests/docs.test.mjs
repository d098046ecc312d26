// The manual's examples run and print what their comments say, and its links lead somewhere.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import * as tf from 'tensorscope';
import { runExample } from '../scripts/reference/examples.mjs';

const ROOT = new URL('..', import.meta.url);
const pages = readdirSync(new URL('docs', ROOT)).filter((name) => name.endsWith('.md'));

const NETWORK = `const v1 = tf.compat.v1;
  v1.disableV2Behavior();
  const x = v1.placeholder(tf.float32, [1, 4, 4, 1], { name: 'input' });
  const y = tf.identity(v1.layers.conv2d(x, 2, 3, { activation: tf.nn.relu, name: 'conv1' }), { name: 'output' });
  const sess = new v1.Session();
  sess.run(v1.globalVariablesInitializer());
  const image = sess.run(tf.ones(x.shape));
  const feedDict = [[x, image]];
  const { writeFile } = await import('node:fs/promises');
  await writeFile('model.pb', tf.io.encodeGraph(v1.graphUtil.convertVariablesToConstants(sess, sess.graph.asGraphDef(), ['output'])));`;
const VARIABLES = `const [w, b, path, link] = [tf.Variable(0.5), tf.Variable(1.5), 'saved.safetensors', {}];
  const optimizer = new tf.optimizers.Adam();
  optimizer.apply([w, b], [w, b]);
  await tf.io.saveNpy([1, 2], 'x.npy');
  tf.io.writeFile('people.csv', 'name,age\\nAda,36\\nAlan,');`;
const EXPORTED = `const { Input, Sequential, layers } = tf.keras;
  const model = Sequential([Input({ shape: [224, 224, 3], name: 'image' }), layers.Conv2D(1, 1, { name: 'conv2d_1' })]);
  const [image, optimizer, step] = [tf.ones([1, 224, 224, 3]), new tf.optimizers.Adam(), tf.Variable(0)];
  const module = { predict: tf.function((x) => x.mul(2), [tf.TensorSpec([])]) };
  await model.export('exported/');`;
const CHECKPOINTED = `const v1 = tf.compat.v1;
  const batch = [[1, 2]];
  await new tf.Graph().asDefault(() => {
    tf.identity(v1.layers.dense(v1.placeholder(tf.float32, [null, 2], 'IteratorGetNext'), 10), 'logits');
    const trained = new v1.Session();
    trained.run(v1.globalVariablesInitializer());
    return [new v1.train.Saver({ writeVersion: 2 }).save(trained, 'run/model', 1000)];
  })[0];
  v1.disableV2Behavior();
  const sess = new v1.Session();`;

/** What an example takes for granted. */
function givensOf(page, code) {
  if (page === 'README.md') return '';
  if (page === 'docs/saved-models.md') return code.includes("'run/") ? CHECKPOINTED : EXPORTED;
  if (/\bsess\b|model\.pb/.test(code)) return NETWORK;
  return page === 'docs/tensor-files.md' ? VARIABLES : '';
}

const anchorsOf = (text) =>
  Array.from(text.matchAll(/^#+ (.*)/gm), ([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

for (const page of ['README.md', ...pages.map((name) => `docs/${name}`)]) {
  const url = new URL(page, ROOT);
  const text = readFileSync(url, 'utf8');

  test(page, async (t) => {
    t.mock.method(console, 'table', () => undefined);
    t.after(() =>
      tf.config.optimizer.setExperimentalOptions({ disableMetaOptimizer: false, disableWinograd: false }),
    );
    // That page quotes fragments of the tests themselves.
    for (const [, code] of page === 'docs/testing.md' ? [] : text.matchAll(/^```js\n(.*?)^```/gms)) {
      // The browser tests install the module into a page's own Pyodide.
      if (code.includes("from 'pyodide'")) continue;
      const { output } = await runExample(`${givensOf(page, code)}\n{\n${code.replace(/^import .*/gm, '')}}`);
      for (const [, printed] of code.matchAll(/^console\.log\(.*; \/\/ (.*)/gm))
        assert.ok(output.split('\n').includes(printed), `expected ${printed}, but it printed ${output}`);
    }
    for (const [, link] of text.matchAll(/\]\((?!https:)([^ )]+)\)/g)) {
      const target = new URL(link, url);
      assert.ok(existsSync(target), link);
      if (target.hash)
        assert.ok(anchorsOf(readFileSync(target, 'utf8')).includes(target.hash.slice(1)), link);
    }
  });
}
