// answers.json holds TensorFlow's answers, from tests/recorder/control_cases.py.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import fc from 'fast-check';
import * as tf from 'tensorscope';

const answers = JSON.parse(readFileSync(new URL('answers.json', import.meta.url), 'utf8'));
const X = tf.constant([
  [1, 2],
  [3, 4],
  [5, 0.5],
]);
const list = (x) => x.numpy().tolist();

function agrees(actual, expected) {
  if (actual.numpy) return agrees(list(actual), expected);
  if (typeof expected === 'string') return assert.equal(String(actual), expected);
  if (!Array.isArray(expected))
    return assert.ok(
      Math.abs(actual - expected) <= 1e-5 * (1 + Math.abs(expected)),
      `${actual} is not ${expected}`,
    );
  assert.equal(actual.length, expected.length);
  expected.forEach((item, i) => agrees(actual[i], item));
}

function gradient(f, x) {
  const tape = new tf.GradientTape();
  return tape.gradient(
    tape.record(() => (tape.watch(x), f(x))),
    x,
  );
}

function withGradients(f, x) {
  const first = (x) => gradient((x) => f(x).square().sum(), x);
  return [f(x), first(x), gradient((x) => first(x).square().sum(), x)];
}

const filled = (x) =>
  tf.whileLoop(
    (i) => i.less(3),
    (i, array) => [i.add(1), array.write(i, array.read(i.sub(1)).mul(x.at(i)))],
    [1, new tf.TensorArray(tf.float32, 0, { dynamicSize: true, clearAfterRead: false }).write(0, x.at(0))],
  )[1];

const loops = {
  map: (x) => tf.mapFn((row) => row.mul(x.sum()), x),
  mapPairs: (x) => tf.mapFn(([a, b]) => a.mul(b), [x, x.add(1)], { fnOutputSignature: tf.float32 }),
  vectorized: (x) => tf.vectorizedMap((row) => row.mul(row).sum(), x),
  scan: (x) => tf.scan((a, row) => a.mul(row), x),
  scanBack: (x) => tf.scan((a, row) => a.mul(row).add(1), x, x.at(0), { reverse: true }),
  foldl: (x) => tf.foldl((a, row) => a.mul(row).add(1), x),
  foldr: (x) => tf.foldr((a, row) => a.mul(row).add(1), x, tf.ones([2])),
  stack: (x) => filled(x).stack(),
  gather: (x) => filled(x).gather([2, 0, 2]),
  overwrite: (x) =>
    new tf.TensorArray(tf.float32, 3)
      .unstack(x)
      .write(1, x.at(0).mul(x.at(2)))
      .stack(),
  scatter: (x) => new tf.TensorArray(tf.float32, 4).scatter([3, 0, 1], x.mul(x)).stack(),
  case: (x) =>
    tf.case(
      [
        [x.at(0, 0).greater(5), () => x],
        [x.at(0, 0).greater(0), () => x.mul(x)],
      ],
      () => x.neg(),
    ),
  switchCase: (x) => tf.switchCase(tf.constant(7), [() => x, () => x.neg(), () => x.mul(x)]),
};

function inSession(f) {
  return new tf.Graph().asDefault(() => {
    const x = tf.compat.v1.placeholder(tf.float32, [null, 2]);
    const y = f(x);
    const fetches = [y, tf.gradients(y.square().sum(), x)[0]];
    return new tf.compat.v1.Session()
      .run(fetches, { feedDict: [[x, X.numpy()]] })
      .map((array) => array.tolist());
  });
}

for (const [name, f] of Object.entries(loops)) {
  test(`${name} and its gradients are TensorFlow's, in every mode`, () => {
    agrees(withGradients(f, X), answers[name]);
    agrees(withGradients(tf.function(f), X), answers[name]);
    agrees(tf.function((x) => withGradients(f, x))(X), answers[name]);
    agrees(inSession(f), answers[name].slice(0, 2));
  });
}

const values = {
  generator(run) {
    const g = tf.random.Generator.fromSeed(1234);
    const draws = run(() => [
      g.normal([3]),
      g.uniform([3], 1, 3),
      g.truncatedNormal([3]),
      g.uniform([4], 0, 9, tf.int32),
      g.makeSeeds(2),
    ]);
    return [...draws, g.split(2)[1].normal([2]), g.uniformFullInt([2]), g.state];
  },
  stateless: (run) =>
    run(() => [
      tf.random.statelessNormal([3], [1, 2], 1, 2),
      tf.random.statelessUniform([3], [1, 2], { dtype: tf.float64 }),
      tf.random.statelessUniform([5], [3, 4], -5, 5, tf.int64),
      tf.random.statelessTruncatedNormal([3], [1, 2]),
      tf.random.statelessCategorical(
        [
          [0, 1, 2],
          [1, 1, 0],
        ],
        6,
        [7, 17],
      ),
      tf.random.split([1, 2], 2),
      tf.random.foldIn([1, 2], 3),
    ]),
  assigned(run) {
    const v = tf.Variable(X);
    const rows = new tf.IndexedSlices(X.at(':2'), [2, 2]);
    return run(() => {
      v.at('1:, ::-1').assign([
        [7, 8],
        [9, 10],
      ]);
      v.at(0, 1).assign(-1);
      return ['Add', 'Mul', 'Sub', 'Div', 'Min'].map((mode) => tf.identity(v[`scatter${mode}`](rows)));
    });
  },
  staples: (run) =>
    run(() => [tf.bitcast(X, tf.uint8), tf.unravelIndex([2, 5, 7], [3, 3]), tf.unravelIndex(5, [2, 3])]),
};

