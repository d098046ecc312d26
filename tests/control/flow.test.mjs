import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import * as tf from 'tensorscope';
import { logged } from '../support/console.mjs';
import { inGraph, list, refuses } from '../support/expect.mjs';
import { derivative, float, near, variable } from './support.mjs';

const v1 = tf.compat.v1;
const repeat = (times, step, start, options) =>
  tf.whileLoop(
    (i) => tf.less(i, times),
    (i, y) => [i.add(1), step(y, i)],
    [0, start],
    options,
  )[1];
const isEven = (i) => tf.equal(tf.math.floormod(i, 2), 0);

const modes = {
  eagerly: (f) => f(),
  'in a function': (f) => tf.function(f)(),
  'in a graph': (f) => new tf.Graph().asDefault(() => new v1.Session().run(f())),
};

for (const [mode, run] of Object.entries(modes)) {
  test(`cond chooses ${mode}`, () => {
    for (const p of [true, false, [false]]) {
      const { a, b } = run(() =>
        tf.cond(
          tf.constant(p),
          () => ({ a: float([1]), b: float(2) }),
          () => ({ b: float(3), a: float([4, 5]) }),
        ),
      );
      assert.deepEqual([list(a), list(b)], p === true ? [[1], 2] : [[4, 5], 3]);
    }
    refuses(
      () =>
        run(() =>
          tf.cond(
            [true, false],
            () => 1,
            () => 2,
          ),
        ),
      /one value.*reduceAll/,
    );
    refuses(() => run(() => tf.cond(true, float(1), () => 2)), /trueFn must be a function/);
  });

  test(`whileLoop loops ${mode}`, () => {
    const fibonacci = (options) => () =>
      tf.whileLoop(
        ({ pair }) => tf.less(pair[1], 50),
        ({ pair: [a, b] }) => ({ pair: [b, a.add(b)] }),
        [{ pair: [0, 1] }],
        options,
      )[0].pair;
    assert.deepEqual(run(fibonacci({})).map(list), [34, 55]);
    assert.deepEqual(run(fibonacci({ maximumIterations: 3 })).map(list), [2, 3]);
    assert.deepEqual(run(fibonacci({ maximumIterations: 0 })).map(list), [0, 1]);
    const grown = run(() =>
      repeat(2, (y) => tf.concat([y, y], 0), float([1]), { shapeInvariants: [[], [null]] }),
    );
    assert.deepEqual(list(grown), [1, 1, 1, 1]);
    assert.equal(
      list(
        run(() =>
          v1.whileLoop(
            (i) => tf.less(i, 3),
            (i) => i.add(1),
            [0],
          ),
        ),
      ),
      3,
    );
    refuses(
      () =>
        run(() =>
          tf.whileLoop(
            () => true,
            (a) => [a],
            [1, 2],
          ),
        ),
      /structure of loopVars/,
    );
  });

  test(`three derivatives of a branch in a loop are TensorFlow's ${mode}`, () => {
    let f = (x) =>
      repeat(
        4,
        (y, i) =>
          tf.cond(
            isEven(i),
            () => tf.sin(y).mul(x),
            () => y.mul(y).add(x),
          ),
        x,
      );
    for (const expected of [1.0022656579794431, 2.846910455763523, 7.666226555004052, -0.48927991642679025]) {
      near(
        run(() => f(tf.constant(0.7, tf.float64))),
        expected,
        1e-11,
      );
      f = derivative(f);
    }
  });
}

test('graphs refuse branches and bodies that do not agree', () => {
  const traced = (f) => () => tf.function(f)();
  refuses(
    traced(() =>
      tf.cond(
        true,
        () => float(1),
        () => tf.constant(1),
      ),
    ),
    /float32 and int32/,
  );
  refuses(
    traced(() =>
      tf.cond(
        true,
        () => [1, 2],
        () => [1],
      ),
    ),
    /same structure/,
  );
  refuses(
    traced(() => repeat(2, (y) => tf.concat([y, y], 0), float([1]))),
    /keep the shape \(1,\).*shapeInvariants/,
  );
  refuses(
    traced(() => repeat(2, () => float(1), 0)),
    /int32 and float32/,
  );
  let leaked;
  const leak = () => (
    tf.cond(
      true,
      () => (leaked = float(1)),
      () => 0,
    ),
    leaked.add(1)
  );
  refuses(traced(leak), /inside a branch/, 'FailedPreconditionError');
});

