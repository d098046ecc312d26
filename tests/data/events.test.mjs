import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { inflateSync } from 'node:zlib';
import * as tf from 'tensorscope';
import { inGraph, refuses } from '../support/expect.mjs';
import { workInEmptyFolder } from './folder.mjs';

const v1 = tf.compat.v1;
workInEmptyFolder();

/** The events after the one that states the version. */
function eventsIn(folder) {
  const bytes = readFileSync(`${folder}/${readdirSync(folder)[0]}`);
  const events = [];
  for (let at = 0; at < bytes.length; at += 16 + events.at(-1).length)
    events.push(bytes.subarray(at + 12, at + 12 + bytes.readUInt32LE(at)));
  // TensorFlow's own files start with this length and its checksum, when they name no writer.
  assert.equal(bytes.subarray(0, 12).toString('hex'), '1800000000000000a37f4b22');
  return events.slice(1);
}

const float = (value) => Buffer.from(Float32Array.of(value).buffer);

test('summaries go to the default writer only, from a traced function too', () => {
  const writer = tf.summary.createFileWriter('two');
  const log = tf.function((step) => void tf.summary.scalar('loss', 0.1, step));
  log(tf.constant(0));
  writer.asDefault(() => log(tf.constant(1)));
  writer.asDefault({ step: 2 }, () => tf.summary.image('dot', [[[[0.5], [1]]]]));
  tf.summary.text('unwritten', 'a', 3);
  const [loss, dot, ...others] = eventsIn('two');
  assert.ok(loss.includes('scalars') && loss.includes(float(0.1)));
  assert.deepEqual([...inflateSync(dot.subarray(dot.indexOf('IDAT') + 4))], [0, 127, 255]);
  assert.equal(others.length, 0);
  refuses(() => writer.asDefault(() => tf.summary.scalar('loss', 1)), /No step set/);
  writer.close();
  assert.throws(() => writer.asDefault(() => tf.summary.scalar('loss', 1, 1)), /closed/);
});

test(
  "version 1's merged summaries keep their bytes on the way through a session",
  inGraph((sess) => {
    const x = v1.placeholder(tf.float32, [], 'input');
    v1.nameScope('outer', () => v1.summary.scalar('x', x));
    v1.summary.histogram('w:0', [1, 2, 2]);
    const merged = v1.summary.mergeAll();
    new v1.summary.FileWriter('one', sess.graph).addSummary(sess.run(merged, { 'input:0': -0.1 }), 7);
    const [graph, summary] = eventsIn('one');
    assert.ok(graph.includes('Merge/MergeSummary'));
    for (const part of ['outer/x', 'w_0', float(-0.1)]) assert.ok(summary.includes(part), String(part));
  }),
);

test("Keras's callback writes a run for training and one for validation", async () => {
  const model = tf.keras.Sequential([tf.keras.Input([1]), tf.keras.layers.Dense(1)]);
  model.compile({ optimizer: 'sgd', loss: 'mse' });
  const data = tf.data.Dataset.fromTensorSlices([tf.ones([4, 1]), tf.ones([4, 1])]).batch(2);
  const callbacks = [new tf.keras.callbacks.TensorBoard('fit', { histogramFreq: 1 })];
  const { history } = await model.fit(data, { epochs: 2, validationData: data, callbacks, verbose: 0 });
  assert.ok(eventsIn('fit/validation')[1].includes(float(history.val_loss[1])));
  assert.equal(eventsIn('fit/train').filter((event) => event.includes('histograms')).length, 4);
});
