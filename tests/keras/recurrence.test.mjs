// A recurrent layer that runs as one op, against the same layer with `unroll`, which takes each step in ordinary ops.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as tf from 'tensorscope';
import { startThreads, withThreads } from '../support/threads.mjs';
import { assertNear, noise } from './near.mjs';

const { layers } = tf.keras;
const KINDS = ['SimpleRNN', 'GRU', 'LSTM'];

let seed = 1;
const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
const pick = (...choices) => choices[below(choices.length)];
const floats = (shape) => tf.keras.random.uniform(shape, -0.5, 0.5, { seed: below(1e6) });

function twins(kind, units, options, shape) {
  const pair = [false, true].map((unroll) => layers[kind](units, { ...options, unroll, seed: 3 }));
  for (const layer of pair) layer.build(shape);
  const weights = pair[0].weights.map((weight) => floats(weight.shape).div(Math.sqrt(units)));
  for (const layer of pair) layer.setWeights(weights);
  return pair;
}

/** What `run` gives, and the gradients of a score of that. */
function withGradients(run, sources) {
  const tape = new tf.GradientTape();
  tape.watch(sources);
  const [outputs, score] = tape.record(() => {
    const outputs = [run()].flat();
    return [outputs, tf.addN(outputs.map((y) => tf.reduceSum(tf.sin(y.add(1)))))];
  });
  return [...outputs, ...tape.gradient(score, sources, { unconnectedGradients: 'zero' })];
}

function randomCase(kind) {
  const [batch, steps, units] = [pick(1, 2, 5, 50, 130), pick(1, 2, 7), pick(1, 3, 8, 21)];
  const options = {
    activation: pick('tanh', 'tanh', 'relu'),
    dropout: pick(0, 0.3),
    recurrentDropout: pick(0, 0.3),
  };
  for (const flag of ['useBias', 'returnSequences', 'returnState', 'goBackwards', 'zeroOutputForMask'])
    options[flag] = pick(false, true);
  const x = floats([batch, steps, 3]);
  const mask = pick(null, tf.greater(floats([batch, steps]), pick(-0.2, 0.4)));
  const state = floats([batch, units]);
  const initialState = kind === 'LSTM' ? [state, pick(state, floats([batch, units]))] : [state];
  const [fused, plain] = twins(kind, units, options, x.shape).map(
    (layer) => () =>
      withGradients(
        () => layer(x, { mask, initialState, training: true }),
        [x, ...initialState, ...layer.trainableWeights],
      ),
  );
  return { fused, plain, sources: [x, state] };
}

for (const kind of KINDS) {
  test(`${kind} gives the values and gradients of its steps, for any options`, () => {
    for (let i = 0; i < 24; i++) {
      const { fused, plain } = randomCase(kind);
      assertNear((i % 4 ? fused : tf.function(fused))(), plain());
    }
  });

  test(`${kind} gives their second derivatives too`, () => {
    for (let i = 0; i < 4; i++) {
      const { fused, plain, sources } = randomCase(kind);
      const twice = () => withGradients(fused, sources);
      assertNear((i % 2 ? twice : tf.function(twice))(), withGradients(plain, sources));
    }
  });

  test(`${kind} is one node, which a graph file holds as TensorFlow's ops`, () => {
    const [x, mask] = [noise([2, 4, 3]), tf.greater(noise([2, 4]), -0.5)];
    const layer = layers[kind](3, { returnSequences: true });
    const { graph, inputs, outputs } = tf.function((x) => layer(x, { mask })).getConcreteFunction(x);
    assert.equal(graph.getOperations().filter(({ type }) => type === 'Recurrence').length, 1);
    const def = graph.asGraphDef();
    assert.doesNotMatch(JSON.stringify(def.node.map(({ op }) => op)), /Recurrence/);
    const read = new tf.Graph();
    read.asDefault(() => tf.importGraphDef(def, { name: '' }));
    const sess = new tf.compat.v1.Session({ graph: read });
    assertNear(sess.run(outputs[0].name, { feedDict: { [inputs[0].name]: x.numpy() } }), layer(x, { mask }));
  });

  test(`${kind} keeps a NaN to its own sample, and takes an empty batch`, () => {
    const layer = layers[kind](2);
    const y = layer([
      [[NaN], [1]],
      [[1], [1]],
    ]).numpy();
    assert.deepEqual([...y.data].map(Number.isNaN), [true, true, false, false]);
    const [empty, ...gradients] = withGradients(() => layer(tf.zeros([0, 2, 1])), layer.trainableWeights);
    assert.deepEqual(empty.shape, [0, 2]);
    assertNear(
      gradients,
      layer.trainableWeights.map((weight) => tf.zerosLike(weight)),
    );
  });
}

test('threads change no bit', async () => {
  const [layer, x] = [layers.LSTM(160, { returnSequences: true }), noise([37, 9, 8])];
  layer.build(x.shape);
  const run = () => withGradients(() => layer(x), [x, ...layer.trainableWeights]).map((y) => y.numpy().data);
  await startThreads(tf, 2);
  const [alone, shared] = [1, 2].map((count) => withThreads(tf, count, run));
  assert.deepEqual(shared, alone);
});

test('the op refuses shapes that do not fit', () => {
  const none = tf.zeros([0]);
  const given = {
    mask: tf.zeros([0], 'bool'),
    inputDropout: none,
    stateDropout: none,
    sequences: tf.ones([2, 1, 3]),
    inputKernel: tf.ones([3, 6]),
    inputBias: none,
    stateKernel: tf.ones([2, 6]),
    stateBias: none,
    first: [tf.ones([1, 2])],
    cell: 'gru',
  };
  const refuses = (change, message) =>
    assert.throws(() => tf.rawOps.Recurrence({ ...given, ...change }), message);
  refuses({ stateBias: tf.ones([5]) }, /'state_bias' has shape \(5,\) but must have \(6,\)/);
  refuses({ first: [tf.ones([3, 2])] }, /'first' has shape/);
  refuses({ cell: 'lstm' }, /2 states/);
});
