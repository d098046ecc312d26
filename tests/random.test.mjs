// How streams go on from draw to draw. The expected numbers are TensorFlow 2.19's, and the names 1.14's.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import * as tf from 'tensorscope';

const v1 = tf.compat.v1;
const { uniform, normal, truncatedNormal, shuffle, categorical, setSeed } = tf.random;
const valuesOf = (tensor) => [...(tensor.numpy?.() ?? tensor).data];

// A normal number may differ from TensorFlow's by a few roundings.
function assertFloats(actual, expected) {
  const values = valuesOf(actual);
  const areClose = expected.every((wanted, i) => Math.abs(values[i] - wanted) <= 3e-7 * Math.abs(wanted));
  assert.ok(areClose && values.length === expected.length, `[${values}] is not [${expected}]`);
}

test('each op and dtype goes on in its own stream until the next setSeed', () => {
  for (let round = 0; round < 2; round++) {
    setSeed(1);
    const seed = 3;
    assertFloats(uniform([2], { seed }), [0.7787856, 0.80119777]);
    assertFloats(uniform([2], { seed }), [0.24208665, 0.8160603]);
    assertFloats(normal([2], { seed }), [-0.67086124, 0.22357145]);
    assert.deepEqual(
      valuesOf(uniform([2], { dtype: tf.float64, seed })),
      [0.23028551377579154, 0.7949972231516509],
    );
    assertFloats(uniform([2], { seed }), [0.6031507, 0.061460853]);
    assertFloats(truncatedNormal([2], { seed }), [-0.67086124, 0.22357145]);
    assertFloats(truncatedNormal([2], { seed }), [-1.5412978, 0.6792056]);
    assert.deepEqual(valuesOf(shuffle([0, 1, 2, 3, 4, 5], seed)), [5, 3, 0, 1, 2, 4]);
    assert.deepEqual(valuesOf(shuffle([0, 1, 2, 3, 4, 5], seed)), [2, 3, 1, 0, 5, 4]);
    assert.deepEqual(valuesOf(categorical([[0, 1, 2]], 5, { seed })), [1n, 2n, 2n, 0n, 2n]);
    assert.deepEqual(valuesOf(categorical([[0, 1, 2]], 5, { seed })), [2n, 2n, 2n, 2n, 1n]);
  }
});

test("ops' own seeds follow Python's generator past its first block", () => {
  setSeed(1);
  for (let i = 1; i < 700; i++) uniform([]);
  assertFloats(uniform([]), [0.230901]);
});

test("an op's seed works without a global one", () => {
  setSeed(null);
  assertFloats(uniform([2], { seed: 3 }), [0.3869294, 0.36002624]);
});

test('unseeded draws differ, eagerly and from session to session', () => {
  setSeed(null);
  const graph = new tf.Graph();
  const node = graph.asDefault(() => uniform([8]));
  const draws = [
    uniform([8]),
    uniform([8]),
    new v1.Session({ graph }).run(node),
    new v1.Session({ graph }).run(node),
  ];
  assert.equal(new Set(draws.map(String)).size, 4);
});

test('a seed that is not whole is refused, and the earlier one stays', () => {
  setSeed(1);
  assert.throws(() => setSeed(1.5), /whole number, but is 1.5/);
  assertFloats(uniform([2]), [0.16513085, 0.9014813]);
});

test("a node's stream goes on within a session and starts again in the next", () => {
  const graph = new tf.Graph();
  const nodes = graph.asDefault(() => {
    v1.setRandomSeed(5);
    return [v1.randomUniform([2]), v1.randomUniform([2], { seed: 8 }), v1.randomNormal([2])];
  });
  for (const session of [new v1.Session({ graph }), new v1.Session({ graph })]) {
    const draw = () => ({ data: session.run(nodes).flatMap(valuesOf) });
    assertFloats(draw(), [0.18286479, 0.68998957, 0.62689674, 0.72792137, -1.3768897, -0.012583158]);
    assertFloats(draw(), [0.9363872, 0.651327, 0.9379747, 0.8808279, 0.26627684, -0.031191304]);
  }
});

test('nodes are named as in TensorFlow', () => {
  const graph = new tf.Graph();
  const results = graph.asDefault(() => [
    uniform([2]),
    normal([2]),
    categorical([[1]], 2),
    tf.nn.dropout([1], 0.5),
  ]);
  assert.deepEqual(
    results.map(({ name }) => name),
    ['random_uniform:0', 'random_normal:0', 'categorical/Multinomial:0', 'dropout/mul_1:0'],
  );
  assert.deepEqual(
    graph
      .getOperations()
      .slice(0, 6)
      .map(({ name }) => name),
    ['shape', 'min', 'max', 'RandomUniform', 'sub', 'mul'].map((leaf) => `random_uniform/${leaf}`),
  );
});

