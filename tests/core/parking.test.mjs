// Parking goes by buffers, and spares what is in use.
import assert from 'node:assert/strict';
import { afterEach, test } from 'node:test';
import fc from 'fast-check';
import * as tf from 'tensorscope';
import { list, refuses } from '../support/expect.mjs';

const MB = 2 ** 20;
const megabyte = (value = 0.5) => tf.fill([512, 512], value);
const first = (tensor) => tensor.numpy().data[0];

function parkAll() {
  tf.config.setMemoryBudget(0);
  tf.config.setMemoryBudget(null);
}

/** Gives a function that tells how many whole megabytes have been added since this call. */
function meter(field = 'numBytes') {
  parkAll();
  const before = tf.memory()[field];
  return () => Math.round((tf.memory()[field] - before) / MB) + 0;
}

afterEach(() => tf.config.setMemoryBudget(null));

test('views, reads and variables of one buffer count once, and share it again after parking', () => {
  const [held, total] = [meter(), meter('totalBytes')];
  const x = megabyte();
  const v = tf.Variable(x);
  const all = [
    x,
    v,
    v.readValue(),
    tf.cast(x, tf.float32),
    ...Array.from({ length: 30 }, () => tf.reshape(x, [-1])),
  ];
  assert.deepEqual([held(), total()], [1, 1]);
  const outside = process.memoryUsage().arrayBuffers;
  parkAll();
  assert.deepEqual([held(), total()], [0, 0]);
  assert.ok(process.memoryUsage().arrayBuffers - outside < 2 * MB);
  for (const tensor of all) assert.equal(list(tf.reduceMax(tensor)), 0.5);
  assert.deepEqual([held(), total()], [1, 1]);
  v.assignAdd(x);
  assert.deepEqual([held(), first(v), first(x)], [2, 1, 0.5]);
  tf.dispose(all);
  assert.deepEqual([held(), total()], [0, 0]);
});

test('a matrix that a tape uses many times is held once', () => {
  const total = meter('totalBytes');
  const w = tf.Variable(tf.eye(512));
  const tape = new tf.GradientTape({ persistent: true });
  const y = tape.record(() => {
    let h = tf.ones([1, 512]);
    for (let i = 0; i < 40; i++) h = h.matmul(w);
    return tf.reduceSum(h);
  });
  parkAll();
  assert.equal(total(), 0);
  assert.equal(first(tape.gradient(y, w)), 40);
  // The matrix, its gradient, and a packed copy.
  assert.ok(total() <= 4, `${total()} MB`);
  tape.dispose();
});

test('a tape counts while it records', () => {
  const held = meter();
  const v = tf.Variable(1.5);
  const tape = new tf.GradientTape();
  tape.record(() => {
    tf.tidy(() => void megabyte().mul(v));
    assert.equal(held(), 1);
  });
  tape.dispose();
  assert.equal(held(), 0);
});

test('strings count with their text, once', () => {
  const held = meter();
  const text = tf.constant(['x'.repeat(MB)]);
  const all = [text, tf.reshape(text, []), tf.Variable(text)];
  assert.equal(held(), 1);
  parkAll();
  for (const tensor of all) assert.equal(first(tensor).length, MB);
  assert.equal(held(), 1);
});

test('a captured tensor is never copied, and stays one input of its function', () => {
  const total = meter('totalBytes');
  const x = megabyte();
  const f = tf.function((scale) => {
    const y = tf.reduceSum(x.mul(scale));
    parkAll();
    return tf.reduceMax(tf.gradients(y, x)[0]);
  });
  for (const rank of [0, 1, 2]) assert.equal(list(f(tf.fill(Array(rank).fill(1), 2.5))), 2.5);
  assert.equal(total(), 1);
  f.dispose();
  parkAll();
  assert.deepEqual([total(), first(x)], [0, 0.5]);
});

test("a function may capture an eager tape's values", () => {
  const v = tf.Variable(1.5);
  const tape = new tf.GradientTape({ persistent: true });
  const y = tape.record(() => v.mul(v));
  const slope = tf.function(() => tape.gradient(y, v));
  assert.equal(list(slope()), 3);
  parkAll();
  assert.equal(list(slope()), 3);
});

