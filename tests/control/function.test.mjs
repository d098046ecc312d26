import assert from 'node:assert/strict';
import { mock, test } from 'node:test';
import * as tf from 'tensorscope';
import { logged } from '../support/console.mjs';
import { inGraph, list, refuses } from '../support/expect.mjs';
import { derivative, float, near, variable } from './support.mjs';

const v1 = tf.compat.v1;

test('a function is traced once for each signature', () => {
  const warn = mock.method(console, 'warn', () => {});
  const f = tf.function((x) => tf.identity(x.a ?? x));
  const [v, w] = [variable(1), variable(1)];
  const groups = [
    [float([1]), float([2]), new Float32Array([3])],
    [float([1, 2])],
    [float(1)],
    [tf.constant([1])],
    [1, 1],
    [1n],
    ['1'],
    [[1]],
    [{ a: float(1) }, { a: float(2) }],
    [v, v],
    [w],
  ];
  groups.forEach((group, i) => {
    for (const x of group) assert.deepEqual(list(f(x)), list(tf.identity(x.a ?? x)));
    assert.equal(f.experimentalGetTracingCount(), i + 1);
  });
  assert.equal(warn.mock.callCount(), 0);
  for (let i = 10; i < 200; i++) f(i);
  assert.equal(warn.mock.callCount(), 1);
  warn.mock.restore();
  const count = f.experimentalGetTracingCount();
  f(199);
  f(10);
  assert.equal(f.experimentalGetTracingCount(), count + 1, 'only the oldest traces are dropped');
});

test('results keep their structure', () => {
  const f = tf.function((x, s) => ({
    top: tf.math.topK(x),
    n: 2,
    none: null,
    s: s.withValues(s.values.mul(2)),
  }));
  const { top, n, none, s } = f(float([1, 5, 2]), tf.SparseTensor([[1]], [4], [3]));
  assert.deepEqual([list(top.indices), list(n), none, list(tf.sparse.toDense(s))], [[1], 2, null, [0, 8, 0]]);
  assert.equal(tf.function(() => {})(), undefined);
  refuses(() => tf.function(() => new Date())(), /its result/);
  refuses(() => tf.function(async () => 1), /not async/);
});

test('an input signature gives one trace, and refuses what does not fit', () => {
  const f = tf.function((x) => tf.reduceSum(x), { inputSignature: [tf.TensorSpec([null], tf.float32, 'x')] });
  assert.deepEqual([list(f([1, 2])), list(f(float([1, 2, 3]))), f.experimentalGetTracingCount()], [3, 6, 1]);
  refuses(() => f([[1]]), /float32 \(1, 1\) where float32 \(\?,\)/);
  refuses(() => f(tf.constant([1])), /int32/);
  refuses(() => f([1], [2]), /do not fit/);
  refuses(() => tf.function((x) => x, { inputSignature: [[2]] }), /TensorSpec/);
  assert.equal(f.getConcreteFunction().graph.getTensorByName('x:0').dtype, 'float32');
  assert.equal(String(tf.TensorSpec([null, 3])), 'TensorSpec(shape=(None, 3), dtype=tf.float32, name=None)');
});

test('a concrete function shows its graph, and keeps its fixed arguments', () => {
  const concrete = tf.function((x, k) => x.mul(k)).getConcreteFunction(new tf.TensorSpec([null]), 3);
  assert.deepEqual(
    concrete.graph.getOperations().map((op) => op.type),
    ['Placeholder', 'Const', 'Mul', 'Identity'],
  );
  assert.deepEqual(list(concrete([1, 2], 3)), [3, 6]);
  refuses(() => concrete([1], 4), /traced for 3, not 4/);
});

test('stateful ops all run, in order', () => {
  const v = variable(1);
  const f = tf.function((x) => {
    const before = v.readValue();
    v.assign(v.mul(x));
    tf.print('v is', v, { of: [before] });
    v.assignAdd(1);
    return before;
  });
  assert.equal(
    logged(() => [f(float(2)), f(float(3))]),
    "v is 2 {'of': [1]}\nv is 9 {'of': [3]}",
  );
  logged(() => assert.equal(list(tf.function(() => f(float(1)).add(f(float(1))))()), 21));
  assert.equal(list(v), 12);
  v.dispose();
  refuses(() => f(float(1)), /disposed/, 'FailedPreconditionError');
});

test('what a callback throws reaches the caller, and the function works afterwards', () => {
  const f = tf.function((x) => tf.print(x));
  const log = mock.method(console, 'log', () => assert.fail('no console'));
  assert.throws(() => f(float(1)), /no console/);
  log.mock.restore();
  assert.equal(
    logged(() => f(float(2))),
    '2',
  );
});