test('initializers scale as in TensorFlow, with or without new', () => {
  const firstValues = {
    glorotUniform: -0.17425573,
    glorotNormal: -0.7000294,
    heNormal: -0.903734,
    heUniform: -0.22496319,
    lecunNormal: -0.6390365,
    lecunUniform: -0.159073,
    randomNormal: -1.3768897,
    randomUniform: 0.3875184,
    truncatedNormal: -1.3768897,
    varianceScaling: -0.6390365,
  };
  for (const [name, expected] of Object.entries(firstValues)) {
    for (const initializer of [v1.initializers[name]({ seed: 1 }), new v1.initializers[name]({ seed: 1 })]) {
      setSeed(5);
      assert.ok(Math.abs(valuesOf(initializer([2, 1, 3, 2]))[0] - expected) < 1e-7, name);
    }
  }
  assert.deepEqual(valuesOf(v1.zerosInitializer()([2], tf.int64)), [0n, 0n]);
  assert.deepEqual(valuesOf(v1.zerosInitializer()([], tf.string)), ['']);
  assert.deepEqual(valuesOf(v1.onesInitializer(tf.bool)([2])), [1, 1]);
  assert.deepEqual(valuesOf(v1.constantInitializer([1, 2, 3, 4])([2, 2])), [1, 2, 3, 4]);
  assert.throws(
    () => v1.varianceScalingInitializer({ mode: 'fanIn' }),
    /mode is 'fanIn' but must be one of fan_in/,
  );
  assert.throws(() => v1.glorotUniformInitializer()([2], tf.int32), /must be a float type/);
});

test("version 2's seeded initializers give the same numbers at every call", () => {
  for (const [make, seed, expected] of [
    [tf.randomNormalInitializer, 1, 0.00633252],
    [tf.randomNormalInitializer, -1, 0.02372168],
    [tf.randomUniformInitializer, 0, -0.02889845],
    [tf.randomUniformInitializer, 2 ** 40, -0.01286309],
  ]) {
    const initializer = make({ seed });
    for (const drawn of [initializer([2]), initializer([2])])
      assert.ok(Math.abs(valuesOf(drawn)[0] - expected) < 1e-8, String(seed));
    assert.throws(() => make({ seed: 1.5 })([2]), /a seed must be a whole number, but is 1.5/);
  }
});

test('the gradient of dropout is its mask, scaled', () => {
  const x = tf.Variable(new Float32Array(64).fill(1));
  const tape = new tf.GradientTape();
  setSeed(2);
  const y = tape.record(() => tf.nn.dropout(x, 0.75));
  assert.deepEqual(new Set(valuesOf(y)), new Set([0, 4]));
  assert.deepEqual(valuesOf(tape.gradient(y, x)), valuesOf(y));
});

test('one run uses one mask for dropout and its gradient, at the rate that is fed', () => {
  const graph = new tf.Graph();
  const [keepProb, y, dx] = graph.asDefault(() => {
    const x = tf.constant(new Float32Array(64).fill(1));
    const share = v1.placeholder(tf.float32);
    const dropped = v1.nn.dropout(x, share);
    return [share, dropped, ...tf.gradients(dropped, [x])];
  });
  const session = new v1.Session({ graph });
  for (const [share, outcomes] of [
    [0.5, [0, 2]],
    [1, [1]],
  ]) {
    const [values, gradient] = session.run([y, dx], { feedDict: [[keepProb, share]] }).map(valuesOf);
    assert.deepEqual(new Set(values), new Set(outcomes));
    assert.deepEqual(gradient, values);
  }
});

test('a shuffle is a permutation, and integers stay in their range', () => {
  const property = fc.property(
    fc.array(fc.integer(), { minLength: 1 }),
    fc.integer(),
    fc.integer({ min: 1 }),
    (items, low, span) => {
      setSeed(low);
      assert.deepEqual(valuesOf(shuffle(items)).sort(), [...items].sort());
      assert.ok(
        valuesOf(uniform([33], low, low + span, tf.int64)).every(
          (value) => value >= low && value < low + span,
        ),
      );
    },
  );
  fc.assert(property, { seed: 1 });
});
