// What a program, or another language's front end, can read from an error without parsing its message.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as tf from 'tensorscope';
import { inGraph } from '../support/expect.mjs';

const v1 = tf.compat.v1;
const mismatchedMatmul = () => tf.matmul(tf.ones([1, 2]), tf.ones([1, 2]), { name: 'm' });

test('an op that fails as it runs has a class of tf.errors in Python too', () => {
  const pythonClass = 'InvalidArgumentError';
  assert.throws(mismatchedMatmul, { pythonClass, opType: 'MatMul', node: undefined });
  const pick = tf.function((x) => tf.gather(x, [5], { name: 'pick' }));
  assert.throws(() => pick(tf.ones([1])), { pythonClass, opType: 'GatherV2', node: 'pick' });
});

test(
  "what a graph refuses as it is built has one of Python's own classes",
  inGraph(() => {
    assert.throws(mismatchedMatmul, { pythonClass: 'ValueError', opType: 'MatMul', node: 'm' });
    const mixed = () => tf.add(tf.constant(1.5), tf.constant(1));
    assert.throws(mixed, { pythonClass: 'TypeError', reason: 'int-for-float' });
  }),
);

test(
  'a session names the node that is to blame',
  inGraph((sess) => {
    const x = v1.placeholder(tf.float32, [2], 'x');
    const w = tf.Variable(1.5, { name: 'w' });
    assert.throws(() => sess.run(x.add(1)), {
      pythonClass: 'InvalidArgumentError',
      reason: 'unfed',
      node: 'x',
    });
    assert.throws(() => sess.run(x, [[x, [1, 2, 3]]]), { pythonClass: 'ValueError', node: 'x' });
    assert.throws(() => sess.run(w), {
      pythonClass: 'FailedPreconditionError',
      reason: 'uninitialised',
      node: 'w',
    });
  }),
);

test(
  'a name that is not found comes with suggestions',
  inGraph((sess) => {
    tf.constant(1, { name: 'logits' });
    assert.throws(() => sess.graph.getTensorByName('logit:0'), {
      pythonClass: 'KeyError',
      reason: 'unknown-name',
      suggestions: ['logits:0'],
    });
    assert.throws(() => tf.reduceSum([1], { keepDims: true }), {
      pythonClass: 'TypeError',
      reason: 'bad-call',
      suggestions: ['keepdims'],
    });
  }),
);

test(
  'another front end words the advice, and the problem holds no JavaScript',
  inGraph((sess) => {
    const wording = { advice: { unfed: ({ node }) => `Pass --feed ${node}` }, parameter: (name) => name };
    const check = (error) => {
      assert.match(error.message, /feedDict/);
      assert.doesNotMatch(error.problem, /feedDict/);
      assert.equal(error.explain(wording), `${error.problem}. Pass --feed x`);
      return true;
    };
    assert.throws(() => sess.run(v1.placeholder(tf.float32, [], 'x')), check);
  }),
);
