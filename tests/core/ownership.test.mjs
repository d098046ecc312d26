// The library frees its own temporaries, and never a tensor that a program's callback made or was given.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as tf from 'tensorscope';
import { list, refuses } from '../support/expect.mjs';

const v1 = tf.compat.v1;
const { GradientDescentOptimizer } = v1.train;

function gradientOf(f) {
  const x = tf.constant(1.5);
  const tape = new tf.GradientTape();
  const y = tape.record(() => {
    tape.watch(x);
    return f(x).mul(2.5);
  });
  return tape.gradient(y, x);
}

const half = () => tf.constant(5, tf.float32).div(2);
const stepWith = (optimizer) => optimizer.applyGradients([[tf.constant(1.5), tf.Variable(1.5)]]);

/** Each passes a tensor that holds 2.5 to `keep`, from inside a callback. */
const CALLBACKS = {
  initScope: (keep) => tf.function((x) => x.mul(tf.initScope(() => keep(half()))))(tf.ones([2])),
  'initScope in a branch': (keep) =>
    tf.function((x) =>
      tf.cond(
        tf.greater(x, 0),
        () => tf.initScope(() => keep(half())),
        () => x,
      ),
    )(half()),
  'a loss': (keep) => {
    const x = tf.Variable(1.25);
    new GradientDescentOptimizer(0.1).minimize(() => keep(x.mul(2)), { varList: [x] });
  },
  'the argument of a custom gradient': (keep) => gradientOf(tf.customGradient((x) => [x, keep])),
  'the result of a custom gradient': (keep) => gradientOf(tf.customGradient((x) => [x, () => keep(half())])),
  'a traced custom gradient': (keep) =>
    gradientOf(tf.function(tf.customGradient((x) => [x, (dy) => dy.mul(tf.initScope(() => keep(half())))]))),
  'a schedule': (keep) => stepWith(new tf.optimizers.SGD(() => keep(half()))),
  "a setting of version 1's optimizers": (keep) => stepWith(new GradientDescentOptimizer(() => keep(half()))),
  'a generator of gradients': (keep) => {
    function* pairs() {
      yield [keep(half()), tf.Variable(1.5)];
    }
    new tf.optimizers.SGD(0.1).applyGradients(pairs());
  },
  'a replaced applyGradients': (keep) => {
    const x = tf.Variable(1.5);
    const optimizer = new GradientDescentOptimizer(0.1);
    optimizer.applyGradients = ([[gradient]]) => keep(gradient);
    optimizer.minimize(() => x.mul(2.5), { varList: [x] });
  },
  'an initial value': (keep) => tf.Variable(() => keep(half())),
  'an initializer': (keep) => v1.getVariable('w', [], { initializer: () => keep(half()) }),
  'a listener': (keep) => {
    const stop = tf.summary.listen(() => keep(half()));
    tf.summary.scalar('now', 1);
    tf.function(() => void tf.summary.scalar('traced', 1))();
    const graph = new tf.Graph();
    new v1.Session({ graph }).run(graph.asDefault(() => tf.summary.scalar('run', 1)));
    stop();
  },
};

for (const [name, run] of Object.entries(CALLBACKS)) {
  test(`a tensor that is kept from ${name} lasts until the program's own tidy ends`, () => {
    const kept = [];
    tf.tidy(() => {
      run((tensor) => (kept.push(tensor), tensor));
      assert.deepEqual(new Set(kept.map(list)), new Set([2.5]));
    });
    for (const tensor of kept) refuses(() => tensor.numpy(), /disposed/, 'FailedPreconditionError');
  });
}

test('a tensor outlives the callback that made it and then threw', () => {
  let kept;
  const fails = () => {
    kept = half();
    throw new Error('on purpose');
  };
  assert.throws(() => tf.Variable(fails), /on purpose/);
  assert.equal(list(kept), 2.5);
});

test("the library's own temporaries are freed, inside a callback too", () => {
  const made = (action) => {
    const before = tf.memory().numTensors;
    action();
    return tf.memory().numTensors - before;
  };
  const x = tf.Variable(1.5);
  const optimizer = new GradientDescentOptimizer(0.1);
  // Only the loss stays: not the variable's read, the constant or the gradient.
  assert.equal(
    made(() => optimizer.minimize(() => x.mul(3), { varList: [x] })),
    1,
  );
  assert.equal(
    made(() => v1.getVariable('w', [2, 2])),
    1,
  );
  const adam = new tf.optimizers.Adam();
  assert.equal(
    made(() => adam.build([x])),
    2,
  );
});
