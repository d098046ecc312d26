// Checkpoints that TensorFlow wrote, and those that the library writes.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import fc from 'fast-check';
import * as tf from 'tensorscope';
import { list } from '../support/expect.mjs';
import { answers, assertClose, filesOf, folderWith, zipOf } from './support.mjs';

const { v1 } = tf.compat;
const { Input, Sequential, layers, optimizers } = tf.keras;
const { training, objects } = answers;
const keyOf = (path) => `${path}/.ATTRIBUTES/VARIABLE_VALUE`;

test('variables are listed and read across shards and slices', async (t) => {
  const folder = folderWith(t, filesOf('training'));
  assert.equal(await tf.train.latestCheckpoint(folder), `${folder}/model-10`);
  assert.equal(await tf.train.latestCheckpoint(`${folder}/none`), null);
  for (const source of [folder, `${folder}/model-10`, `${folder}/model-10.index`, zipOf('training')]) {
    assert.deepEqual(await tf.train.listVariables(source), [
      ['bias', [3]],
      ['rows', [140]],
      ['w', [70, 3]],
    ]);
    for (const name of ['w', 'rows']) assertClose(await tf.train.loadVariable(source, name), training[name]);
  }
  await assert.rejects(tf.train.loadVariable(folder, 'bais'), /Did you mean 'bias'/);
});

test('every kind of tensor is read', async () => {
  const reader = await tf.train.loadCheckpoint(zipOf('objects'));
  const read = (name) => reader.getTensor(keyOf(`kinds/${name}`)).tolist();
  assert.deepEqual(['words', 'flag', 'half', 'big', 'none'].map(read), [
    ['é', '', 'x'.repeat(200)],
    true,
    [1.5],
    2n ** 60n,
    [],
  ]);
});

test('a training graph opens with the ends of its forward pass', async () => {
  const model = await tf.io.loadModel(zipOf('training'));
  assert.deepEqual(
    [model.inputs, model.outputs].map((ends) => ends.map(({ name }) => name)),
    [['IteratorGetNext:0'], ['y:0']],
  );
  assertClose(model.predict(training.x), training.y);
});

test('an imported graph is restored, trains on, and is saved again', async (t) => {
  const folder = folderWith(t, filesOf('training'));
  t.after(tf.reset);
  v1.disableV2Behavior();
  const saver = await v1.train.importMetaGraph(`${folder}/model-9.meta`);
  const sess = new v1.Session();
  await saver.restore(sess, await tf.train.latestCheckpoint(folder));
  const feeds = { 'IteratorGetNext:0': training.x, 'IteratorGetNext:1': training.labels };
  const [y] = v1.getCollection('outputs');
  assertClose(sess.run(y, feeds), training.y);
  sess.run('step', feeds);
  assertClose(sess.run(y, feeds), training.trained);
  assert.equal(v1.trainableVariables().length, 6);
  const second = new v1.Session();
  await saver.restore(second, await saver.save(sess, `${folder}/again`));
  assertClose(second.run(y, feeds), training.trained);
});

test("a Saver restores TensorFlow's files into a graph that was built here, or changes nothing", async () => {
  const graph = new tf.Graph();
  const [bias, w] = graph.asDefault(() => [
    v1.Variable([5.5, 5, 5], { name: 'bias' }),
    v1.getVariable('w', [70, 3]),
  ]);
  const sess = new v1.Session({ graph });
  sess.run(bias.initializer);
  await assert.rejects(
    new v1.train.Saver({ bias, rows: w }).restore(sess, zipOf('training')),
    /'rows' is float32 \(70, 3\), but the checkpoint has float32 \(140,\)/,
  );
  assert.deepEqual(list(sess.run(bias)), [5.5, 5, 5]);
  assert.deepEqual(await new v1.train.Saver([bias, w]).restore(sess, zipOf('training')), ['rows']);
  assertClose(sess.run(w), training.w);
});

test('a Saver keeps the newest checkpoints, each with its graph', async (t) => {
  const [folder, graph] = [folderWith(t), new tf.Graph()];
  const sess = new v1.Session({ graph });
  const saver = graph.asDefault(() => {
    const w = v1.Variable(1.5, { name: 'w' });
    sess.run(w.initializer);
    tf.multiply(v1.placeholder(tf.float32, [null]), w);
    return new v1.train.Saver({ writeVersion: 2, maxToKeep: 2 });
  });
  for (const step of [1, 2, 3]) await saver.save(sess, `${folder}/m`, step);
  assert.deepEqual(
    readdirSync(folder).filter((name) => name.endsWith('.meta')),
    ['m-2.meta', 'm-3.meta'],
  );
  assert.deepEqual(list((await tf.io.loadModel(folder)).predict([2])), [3]);
});

