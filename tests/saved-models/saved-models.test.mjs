// SavedModels that TensorFlow wrote, and those that the library writes.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { test } from 'node:test';
import * as tf from 'tensorscope';
import { commandIn } from '../support/command.mjs';
import { list } from '../support/expect.mjs';
import { EXPORTS } from './built-here.mjs';
import { answers, assertClose, filesOf, folderWith, zipOf } from './support.mjs';

const DATA = 'variables/variables.data-00000-of-00001';

for (const [name, input] of [
  ['convolution', 'image'],
  ['sequence', 'tokens'],
]) {
  const { x, y, layer, inner } = answers[name];

  test(`Keras's export of a ${name} model gives Keras's values, at an inner layer too`, async () => {
    const model = await tf.io.loadModel(zipOf(name));
    assert.deepEqual([model.format, ...model.inputs.map((end) => end.name)], ['saved-model', input]);
    assertClose(model.predict(x), y);
    assertClose(model.run({ [input]: x }, layer), inner);
    assert.deepEqual(
      model.graph.getOperations().filter((op) => op.type.endsWith('Call') || op.unsupported),
      [],
    );
  });

  test(`the ${name} model's functions are restored, and have gradients`, async () => {
    const loaded = await tf.savedModel.load(zipOf(name));
    assertClose(loaded.signatures.serving_default({ [input]: x }).output_0, y);
    assertClose(tf.function(() => loaded.serve(x))(), y);
    const tape = new tf.GradientTape();
    const loss = tape.record(() => tf.reduceSum(tf.square(loaded.serve(x))));
    assert.ok(tape.gradient(loss, loaded.trainableVariables).every(Boolean));
  });
}

test('a layer is a scope that holds its variables, which keep their own names too', async () => {
  const model = await tf.io.loadModel(zipOf('convolution'));
  assert.equal(model.tensor('conv2d/kernel').name, 'functional_1/conv2d_1/kernel:0');
  assert.deepEqual(model.run({}, 'conv2d/kernel').shape, [3, 3, 2, 3]);
  assert.throws(() => model.tensor('conv2D_1'), /Did you mean 'conv2d_1'/);
});

