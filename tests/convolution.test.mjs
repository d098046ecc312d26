// What recorded cases cannot show: fused ops, the weights that a session keeps, special values and the layers.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import * as tf from '../dist/node.js';

const v1 = tf.compat.v1;
const { InvalidArgumentError, UnimplementedError } = tf.errors;
const valuesOf = (tensor) => Array.from((tensor.numpy?.() ?? tensor).data);

// Small whole numbers, whose sums are exact in any order.
function whole(shape, seed, dtype = 'float32') {
  const length = shape.reduce((a, b) => a * b, 1);
  const values = Array.from({ length }, (_, i) => ((((i + seed) * 7919) % 101) % 5) - 2);
  return tf.constant(values, { shape, dtype });
}

function assertClose(actual, expected) {
  assert.deepEqual(actual.shape, expected.shape);
  const wanted = valuesOf(expected);
  valuesOf(actual).forEach((x, i) =>
    assert.ok(Math.abs(x - wanted[i]) <= 1e-4, `element ${i}: ${x}, not ${wanted[i]}`),
  );
}

const window = (stride, dataFormat) => ({
  strides: dataFormat === 'NCHW' ? [1, 1, stride, stride] : [1, stride, stride, 1],
  padding: 'SAME',
  dataFormat,
});
const conv = (image, filter, attrs = window(1)) => [
  'Conv2D',
  '_FusedConv2D',
  { input: image, filter },
  attrs,
];
const depthwise = (image, filter, attrs = window(1)) => [
  'DepthwiseConv2dNative',
  'FusedDepthwiseConv2dNative',
  { input: image, filter },
  attrs,
];
const product = (a, b, attrs = {}) => ['MatMul', '_FusedMatMul', { a, b }, attrs];

// One for each kernel that has an epilogue, and for each way around them.
const LAYERS = [
  conv([1, 11, 12, 8], [3, 3, 8, 10]),
  conv([1, 5, 5, 3], [3, 3, 3, 11], window(2)),
  conv([1, 3, 3, 40], [3, 3, 40, 9]),
  conv([2, 5, 7, 6], [1, 1, 6, 19]),
  conv([1, 4, 4, 4], [2, 2, 2, 18]),
  conv([1, 3, 4, 5], [2, 2, 3, 2], window(1, 'NCHW')),
  depthwise([1, 5, 14, 6], [3, 3, 6, 1]),
  depthwise([1, 5, 5, 3], [2, 2, 3, 2]),
  product([7, 300], [300, 21]),
  product([1, 5], [9, 5], { transposeB: true }),
];
const ACTIVATIONS = {
  Relu: tf.nn.relu,
  Relu6: tf.nn.relu6,
  Elu: tf.nn.elu,
  LeakyRelu: (x) => tf.nn.leakyRelu(x, 0.5),
  Prelu: (x, alpha) => tf.rawOps.Prelu({ x, alpha }),
  Sigmoid: tf.sigmoid,
  Tanh: tf.tanh,
};

const operandsOf = (shapes, dtype) =>
  Object.fromEntries(Object.entries(shapes).map(([name, shape], i) => [name, whole(shape, i, dtype)]));

