// What the recorded cases cannot show of recurrent and attention layers.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import * as tf from 'tensorscope';
import { assertNear, noise } from './near.mjs';

const { Input, Layer, layers, Model } = tf.keras;

/** The outputs, and their gradients for the input and the weights. */
function differentiate(layer, x, options) {
  const tape = new tf.GradientTape();
  const [outputs, total] = tape.record(() => {
    tape.watch(x);
    const outputs = [layer(x, options)].flat(2);
    return [outputs, tf.addN(outputs.map((y) => tf.reduceSum(tf.sin(y))))];
  });
  return [
    ...outputs,
    ...tape.gradient(total, [x, ...layer.trainableWeights]).map((g) => tf.convertToTensor(g)),
  ];
}

class LeakyCell extends Layer {
  stateSize = 2;
  dense = layers.Dense(2, 'tanh');
  call(x, [state]) {
    const next = state.mul(0.5).add(this.dense(x));
    return [next.mul(2), next];
  }
}

describe('a traced recurrent layer agrees with an eager one', () => {
  const every = { returnSequences: true, returnState: true };
  const makers = {
    LSTM: () => layers.LSTM(2, every),
    'a backward GRU': () => layers.GRU(2, { goBackwards: true }),
    'a GRU that resets first': () => layers.GRU(2, { resetAfter: false }),
    Bidirectional: () => layers.Bidirectional(layers.SimpleRNN(2, every)),
    'stacked cells': () => layers.RNN([layers.LSTMCell(3), new LeakyCell()], every),
    TimeDistributed: () => layers.TimeDistributed(layers.Dense(2)),
  };
  for (const [name, make] of Object.entries(makers)) {
    test(`${name}, at any length`, () => {
      const layer = make();
      const run = (x, mask) => differentiate(layer, x, { mask });
      const inputSignature = [tf.TensorSpec([null, null, 3]), tf.TensorSpec([null, null], 'bool')];
      const anyLength = tf.function(run, { inputSignature });
      for (const length of [1, 5, 140]) {
        const inputs = [noise([2, length, 3]), tf.greater(noise([2, length]), -0.5)];
        const wanted = run(...inputs);
        assertNear(anyLength(...inputs), wanted);
        assertNear(tf.function(run)(...inputs), wanted);
      }
    });
  }
});

test('the graph of a long sequence does not grow with it', () => {
  const options = { returnSequences: true, activation: 'elu' };
  const sizes = [500, 5000].map((length) => {
    const graph = new tf.Graph();
    const y = graph.asDefault(() => layers.LSTM(2, options)(tf.ones([1, length, 3])));
    assert.deepEqual(y.shape, [1, length, 2]);
    return graph.getOperations().length;
  });
  assert.equal(sizes[0], sizes[1]);
});

test('a stateful layer goes on where it stopped, until it is reset', () => {
  const x = noise([2, 6, 3]);
  const [whole, stateful] = [layers.LSTM(2), layers.LSTM(2, { stateful: true })];
  const input = Input([3, 3], { batchSize: 2 });
  const model = new Model(input, stateful(input));
  const wanted = whole(x);
  model.setWeights(whole.getWeights());
  for (const run of [model, tf.function((part) => model(part))]) {
    run(x.at(':, :3'));
    assertNear(run(x.at(':, 3:')), wanted);
    assertNear(stateful.states[0], wanted);
    stateful.resetStates();
  }
  assert.throws(() => stateful(noise([1, 3, 3])), /every batch must have 2 samples, but this has 1/);
  assert.throws(() => layers.GRU(2, { stateful: true })(Input([3, 3])), /needs a fixed batch size/);
});

test("a subclass of a cell gets its own call, and can use its parent's", () => {
  class Doubled extends layers.GRUCell {
    call(x, states, options) {
      const [output, next] = super.call(x, states, options);
      return [output.mul(2), next];
    }
  }
  const [x, plain, doubled] = [noise([2, 4, 3]), layers.GRU(2), layers.RNN(new Doubled(2))];
  const wanted = plain(x).mul(2);
  doubled.build(x.shape);
  doubled.setWeights(plain.getWeights());
  assertNear(doubled(x), wanted);
});

test('a cell takes its states and training by position or by keyword', () => {
  const [cell, x] = [layers.LSTMCell(8, { dropout: 1 }), noise([2, 3])];
  const states = cell.getInitialState({ batchSize: 2 });
  assertNear(cell(x, { states })[0], cell(x, states)[0]);
  assertNear(cell(x, states, true)[0], tf.zeros([2, 8]));
});