test('a Saver deletes no checkpoint that another wrote', async (t) => {
  const [folder, graph] = [folderWith(t), new tf.Graph()];
  const sess = new v1.Session({ graph });
  const [best, recent] = graph.asDefault(() => {
    sess.run(v1.Variable(1.5, { name: 'w' }).initializer);
    return [1, 2].map((maxToKeep) => new v1.train.Saver({ writeVersion: 2, maxToKeep }));
  });
  await best.save(sess, `${folder}/best`);
  for (const step of [1, 2, 3]) await recent.save(sess, `${folder}/m`, step);
  await best.save(sess, `${folder}/best`);
  await recent.save(sess, `${folder}/m`, 4);
  assert.deepEqual(
    readdirSync(folder).filter((name) => name.endsWith('.index')),
    ['best.index', 'm-3.index', 'm-4.index'],
  );
});

test('a manager follows a list that names only the latest checkpoint', async (t) => {
  const folder = folderWith(t, { checkpoint: 'model_checkpoint_path: "/elsewhere/ckpt-4"\n' });
  const checkpoint = new tf.train.Checkpoint({ step: tf.Variable(4) });
  await checkpoint.write(`${folder}/ckpt-4`);
  assert.equal(new tf.train.CheckpointManager(checkpoint, folder, 2).latestCheckpoint, `${folder}/ckpt-4`);
});

test('lone files and missing shards are named', async () => {
  const files = filesOf('training');
  const only = (...names) => Object.fromEntries(names.map((name) => [name, files[name]]));
  const shard = 'model-10.data-00000-of-00002';
  await assert.rejects(
    tf.io.loadModel(only('model-10.index')),
    /shard 'model-10.data-00000-of-00002' is missing/,
  );
  await assert.rejects(
    tf.io.loadModel(only('model-10.index', shard)),
    /shard 'model-10.data-00001-of-00002' is missing/,
  );
  await assert.rejects(tf.io.loadModel(only(shard)), /'model-10.index' is missing/);
  await assert.rejects(tf.io.loadModel(only('model-9.meta')), /'model-9.index' is missing/);
  await assert.rejects(tf.io.loadModel(zipOf('objects')), /no graph to run.*tf.train.Checkpoint/);
});

for (const isBuilt of [true, false]) {
  test(`Keras's checkpoint restores a model that is ${isBuilt ? 'built' : 'not built yet'}, and training goes on as in Keras`, async () => {
    const model = new Sequential([
      ...(isBuilt ? [Input([2])] : []),
      layers.Dense(3),
      layers.BatchNormalization(),
      layers.Dense(1),
    ]);
    const optimizer = new optimizers.Adam();
    const status = await new tf.train.Checkpoint({ model, optimizer }).restore(zipOf('objects'));
    const x = tf.constant(objects.x);
    assertClose(model(x), objects.y);
    optimizer.minimize(() => tf.reduceSum(tf.square(model(x).sub(1))), model.trainableVariables);
    assertClose(model(x), objects.trained);
    status.assertExistingObjectsMatched();
    assert.throws(() => status.assertConsumed(), /no variable has taken .*kinds/);
  });
}

test('a checkpoint that does not fit changes nothing', async (t) => {
  const path = await new tf.train.Checkpoint({ a: tf.Variable(1), b: tf.Variable([1, 2]) }).write(
    `${folderWith(t)}/c`,
  );
  const a = tf.Variable(5);
  await assert.rejects(
    new tf.train.Checkpoint({ a, b: tf.Variable(0) }).read(path),
    /is int32 \(2,\), but the variable/,
  );
  assert.equal(list(a), 5);
});

test('a manager numbers, lists and deletes checkpoints, and saves the values of the moment', async (t) => {
  const [folder, step] = [folderWith(t), tf.Variable(0)];
  const manager = new tf.train.CheckpointManager(new tf.train.Checkpoint({ step }), folder, { maxToKeep: 2 });
  assert.equal(await manager.restoreOrInitialize(), null);
  await Promise.all([1, 2, 3].map((value) => (step.assign(value), manager.save())));
  assert.deepEqual(manager.checkpoints, [`${folder}/ckpt-2`, `${folder}/ckpt-3`]);
  assert.equal(readdirSync(folder).length, 5);
  assert.equal(list(await tf.train.loadVariable(`${folder}/ckpt-2`, keyOf('step'))), 2);
  const next = new tf.train.CheckpointManager(new tf.train.Checkpoint({ step: tf.Variable(0) }), folder, 2);
  await next.restoreOrInitialize();
  assert.deepEqual([list(next.checkpoint.step), await next.save()], [3, `${folder}/ckpt-4`]);
});

test('any names and strings come back as they were written', async (t) => {
  const path = `${folderWith(t)}/c`;
  const text = fc.string({ unit: 'grapheme' });
  const written = fc.dictionary(text, fc.array(text, { minLength: 1 }), { noNullPrototype: true });
  const checkpointOf = (values, make) =>
    new tf.train.Checkpoint({
      all: new Map(Object.entries(values).map(([key, value]) => [key, tf.Variable(make(value))])),
    });
  const roundTrip = fc.asyncProperty(written, async (values) => {
    await checkpointOf(values, (value) => value).write(path);
    const restored = checkpointOf(values, (value) => value.map(() => '?'));
    (await restored.read(path)).assertConsumed();
    assert.deepEqual([...restored.all.values()].map(list), Object.values(values));
  });
  await fc.assert(roundTrip, { seed: 1, numRuns: 30 });
});
