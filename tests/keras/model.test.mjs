// Functional models, Sequential, and their configs.
import assert from 'node:assert/strict';
import { beforeEach, describe, test } from 'node:test';
import fc from 'fast-check';
import * as tf from 'tensorscope';
import { list, refuses } from '../support/expect.mjs';

const { Input, Layer, Model, Sequential, activations, layers, models, ops, saving } = tf.keras;
const { Dense, Lambda } = layers;
const names = (items) => items.map(({ name }) => name);
const summing = (options) => Dense(1, { kernelInitializer: 'ones', ...options });

beforeEach(() => tf.reset());

test('a Sequential is built by its input, by build, or by its first call', () => {
  const stated = Sequential([Dense(2, { inputShape: [3] })]);
  const [told, called] = [Sequential([Dense(2)]), new Sequential()];
  told.build([null, 3]);
  called.add(Dense(2));
  assert.equal(called.built, false);
  called(tf.ones([4, 3]));
  assert.deepEqual(
    [stated, told, called].map(({ outputShape }) => outputShape),
    [
      [null, 2],
      [null, 2],
      [4, 2],
    ],
  );
  assert.deepEqual(called(tf.ones([1, 5, 3])).shape, [1, 5, 2]);
});

test('add and pop rewire it, and a layer that does not fit leaves it as it was', () => {
  const model = Sequential([Input([4]), Dense(6)]);
  model.add(layers.Reshape([2, 3]));
  refuses(() => model.add(layers.RepeatVector(2)), /^sequential: repeat_vector: its input must have 2 axes/);
  assert.deepEqual(model.outputShape, [null, 2, 3]);
  assert.equal(model.pop().name, 'reshape');
  assert.deepEqual([model.outputShape, names(model.layers)], [[null, 6], ['dense']]);
});

test('a layer that reads elements works in a Sequential, and in a functional model if it states its shape', () => {
  const positive = (x) =>
    tf.constant(
      x
        .numpy()
        .tolist()
        .map((row) => row.filter((item) => item > 0)),
    );
  assert.deepEqual(list(Sequential([Lambda(positive)])([[1, -1]])), [[1]]);
  assert.deepEqual(Lambda(positive, [1])(Input([2])).shape, [null, 1]);
});

test('a new model may end, or begin, at an inner layer', () => {
  const model = Sequential([Input([2])]);
  for (const name of ['first', 'second', 'third']) model.add(summing({ name, biasInitializer: 'ones' }));
  assert.deepEqual(list(Model(model.inputs, model.getLayer('second').output)([[1, 2]])), [[5]]);
  const x = Input([2]);
  const middle = summing()(x);
  const head = Model(middle, middle.mul(3));
  assert.deepEqual(list(models.modelFromJson(head.toJson())([[2]])), [[6]]);
});

test('inputs go by position or by name, and outputs keep their structure', () => {
  const [a, b] = [Input([1], { name: 'a' }), Input([1], { name: 'b' })];
  const model = Model([a, b], { output: a.sub(b), both: [a, b] });
  assert.deepEqual(list(model({ b: [[1]], a: [[5]] }).output), [[4]]);
  assert.deepEqual(model([[5], [1]]).both.map(list), [[[5]], [[1]]]);
  assert.deepEqual(names(model.layers), ['a', 'b']);
});

test('a subclass may wire itself, and activations take symbolic tensors', () => {
  class Gate extends Model {
    constructor() {
      const x = Input([2]);
      super({ inputs: x, outputs: activations.relu(x) });
    }
  }
  const gate = new Gate();
  assert.deepEqual([gate.name, list(gate([[-1, 2]]))], ['gate', [[0, 2]]]);
});

describe('custom objects', () => {
  class Shift extends Layer {
    constructor({ by, ...options }) {
      super(options);
      this.by = by;
    }
    call(x) {
      return x.add(this.by);
    }
    getConfig() {
      return { ...super.getConfig(), by: this.by };
    }
  }
  const double = (x) => x.mul(2);
  const make = () =>
    Sequential([Input([1]), new Shift({ by: 3 }), Lambda(double), layers.Activation(tf.nn.relu)]);

  test('are found by name', () => {
    const json = make().toJson();
    refuses(() => models.modelFromJson(json, { double }), /there is no layer named 'Shift'.*customObjects/);
    assert.deepEqual(list(models.modelFromJson(json, { Shift, double })([[1]])), [[8]]);
    for (const object of [Shift, double]) saving.registerKerasSerializable('Mine')(object);
    assert.deepEqual(list(models.modelFromJson(make().toJson())([[1]])), [[8]]);
  });

  test('need no names to be cloned', () => {
    const model = make();
    model.add(Lambda((x) => x.add(1)));
    assert.deepEqual(list(models.cloneModel(model)([[1]])), [[9]]);
  });
});

