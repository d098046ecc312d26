// tests/recorder/optimizers.py recorded TensorFlow's weights for the same model.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import fc from 'fast-check';
import * as tf from 'tensorscope';
import { inGraph, list, refuses } from './support/expect.mjs';

const v1 = tf.compat.v1;
const { SGD, RMSprop, Adam } = tf.optimizers;
const SLOW_FROM = 10;
const recorded = readFileSync(new URL('optimizers.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map(JSON.parse);

function wave(shape, phase, dtype) {
  const length = shape.reduce((a, b) => a * b);
  return tf.constant(
    Array.from({ length }, (_, i) => Math.sin(i * 1.7 + phase)),
    dtype,
    shape,
  );
}

function model(dtype = tf.float32) {
  const [w, b] = [tf.Variable(wave([3, 3], 0, dtype)), tf.Variable(wave([3], 1, dtype))];
  const loss = () =>
    tf.reduceMean(tf.square(tf.tanh(wave([5, 3], 2, dtype).matmul(w).add(b)).sub(wave([5, 3], 4, dtype))));
  return { variables: [w, b], loss };
}

function assertFollows(weights, takeStep, tolerance = 1e-5) {
  weights.forEach((wanted, step) => {
    const got = takeStep(step).flatMap((value) => [...(value.numpy?.() ?? value).data]);
    const error = Math.max(...wanted.map((value, i) => Math.abs(value - got[i])));
    assert.ok(error < tolerance, `step ${step + 1} is off by ${error}`);
  });
}

function tapeStep(optimizer, { variables, loss }) {
  const tape = new tf.GradientTape();
  optimizer.apply(tape.gradient(tape.record(loss), variables), variables);
}

for (const { name, options, weights } of recorded) {
  describe(`twenty steps of ${name} ${JSON.stringify(options)} follow TensorFlow`, () => {
    const rateAt = (step) => options.learningRate * (step < SLOW_FROM ? 1 : 0.5);
    if (name in v1.train) {
      test(
        'in a graph',
        inGraph((sess) => {
          const { variables, loss } = model();
          const rate = v1.placeholder(tf.float32, []);
          const train = new v1.train[name]({ ...options, learningRate: rate }).minimize(loss());
          sess.run(v1.globalVariablesInitializer());
          assertFollows(
            weights,
            (step) => (sess.run(train, { feedDict: [[rate, rateAt(step)]] }), sess.run(variables)),
          );
        }),
      );
      test('eagerly', () => {
        const { variables, loss } = model();
        let rate;
        const optimizer = new v1.train[name]({ ...options, learningRate: () => rate });
        assertFollows(weights, (step) => ((rate = rateAt(step)), optimizer.minimize(loss), variables));
      });
      return;
    }
    const follows = (dtype, wrap, tolerance) => () => {
      const net = model(dtype);
      const optimizer = new tf.optimizers[name](options);
      const takeStep = wrap(() => tapeStep(optimizer, net));
      assertFollows(
        weights,
        (step) => {
          if (step === SLOW_FROM) optimizer.learningRate = optimizer.learningRate.mul(0.5);
          takeStep();
          return net.variables;
        },
        tolerance,
      );
      assert.equal(list(optimizer.iterations), 20);
    };
    test(
      'eagerly',
      follows(tf.float32, (step) => step),
    );
    test(
      'in float64',
      follows(tf.float64, (step) => step),
    );
    test('in a traced function', follows(tf.float32, tf.function));
    test(
      'in a graph',
      inGraph((sess) => {
        const { variables, loss } = model();
        const optimizer = new tf.optimizers[name](options);
        const train = optimizer.apply(tf.gradients(loss(), variables), variables);
        sess.run(v1.globalVariablesInitializer());
        assertFollows(weights.slice(0, SLOW_FROM), () => (sess.run(train), sess.run(variables)));
      }),
    );
  });
}

test('every element gets the same step, wherever it falls in a vector', () => {
  const cases = fc.tuple(
    fc.integer({ min: 0, max: 11 }),
    fc.constantFrom(SGD, RMSprop, Adam),
    fc.constantFrom('float16', 'float32', 'float64'),
  );
  fc.assert(
    fc.property(cases, ([length, Kind, dtype]) => {
      const [many, one] = [tf.Variable(tf.ones([length], dtype)), tf.Variable(1, { dtype })];
      const optimizer = Kind(0.125);
      for (const g of [0.5, -2])
        optimizer.applyGradients([
          [Array(length).fill(g), many],
          [g, one],
        ]);
      assert.notEqual(list(one), 1);
      assert.deepEqual(list(many), Array(length).fill(list(one)));
    }),
    { seed: 1 },
  );
});

test('a step leaves earlier reads alone, and keeps nothing', () => {
  const w = tf.Variable([1, 2], { dtype: tf.float32 });
  const before = w.readValue();
  const optimizer = new Adam(0.5);
  optimizer.applyGradients([[w, w]]);
  assert.deepEqual(list(before), [1, 2]);
  const { numTensors } = tf.memory();
  optimizer.applyGradients([[[1, 1], w]]);
  assert.equal(tf.memory().numTensors, numTensors);
});

test('a slot whose gradient has died reaches zero, and not a denormal', () => {
  const w = tf.Variable([1.5]);
  const optimizer = new Adam({ beta2: 0.9 });
  for (let step = 0; step < 1000; step++) optimizer.applyGradients([[[step ? 0 : 1], w]]);
  assert.deepEqual(optimizer.variables.slice(2).map(list), [[0], [0]]);
});

test('null gradients are skipped with one warning, and refused when there is no other', (t) => {
  const warn = t.mock.method(console, 'warn', () => {});
  const [a, b] = [tf.Variable(1.5, { name: 'a' }), tf.Variable(1.5, { name: 'b' })];
  const optimizer = new SGD(0.5);
  for (let i = 0; i < 2; i++)
    optimizer.applyGradients([
      [1, a],
      [null, b],
    ]);
  assert.deepEqual([list(a), list(b), warn.mock.callCount()], [0.5, 1.5, 1]);
  assert.match(warn.mock.calls[0].arguments[0], /b:0/);
  refuses(() => optimizer.applyGradients([[null, b]]), /no gradients provided for any variable \[b:0\]/);
});

test('bad input is refused before anything changes', () => {
  const [a, b] = [tf.Variable(1.5), tf.Variable([1.5, 2], { name: 'b' })];
  const optimizer = new Adam();
  refuses(
    () =>
      optimizer.applyGradients([
        [1, a],
        [[1, 2, 3], b],
      ]),
    /'b:0' is float32 \(2,\) but its gradient is float32 \(3,\)/,
  );
  refuses(
    () =>
      optimizer.applyGradients([
        [1, a],
        [1, tf.Variable(1)],
      ]),
    /int32.*dtype: tf.float32/,
  );
  refuses(() => optimizer.applyGradients([[a, tf.constant(1.5)]]), /pairs of a gradient and its variable/);
  refuses(() => optimizer.applyGradients(), /pairs of a gradient and its variable/);
  refuses(() => optimizer.apply([1], [a, b]), /as many variables/);
  assert.deepEqual([list(a), list(optimizer.iterations)], [1.5, 0]);
  refuses(() => new SGD({ momentum: 2 }), /momentum must be a number from 0 to 1, not 2/);
  refuses(() => new SGD({ clipnorm: 1, clipvalue: 1 }), /only one of/);
  refuses(() => new SGD([1, 2]), /one number/);
  refuses(() => new Adam({ lr: 1 }), /no parameter 'lr'/);
  refuses(() => new v1.train.AdamOptimizer().minimize(tf.constant(1.5)), /a function that computes it/);
  refuses(() => tf.rawOps.ResourceApplyGradientDescent({ var: b, alpha: [1, 1], delta: [1, 1] }), /alpha/);
});

test('a schedule is given the count of steps', () => {
  const w = tf.Variable(0, { dtype: tf.float32 });
  const optimizer = new tf.keras.optimizers.SGD((step) => v1.train.exponentialDecay(1, step, 2, 0.5, true));
  for (let i = 0; i < 4; i++) optimizer.applyGradients([[-1, w]]);
  assert.deepEqual([list(w), list(optimizer.learningRate)], [3, 0.25]);
  assert.ok(
    optimizer instanceof SGD && optimizer instanceof tf.optimizers.Optimizer && !(optimizer instanceof Adam),
  );
});

test(
  "version 1's slots and ops have TensorFlow 1.14's names",
  inGraph((sess, graph) => {
    const w = tf.Variable([1.5, 2], { name: 'w' });
    const globalStep = v1.train.getOrCreateGlobalStep();
    const optimizer = new v1.train.AdamOptimizer();
    const train = tf.nameScope('train', () => optimizer.minimize(tf.square(w), { globalStep }));
    const names = graph
      .getOperations()
      .map(({ name }) => name)
      .filter((name) => !/gradients|Square|read$/.test(name));
    const parts = (name, initial) => [`${name}/${initial}`, name, `${name}/Assign`];
    assert.deepEqual(names, [
      ...parts('w', 'initial_value'),
      ...parts('global_step', 'Initializer/zeros'),
      ...['train/beta1_power', 'train/beta2_power'].flatMap((name) => parts(name, 'initial_value')),
      ...['w/Adam', 'w/Adam_1'].flatMap((name) => parts(name, 'Initializer/zeros')),
      ...'learning_rate beta1 beta2 epsilon update_w/ApplyAdam mul Assign mul_1 Assign_1 update value'
        .split(' ')
        .map((name) => `train/Adam/${name}`),
      'train/Adam',
    ]);
    assert.equal(train.type, 'AssignAdd');
    assert.equal(optimizer.getSlot(w, 'v').name, 'w/Adam_1:0');
    assert.equal(optimizer.variables().length, 4);
    assert.equal(v1.train.getOrCreateGlobalStep(), globalStep);
    assert.equal(new v1.train.MomentumOptimizer(0.1, 0.9).minimize(tf.square(w)).name, 'Momentum');
    refuses(() => sess.run(train), /no value in this session/, 'FailedPreconditionError');
    sess.run(v1.globalVariablesInitializer());
    sess.run(train);
    assert.equal(v1.train.globalStep(sess, globalStep), 1);
  }),
);

test(
  'a loss fetched with the step is the one before it',
  inGraph((sess) => {
    const w = tf.Variable(3, { dtype: tf.float32 });
    const loss = w.mul(w);
    const train = new v1.train.GradientDescentOptimizer(0.25).minimize(loss);
    sess.run(w.initializer);
    assert.deepEqual([list(sess.run([train, loss])[1]), list(sess.run(w))], [9, 1.5]);
  }),
);

test("an optimizer's class goes by its public name", () => {
  assert.equal(new tf.optimizers.Adam().constructor.name, 'Adam');
  assert.equal(tf.compat.v1.train.MomentumOptimizer(0.1, 0.9).constructor.name, 'MomentumOptimizer');
});
