import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import * as tf from 'tensorscope';
import { inGraph, list, refuses } from './support/expect.mjs';

const v1 = tf.compat.v1;
const check = (property) => fc.assert(property, { seed: 1, numRuns: 200 });
const doubles = (values) => tf.constant(values, tf.float64);

test('integer arithmetic equals BigInt arithmetic, wrapped to the dtype', () => {
  const floorDivide = (x, y) => x / y - (x % y && x < 0n !== y < 0n ? 1n : 0n);
  const functions = [
    [tf.add, (x, y) => x + y],
    [tf.subtract, (x, y) => x - y],
    [tf.multiply, (x, y) => x * y],
    [tf.truncatediv, (x, y) => x / y],
    [tf.truncatemod, (x, y) => x % y],
    [tf.math.floordiv, floorDivide],
    [tf.math.floormod, (x, y) => x - floorDivide(x, y) * y],
    [tf.minimum, (x, y) => (x < y ? x : y)],
    [tf.bitwise.bitwiseXor, (x, y) => x ^ y],
  ];
  const anyBits = fc.oneof(
    fc.bigInt(-(2n ** 63n), 2n ** 63n),
    fc.constantFrom(-1n, 2n ** 7n, 2n ** 31n, 2n ** 63n),
  );
  check(
    fc.property(fc.constantFrom(8, 16, 32, 64), fc.boolean(), anyBits, anyBits, (bits, signed, a, b) => {
      const wrap = (value) => (signed ? BigInt.asIntN : BigInt.asUintN)(bits, value);
      const dtype = `${signed ? '' : 'u'}int${bits}`;
      const [x, y] = [wrap(a), wrap(b) || 1n];
      for (const [ours, exact] of functions) {
        const found = list(ours(tf.constant(x, dtype), tf.constant(y, dtype)));
        assert.equal(BigInt(found), wrap(exact(x, y)), `${ours.name}(${x}, ${y}) in ${dtype}`);
      }
    }),
  );
});

test('broadcasting equals stretching both operands first', () => {
  const axis = fc.tuple(fc.constantFrom(1, 2, 3, 9, 33), fc.constantFrom('left', 'right', 'neither'));
  const counting = (shape) =>
    tf.reshape(tf.range(1, 1 + shape.reduce((a, b) => a * b, 1), { dtype: tf.float32 }), shape);
  check(
    fc.property(
      fc.array(axis, { maxLength: 3 }),
      fc.constantFrom(tf.subtract, tf.divide, tf.less),
      (axes, f) =>
        tf.tidy(() => {
          const pair = ['left', 'right'].map((side) =>
            counting(axes.map(([size, thin]) => (thin === side ? 1 : size))),
          );
          const stretched = pair.map((x) =>
            tf.broadcastTo(
              x,
              axes.map(([size]) => size),
            ),
          );
          assert.deepEqual(f(...pair).numpy().data, f(...stretched).numpy().data);
        }),
    ),
  );
});

/** The gradient for `x` of a weighted sum of f(x), as a function of `x`. */
const slopeOf = (f) => (x) => {
  const tape = new tf.GradientTape();
  const y = tape.record(() => {
    tape.watch(x);
    const values = tf.reshape(f(x), [-1]);
    return tf.reduceSum(tf.square(values.mul(tf.range(1, values.shape[0] + 1, { dtype: tf.float64 }))));
  });
  return tape.gradient(y, x);
};

function assertSlope(f, point, label) {
  const total = (values) =>
    list(tf.reshape(f(doubles(values)), [-1])).reduce((sum, y, i) => sum + (y * (i + 1)) ** 2, 0);
  list(slopeOf(f)(doubles(point))).forEach((found, i) => {
    const wanted = (total(point.with(i, point[i] + 1e-6)) - total(point.with(i, point[i] - 1e-6))) / 2e-6;
    assert.ok(
      Math.abs(found - wanted) < 1e-5 * (1 + Math.abs(wanted)),
      `${label}: ${found} is not ${wanted}`,
    );
  });
}

test('gradients match finite differences, at first and second order', () => {
  const pick = (namespace, names, adapt = (f) => f) =>
    names.split(' ').map((name) => [name, adapt(namespace[name])]);
  const functions = [
    ...pick(
      tf.math,
      'negative square abs reciprocal exp expm1 log1p sin cos tan asin acos atan sinh cosh tanh',
    ),
    ...pick(tf.math, 'asinh atanh erf erfc sigmoid logSigmoid lgamma digamma'),
    ...pick(tf.math, 'sqrt rsqrt log acosh', (f) => (x) => f(x.add(2))),
    ...pick(tf.nn, 'relu relu6 elu selu softplus softsign leakyRelu silu gelu softmax logSoftmax'),
    ...pick(
      tf.math,
      'add subtract multiply divide pow maximum minimum squaredDifference atan2 floormod divideNoNan multiplyNoNan xdivy xlogy xlog1py',
      (f) => (x) => f(tf.reshape(x.add(1), [2, 2]), x.at(':2').add(1.25)),
    ),
    ['clipByValue', (x) => tf.clipByValue(x, x.at(0).sub(0.5), x.at(0).add(0.1))],
    ['biasAdd', (x) => tf.nn.biasAdd(tf.reshape(x, [2, 2]), x.at('2:'))],
    ['softmaxCrossEntropy', (x) => tf.nn.softmaxCrossEntropyWithLogits([0.1, 0.2, 0.3, 0.4], x)],
    [
      'sparseSoftmaxCrossEntropy',
      (x) => tf.nn.sparseSoftmaxCrossEntropyWithLogits([1, 0], tf.reshape(x, [2, 2])),
    ],
    ['sigmoidCrossEntropy', (x) => tf.nn.sigmoidCrossEntropyWithLogits(tf.square(x), x)],
  ];
  for (const [name, f] of functions) {
    assertSlope(f, [0.3, -0.6, 0.75, -0.15], name);
    assertSlope(slopeOf(f), [0.3, -0.6, 0.75, -0.15], `the gradient of ${name}`);
  }
});