test('any wiring gives the same values from its JSON and from a clone', () => {
  const step = fc.tuple(fc.nat(5), fc.nat(), fc.nat());
  const property = fc.property(fc.array(step, { minLength: 1, maxLength: 8 }), (steps) => {
    const inner = Input([2]);
    const [shared, nested] = [Dense(2, 'tanh'), Model(inner, Dense(2)(inner))];
    const stack = Sequential([Dense(2)]);
    const kinds = [shared, nested, stack].map((layer) => (a) => layer(a));
    kinds.push(
      (a, b) => layers.add([a, b]),
      (a, b) => a.mul(b),
      (a) => ops.subtract(1, a.at(':, ::-1')),
    );
    const tensors = [Input([2])];
    for (const [kind, a, b] of steps)
      tensors.push(kinds[kind](tensors[a % tensors.length], tensors[b % tensors.length]));
    const model = Model(tensors[0], tensors.slice(-2));
    const outputs = (one) => one([[0.5, -1]]).map(list);
    for (const copy of [models.modelFromJson(model.toJson()), models.cloneModel(model)]) {
      assert.ok(copy.weights.every((weight) => !model.weights.includes(weight)));
      copy.setWeights(model.getWeights());
      assert.deepEqual(outputs(copy), outputs(model));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test('keras.ops promotes whole numbers, as NumPy does', () => {
  const ints = tf.constant([
    [1, 2],
    [4, 3],
  ]);
  assert.deepEqual(list(ops.add(ints, tf.constant(0.5))), [
    [1.5, 2.5],
    [4.5, 3.5],
  ]);
  const results = [
    ops.mean(ints),
    ops.argmax(ints),
    ops.argmin(ints, 1),
    ops.matmul([1, 1], ints),
    ops.take(ints, [3]),
  ];
  assert.deepEqual(results.map(list), [2.5, 2, [0, 1], [5, 5], [3]]);
  assert.deepEqual(ops.shape(ints), [2, 2]);
  const x = Input([2]);
  const model = Model(x, ops.oneHot(ops.cast(x, 'int32'), 2));
  assert.deepEqual(list(models.modelFromJson(model.toJson())([[1.5, 0]])), [
    [
      [0, 1],
      [1, 0],
    ],
  ]);
});

describe('bad input names the model and the way out', () => {
  const small = () => Sequential([Input([3], { name: 'x' }), Dense(1)]);
  const broken = (change) => () => {
    const x = Input([1]);
    const config = Model(x, Dense(1)(x)).getConfig();
    change(config);
    Model.fromConfig(config);
  };
  const cases = {
    'a wrong shape': [
      () => small()([[1, 2]]),
      /^sequential: the input 'x' must have shape \(None, 3\), but was given shape \(1, 2\)/,
    ],
    'no batch axis': [() => small()([1, 2, 3]), /first axis is the batch/],
    'another key': [() => small()({ y: [[1, 2, 3]] }), /the input 'x' is missing/],
    'an unknown layer': [() => small().getLayer('dens'), /there is no layer 'dens'.*Did you mean 'dense'/],
    'an unbuilt model': [() => Sequential([Dense(1)]).inputs, /^sequential: it has no symbolic inputs/],
    'no layer': [() => Sequential([tf.nn.relu]), /^sequential: it takes layers.*Lambda/],
    'one name twice': [
      () => Sequential([summing({ name: 'a' }), summing({ name: 'a' })]),
      /two of its layers are named 'a'/,
    ],
    'a loose input': [
      () => Model(Input([1]), Dense(1)(Input([1], { name: 'b' }))),
      /^functional: the outputs need 'b'/,
    ],
    'an eager output': [() => Model(Input([1]), tf.ones([1])), /outputs must be symbolic tensors/],
    'a config that lacks a layer': [
      broken(({ layers }) => layers.shift()),
      /needs the tensor \['input_layer', 0, 0\]/,
    ],
    'a config with code': [
      broken(({ layers }) => (layers[1].config.activation = { class_name: '__lambda__', config: {} })),
      /Python code/,
    ],
    'text that is not JSON': [() => models.modelFromJson('{'), /is not JSON/],
  };
  for (const [name, [action, pattern]] of Object.entries(cases)) test(name, () => refuses(action, pattern));
});
