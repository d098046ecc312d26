// Which model `loadModel` finds among the files that people keep together, and what it makes of it.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import * as tf from 'tensorscope';
import { tfjsFiles } from '../graph-files/tfjs-model.mjs';
import { frozen } from '../support/drops.mjs';
import { filesOf, folderWith } from './support.mjs';

const { Input, Sequential, layers } = tf.keras;
const text = (content) => new TextEncoder().encode(content);
const GRAPH = frozen(() => tf.square(tf.compat.v1.placeholder('float32', [null], 'x')));
const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, bytes]) => [`${folder}/${path}`, bytes]));
const formatOf = async (files) => (await tf.io.loadModel(files)).format;

function doubling() {
  const model = Sequential([Input([1]), layers.Dense(1, { useBias: false })]);
  model.setWeights([[[2]]]);
  return model;
}

test('a graph is known by its content, whatever its name or metadata', async () => {
  assert.equal(await formatOf({ 'saved_model.pb': GRAPH }), 'graph');
  assert.equal(await formatOf({ 'saved_model.pb': GRAPH, 'notes.txt': text('') }), 'graph');
  const files = tfjsFiles((model) =>
    Object.assign(model, { format: 'graph-model', userDefinedMetadata: { class_name: 'cat' } }),
  );
  const contents = Object.entries(files).map(([name, content]) => [name, Buffer.from(content)]);
  assert.equal(await formatOf(new Map(contents)), 'tfjs-graph');
});

test("the model is found in a project's folder", async () => {
  const [exported, training] = [filesOf('convolution'), filesOf('training')];
  const project = { ...under('checkpoint', training), ...under('saved_model', exported) };
  assert.equal(await formatOf({ ...project, 'pipeline.config': text('') }), 'saved-model');
  assert.equal(await formatOf({ ...training, 'frozen_inference_graph.pb': GRAPH }), 'graph');
  assert.equal(await formatOf({ ...training, 'graph.pb': GRAPH }), 'checkpoint');
  assert.equal(await formatOf({ 'net.pb': GRAPH, 'weights.h5': await doubling().saveWeights() }), 'graph');
  await assert.rejects(formatOf({ ...project, ...under('older', exported) }), /several models.*older/);
});

test('a lone shard and a damaged Keras file are not taken for graphs', async () => {
  const lone = (name) => formatOf([new File(['\x03'.repeat(99)], name)]);
  await assert.rejects(lone('group1-shard1of2.bin'), /group1-shard1of2.bin: it is a shard/);
  await assert.rejects(lone('net.keras'), /net.keras: it is neither a zip archive nor HDF5/);
});

test('a config opens with the weights that are named after it', async () => {
  const model = doubling();
  const [config, weights] = [text(model.toJson()), await model.saveWeights()];
  const opened = await tf.io.loadModel({ 'net.json': config, 'net.weights.h5': weights });
  assert.deepEqual(opened.predict([[3]]).tolist(), [[6]]);
  await assert.rejects(
    formatOf({ 'net.json': config, 'other.weights.h5': weights }),
    /no 'net.h5' is beside it/,
  );
});

test("a Keras file's predictions follow its weights", async () => {
  const opened = await tf.io.loadModel(await doubling().save());
  const { session } = opened;
  assert.deepEqual(opened.predict([[3]]).tolist(), [[6]]);
  assert.equal(opened.session, session);
  opened.keras.weights[0].assignAdd([[1]]);
  assert.deepEqual(opened.predict([[3]]).tolist(), [[9]]);
  opened.keras.compile({ optimizer: 'sgd', loss: 'mse' });
  for (let round = 0; round < 2; round++) {
    await opened.keras.fit([[1]], [[0]], { epochs: 3, verbose: 0 });
    assert.deepEqual(opened.predict([[1]]).tolist(), opened.keras.weights[0].numpy().tolist());
  }
});

test("a frozen graph's table is filled only from its own folder", async (t) => {
  const outside = join(folderWith(t, { 'words.txt': 'tea\n' }), 'words.txt');
  const graph = `
    node { name: "table" op: "HashTableV2" attr { key: "key_dtype" value { type: DT_STRING } }
      attr { key: "value_dtype" value { type: DT_INT64 } } }
    node { name: "path" op: "Const" attr { key: "dtype" value { type: DT_STRING } }
      attr { key: "value" value { tensor { dtype: DT_STRING string_val: ${JSON.stringify(outside)} } } } }
    node { name: "fill" op: "InitializeTableFromTextFileV2" input: "table" input: "path"
      attr { key: "key_index" value { i: -2 } } attr { key: "value_index" value { i: -1 } } }
    node { name: "size" op: "LookupTableSizeV2" input: "table" input: "^fill" }`;
  const size = async (more) =>
    (await tf.io.loadModel(folderWith(t, { 'net.pbtxt': graph, ...more }))).run({}, 'size').item();
  await assert.rejects(size({}), /words\.txt/);
  assert.equal(Number(await size({ 'words.txt': 'a\nb\nc\n' })), 3);
});