test('after setRandomSeed, the first weights are those of Keras', () => {
  const x = tf.ones([1, 2, 2]);
  const first = (make, ...args) => {
    tf.keras.utils.setRandomSeed(1);
    return tf.reshape(make()(x, ...args), [-1]).at(':2');
  };
  assertNear(
    first(() => layers.SimpleRNN(2)),
    [0.7961699, -0.6841844],
  );
  assertNear(
    first(() => layers.LSTM(2)),
    [-0.2517824, -0.1117034],
  );
  assertNear(
    first(() => layers.GRU(2)),
    [-0.498639, -0.66392],
  );
  assertNear(
    first(() => layers.Bidirectional(layers.LSTM(1))),
    [-0.049654, 0.0964283],
  );
  assertNear(
    first(() => layers.MultiHeadAttention(2, 2, { dropout: 0.1 }), x),
    [-0.5637076, -0.8202041],
  );
});

test('mistakes are refused with the name of the layer and the way out', () => {
  const x = noise([2, 4, 3]);
  assert.throws(() => layers.LSTM(2, { name: 'reader' })(noise([2, 3])), /reader: .*must have 3 axes/);
  assert.throws(
    () => layers.LSTM(2)(x, noise([2, 2])),
    /needs states of shapes \[\(2, 2\), \(2, 2\)\], but has \[\(2, 2\)\]/,
  );
  assert.throws(() => layers.GRU(2)(x, noise([1, 2])), /needs states of shapes/);
  assert.throws(
    () => layers.GRU(2)(x, { mask: tf.ones([2, 3], 'bool') }),
    /one value for each sample and step/,
  );
  assert.throws(() => layers.GRU(2)(tf.ones([2, 0, 3])), /has no steps/);
  assert.throws(
    () => layers.GRU(2, { unroll: true })(Input([null, 3])),
    /unroll needs a known number of steps/,
  );
  assert.throws(() => layers.RNN(layers.Dense(2)), /stateSize/);
  assert.throws(() => layers.Bidirectional(layers.Dense(2)), /a recurrent layer/);
  assert.throws(() => layers.MultiHeadAttention(2, 2)(x), /layer\(x, x\)/);
  assert.throws(() => layers.MultiHeadAttention(2, 2)(x, x, noise([2, 5, 3])), /as many keys as values/);
  assert.throws(() => layers.Attention()(x), /\[query, value\]/);
});

test('a call leaves no tensor behind but its output', () => {
  const x = noise([2, 4, 3]);
  const calls = [
    [layers.Bidirectional(layers.LSTM(2, { recurrentDropout: 0.5 })), x],
    [layers.GRU(2, { stateful: true }), x],
    [layers.MultiHeadAttention(2, 2), x, x],
  ];
  for (const [layer, ...inputs] of calls) {
    layer(...inputs, { training: true }).dispose();
    const before = tf.memory().numTensors;
    layer(...inputs, { training: true }).dispose();
    assert.equal(tf.memory().numTensors, before, layer.name);
  }
});

test('fit trains a stateful layer, and carries its states between batches', () => {
  const lstm = layers.LSTM(4, { stateful: true });
  const model = tf.keras.Sequential([Input([3, 1], { batchSize: 2 }), lstm, layers.Dense(1)]);
  model.compile('adam', 'mse');
  const options = { batchSize: 2, epochs: 20, shuffle: false, verbose: 0 };
  const { loss } = model.fitSync(noise([4, 3, 1]), tf.ones([4, 1]), options).history;
  assert.ok(loss.at(-1) < loss[0]);
  assert.ok(lstm.states[1].numpy().data.some(Boolean));
});

test('Bidirectional copies a cell or an activation that was never registered', () => {
  class Summing extends Layer {
    stateSize = 1;
    call(x, [total]) {
      return [x.add(total), [x.add(total)]];
    }
  }
  const steps = [[[1], [2]]];
  const sums = layers.Bidirectional(layers.RNN(new Summing(), { returnSequences: true }));
  assert.deepEqual(sums(steps).numpy().tolist().flat(2), [1, 3, 3, 2]);
  const sevens = layers.Bidirectional(layers.SimpleRNN(1, { activation: (x) => x.mul(0).add(7) }));
  assert.deepEqual(sevens(steps).numpy().tolist(), [[7, 7]]);
});
