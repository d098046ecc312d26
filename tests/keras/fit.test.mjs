// How `fit` takes data, calls back, stops and refuses. Its numbers are in training.test.mjs.
import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import * as tf from 'tensorscope';
import { list } from '../support/expect.mjs';

const { Input, Model, Sequential, callbacks, layers, metrics, utils } = tf.keras;

const x = [
  [1, 0],
  [0, 1],
  [1, 1],
  [2, 1],
];
const y = [1, 2, 3, 4];
const QUIET = { verbose: 0, batchSize: 2, shuffle: false };

function linear(options) {
  const model = Sequential([Input([2]), layers.Dense(1, { kernelInitializer: 'zeros' })]);
  model.compile({ optimizer: 'sgd', loss: 'mse', ...options });
  return model;
}

function* batches() {
  for (const at of [0, 2]) yield [x.slice(at, at + 2), y.slice(at, at + 2)];
}

test('every kind of data trains alike', async () => {
  class Pairs extends utils.Sequence {
    length = 2;
    getItem = (index) => [...batches()][index];
  }
  async function* later() {
    yield* batches();
  }
  function* endless() {
    for (;;) yield* batches();
  }
  const options = { ...QUIET, epochs: 2 };
  const { history } = linear().fitSync(x, y, options);
  assert.ok(history.loss[1] < history.loss[0]);
  for (const data of [
    { x: new Float64Array(x.flat()), y: new Uint8Array(y) },
    { x: tf.constant(x), y: tf.constant(y).numpy() },
    { x: x.map((row) => Float32Array.from(row)), y },
    { x: batches },
    { x: later },
    { x: endless(), stepsPerEpoch: 2 },
    { x: new Pairs() },
    { x: tf.data.Dataset.fromTensorSlices([tf.constant(x), tf.constant(y)]).batch(2) },
  ])
    assert.deepEqual((await linear().fit({ ...data, ...options })).history, history);
});

