// tests/recorder/version1.py recorded TensorFlow 1.14's answers to the same cases.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import * as tf from 'tensorscope';
import { inGraph, list, refuses } from './support/expect.mjs';

const v1 = tf.compat.v1;
const { layers, losses, metrics, nn, train } = v1;
const { BasicLSTMCell, BasicRNNCell, DropoutWrapper, GRUCell, LSTMCell, MultiRNNCell, RNNCell } = nn.rnnCell;
const LENGTHS = [4, 2];

function x(shape, phase = 0) {
  const length = shape.reduce((a, b) => a * b);
  return tf.constant(
    Array.from({ length }, (_, i) => Math.sin(i * 1.7 + phase)),
    'float32',
    shape,
  );
}

function withGradients(result) {
  const loss = tf.addN(tf.nest.flatten(result).map((part) => tf.reduceSum(tf.sin(part))));
  return [result, v1.gradients(loss, v1.trainableVariables())];
}

const unknownSteps = () => v1.placeholderWithDefault(x([2, 4, 3]), [null, null, 3]);
const fed = (flag) => v1.placeholderWithDefault(flag, []);
const optimizing = (optimizer) =>
  optimizer.minimize(tf.reduceSum(tf.square(v1.getVariable('w', [5]).sub(x([5])))));
const normalizing = (shape, options) => [
  withGradients(layers.batchNormalization(x(shape), { momentum: 0.8, ...options })),
  tf.group(v1.getCollection(v1.GraphKeys.UPDATE_OPS)),
];

const FORWARD = {
  'basic rnn': () => nn.staticRnn(new BasicRNNCell(2), tf.unstack(x([3, 2, 3]))),
  'basic lstm': () => nn.dynamicRnn(new BasicLSTMCell(2), x([2, 4, 3]), LENGTHS),
  'joined state': () => nn.dynamicRnn(new BasicLSTMCell(2, 0.5, false), x([4, 2, 3]), { timeMajor: true }),
  peepholes: () => nn.dynamicRnn(new LSTMCell(3, true, 0.4, { numProj: 2 }), x([2, 4, 3])),
  'stack in a loop': () =>
    nn.dynamicRnn(
      new MultiRNNCell([new DropoutWrapper(new LSTMCell(2)), new GRUCell(2)]),
      unknownSteps(),
      LENGTHS,
    ),
  'both ways': () => nn.bidirectionalDynamicRnn(new GRUCell(2), new BasicRNNCell(2), unknownSteps(), LENGTHS),
  'both ways, static': () =>
    nn.staticBidirectionalRnn(new BasicRNNCell(2), new BasicRNNCell(1), tf.unstack(x([3, 2, 3]))),
  'sequence layers': () =>
    layers.maxPooling1d(layers.conv1d(x([1, 7, 2]), 2, 2, { dilationRate: 2 }), 2, 2, 'same'),
  'volume layers': () => layers.averagePooling3d(layers.conv3d(x([1, 3, 3, 3, 1]), 2, 2), 2, 1),
  transposed: () =>
    layers.conv2dTranspose(layers.conv2dTranspose(x([1, 2, 1, 2]), 3, 3, 2), 1, 2, [1, 2], 'same'),
};