test('a gradient sees the random numbers of the run, and repeats no effect', () => {
  const [count, w] = [tf.Variable(0), variable(2)];
  const noisy = (y) => {
    count.assignAdd(1);
    const next = y.mul(tf.random.uniform([]).add(w));
    w.assignAdd(1);
    return next;
  };
  const f = tf.function((x) => {
    const tape = new tf.GradientTape();
    const y = tape.record(() => (tape.watch(x), repeat(3, noisy, x)));
    return [y, tape.gradient(y, x)];
  });
  for (const calls of [1, 2]) {
    const [y, dx] = f(float(1));
    near(dx, list(y), 1e-3);
    assert.equal(list(count), 3 * calls);
  }
});

test("seeded random ops in a loop are TensorFlow's", () => {
  tf.random.setSeed(1);
  const f = tf.function(() => repeat(3, (y) => y.add(tf.random.uniform([])), float(0)));
  near(f(), 2.1889281);
  near(f(), 2.2553458);
  tf.random.setSeed(null);
});

test(
  'branches and loops in a graph capture placeholders and variables',
  inGraph((sess, graph) => {
    const [p, n] = [v1.placeholder(tf.bool), v1.placeholder(tf.int32, [])];
    const count = tf.Variable(0);
    const scaled = () => {
      const w = v1.getVariable('w', { initializer: float(2) });
      return repeat(n, (y) => (count.assignAdd(1), y.mul(w)), float(1));
    };
    const y = v1.variableScope('s', () => tf.cond(p, scaled, () => (tf.print('no'), 0)));
    const w = v1.trainableVariables()[1];
    assert.deepEqual([w.name, w.graph, y.op.inputs[0].op.type], ['s/w:0', graph, 'If']);
    const [dw] = tf.gradients(y, [w]);
    const fetches = [y, dw, ...tf.gradients(dw, [w])];
    const run = (pred) =>
      sess
        .run(fetches, [
          [p, pred],
          [n, 3],
        ])
        .map(list);
    sess.run(v1.globalVariablesInitializer());
    assert.deepEqual(run(true), [8, 12, 12]);
    assert.equal(
      logged(() => assert.deepEqual(run(false), [0, 0, 0])),
      'no',
    );
    assert.equal(list(sess.run(count)), 3);
  }),
);

test('any nest of branches, loops and functions has the eager value and derivatives', () => {
  const { program } = fc.letrec((tie) => ({
    program: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(
        (y) => tf.sin(y),
        (y, x) => y.mul(x),
        (y) => y,
        (_, x) => x,
      ),
      fc.tuple(tie('program'), tie('program')).map(
        ([a, b]) =>
          (y, x) =>
            b(a(y, x), x),
      ),
      fc.tuple(tie('program'), tie('program')).map(
        ([a, b]) =>
          (y, x) =>
            tf.cond(
              tf.less(y, 0.5),
              () => a(y, x),
              () => b(y, x),
            ),
      ),
      fc.tuple(tie('program'), fc.nat(3)).map(
        ([a, n]) =>
          (y, x) =>
            repeat(n, (z) => a(z, x), y),
      ),
      tie('program').map((a) => tf.function(a)),
    ),
  }));
  const holds = (body, value) => {
    const [f, x, d] = [(z) => body(z, z), tf.constant(value / 10, tf.float64), derivative];
    tf.config.runFunctionsEagerly(true);
    const expected = [f(x), d(f)(x), d(d(f))(x)].map(list);
    tf.config.runFunctionsEagerly(false);
    near(tf.stack(tf.function((z) => [f(z), d(f)(z), d(d(f))(z)])(x)), expected, 1e-9);
    near(d(tf.function(d(f)))(x), expected[2], 1e-9);
  };
  fc.assert(fc.property(program, fc.nat(9), holds), { seed: 1, numRuns: 100 });
});

test(
  'a branch waits for the ops of its graph that it names',
  inGraph((sess) => {
    const count = tf.Variable(0);
    const bump = count.assignAdd(1).op;
    sess.run(count.initializer);
    sess.run(
      tf.cond(
        true,
        () => tf.controlDependencies([bump], () => float(1)),
        () => 0,
      ),
    );
    sess.run(tf.cond(true, () => tf.cond(true, () => bump, tf.noOp), tf.noOp));
    assert.equal(list(sess.run(count)), 2);
  }),
);

test('the deepest nest runs, and a long loop has a gradient', () => {
  const nested = (depth) => (x) =>
    depth
      ? tf.cond(
          true,
          () => nested(depth - 1)(x),
          () => x,
        )
      : x.mul(x);
  assert.equal(list(tf.function(derivative(nested(63)))(float(3))), 6);
  refuses(() => tf.function(nested(64))(float(3)), /at most 64/, 'ResourceExhaustedError');
  assert.equal(list(tf.function(derivative((x) => repeat(20000, (y) => y.add(x), x)))(float(1))), 20001);
});