test('predictions do not depend on the batch size', () => {
  const model = linear();
  model.setWeights([[[2], [3]], [1]]);
  const property = fc.property(
    fc.integer({ min: 1, max: 20 }),
    fc.integer({ min: 1, max: 9 }),
    (count, batchSize) => {
      const rows = Array.from({ length: count }, (_, i) => [i, 1]);
      assert.deepEqual(
        model.predict(rows, { batchSize, verbose: 0 }).tolist(),
        rows.map(([i]) => [2 * i + 4]),
      );
    },
  );
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test("a seed gives Keras's first weights, and the same shuffling", () => {
  const losses = (seed) => {
    utils.setRandomSeed(seed);
    return linear().fitSync(x, y, { verbose: 0, batchSize: 1, epochs: 3 }).history.loss;
  };
  assert.deepEqual(losses(1), losses(1));
  assert.notDeepEqual(losses(1), losses(2));
  utils.setRandomSeed(3);
  assert.deepEqual(
    Sequential([Input([2]), layers.Dense(2)])
      .getWeights()[0]
      .tolist()[0],
    [-0.005066871643066406, -1.1857322454452515],
  );
});

test('a step of its own is traced once, and its metrics are logged', () => {
  let traces = 0;
  class Counting extends Model {
    seen = metrics.Sum('seen');
    trainStep([inputs]) {
      traces++;
      this.seen.updateState(inputs);
      return { seen: this.seen.result() };
    }
  }
  const model = new Counting();
  model.compile();
  assert.deepEqual(model.fitSync(x, y, { ...QUIET, epochs: 2 }).history, { seen: [7, 7] });
  assert.equal(traces, 1);
});

test('it waits for async callbacks, lets timers in, and can be aborted and run again', async () => {
  const model = linear();
  const heard = [];
  const onBatchEnd = (batch) => new Promise((resolve) => setTimeout(() => resolve(heard.push(batch))));
  await model.fit(x, y, { ...QUIET, callbacks: { onBatchEnd, onEpochEnd: () => heard.push('end') } });
  assert.deepEqual(heard, [0, 1, 'end']);
  assert.throws(() => model.fitSync(x, y, { ...QUIET, callbacks: { onBatchEnd } }), /async callback/);
  const controller = new AbortController();
  setTimeout(() => controller.abort(), 5);
  await assert.rejects(model.fit(x, y, { ...QUIET, epochs: 1e9, signal: controller.signal }), {
    name: 'AbortError',
  });
  assert.deepEqual((await model.fit(x, y, { ...QUIET, epochs: 3, initialEpoch: 1 })).epoch, [1, 2]);
});

test('it prints its lines, follows a schedule, writes a table and stops at a NaN', (t) => {
  const log = t.mock.method(console, 'log', () => {});
  const folder = mkdtempSync(join(tmpdir(), 'fit-'));
  t.after(() => rmSync(folder, { recursive: true }));
  const file = join(folder, 'log.csv');
  const hooks = [callbacks.LearningRateScheduler(() => 0), callbacks.CSVLogger(file)];
  linear().fitSync(x, y, { ...QUIET, verbose: 2, epochs: 2, validationData: [x, y], callbacks: hooks });
  const [first, second] = log.mock.calls.map((call) => call.arguments[0]);
  assert.equal(first, 'Epoch 1/2');
  assert.match(
    second,
    /^2\/2 - \d+s - \d+[mu]?s\/step - loss: 7.5000 - val_loss: 7.5000 - learning_rate: 0.0000e\+00$/,
  );
  assert.equal(
    readFileSync(file, 'utf8'),
    'epoch,learning_rate,loss,val_loss\r\n0,0,7.5,7.5\r\n1,0,7.5,7.5\r\n',
  );
  assert.deepEqual(
    linear().fitSync(x, [NaN, 1, 1, 1], { ...QUIET, epochs: 5, callbacks: callbacks.TerminateOnNaN() }).epoch,
    [0],
  );
});

test('it leaves no tensors behind', () => {
  const model = linear({ metrics: ['mae', metrics.AUC()] });
  function use() {
    model.fitSync(x, y, {
      verbose: 0,
      epochs: 3,
      validationSplit: 0.5,
      classWeight: { 1: 2 },
      callbacks: callbacks.ReduceLROnPlateau(),
    });
    model.fitSync(dataset, QUIET);
    model.predict(x, { verbose: 0 });
    model.trainOnBatch(x, y);
    return tf.memory().numTensors;
  }
  const dataset = tf.data.Dataset.fromTensorSlices([tf.constant(x), tf.constant(y)]).batch(2);
  const first = use();
  assert.ok(first > 0 && use() <= first);
});

test('bad input is refused with the way out', () => {
  const fit = (loss, labels, options) => () => {
    const model = Sequential([Input([2]), layers.Dense(3, 'softmax')]);
    model.compile('adam', loss);
    model.fitSync(x, labels, { ...QUIET, ...options });
  };
  assert.throws(
    fit('categorical_crossentropy', y),
    /categorical_crossentropy: .*use 'sparse_categorical_crossentropy'/,
  );
  assert.throws(
    fit('sparse_categorical_crossentropy', utils.toCategorical([0, 1, 2, 0])),
    /use 'categorical_crossentropy'/,
  );
  assert.throws(fit('sparse_categorical_crossentropy', y), /a label goes from 0 to 2/);
  assert.throws(fit('mean_square_error', y), /mean_squared_error/);
  assert.throws(fit('mse', [1, 2]), /same number of samples/);
  assert.throws(fit('mse', x), /mse: labels of shape \(2, 2\) do not fit .* one unit for each column/);
  assert.throws(fit('mse', y.map(String)), /not strings.*StringLookup/);
  assert.throws(fit('mse', null), /no targets/);
  assert.throws(fit('mse', y, { epoch: 2 }), /epochs/);
  assert.throws(fit({ typo: 'mse' }, y), /the output 'typo'/);
  assert.throws(() => Sequential().fitSync(x, y), /call compile before fit/);
  assert.throws(() => linear().fitSync(batches(), { ...QUIET, epochs: 2 }), /read only once/);
});

test('optimizers take nests, and their state carries over', () => {
  const start = () => ({ w: tf.Variable([1.5, 2]), rest: [tf.Variable(3.5)] });
  const descend = (optimizer, nest) => optimizer.minimize(() => tf.reduceSum(nest.w.mul(nest.rest[0])), nest);
  const [first, a, b] = [tf.optimizers.get('nadam'), start(), start()];
  descend(first, a);
  const second = tf.optimizers.deserialize(tf.optimizers.serialize(first));
  second.build(b);
  second.setWeights(first.variables);
  b.w.assign(a.w);
  b.rest[0].assign(a.rest[0]);
  descend(first, a);
  descend(second, b);
  assert.deepEqual(list(b.w), list(a.w));
  b.rest[0].assign(1);
  tf.optimizers.SGD(1).apply({ rest: [0.5], w: [1, 1] }, b);
  assert.equal(list(b.rest[0]), 0.5);
});

test('labels and sequences are prepared as in Keras', () => {
  assert.deepEqual(utils.toCategorical([[1], [0]], 3).tolist(), [
    [0, 1, 0],
    [1, 0, 0],
  ]);
  assert.deepEqual(utils.padSequences([[1], [2, 3, 4], []], 2).tolist(), [
    [0, 1],
    [3, 4],
    [0, 0],
  ]);
  assert.deepEqual(utils.padSequences([[1], [2, 3, 4]], 2, 'int32', 'post', 'post', -1).tolist(), [
    [1, -1],
    [2, 3],
  ]);
  assert.deepEqual(
    utils
      .normalize([
        [0, 4],
        [0, 0],
      ])
      .tolist(),
    [
      [0, 1],
      [0, 0],
    ],
  );
});

test('inputs, targets and losses may go by name, and shapes may vary', () => {
  const [a, b] = [Input([null], { name: 'a' }), Input([1], { name: 'b' })];
  const total = layers.Lambda((t) => tf.reduceSum(t, 1, true))(a);
  const model = Model({ a, b }, { o: total, p: layers.Dense(1, { kernelInitializer: 'ones' })(b) });
  model.compile('sgd', { o: 'mse', p: 'mae' });
  for (let length = 1; length < 8; length++) {
    model.resetMetrics();
    const scores = model.testOnBatch({ a: [Array(length).fill(1)], b: [[2]] }, { o: [0], p: [5] });
    assert.deepEqual(scores, [length ** 2 + 3, length ** 2, 3]);
  }
});

test('a Sequential that gains or loses a layer predicts with those that it has', () => {
  const model = Sequential([layers.Dense(3)]);
  const width = () => model.predict(x, { verbose: 0 }).shape[1];
  assert.equal(width(), 3);
  model.add(layers.Dense(5));
  assert.equal(width(), 5);
  model.pop();
  assert.equal(width(), 3);
});

test("after fit, a model's losses hold nothing of the traced step", () => {
  const model = Sequential([layers.Dense(1, { activityRegularizer: 'l2', kernelRegularizer: 'l2' })]);
  model.compile('sgd', 'mse');
  model.fitSync(x, y, QUIET);
  assert.deepEqual(
    model.losses.map((term) => list(term) > 0),
    [true],
  );
});

test('a tensor that build keeps outlives the trace that built the layer', () => {
  class Positions extends layers.Layer {
    build([, size]) {
      this.offsets = tf.range(size, { dtype: 'float32' });
    }
    call(inputs) {
      return inputs.add(this.offsets);
    }
  }
  for (const start of [[], [Input([2])]]) {
    const model = Sequential([...start, new Positions()]);
    assert.deepEqual(model.predict([[1, 1]], { verbose: 0 }).tolist(), [[1, 2]]);
    assert.deepEqual(list(model([[2, 2]])), [[2, 3]]);
  }
});