test('a model is the same from a folder, a server, files by path and dropped files', async (t) => {
  const files = filesOf('version1');
  const folder = folderWith(
    t,
    Object.fromEntries(Object.entries(files).map(([path, bytes]) => [`12/${path}`, bytes])),
  );
  const server = createServer(({ url }, response) => {
    const file = files[url.replace('/model/', '')];
    response.writeHead(file ? 200 : 404).end(file);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  t.after(() => server.close());
  const url = `http://127.0.0.1:${server.address().port}/model`;
  const dropped = Object.entries(files).map(([path, bytes]) => new File([bytes], path.replace(/.*\//, '')));
  for (const source of [folder, `${folder}/12/saved_model.pb`, url, `${url}/`, files, dropped])
    assertClose((await tf.io.loadModel(source)).predict(['tea', '?']), answers.version1);
});

test("version 1's tags, signatures and tables work in each way of loading", async () => {
  const words = ['tea', '?'];
  const loaded = await tf.savedModel.load(zipOf('version1'), ['serve']);
  assertClose(loaded.signatures.serving_default({ words }).vectors, answers.version1);
  const sess = new tf.compat.v1.Session({ graph: new tf.Graph() });
  const { signatureDef } = await tf.compat.v1.savedModel.load(sess, ['serve'], zipOf('version1'));
  assertClose(
    sess.run(signatureDef.serving_default.outputs.vectors.name, { 'text:0': words }),
    answers.version1,
  );
  assert.deepEqual((await tf.io.loadModel(zipOf('version1'), { tags: ['gpu', 'train'] })).signatures, {});
  await assert.rejects(
    tf.io.loadModel(zipOf('version1'), { tags: 'gpu' }),
    /Choose from \['serve', 'gpu,train'\]/,
  );
  await assert.rejects(
    tf.io.loadModel(zipOf('version1'), { signature: 'x' }),
    /no signature 'x', but \['serving_default'\]/,
  );
});

test('tables are filled from assets and from the checkpoint, and variables keep their state', async () => {
  const { id, price } = (await tf.io.loadModel(zipOf('module'))).predict(['tea', 'rum']);
  assert.deepEqual(
    [list(id), list(price)],
    [
      [1, -1],
      [2.5, 0],
    ],
  );
  const adder = await tf.io.loadModel(zipOf('module'), { signature: 'add_up' });
  assert.deepEqual([list(adder.predict(2)), list(adder.predict(1))], [5, 7]);
});

test('a restored object has its attributes, and a call finds its trace', async () => {
  const loaded = await tf.savedModel.load(zipOf('module'));
  assert.deepEqual(list(loaded([[1, 1]])), [[4, 5]]);
  assert.deepEqual(list(loaded([[1, 1]], { training: true })), [[101, 102]]);
  assert.equal(loaded.parts[1].frozen.trainable, false);
  loaded.parts[0].assign([0, 0]);
  assert.deepEqual(list(loaded([[1, 1]], false)), [[3, 3]]);
  assert.deepEqual([list(loaded.addUp(2).total), list(loaded.total)], [5, 5]);
  assert.deepEqual(Object.values(loaded.look_up(['tea'])).map(list), [[1], [2.5]]);
  assert.throws(() => loaded([1, 2, 3]), /not saved for the arguments .*\n.*shape=\(None, 2\)/);
});

test('a model with no signature runs its call for inference', async () => {
  assert.deepEqual(list((await tf.io.loadModel(zipOf('unsigned'))).predict([[3, 3]])), [[3, 6]]);
});

test('missing and damaged files are named', async () => {
  const files = filesOf('convolution');
  const changed = (path, bytes) =>
    Object.fromEntries(Object.entries({ ...files, [path]: bytes }).filter(([, kept]) => kept));
  for (const [source, message] of [
    [files['saved_model.pb'], /'variables\/variables.index' is missing.*whole folder/],
    [changed(DATA), /the shard 'variables\/variables.data-00000-of-00001' is missing/],
    [changed(DATA, files[DATA].subarray(0, 99)), /is truncated: it has 99 bytes of/],
    [
      changed(
        DATA,
        files[DATA].map((byte, i) => byte ^ (i < 400)),
      ),
      /fails its checksum/,
    ],
    [changed(DATA, Buffer.from('version https://git-lfs.github.com/spec/v1\n')), /Git LFS pointer/],
    [
      changed('variables/variables.index', files['variables/variables.index'].subarray(0, 99)),
      /index': it is truncated/,
    ],
    [
      changed('saved_model.pb', files['saved_model.pb'].subarray(0, 999)),
      /'saved_model.pb': it is truncated/,
    ],
    [readFileSync(zipOf('convolution')).subarray(0, 999), /zip archive is truncated/],
  ])
    await assert.rejects(tf.io.loadModel(source), message);
});

test('a model cannot read a file outside its assets', async (t) => {
  const files = filesOf('version1');
  const model = Buffer.from(files['saved_model.pb']).toString('latin1').replaceAll('words.txt', '../../out');
  const folder = folderWith(t, {
    out: 'tea\n',
    'model/saved_model.pb': Buffer.from(model, 'latin1'),
    [`model/${DATA}`]: files[DATA],
    'model/variables/variables.index': files['variables/variables.index'],
  });
  await assert.rejects(tf.io.loadModel(`${folder}/model`), /'assets\/out' is missing/);
});

for (const [name, write] of Object.entries(EXPORTS)) {
  test(`what is exported of the ${name} model opens again`, async (t) => {
    const folder = folderWith(t);
    const { feeds, outputs } = await write(folder);
    const results = [
      (await tf.io.loadModel(folder)).run(feeds),
      (await tf.savedModel.load(folder)).signatures.serving_default(feeds),
    ];
    for (const result of results)
      for (const [key, value] of Object.entries(outputs)) assertClose(result[key], value);
  });
}

test('a save that fails at any step leaves the old model whole', async (t) => {
  const folder = folderWith(t);
  const w = tf.Variable(1.5);
  const root = { w, times: tf.function((x) => x.mul(w), [tf.TensorSpec([])]) };
  await tf.savedModel.save(root, folder);
  const before = readdirSync(folder, { recursive: true }).sort();
  w.assign(9);
  const usual = tf.io.setFileSystem(null);
  t.after(() => tf.io.setFileSystem(null));
  // Three files are written, and each takes two renamings.
  for (let failing = 0; failing < 9; failing++) {
    let step = 0;
    const failable =
      (method) =>
      (...args) => {
        if (step++ === failing) throw Object.assign(new Error('the disk is full'), { code: 'ENOSPC' });
        usual[method](...args);
      };
    tf.io.setFileSystem({ ...usual, write: failable('write'), rename: failable('rename') });
    await assert.rejects(tf.savedModel.save(root, folder), /the disk is full/);
    assert.deepEqual(readdirSync(folder, { recursive: true }).sort(), before);
    assert.equal(list((await tf.io.loadModel(folder)).predict(2)), 3);
  }
});

test("the command feeds and fetches by a signature's keys", (t) => {
  const { run } = commandIn(folderWith(t, filesOf('module')));
  assert.match(run('inspect', '.').stdout, /add_up +amount -> total/);
  const { stdout } = run('run', '.', '--signature', 'add_up', '--feed', 'amount=2', '--json');
  assert.deepEqual(JSON.parse(stdout), { total: 5 });
});