for (const [plainType, fusedType, shapes, attrs] of LAYERS) {
  test(`${fusedType} of ${JSON.stringify(shapes)} has its parts' values and gradients`, () => {
    const options = fc.record({
      dtype: fc.constantFrom('float32', 'float32', 'float32', 'float64'),
      hasBias: fc.boolean(),
      added: fc.constantFrom('nothing', 'whole', 'row'),
      activation: fc.constantFrom(undefined, 'Relu', 'Relu6', ...Object.keys(ACTIVATIONS)),
    });
    const check = ({ dtype, hasBias, added, activation }) => {
      const operands = operandsOf(shapes, dtype);
      const { shape } = tf.rawOps[plainType]({ ...operands, ...attrs });
      const bias = hasBias && whole([shape.at(attrs.dataFormat ? 1 : -1)], 3, dtype);
      const residual = added !== 'nothing' && whole(added === 'row' ? shape.slice(-1) : shape, 4, dtype);
      const alpha = activation === 'Prelu' && whole(shape.slice(-1), 5, dtype);
      const args = [bias, residual, alpha].filter(Boolean);
      const fusedOps = [bias && 'BiasAdd', residual && 'Add', activation].filter(Boolean);
      const inParts = () => {
        let y = tf.rawOps[plainType]({ ...operands, ...attrs });
        if (bias) y = tf.nn.biasAdd(y, bias, attrs.dataFormat);
        if (residual) y = y.add(residual);
        return activation ? ACTIVATIONS[activation](y, ...(alpha ? [alpha] : [])) : y;
      };
      const fused = () =>
        tf.rawOps[fusedType]({ ...operands, ...attrs, args, fusedOps, leakyreluAlpha: 0.5 });
      const [actual, expected] = [fused, inParts].map((compute) => {
        const sources = [...Object.values(operands), ...args];
        const tape = new tf.GradientTape();
        tape.watch(sources);
        const y = tape.record(compute);
        return [y, ...tape.gradient(y, sources)];
      });
      actual.forEach((tensor, i) => assertClose(tensor, expected[i]));
    };
    fc.assert(fc.property(options, check), { seed: 1, numRuns: 30 });
  });

  test(`a session's ${plainType} of ${JSON.stringify(shapes)} follows its weights`, () => {
    const [[xName, xShape], [wName, wShape]] = Object.entries(shapes);
    const apply = (x, w) => tf.rawOps[plainType]({ [xName]: x, [wName]: w, ...attrs });
    const [x, ...weights] = [xShape, wShape, wShape].map((shape, i) => whole(shape, i).numpy());
    const expected = [weights[0], tf.add(...weights), weights[1], weights[0]].map((w) =>
      valuesOf(apply(x, w)),
    );
    new tf.Graph().asDefault(() => {
      const w = v1.Variable(weights[0]);
      const input = v1.placeholder(tf.float32, xShape);
      // The second one's weights are computed in each run, into memory that the session reuses.
      const ys = [apply(input, w), apply(input.neg(), w.neg())];
      const session = new v1.Session();
      [w.initializer, v1.assignAdd(w, weights[1]), v1.assign(w, weights[1]), w.initializer].forEach(
        (change, i) => {
          session.run(change);
          for (let run = 0; run < 3; run++) {
            const results = session.run(ys, { feedDict: [[input, x]] });
            assert.deepEqual(results.map(valuesOf), [expected[i], expected[i]]);
          }
        },
      );
      session.close();
    });
  });
}

test('fused ops refuse steps and arguments that do not fit', () => {
  const fuse =
    (fusedOps, ...args) =>
    () =>
      tf.rawOps._FusedMatMul({ a: tf.ones([1, 2]), b: tf.ones([2, 3]), args, fusedOps });
  assert.throws(fuse(['Relu', 'BiasAdd'], tf.ones([3])), UnimplementedError);
  assert.throws(fuse(['FusedBatchNorm']), /cannot fuse FusedBatchNorm/);
  assert.throws(fuse(['BiasAdd']), /needs 1 args/);
  assert.throws(fuse(['BiasAdd'], tf.ones([2])), /the bias has shape/);
  assert.throws(fuse(['BiasAdd'], tf.ones([3], tf.int8)), /int8/);
  assert.throws(fuse(['Add'], tf.ones([4, 3])), /does not fit/);
  assert.deepEqual(valuesOf(fuse(['NoOp', 'Relu'])()), [2, 2, 2]);
});

test('an infinity or NaN reaches only the outputs whose window holds it', () => {
  for (const special of [Infinity, NaN]) {
    const x = tf.tensorScatterNdUpdate(tf.ones([1, 14, 14, 8]), [[0, 5, 6, 0]], [special]);
    const y = valuesOf(tf.nn.conv2d(x, tf.ones([3, 3, 8, 8]), 1, 'VALID').at('0, :, :, 0'));
    const holdsIt = (i) => Math.abs(Math.floor(i / 12) - 4) <= 1 && Math.abs((i % 12) - 5) <= 1;
    assert.deepEqual(
      y,
      y.map((_, i) => (holdsIt(i) ? special : 72)),
    );
  }
});

test('absurd windows are answered or refused at once', () => {
  const x = whole([1, 3, 3, 2], 0);
  const most = 2 ** 31 - 1;
  assertClose(tf.nn.avgPool2d(x, 1e9, 3, 'SAME'), tf.reduceMean(x, [1, 2], true));
  assertClose(tf.nn.conv2d(x, tf.eye(2, { batchShape: [1, 1] }), most, 'SAME'), x.at(':, :1, :1'));
  assertClose(tf.nn.maxPool2d(x, 1, most, 'VALID'), x.at(':, :1, :1'));
  assert.throws(
    () => tf.nn.conv2d(x, tf.ones([3, 3, 2, 1]), 1, 'SAME', { dilations: most }),
    InvalidArgumentError,
  );
  assert.throws(() => tf.image.resize(x, [most, most]), tf.errors.OpError);
  const sparse = tf.nn.conv2d(
    x,
    tf.ones([1, 1, 2, 1]),
    [1, 1e9],
    [
      [0, 0],
      [0, 0],
      [1e9, 1e9],
      [0, 0],
    ],
  );
  assertClose(
    sparse,
    tf.pad(tf.reduceSum(x.at(':, :, :1'), 3, true), [
      [0, 0],
      [0, 0],
      [1, 1],
      [0, 0],
    ]),
  );
  for (const padding of [[null, null, null, null], 3, null]) {
    assert.throws(() => tf.nn.maxPool2d(x, 1, 1, padding), InvalidArgumentError);
  }
});