test('methods keep this, and variables made in the first trace are lifted out', () => {
  class Sum {
    add(x) {
      this.total ??= tf.Variable(tf.zerosLike(x).add(x));
      return this.total.assignAdd(x);
    }
  }
  Sum.prototype.add = tf.function(Sum.prototype.add);
  const [a, b] = [new Sum(), new Sum()];
  assert.deepEqual([a.add(float([1])), a.add(float([2])), b.add(float([5]))].map(list), [[2], [4], [10]]);
  assert.deepEqual(list(a.total), [4]);
  refuses(() => tf.function(() => tf.Variable(1))(), /only once/);
  assert.equal(list(tf.function(() => tf.initScope(() => tf.executingEagerly()))()), true);
});

test('captures outlive tidy and parking', () => {
  const v = variable([1, 2]);
  const f = tf.tidy(() => {
    const c = float([10, 20]);
    const g = tf.function(() => c.add(v));
    g();
    return g;
  });
  for (let i = 0; i < 100; i++) tf.zeros([2 ** 18]);
  assert.deepEqual(list(f()), [11, 22]);
});

test('gradients pass through a function, and tapes work inside one', () => {
  const w = variable(3);
  const f = tf.function((x) => x.mul(x).mul(w));
  for (const x of [2, 4]) {
    const tape = new tf.GradientTape();
    assert.equal(
      list(
        tape.gradient(
          tape.record(() => f(float(x))),
          w,
        ),
      ),
      x * x,
    );
  }
  assert.equal(list(derivative(derivative(f))(float(5))), 6);
  assert.equal(list(derivative(tf.function(derivative(f)))(float(5))), 6);
  assert.equal(list(tf.function((x) => tf.gradients(f(x), [w])[0])(float(5))), 25);
  const step = tf.function(() => {
    const tape = new tf.GradientTape();
    w.assignSub(
      tape
        .gradient(
          tape.record(() => w.mul(w)),
          w,
        )
        .mul(0.25),
    );
  });
  step();
  step();
  assert.equal(list(w), 0.75);
});

test('random ops advance as in TensorFlow, under a tape too, and start again at setSeed', () => {
  tf.random.setSeed(1);
  const f = tf.function((x) => tf.random.uniform([2]).mul(x));
  near(f(float([1, 1])), [0.81269646, 0.07857466]);
  near(derivative(f)(float([1, 1])), [0.8489425, 0.09832478]);
  tf.random.setSeed(1);
  near(f(float([1, 1])), [0.81269646, 0.07857466]);
  tf.random.setSeed(null);
});

test('a tensor that leaves its trace is refused', () => {
  let leaked;
  tf.function((x) => (leaked = x.add(1)))(float(1));
  refuses(() => leaked.add(1), /made while tracing a tf.function/);
  refuses(() => tf.function(() => leaked.add(1))(), /made while tracing a tf.function/);
  refuses(() => tf.function((x) => x.numpy())(float(1)), /tf.print/, 'FailedPreconditionError');
  const endless = tf.function((x) => endless(x));
  const warn = mock.method(console, 'warn', () => {});
  refuses(() => endless(float(1)), /nest at most 64/, 'ResourceExhaustedError');
  warn.mock.restore();
  assert.ok(tf.executingEagerly());
});

test('runFunctionsEagerly calls the JavaScript each time', () => {
  const f = tf.function((x) => x.numpy().item());
  tf.config.runFunctionsEagerly(true);
  assert.deepEqual([f(float(1)), f(float(2))], [1, 2]);
  tf.config.runFunctionsEagerly(false);
});

test('disposing of functions frees their memory', () => {
  const once = () =>
    tf.tidy(() => {
      const big = tf.zeros([2 ** 20]);
      const f = tf.function((p) =>
        tf.cond(
          p,
          () => big,
          () => big.neg(),
        ),
      );
      f(tf.constant(true));
      f.dispose();
    });
  once();
  const before = tf.memory().heapBytes;
  for (let i = 0; i < 100; i++) once();
  assert.ok(tf.memory().heapBytes < before + 2 ** 25);
});

test(
  'in a graph a function is one op, with its effects and its gradient',
  inGraph((sess) => {
    const [w, calls] = [variable(3), tf.Variable(0)];
    const y = tf.function((x) => (calls.assignAdd(1), x.mul(w).mul(w)))(float(2));
    assert.equal(y.op.type, 'StatefulPartitionedCall');
    sess.run(v1.globalVariablesInitializer());
    assert.deepEqual(sess.run([y, ...tf.gradients(y, [w])]).map(list), [18, 12]);
    assert.equal(list(sess.run(calls)), 1);
    assert.equal(
      logged(() => sess.run(tf.print('w', w))),
      'w 3',
    );
  }),
);

test('a variable of unknown size may grow inside a function', () => {
  const v = variable([1], { shape: [null] });
  const append = tf.function((x) =>
    tf.cond(
      true,
      () => tf.size(v.assign(tf.concat([v, x], 0))),
      () => 0,
    ),
  );
  assert.deepEqual([append(float([2])), append(float([3])), v].map(list), [2, 3, [1, 2, 3]]);
});
