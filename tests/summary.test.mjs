import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as tf from 'tensorscope';
import { inGraph, refuses } from './support/expect.mjs';

const v1 = tf.compat.v1;

function heard(action) {
  const summaries = [];
  const stop = tf.summary.listen(({ kind, name, step, value }) =>
    summaries.push([kind, name, step, value.tolist()]),
  );
  try {
    action();
  } finally {
    stop();
  }
  return summaries;
}

test('eager summaries reach the listeners until they stop', () => {
  const summaries = heard(() => {
    tf.summary.scalar('loss', 0.5, { step: 3n });
    tf.summary.tensor('words', ['a', 'b']);
    tf.summary.image('dot', tf.ones([1, 1, 1, 1]), tf.Variable(2));
  });
  tf.summary.scalar('unheard', 1);
  assert.deepEqual(summaries, [
    ['scalar', 'loss', 3, 0.5],
    ['tensor', 'words', null, ['a', 'b']],
    ['image', 'dot', 2, [[[[1]]]]],
  ]);
});

test('a traced function reports at each call, in order with its assignments', () => {
  const v = tf.Variable(0);
  const f = tf.function(() => {
    v.assignAdd(1);
    tf.summary.scalar('double', v.mul(2), v);
  });
  assert.deepEqual(
    heard(() => [f(), f()]),
    [
      ['scalar', 'double', 1, 2],
      ['scalar', 'double', 2, 4],
    ],
  );
});

test(
  'a graph reports when the op is run, and checks what it is fed',
  inGraph((sess) => {
    assert.equal(v1.summary.mergeAll(), null);
    const x = v1.placeholder(tf.float32);
    assert.deepEqual(
      heard(() => [v1.summary.scalar('x', x), v1.summary.tensor('pair', [x, x])]),
      [],
    );
    const run = (value) => sess.run(v1.summary.mergeAll(), { feedDict: [[x, value]] });
    assert.deepEqual(
      heard(() => run(1.5)),
      [
        ['scalar', 'x', null, 1.5],
        ['tensor', 'pair', null, [1.5, 1.5]],
      ],
    );
    refuses(() => run([1, 2]), /'x' must be one number.*float32 \(2,\)/);
  }),
);

test('bad summaries are refused even when nobody listens', () => {
  refuses(() => tf.summary.scalar(tf.constant(1), 'loss'), /the name must be a string/);
  refuses(() => tf.summary.scalar('loss', 'high'), /one number/);
  refuses(() => tf.summary.scalar('loss', 1, [1, 2]), /the step must be one number/);
  refuses(() => tf.summary.image('photo', tf.zeros([4, 4, 3])), /\[count, height, width/);
  refuses(() => tf.summary.listen(), /must be a function/);
});
