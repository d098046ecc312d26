// Subclassing, tracking, and what a call passes down.
import assert from 'node:assert/strict';
import { beforeEach, describe, test } from 'node:test';
import * as tf from 'tensorscope';
import { inGraph, list, refuses } from '../support/expect.mjs';
import { maskOf } from '../support/keras.mjs';

const { Input, Layer, Model, Sequential, initializers, layers } = tf.keras;
const { Dense, Dropout, Embedding } = layers;
const paths = (weights) => weights.map(({ path }) => path);

beforeEach(() => tf.reset());

class Counting extends Layer {
  build(shape) {
    this.calls = this.addWeight({ name: 'calls', initializer: 'zeros', trainable: false });
    this.gain = this.addWeight([shape.at(-1)], 'ones', { name: 'gain', regularizer: 'l1' });
  }
  call(x, { training }) {
    if (training) this.calls.assignAdd(1);
    this.addLoss(tf.reduceSum(x));
    return x.mul(this.gain);
  }
}

class Block extends Model {
  parts = { first: [Dense(2)], second: new Map([['only', new Counting()]]) };
  call(x) {
    return this.parts.second.get('only')(this.parts.first[0](x));
  }
}

test('a module finds variables and submodules in the order of their attributes', () => {
  class Leaf extends tf.Module {
    w = tf.Variable(1.5, { name: 'w' });
    b = tf.Variable(2.5, { name: 'b', trainable: false });
  }
  class TreeOfLeaves extends tf.Module {
    leaves = [new Leaf('leaf'), { again: this }];
    z = this.nameScope(() => tf.Variable(0.5, { name: 'z' }));
    call(x) {
      return this.z.mul(x);
    }
  }
  const tree = new TreeOfLeaves();
  assert.deepEqual(
    tree.variables.map(({ name }) => name),
    ['tree_of_leaves/z:0', 'b:0', 'w:0'],
  );
  assert.equal(tree.trainableVariables.length, 2);
  assert.deepEqual(
    tree.submodules.map(({ name }) => name),
    ['leaf'],
  );
  assert.equal(list(tree(4)), 2);
});

test("names are Keras's, and start again after clearSession and reset", () => {
  const made = () => [Dense(1), new Dense(1), layers.LeakyReLU(), layers.UpSampling2D(), new Counting()];
  const names = ['dense', 'dense_1', 'leaky_re_lu', 'up_sampling2d', 'counting'];
  for (const restart of [() => {}, tf.keras.backend.clearSession, tf.reset]) {
    restart();
    assert.deepEqual(
      made().map(({ name }) => name),
      names,
    );
  }
});

test('weights are found through containers, the trainable ones of each layer first', () => {
  const block = new Block();
  block([[1, 2, 3]]);
  assert.deepEqual(paths(block.weights), [
    'block/dense/kernel',
    'block/dense/bias',
    'block/counting/gain',
    'block/counting/calls',
  ]);
  assert.equal(
    String(block.weights[2]),
    '<Variable path=block/counting/gain, shape=(2,), dtype=float32, value=[1. 1.]>',
  );
  assert.equal(String(block), '<Block name=block, built=True>');
  block.trainable = false;
  assert.deepEqual([block.trainableWeights, block.layers[0].trainable], [[], false]);
  block.trainable = true;
  assert.deepEqual(paths(block.nonTrainableWeights), ['block/counting/calls']);
});

test('build makes the weights of inner layers, and a subclass may extend a built-in layer', () => {
  const block = new Block();
  block.build([null, 3]);
  assert.equal(block.countParams(), 11);
  class Doubled extends Dense {
    call(x) {
      return super.call(x).mul(2);
    }
  }
  const layer = new Doubled(1, { kernelInitializer: initializers.Ones });
  assert.deepEqual([list(layer([[1, 2]])), layer.name, layer instanceof Dense], [[[6]], 'doubled', true]);
});

test('training reaches inner layers that are not told, and ends with the call', () => {
  const block = new Block();
  for (const training of [true, undefined, false, true]) block([[1]], { training });
  assert.equal(list(block.nonTrainableWeights[0]), 2);
});

test("losses are the latest call's, even if that call built a Sequential inside", () => {
  class Outer extends Layer {
    inner = Sequential([new Counting()]);
    call(x) {
      return this.inner(x);
    }
  }
  const outer = new Outer();
  for (const x of [2, 5]) {
    tf.tidy(() => void outer([[x]]));
    assert.deepEqual(outer.losses.map(list), [x, Math.fround(0.01)]);
  }
});

test('a mask passes the layers that support it, and outlives a tidy', () => {
  const vectors = tf.tidy(() => Dropout(0.5)(Embedding(3, 2, { maskZero: true })([[1, 0]])));
  assert.deepEqual(list(maskOf(Dense(1)(vectors))), [[true, false]]);
  assert.equal(maskOf(layers.Flatten()(vectors)), null);
});

test("floats are cast to the layer's dtype, and whole numbers are not", () => {
  const identity = layers.Identity();
  const dtypes = [tf.ones([1], 'float64'), tf.ones([1], 'int32'), [1]].map((x) => identity(x).dtype);
  assert.deepEqual(dtypes, ['float32', 'int32', 'float32']);
});