for (const [name, program] of Object.entries(values)) {
  test(`${name}: TensorFlow's values, eagerly and traced`, () => {
    agrees(
      program((f) => f()),
      answers[name],
    );
    agrees(
      program((f) => tf.function(f)()),
      answers[name],
    );
  });
}

const d = tf.debugging;
const failures = {
  equal: () => d.assertEqual([1, 2, 3, 4], [1, 5, 3, 6], { message: 'm' }),
  broadcast: () => d.assertEqual([1, 2], 2),
  less: () => d.assertLess(X, X.sub(1)),
  positive: () => d.assertPositive([1, -2], { message: 'm' }),
  nonNegative: () => d.assertNonNegative(X.neg()),
  rank: () => d.assertRankIn(X, [1, 3]),
  type: () => d.assertType(X, tf.int32),
  shapes: () =>
    d.assertShapes([
      [X, ['N', 'Q']],
      [X.at(0), ['N']],
    ]),
};

test("assertions fail with TensorFlow's classes and messages, and fail in a function too", () => {
  for (const [name, fail] of Object.entries(failures)) {
    const [pythonClass, message] = answers[name];
    assert.throws(fail, { pythonClass, message });
    assert.throws(
      tf.function(() => void fail()),
      tf.errors.InvalidArgumentError,
    );
  }
  const checked = tf.function((x) => (d.assertNear(x, 1), x));
  assert.equal(list(checked(tf.ones([]))), 1);
  assert.throws(() => checked(tf.zeros([])), /not equal to tolerance/);
});

test('a TensorArray refuses what TensorFlow refuses', () => {
  const array = () => new tf.TensorArray(tf.float32, 2).write(0, [1]);
  assert.throws(() => array().write(2, [1]), tf.errors.OutOfRangeError);
  assert.throws(() => array().read(-1), tf.errors.OutOfRangeError);
  assert.throws(() => array().write(1, [1, 2]), /Incompatible shape/);
  assert.throws(() => array().write(1, tf.constant([1])), /trying to write dtype int32/);
  const once = array();
  once.read(0);
  assert.throws(() => once.read(0), /clearAfterRead/);
  assert.throws(() => tf.mapFn((x) => x, [X, X.at('1:')]), /first axis of the same size/);
  assert.throws(() => tf.mapFn((x) => x.cast(tf.int32), X), /fnOutputSignature/);
  assert.throws(
    () =>
      tf.case(
        [
          [true, () => 1],
          [true, () => 2],
        ],
        { exclusive: true },
      ),
    /more than 1/,
  );
});

test('a TensorArray splits and joins, leaves a function, and knows its shape after a loop', () => {
  const joined = (x) => new tf.TensorArray(tf.float32, 2).split(x, [1, 2]).concat();
  agrees(joined(X), list(X));
  agrees(tf.function((x) => gradient((x) => joined(x).square(), x))(X), list(X.mul(2)));
  agrees(tf.function(filled)(X).stack(), answers.stack[0]);
  assert.deepEqual(tf.function(loops.map).getConcreteFunction(X).outputs[0].shape, [3, 2]);
});

test('pyFunction and recomputeGrad have gradients', () => {
  const cubed = (x) => tf.pyFunction((t) => t.pow(3).mul(t.numpy().size), [x], tf.float32);
  const expected = list(X.square().mul(18));
  agrees(gradient(cubed, X), expected);
  agrees(gradient(tf.function(cubed), X), expected);
  agrees(tf.function((x) => gradient(cubed, x))(X), expected);
  assert.throws(
    tf.function(() => tf.numpyFunction((a) => a, [X], tf.int32)),
    /Tout says int32/,
  );
  const w = tf.Variable(X);
  const scaled = tf.recomputeGrad((x) => x.mul(w).square());
  agrees(
    gradient(() => scaled(X), w),
    list(X.pow(3).mul(2)),
  );
  agrees(tf.function(() => gradient(scaled, X))(), list(X.pow(3).mul(2)));
});

