import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as tf from 'tensorscope';
import { list, refuses } from '../support/expect.mjs';

const variable = (value, options) => tf.Variable(value, { dtype: tf.float32, ...options });

test('variables change in place, and what was read from them does not', () => {
  const v = new tf.Variable([1, 2], { name: 'v' });
  const before = v.readValue();
  assert.equal(
    v
      .assign([5, 5])
      .assignAdd([1, 2])
      .assignSub({ delta: [3, 3] }),
    v,
  );
  assert.deepEqual([list(before), list(v), v.name, v instanceof tf.Variable], [[1, 2], [3, 4], 'v:0', true]);
  refuses(() => v.assign([1, 2, 3]), /'v:0' has shape \(2,\) but the value has shape \(3,\)/);
  refuses(() => v.assignAdd(1), /must be equal/);
  refuses(() => tf.compat.v1.assign(before, [1, 1]), /must be a variable/);
  assert.equal(tf.nameScope('a', () => tf.nameScope('b', () => variable(0))).name, 'a/b/Variable:0');
});

test('sources that are unwatched, frozen or unused give null', () => {
  const [used, frozen, unused, constant] = [
    variable(3),
    variable(2, { trainable: false }),
    variable([1, 1]),
    tf.constant(0.5),
  ];
  const tape = new tf.GradientTape({ persistent: true });
  const y = tape.record(() => used.mul(frozen).mul(constant).add(tf.stopGradient(used)));
  const found = tape.gradient(y, { used, rest: [frozen, unused, constant] });
  assert.deepEqual([list(found.used), found.rest], [1, [null, null, null]]);
  assert.deepEqual(list(tape.gradient(y, unused, { unconnectedGradients: 'zero' })), [0, 0]);
  assert.equal(list(tape.gradient(y, used, { outputGradients: 4 })), 4);
  assert.deepEqual(tape.watchedVariables(), [used]);
});

test('a gradient is taken for an inner tensor too, and sums over targets', () => {
  const x = variable(3);
  const tape = new tf.GradientTape();
  const [inner, outer] = tape.record(() => {
    const square = x.mul(x);
    return [square, square.mul(square)];
  });
  assert.deepEqual(tape.gradient([inner, outer], [inner, x]).map(list), [19, 114]);
  refuses(() => tape.gradient(outer, x), /persistent: true/, 'FailedPreconditionError');
});

test('nested tapes give higher derivatives', () => {
  const x = variable(2);
  const derivative = (f) => () => {
    const tape = new tf.GradientTape();
    return tape.gradient(tape.record(f), x);
  };
  const fourth = () => x.mul(x).mul(x).mul(x);
  assert.equal(list(derivative(derivative(derivative(fourth)))()), 48);
});

test('a tape uses the values that the forward pass saw', () => {
  const x = variable(3);
  const tape = new tf.GradientTape();
  const y = tape.record(() => {
    const doubled = x.mul(2);
    const result = doubled.mul(x);
    doubled.dispose();
    x.assign(100);
    return result.add(tape.stopRecording(() => x.mul(x)));
  });
  assert.equal(list(tape.gradient(y, x)), 12);
});

test('recording ends with a throw', () => {
  const x = variable(3);
  const tape = new tf.GradientTape();
  assert.throws(() => tape.record(() => assert.fail('stop')), /stop/);
  assert.equal(tape.gradient(x.mul(x), x), null);
});

test('an integer source is explained', (t) => {
  const warn = t.mock.method(console, 'warn', () => {});
  const x = tf.Variable(3.0);
  const tape = new tf.GradientTape();
  assert.equal(
    tape.gradient(
      tape.record(() => x.mul(x)),
      x,
    ),
    null,
  );
  assert.match(warn.mock.calls[0].arguments[0], /source is int32.*dtype: tf\.float32/);
});

test('an output gradient of the wrong shape is refused', () => {
  const x = variable([1, 2]);
  const tape = new tf.GradientTape();
  const y = tape.record(() => x.mul(x));
  refuses(() => tape.gradient(y, x, [1, 2, 3]), /\(3,\) does not fit.*\(2,\)/);
  assert.deepEqual(list(tape.gradient(y, x, [1, 10])), [2, 40]);
});