test('writes before, during and after a callback that parks everything all count', () => {
  const [w, other] = [tf.Variable(1.5), tf.Variable(0.5)];
  const stop = tf.summary.listen(() => {
    parkAll();
    other.assignAdd(1);
    parkAll();
  });
  const step = tf.function(() => {
    w.assignAdd(1);
    tf.summary.scalar('w', w);
    w.assign(w.mul(2));
  });
  step();
  tf.function(() =>
    tf.cond(
      tf.constant(true),
      () => void step(),
      () => {},
    ),
  )();
  stop();
  assert.deepEqual([list(w), list(other)], [12, 2.5]);
});

test('a variable that is made while tracing may start from parked ones', () => {
  const w = tf.Variable(1.5);
  let shadow;
  tf.function((x) => {
    const now = w.mul(x);
    parkAll();
    shadow ??= tf.Variable(now);
  })(tf.constant(3, tf.float32));
  assert.equal(list(shadow), 4.5);
});

test('a custom gradient that parks everything leaves the tape whole', () => {
  const v = tf.Variable(1.5);
  const busy = tf.customGradient((x) => [x, (dy) => (parkAll(), dy)]);
  const tape = new tf.GradientTape();
  assert.equal(
    list(
      tape.gradient(
        tape.record(() => busy(v.mul(v))),
        v,
      ),
    ),
    3,
  );
});

test('the result of a raw Assign is a value, and a raw Const takes a parked tensor', () => {
  const v = tf.Variable(1.5);
  const assigned = tf.rawOps.Assign({ ref: v, value: 2.5 });
  v.assign(3.5);
  parkAll();
  assert.equal(list(tf.rawOps.Const({ value: assigned, dtype: tf.float32 })), 2.5);
});

test('the budget is a number of bytes, or null', () => {
  for (const bytes of [-1, NaN, '1', undefined])
    refuses(() => tf.config.setMemoryBudget(bytes), /setMemoryBudget/);
});

test('any mix of sharing, writing, parking and disposing keeps every value, and leaves nothing behind', () => {
  const held = meter();
  const actions = ['new', 'view', 'alias', 'variable', 'assign', 'descend', 'read', 'dispose', 'park'];
  const steps = fc.array(fc.tuple(fc.constantFrom(...actions), fc.nat(), fc.nat()), {
    maxLength: 40,
    size: 'max',
  });
  fc.assert(
    fc.property(steps, fc.constantFrom(null, 0, 2.5 * MB), (program, budget) => {
      const live = [];
      for (const [action, i, j] of program) {
        tf.config.setMemoryBudget(budget);
        const [a, b] = [live[i % live.length], live[j % live.length]];
        const isVariable = a?.tensor instanceof tf.Variable;
        const add = (tensor) => live.push({ tensor, value: a.value });
        if (!a || action === 'new') live.push({ tensor: megabyte((i % 9) + 0.5), value: (i % 9) + 0.5 });
        else if (action === 'view') add(tf.identity(a.tensor));
        else if (action === 'alias') add(tf.cast(a.tensor, tf.float32));
        else if (action === 'variable') add(tf.Variable(a.tensor));
        else if (action === 'read') assert.equal(first(a.tensor), a.value);
        else if (action === 'dispose') live.splice(i % live.length, 1)[0].tensor.dispose();
        else if (action === 'park') parkAll();
        else if (isVariable && action === 'assign') {
          a.tensor.assign(b.tensor);
          a.value = b.value;
        } else if (isVariable) {
          tf.rawOps.ResourceApplyGradientDescent({ var: a.tensor, alpha: 1, delta: b.tensor });
          a.value -= b.value;
        }
      }
      for (const { tensor, value } of live) assert.equal(first(tensor), value);
      tf.dispose(live);
      parkAll();
      assert.equal(held(), 0);
    }),
    { seed: 11, numRuns: 60 },
  );
});