const CASES = {
  'batch norm': () => normalizing([4, 3], { training: true }),
  'batch norm of images': () => normalizing([2, 2, 2, 2], { training: fed(true) }),
  'batch norm at rest': () => normalizing([2, 3, 2], { axis: 1, scale: false, training: fed(false) }),
  adagrad: () => optimizing(new train.AdagradOptimizer(0.1)),
  adadelta: () => optimizing(new train.AdadeltaOptimizer(1, 0.9, 1e-3)),
  ftrl: () =>
    optimizing(new train.FtrlOptimizer(0.5, -0.5, 0.2, 0.3, 0.1, { l2ShrinkageRegularizationStrength: 0.1 })),
  'proximal descent': () => optimizing(new train.ProximalGradientDescentOptimizer(0.1, 0.5, 0.2)),
  'proximal adagrad': () => optimizing(new train.ProximalAdagradOptimizer(0.1, 0.2, 0.5, 0.2)),
  'moving average'() {
    const w = v1.getVariable('w', [3]);
    const ema = new train.ExponentialMovingAverage(0.9, 5);
    return tf.controlDependencies([v1.assignAdd(w, x([3]))], () => ema.apply([w, tf.identity(x([2]), 't')]));
  },
  losses() {
    const [y, p, hot, w] = [x([2, 3]), x([2, 3], 1), tf.oneHot([2, 0], 3), [[2], [0]]];
    return [
      losses.meanSquaredError(y, p, w),
      losses.absoluteDifference(y, p),
      losses.huberLoss(y, p, { delta: 0.5 }),
      losses.hingeLoss(hot, p),
      losses.logLoss(hot, tf.sigmoid(p)),
      losses.cosineDistance(y, p, 1),
      losses.sigmoidCrossEntropy(hot, p, { labelSmoothing: 0.1 }),
      losses.softmaxCrossEntropy(hot, p, [1, 3], 0.1),
      losses.sparseSoftmaxCrossEntropy([[2], [0]], p),
      losses.getTotalLoss(),
      ['NONE', 'SUM', 'MEAN', 'SUM_OVER_BATCH_SIZE'].map((key) =>
        losses.computeWeightedLoss(y, w, { reduction: losses.Reduction[key] }),
      ),
    ];
  },
  metrics() {
    const [y, p, w] = [
      [1, 0, 1, 1, 0],
      [1, 1, 0, 1, 0],
      [1, 2, 3, 4, 5],
    ];
    const counts = 'accuracy precision recall truePositives falsePositives trueNegatives falseNegatives';
    const errors = 'meanAbsoluteError meanSquaredError rootMeanSquaredError';
    return [
      ...counts.split(' ').map((name) => metrics[name](y, p, w)),
      ...errors.split(' ').map((name) => metrics[name](x([5]), x([5], 1))),
      metrics.mean(x([5]), w),
      metrics.auc(y, tf.sigmoid(x([5])), w, 6),
      metrics.auc(y, tf.sigmoid(x([5])), { numThresholds: 6, curve: 'PR' }),
    ].map(([, update]) => update);
  },
  decays() {
    const step = tf.constant(130, 'int64');
    return [
      train.inverseTimeDecay(0.1, step, 50, 0.5, true),
      train.naturalExpDecay(0.1, step, 50, 0.5),
      train.polynomialDecay(0.1, step, 50, 0.01, 2, true),
      train.cosineDecay(0.1, step, 200, 0.1),
      train.cosineDecayRestarts(0.1, step, 50),
      train.piecewiseConstant(step, [100, 130], [1, 0.5, 0.1]),
    ];
  },
  bags() {
    const ids = new tf.SparseTensor(
      [
        [0, 0],
        [0, 1],
        [1, 0],
      ],
      tf.constant([3, 0, 2], 'int64'),
      [2, 2],
    );
    return [
      nn.embeddingLookupSparse([x([2, 2]), x([2, 2], 1)], ids, null, { combiner: 'sum' }),
      tf.sparse.toDense(v1.sparseConcat(1, [ids, ids])),
      nn.xwPlusB(x([2, 3]), x([3, 2]), x([2])),
    ];
  },
};

function assertNear({ data }, wanted, label) {
  assert.equal(data.length, wanted.length, label);
  wanted.forEach((value, i) =>
    assert.ok(
      Math.abs(Number(data[i]) - value) <= 1e-4 * (0.2 + Math.abs(value)),
      `${label}: ${data} is not ${wanted}`,
    ),
  );
}

