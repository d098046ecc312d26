import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as tf from 'tensorscope';
import { inGraph, list, refuses } from '../support/expect.mjs';

const v1 = tf.compat.v1;

test(
  'fetches are tensors, names and ops, in arrays and objects',
  inGraph((sess) => {
    const c = tf.constant(2, { name: 'c' });
    const { pair, byName, nothing } = sess.run({ pair: [c, c.add(1)], byName: 'c:0', nothing: [c.op, 'c'] });
    assert.deepEqual([pair.map(list), list(byName), nothing], [[2, 3], 2, [null, null]]);
    refuses(() => sess.run(5), /5 is not a tensor/);
    refuses(() => sess.run([c, null]), /null is not a tensor/);
  }),
);

test(
  'any tensor can be fed, and only what is needed runs',
  inGraph((sess) => {
    const x = v1.placeholder(tf.float32, [null], 'x');
    const doubled = x.mul(2);
    const y = doubled.add(1);
    for (const feedDict of [
      new Map([[x, [1]]]),
      [['x:0', new Float64Array([1])]],
      { 'x:0': [1] },
      { [x]: [1] },
      [[doubled, [2]]],
    ]) {
      assert.deepEqual(list(sess.run(y, { feedDict })), [3]);
    }
    const size = tf.constant([2]);
    assert.deepEqual(list(sess.run(tf.identity(size).mul(2), [[size, [5]]])), [10]);
    refuses(() => sess.run(y), /node 'x'.*float32 and shape \(\?,\).*feedDict: \{ 'x:0'/);
    refuses(() => sess.run(y, [[x, [[1]]]]), /\(1, 1\) to 'x:0'.*\(\?,\)/);
    refuses(() => sess.run(y, [[x, ['a']]]), /cannot feed 'x:0'/);
    refuses(() => sess.run(y, [[x, doubled]]), /not a tensor of a graph/);
    refuses(
      () =>
        sess.run(y, [
          [x, [1]],
          ['x:0', [1]],
        ]),
      /fed twice/,
    );
    refuses(() => sess.run(y, { x: [1] }), /Did you mean 'x:0'/);
    refuses(() => sess.run(y, { feed_dict: {} }), /feedDict/);
  }),
);

test(
  'a default stands in until it is fed',
  inGraph((sess) => {
    const x = v1.placeholderWithDefault([1, 2], [null]);
    assert.deepEqual([x.shape, list(sess.run(x)), list(sess.run(x, [[x, [7]]]))], [[null], [1, 2], [7]]);
  }),
);

test(
  'each session has its own variables',
  inGraph((first) => {
    const count = v1.Variable(0, { name: 'count' });
    const step = count.assignAdd(1);
    const second = new v1.Session();
    for (const fetch of [count, count.add(1), step]) {
      refuses(() => first.run(fetch), /'count'.*globalVariablesInitializer/, 'FailedPreconditionError');
    }
    assert.equal(list(first.run(v1.isVariableInitialized(count))), false);
    for (const sess of [first, second]) sess.run(v1.globalVariablesInitializer());
    const earlier = first.run(step);
    first.asDefault(() => step.op.run());
    assert.deepEqual([earlier, count.eval(first), count.eval({ session: second })].map(list), [1, 2, 0]);
    refuses(() => count.eval(), /no default session/);
    first.close();
    refuses(() => first.run(count), /closed/, 'FailedPreconditionError');
  }),
);

test(
  'control dependencies and groups order assignments',
  inGraph((sess) => {
    const a = v1.Variable(1);
    const b = v1.Variable(a.initializedValue().mul(10));
    const before = a.add(0);
    const bump = v1.assignAdd(a, 1);
    const after = tf.controlDependencies([bump], () => tf.identity(a));
    const both = tf.group(bump, [v1.assign(b, 0)]);
    sess.run(v1.globalVariablesInitializer());
    assert.deepEqual(sess.run([before, after, b]).map(list), [1, 2, 10]);
    sess.run(both);
    assert.deepEqual(
      [both.name, after.op.controlInputs[0].name, ...sess.run([a, b]).map(list)],
      ['group_deps', 'AssignAdd', 3, 0],
    );
  }),
);

test(
  'a missing feed stops the run before any assignment',
  inGraph((sess) => {
    const a = v1.Variable(1);
    const bump = a.assignAdd(1);
    sess.run(a.initializer);
    refuses(() => sess.run([bump, v1.placeholder(tf.int32)]), /must feed/);
    assert.equal(list(sess.run(a)), 1);
  }),
);
