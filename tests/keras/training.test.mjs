// Losses, metrics, schedules, optimizers and `fit` against what tests/recorder/record_training.py recorded in real Keras.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import * as tf from 'tensorscope';

const { callbacks, saving } = tf.keras;

const camelKeys = (record) =>
  Object.fromEntries(
    Object.entries(record).map(([key, item]) => [key.replace(/_(.)/g, (_, c) => c.toUpperCase()), item]),
  );

function assertClose(given, wanted, path = 'result') {
  const actual = given?.numpy?.().tolist() ?? given?.tolist?.() ?? given;
  if (typeof wanted === 'number')
    return assert.ok(
      typeof actual === 'number' && Math.abs(actual - wanted) <= 2e-6 + 1e-4 * Math.abs(wanted),
      `${path} is ${actual}, not ${wanted}`,
    );
  assert.deepEqual(
    Object.keys(actual),
    Object.keys(wanted),
    `${path} has ${Object.keys(actual)}, not ${Object.keys(wanted)}`,
  );
  for (const key of Object.keys(wanted)) assertClose(actual[key], wanted[key], `${path}.${key}`);
}

function revive(serialized) {
  const object = saving.deserializeKerasObject(serialized);
  assert.deepEqual(saving.serializeKerasObject(object).config, serialized.config);
  return object;
}

const REPLAYS = {
  loss({ loss: serialized, given: [y, given, weights], values, gradient }) {
    const loss = revive(serialized);
    const p = tf.Variable(given);
    function run() {
      const tape = new tf.GradientTape();
      const results = tape.record(() => [loss(y, p), loss(y, p, weights)]);
      return [results, tape.gradient(results, p)];
    }
    for (const way of [run, tf.function(run)]) assertClose(way(), [values, gradient]);
  },

  metric({ metric: serialized, batches, values }) {
    const metric = revive(serialized);
    for (const way of [metric, tf.function((...batch) => metric(...batch))]) {
      batches.forEach((batch, i) => assertClose(way(...batch), values[i]));
      metric.resetState();
    }
  },

  schedule({ schedule: serialized, steps, values }) {
    const schedule = revive(serialized);
    assertClose(
      steps.map((step) => schedule(step)),
      values,
    );
  },

  optimizer({ optimizer: serialized, start, gradients, indices, state }) {
    for (const wrap of [(step) => step, tf.function]) {
      const optimizer = revive(serialized);
      const variables = start.map((value) => tf.Variable(value));
      const asGradient = (values) =>
        indices ? new tf.IndexedSlices(values, indices, variables[0].shape) : values;
      const step = wrap((given) => void optimizer.apply(given.map(asGradient), variables));
      for (const given of gradients) step(given.map((gradient) => tf.constant(gradient, 'float32')));
      assertClose([...variables, ...optimizer.variables], state);
    }
  },

  async fit(recorded) {
    const { x, y, history, scores, outputs } = recorded;
    for (const runEagerly of [false, true]) {
      const model = saving.deserializeKerasObject(recorded.model);
      model.setWeights(recorded.weights);
      model.compileFromConfig({ ...recorded.compile, run_eagerly: runEagerly });
      const hooks = Object.entries(recorded.callbacks).map(([kind, keywords]) =>
        callbacks[kind](camelKeys(keywords)),
      );
      assertClose(
        (await model.fit(x, y, { ...camelKeys(recorded.options), callbacks: hooks })).history,
        history,
        'history',
      );
      assertClose(model.evaluate(x, y, { verbose: 0 }), scores, 'scores');
      assertClose(model.predict(x, { verbose: 0 }), outputs, 'outputs');
    }
  },
};

const lines = readFileSync(new URL('training.jsonl', import.meta.url), 'utf8')
  .trimEnd()
  .split('\n');
lines.map(JSON.parse).forEach((recorded, i) => {
  const [[kind, subject]] = Object.entries(recorded);
  test(`line ${i + 1}: ${kind}, ${subject.class_name ?? subject}`, () => REPLAYS[kind](recorded));
});