test(
  'results have the names that TensorFlow 1.14 gives them',
  inGraph(() => {
    const x = v1.placeholder(tf.float32, [2, 3]);
    const i = v1.placeholder(tf.int32, [2]);
    const cases = {
      add: () => x.add(1),
      Add: () => tf.add(x, 1),
      sub: () => x.sub(1),
      truediv: () => i.div(2),
      pow: () => x.pow(2),
      Neg: () => x.neg(),
      floordiv: () => tf.math.floordiv(x, 2),
      div_no_nan: () => tf.math.divideNoNan(x, 2),
      LogSigmoid: () => tf.math.logSigmoid(x),
      ToFloat: () => v1.toFloat(i),
      'Cast/x': () => tf.cast(1.5, tf.float32),
      clip_by_value: () => tf.clipByValue(x, 0, 1),
      'CRelu/Relu': () => tf.nn.crelu(x),
      transpose_1: () => tf.nn.softmax(x, 0),
      logistic_loss: () => tf.nn.sigmoidCrossEntropyWithLogits(x, x),
      'softmax_cross_entropy_with_logits_sg/Reshape_2': () => v1.nn.softmaxCrossEntropyWithLogits(x, x),
      'SparseSoftmaxCrossEntropyWithLogits/SparseSoftmaxCrossEntropyWithLogits': () =>
        tf.nn.sparseSoftmaxCrossEntropyWithLogits(i, x),
    };
    Object.entries(cases).forEach(([name, build], n) =>
      assert.equal(tf.nameScope(`s${n}`, build).name, `s${n}/${name}:0`),
    );
  }),
);

test(
  'softmax and its losses take logits of unknown rank',
  inGraph((session) => {
    const x = v1.placeholder(tf.float32);
    const fetches = [
      tf.nn.softmax(x, -2),
      tf.nn.softmax(x, 0),
      tf.nn.sparseSoftmaxCrossEntropyWithLogits([0, 1], x),
    ];
    const [a, b, loss] = session.run(fetches, {
      feedDict: [
        [
          x,
          [
            [0, 0],
            [0, 0],
          ],
        ],
      ],
    });
    assert.deepEqual([list(a).flat(), list(b).flat()], [Array(4).fill(0.5), Array(4).fill(0.5)]);
    assert.deepEqual(list(loss), Array(2).fill(Math.fround(Math.LN2)));
  }),
);

test('softmax of a million logits sums to 1', () => {
  const shares = tf.nn.softmax(tf.concat([[1.5], tf.fill([1e6], 0.3)], 0)).numpy().data;
  assert.ok(Math.abs(shares.reduce((a, b) => a + b) - 1) < 1e-6);
});

test('a cast of a sparse tensor converts its values', () => {
  const cast = tf.cast(tf.SparseTensor([[1]], [2.5], [3]), tf.int32);
  assert.deepEqual(list(tf.sparse.toDense(cast)), [0, 2, 0]);
});

test('refusals name the op, the value and the way out', () => {
  refuses(() => tf.add([1, 2, 3], [1, 2]), /Add.*\(3,\) and \(2,\) do not broadcast/);
  refuses(() => tf.math.floordiv([1, 2], [1, 0]), /FloorDiv.*division by zero.*tf\.cast/);
  refuses(() => tf.pow(2, -3), /Pow.*negative power -3.*tf\.cast/);
  refuses(() => tf.cast('1', tf.int32), /Cast.*string to int32.*toNumber/, 'UnimplementedError');
  refuses(() => tf.cast(1, 'flaot32'), /not a dtype.*float32/);
  refuses(() => tf.nn.biasAdd([[1, 2]], [1]), /BiasAdd.*\(1,\).*\(1, 2\)/);
  refuses(() => tf.nn.softmax([[1, 2]], 5), /Softmax.*5.*\(1, 2\)/);
  refuses(() => tf.nn.sparseSoftmaxCrossEntropyWithLogits([2], [[1, 2]]), /is 2.*from 0 to 1/);
  refuses(
    () =>
      tf.nn.softmaxCrossEntropyWithLogits(
        [
          [0, 1],
          [1, 0],
        ],
        [[1, 2]],
      ),
    /softmaxCrossEntropyWithLogits.*\(1, 2\).*\(2, 2\)/,
  );
});
