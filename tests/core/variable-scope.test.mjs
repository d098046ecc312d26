// The names are those that TensorFlow 1.14 gives for the same programs.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as tf from 'tensorscope';
import { inGraph, list, refuses } from '../support/expect.mjs';

const v1 = tf.compat.v1;
const names = (items) => items.map((item) => item.name);

test(
  'getVariable follows variable scopes and ignores name scopes',
  inGraph(() => {
    const made = tf.nameScope('n', () =>
      v1.variableScope('v', () => [v1.getVariable('w', [1]), v1.Variable(1), tf.constant(1)]),
    );
    assert.deepEqual(names(made), ['v/w:0', 'n/v/Variable:0', 'n/v/Const:0']);
  }),
);

test(
  'variables are shared only under reuse',
  inGraph(() => {
    const get = (name, shape) => () => v1.getVariable(name, shape);
    const [scope, w] = v1.variableScope('a', (opened) => [opened, get('weights', [2])()]);
    assert.equal(v1.variableScope('a', { reuse: true }, get('weights')), w);
    assert.equal(
      v1.variableScope('b', () => v1.variableScope(scope, { reuse: true }, get('weights'))),
      w,
    );
    assert.equal(
      v1.variableScope('a', (again) => (again.reuseVariables(), get('weights')())),
      w,
    );
    assert.equal(v1.variableScope('a', { reuse: v1.AUTO_REUSE }, get('other', [1])).name, 'a/other:0');
    refuses(() => v1.variableScope('a', get('weights', [2])), /'a\/weights' already exists/);
    refuses(() => v1.variableScope('a', { reuse: true }, get('weights', [3])), /\(2,\).*\(3,\)/);
    refuses(
      () => v1.variableScope('a', { reuse: true }, get('weight')),
      /does not exist.*Did you mean 'a\/weights'/,
    );
    refuses(get('shapeless'), /fully known shape/);
  }),
);

test(
  'layers are numbered afresh when their scope is reused',
  inGraph(() => {
    const x = v1.placeholder(tf.float32, [null, 2]);
    const model = () => v1.layers.dense(v1.layers.dense(x, 3), 1, { activation: tf.nn.relu });
    const outputs = [false, true].map((reuse) => v1.variableScope('net', { reuse }, model));
    assert.deepEqual(names(outputs), ['net/dense_1/Relu:0', 'net_1/dense_1/Relu:0']);
    assert.deepEqual(names(v1.trainableVariables('net/dense_1')), [
      'net/dense_1/kernel:0',
      'net/dense_1/bias:0',
    ]);
    assert.equal(v1.globalVariables().length, 4);
  }),
);

test(
  'a scope passes on its initializer, dtype and regularizer',
  inGraph((sess) => {
    const options = {
      initializer: v1.constantInitializer(3),
      dtype: tf.float64,
      regularizer: (w) => tf.reduceSum(w),
    };
    const w = v1.variableScope('a', options, () =>
      v1.variableScope('b', () => v1.getVariable('w', [2], { trainable: false })),
    );
    sess.run(v1.globalVariablesInitializer());
    const losses = v1.getCollection(v1.GraphKeys.REGULARIZATION_LOSSES);
    assert.deepEqual(
      [w.dtype, sess.run([w, ...losses]).map(list), v1.trainableVariables()],
      ['float64', [[3, 3], 6], []],
    );
  }),
);