test('calls leave no tensors behind, and free none of the caller', () => {
  const model = Sequential([
    Embedding(5, 2, { maskZero: true }),
    Dropout(0.5),
    Dense(3, 'softmax', { activityRegularizer: 'l2' }),
  ]);
  const x = tf.constant([[1, 0, 2]]);
  const counts = [1, 2, 3, 4].map(() => {
    model(x, { training: true }).dispose();
    Dropout(0)(x).dispose();
    return tf.memory().numTensors;
  });
  assert.equal(counts[3], counts[2]);
  assert.deepEqual(list(x), [[1, 0, 2]]);
});

test('in a function, a layer builds once, has one scope, and draws new noise at each call', () => {
  const model = Sequential([Dense(20, { name: 'hidden layer' }), Dropout(0.5, { seed: 1 })], { name: 'net' });
  const traced = tf.function((x) => model(x, { training: true }));
  const x = tf.ones([1, 2]);
  assert.notDeepEqual(list(traced(x)), list(traced(x)));
  const names = traced
    .getConcreteFunction(x)
    .graph.getOperations()
    .map(({ name }) => name);
  assert.ok(names.includes('net/hidden_layer/MatMul'), names.join());
  const tape = new tf.GradientTape();
  const gradients = tape.gradient(
    tape.record(() => traced(x)),
    model.trainableVariables,
  );
  assert.deepEqual(
    gradients.map(({ shape }) => shape),
    [[2, 20], [20]],
  );
});

test(
  "layers work in version 1's graphs",
  inGraph((session) => {
    const v1 = tf.compat.v1;
    const model = Sequential([Input([2]), Dense(1, { kernelInitializer: tf.onesInitializer }), Dropout(0.5)]);
    const x = v1.placeholder('float32', [null, 2]);
    const y = model(x);
    session.run(v1.globalVariablesInitializer());
    assert.deepEqual(list(session.run(y, { feedDict: [[x, [[1, 2]]]] })), [[3]]);
    assert.deepEqual(
      v1.trainableVariables().map(({ name }) => name),
      ['sequential/dense/kernel:0', 'sequential/dense/bias:0'],
    );
  }),
);

test('initializers may be called by keyword, and subclassed', () => {
  assert.deepEqual(list(initializers.Identity(2)({ shape: [1, 2] })), [[2, 0]]);
  class Sevens extends initializers.Initializer {
    call(shape, dtype) {
      return tf.cast(tf.fill(shape, 7), dtype);
    }
  }
  assert.deepEqual(list(Dense(1, { kernelInitializer: new Sevens() })([[1]])), [[7]]);
});

describe('bad input names the layer and the way out', () => {
  function built() {
    const dense = Dense(2);
    dense([[1, 2, 3]]);
    return dense;
  }
  const cases = [
    [() => Dense(0), /^Dense: units must be a whole number from 1 up, but is 0/],
    [() => Dense(), /^Dense: 'units' is missing/],
    [
      () => Dense(1, { activaton: 'relu' }),
      /^Dense: there is no parameter 'activaton'. Did you mean 'activation'/,
    ],
    [() => Dense(1, 'rellu'), /^Dense: there is no activation named 'rellu'. Did you mean 'relu'/],
    [
      () => Dense(1, { kernelInitializer: 'he_norml' }),
      /no initializer named 'he_norml'. Did you mean 'he_normal'/,
    ],
    [() => Dropout(1.5), /^Dropout: rate must be a number from 0 to 1, but is 1.5/],
    [() => Dense(1)([1, 2]), /^dense: its input must have at least 2 axes.*\(2,\).*tf.expandDims/],
    [() => built()([[1, 2]]), /^dense: its input must have size 3 on axis -1/],
    [() => built().apply(tf.ones([1, 3])), /^dense: it needs an input: call it as layer\(x\)/],
    [
      () => built().setWeights([tf.ones([2, 2]), [0, 0]]),
      /^dense: weight 0, 'dense\/kernel', has shape \(3, 2\)/,
    ],
    [() => Dense(1).countParams(), /^dense: it is not built/],
    [() => Dense(1)(Input([null])), /^dense: the size of axis -1 of its input must be known/],
    [() => Embedding(3, 2)([[7]]), /^embedding: .*7/],
    [() => layers.Add()(tf.ones([1]), tf.ones([1])), /^add: it takes one array of several tensors/],
    [
      () => layers.add([Input([2]), Input([3])]),
      /^add: its inputs must have the same shape.*\(None, 2\) and \(None, 3\)/,
    ],
    [() => layers.Reshape([4])(tf.ones([2, 6])), /^reshape: each sample has shape \(6,\)/],
    [() => layers.Cropping1D(2)(tf.ones([1, 4, 1])), /^cropping1d: cropping \[2, 2\] leaves nothing/],
    [() => tf.reduceSum(Input([2])), /input_layer is a KerasTensor.*keras.ops/],
  ];
  for (const [action, pattern] of cases) test(String(action).slice(6), () => refuses(action, pattern));
});