test("the layers have TensorFlow 1.14's names and shapes", () => {
  new tf.Graph().asDefault(() => {
    const x = v1.placeholder(tf.float32, [null, 8, 8, 2]);
    const results = [
      [v1.layers.conv2d(x, 4, 3), 'conv2d/BiasAdd:0', [null, 6, 6, 4]],
      [
        v1.layers.conv2d(x, 4, [1, 2], 2, 'same', 'channels_first', { activation: tf.nn.relu }),
        'conv2d_1/Relu:0',
        [null, 4, 4, 1],
      ],
      [v1.layers.maxPooling2d(x, 2, 2), 'max_pooling2d/MaxPool:0', [null, 4, 4, 2]],
      [v1.layers.averagePooling2d(x, 3, 3, 'same'), 'average_pooling2d/AvgPool:0', [null, 3, 3, 2]],
      [v1.layers.flatten(x), 'flatten/Reshape:0', [null, 128]],
      [v1.layers.dropout(x), 'dropout/Identity:0', [null, 8, 8, 2]],
      [
        v1.layers.dropout(x, { training: v1.placeholder(tf.bool, []) }),
        'dropout_1/cond/Merge:0',
        [null, 8, 8, 2],
      ],
      [tf.nn.maxPool1d(x.at(':, 0'), 2, 2, 'SAME'), 'MaxPool1d/Squeeze:0', [null, 4, 2]],
      [
        tf.nn.separableConv2d(x, tf.ones([3, 3, 2, 1]), tf.ones([1, 1, 2, 5]), 1, 'SAME'),
        'separable_conv2d:0',
        [null, 8, 8, 5],
      ],
      [tf.image.resize(x, [3, 5]), 'resize/ResizeBilinear:0', [null, 3, 5, 2]],
    ];
    for (const [y, name, shape] of results) assert.deepEqual([y.name, y.shape], [name, shape]);
    assert.deepEqual(
      v1.trainableVariables().map(({ name, shape }) => `${name} ${shape}`),
      ['conv2d/kernel:0 3,3,2,4', 'conv2d/bias:0 4', 'conv2d_1/kernel:0 1,2,8,4', 'conv2d_1/bias:0 4'],
    );
  });
});

test('layers.dropout drops only while training, and flatten puts channels last', () => {
  new tf.Graph().asDefault(() => {
    const training = v1.placeholder(tf.bool, []);
    const y = v1.layers.dropout(tf.ones([100]), 0.5, { training, seed: 1 });
    const session = new v1.Session();
    const seen = (flag) => [...new Set(session.run(y, { feedDict: [[training, flag]] }).data)].sort();
    assert.deepEqual([seen(true), seen(false)], [[0, 2], [1]]);
  });
  assert.deepEqual(
    valuesOf(
      v1.layers.flatten(
        [
          [
            [1, 2],
            [3, 4],
          ],
        ],
        { dataFormat: 'channels_first' },
      ),
    ),
    [1, 3, 2, 4],
  );
});

test('strided depthwise filters agree with float64 on lines that are long enough to be fetched ahead', () => {
  const between = (min, max) => fc.integer({ min, max });
  const shapes = fc.tuple(between(1, 2), between(5, 9), between(64, 70), between(64, 67));
  const property = fc.property(
    shapes,
    between(2, 5),
    fc.constantFrom('SAME', 'VALID'),
    (shape, side, padding) =>
      tf.tidy(() => {
        const operands = [whole(shape, 1), whole([side, side, shape[3], 1], 2)];
        const [fast, plain] = ['float32', 'float64'].map((dtype) => [
          ...tf.nn.depthwiseConv2d(...operands.map((x) => tf.cast(x, dtype)), [1, 2, 2, 1], padding).numpy()
            .data,
        ]);
        assert.equal(
          fast.findIndex((y, i) => y !== plain[i]),
          -1,
        );
      }),
  );
  fc.assert(property, { seed: 3, numRuns: 12 });
});

test('a float64 convolution with thousands of groups fits in memory', () => {
  const [x, filter] = [whole([1, 3, 3, 4096], 1), whole([3, 3, 4096, 4], 2)];
  const [narrow, wide] = ['float32', 'float64'].map((dtype) =>
    tf.nn.depthwiseConv2d(tf.cast(x, dtype), tf.cast(filter, dtype), [1, 1, 1, 1], 'VALID'),
  );
  assertClose(wide, narrow);
});