test('a gathered variable has a sparse gradient, which trains as the dense one does', () => {
  const rows = fc.array(fc.nat(2), { minLength: 1, maxLength: 5 });
  const optimizers = fc.constantFrom(
    () => new tf.optimizers.SGD(0.1),
    () => new tf.optimizers.SGD(0.1, 0.9),
    () => new tf.optimizers.Adam(),
    () => new tf.keras.optimizers.Adagrad(0.1),
  );
  const property = fc.property(rows, rows, optimizers, fc.boolean(), (first, second, make, traces) => {
    // Keras squares each use's share of a row's gradient, so only SGD agrees where a row repeats.
    const [a, b] = make() instanceof tf.optimizers.SGD ? [first, second] : [[first[0]], [(first[0] + 1) % 3]];
    const trained = (read, isSparse) => {
      const [v, optimizer] = [tf.Variable(X), make()];
      const step = () => {
        const g = gradient(
          () =>
            tf
              .gather(read(v), a)
              .square()
              .sum()
              .add(tf.gather(read(v), [b]).sum()),
          v,
        );
        assert.equal(g instanceof tf.IndexedSlices, isSparse);
        optimizer.applyGradients([[g, v]]);
      };
      const run = traces ? tf.function(step) : step;
      run();
      run();
      return v;
    };
    agrees(
      trained((v) => v, true),
      list(trained((v) => v.mul(1), false)),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test('IndexedSlices serve as tensors, and tidy frees them or keeps them whole', () => {
  const v = tf.Variable(X);
  const before = tf.memory().numTensors;
  const g = tf.tidy(() => gradient(() => tf.gather(v, [2, 2]), v));
  const dense = [
    [0, 0],
    [0, 0],
    [2, 2],
  ];
  tf.tidy(() => {
    assert.deepEqual(
      [g, g.add(0), tf.convertToTensor(g), tf.function((x) => x)(g)].map(list),
      Array(4).fill(dense),
    );
    assert.deepEqual(list(g.indices), [2, 2]);
  });
  g.dispose();
  assert.equal(tf.memory().numTensors, before);
  assert.ok(gradient(() => tf.gather(v, [2]).add(v), v) instanceof tf.EagerTensor);
  agrees(
    gradient(() => gradient(() => tf.gather(v, [2]).square(), v), v),
    dense,
  );
});

test('tensors and arrays iterate over their first axis', () => {
  assert.deepEqual([...X].map(list), list(X));
  assert.deepEqual(
    Array.from(X.numpy(), (row) => [...row]),
    list(X),
  );
  assert.throws(() => [...tf.constant(1)], /scalar/);
  assert.deepEqual(list(X.reshape(2, 3).sum({ axis: 1 })), [6, 9.5]);
});

test('nests flatten in the order of their keys, and signatures print as in TensorFlow', () => {
  assert.deepEqual(tf.nest.flatten({ b: [2, 3], a: 1 }), [1, 2, 3]);
  assert.deepEqual(
    tf.nest.mapStructure((a, b) => a + b, { x: 1, y: 2 }, { y: 20, x: 10 }),
    { x: 11, y: 22 },
  );
  assert.throws(() => tf.nest.assertSameStructure([1], [1, 2]), /same nested structure/);
  const spec = 'TensorSpec(shape=(3, 2), dtype=tf.float32, name=None)';
  assert.equal(
    String(tf.function((a, k) => a.mul(k)).getConcreteFunction(X, 3)),
    `ConcreteFunction Input Parameters:\n  a (POSITIONAL_OR_KEYWORD): ${spec}\n  k (POSITIONAL_OR_KEYWORD): Literal[3]\nOutput Type:\n  ${spec}\nCaptures:\n  None`,
  );
});

test("a Jacobian-vector product is the Jacobian's product with the vector", () => {
  const [x, direction] = [X.at(0), tf.constant([0.5, -2])];
  const f = () => tf.sin(X.mul(x)).sum(1);
  const tape = new tf.GradientTape();
  const jacobian = tape.jacobian(
    tape.record(() => (tape.watch(x), f())),
    x,
  );
  const product = () => {
    const accumulator = new tf.autodiff.ForwardAccumulator(x, direction);
    return [accumulator.jvp(accumulator.record(f)), accumulator.jvp(X)];
  };
  for (const [connected, unconnected] of [product(), tf.function(product)()]) {
    agrees(connected, list(jacobian.mul(direction).sum(1)));
    assert.equal(unconnected, null);
  }
});

test('traces share a large array until it changes', () => {
  const array = tf.ones([1 << 20]).numpy();
  const scaled = (factor) => tf.function((x) => x.mul(array).max().mul(factor));
  const one = tf.ones([]);
  const first = scaled(1);
  first(one);
  scaled(0)(one);
  const before = tf.memory().heapBytes;
  const traces = Array.from({ length: 30 }, (_, i) => scaled(i).getConcreteFunction(one));
  assert.ok(tf.memory().heapBytes - before < 48 << 20);
  array.data[5] = 7;
  assert.deepEqual([first(one), traces[2](one), scaled(1)(one)].map(list), [1, 2, 7]);
});

test('bitcast takes complex numbers apart, and refuses strings', () => {
  assert.deepEqual(tf.bitcast(tf.complex(1, 1.5), tf.float32).numpy().tolist(), [1, 1.5]);
  assert.throws(() => tf.bitcast('a', tf.uint8), /only numbers, not string/);
  assert.throws(() => tf.bitcast(1, tf.string), /only numbers, not string/);
});

test('a sparse gradient says whether it is disposed, as a dense one does', () => {
  const slices = new tf.IndexedSlices([[1]], [0], [2, 1]);
  assert.equal(slices.isDisposed, false);
  slices.dispose();
  assert.equal(slices.isDisposed, true);
});