for (const line of readFileSync(new URL('version1.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')) {
  const { name, values, variables } = JSON.parse(line);
  test(
    `${name}, as in TensorFlow 1.14`,
    inGraph(() => {
      const fetches = tf.nest.flatten([CASES[name]?.() ?? withGradients(FORWARD[name]())]);
      const made = [...v1.globalVariables(), ...v1.localVariables()];
      assert.deepEqual(
        made.map((variable) => variable.name),
        Object.keys(variables),
      );
      const sess = new v1.Session({ config: new v1.ConfigProto({ allowSoftPlacement: true }) });
      sess.run(v1.variablesInitializer(made));
      made.forEach((variable, i) => {
        if (variable.trainable || variable.name === 'w/ExponentialMovingAverage:0')
          sess.run(variable.assign(x([...variable.shape], i + 1).div(2)));
      });
      const results = [1, 2, 3].map(() => sess.run(fetches))[2].filter((value) => value !== null);
      assert.equal(results.length, values.length);
      results.forEach((result, i) => assertNear(result, values[i], `fetch ${i}`));
      for (const variable of made) assertNear(sess.run(variable), variables[variable.name], variable.name);
    }),
  );
}

test('a cell keeps its weights between eager calls, and trains', () => {
  const cell = new MultiRNNCell([new BasicLSTMCell(2), new GRUCell(2)]);
  const loss = () => tf.reduceSum(tf.square(nn.dynamicRnn(cell, x([2, 4, 3]), LENGTHS)[0].sub(1)));
  const before = list(loss());
  assert.equal(list(loss()), before);
  assert.equal(cell.variables.length, 6);
  new train.AdagradOptimizer(0.01).minimize(loss);
  assert.ok(list(loss()) < before);
});

test(
  "a cell of one's own shares its variables between steps",
  inGraph(() => {
    class SumCell extends RNNCell {
      stateSize = 1;
      outputSize = 1;
      call(inputs, state) {
        const sum = state.add(
          inputs.mul(v1.getVariable('gain', [], { initializer: v1.constantInitializer(2) })),
        );
        return [sum, sum];
      }
    }
    const [, last] = nn.dynamicRnn(new SumCell(), tf.ones([1, 3, 1]));
    assert.deepEqual(
      v1.globalVariables().map(({ name }) => name),
      ['rnn/sum_cell/gain:0'],
    );
    const sess = new v1.Session();
    sess.run(v1.initializeAllVariables());
    assert.deepEqual(list(sess.run(last)), [[6]]);
  }),
);

test('DropoutWrapper draws anew at each step, and spares the memory', () => {
  const cell = new DropoutWrapper(new BasicLSTMCell(32), {
    outputKeepProb: 0.5,
    stateKeepProb: 0.5,
    seed: 1,
  });
  const [outputs, { c, h }] = nn.dynamicRnn(cell, tf.ones([1, 2, 3]));
  const [first, second] = list(tf.equal(outputs, 0))[0];
  assert.notDeepEqual(first, second);
  assert.ok(list(h)[0].includes(0) && !list(c)[0].includes(0));
});

test('bad input is refused with the way out', () => {
  refuses(() => losses.meanSquaredError([1, 2], [[1], [2]]), /Reshape one to match/);
  refuses(() => losses.absoluteDifference([[1, 2]], [[1, 2]], [1, 2]), /as many axes/);
  refuses(() => losses.hingeLoss([1], [1], { reduction: 'sum' }), /losses.Reduction/);
  refuses(() => metrics.mean([1]), /tf.keras.metrics/, 'FailedPreconditionError');
  refuses(() => nn.dynamicRnn(new GRUCell(2), tf.ones([2, 3])), /the batch, the steps and the features/);
  refuses(() => nn.staticRnn(new GRUCell(2), tf.ones([2, 3, 1])), /tf.unstack/);
  refuses(() => new LSTMCell(2)(tf.ones([1, 2]), tf.ones([1, 2])), /pair \[c, h\]/);
  refuses(() => new GRUCell(0), /numUnits/);
  refuses(() => new train.AdagradOptimizer(0.1, 0), /above 0/);
});

test('logging hides what is below the verbosity', (t) => {
  const { mock } = t.mock.method(console, 'warn', () => {});
  v1.logging.info('hidden');
  v1.logging.setVerbosity(v1.logging.INFO);
  v1.logging.info('shown');
  assert.deepEqual(
    mock.calls.map((call) => call.arguments),
    [['INFO:tensorflow:shown']],
  );
});
