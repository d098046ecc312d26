import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import * as tf from 'tensorscope';
import { inGraph, list, refuses } from '../support/expect.mjs';

const v1 = tf.compat.v1;
const named = (name) => tf.constant(0, { name }).op.name;

test(
  'ops and scopes share one table of names, in which case does not count',
  inGraph(() => {
    assert.deepEqual(['c', 'C', 'c_1', 'c'].map(named), ['c', 'C_1', 'c_1_1', 'c_2']);
    const scope = tf.nameScope('c', (opened) => opened);
    assert.equal(scope, 'c_3/');
    tf.nameScope('outer', () => {
      assert.deepEqual(
        [tf.nameScope(scope, () => named('x')), tf.nameScope('', () => named('x')), named('_x')],
        ['c_3/x', 'x', 'outer/_x'],
      );
    });
    assert.throws(() => tf.nameScope('left', () => assert.fail('stop')), /stop/);
    assert.equal(named('y'), 'y');
    for (const bad of ['a b', '_x', 'a:0', 'é', 'a\0b']) refuses(() => named(bad), /not a valid name/);
    refuses(() => named('y/'), /already has a node/);
    refuses(() => tf.nameScope('a', async () => {}), /async/);
  }),
);

test('whatever is asked for, names are unique and lead back to their ops', () => {
  const name = fc.constantFrom('a', 'A', 'a_1', 'a/a', 'a_1_1', 'b');
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.option(name), name)), (requests) => {
      const graph = new tf.Graph();
      const made = graph.asDefault(() =>
        requests.map(([scope, leaf]) => tf.nameScope(scope, () => tf.constant(0, { name: leaf }))),
      );
      assert.equal(new Set(made.map((tensor) => tensor.name.toLowerCase())).size, made.length);
      for (const tensor of made) assert.equal(graph.getTensorByName(tensor.name), tensor);
    }),
    { seed: 3 },
  );
});

test(
  'a failed lookup suggests what was meant',
  inGraph((_, graph) => {
    refuses(() => graph.getTensorByName('x:0'), /graph is empty/, 'NotFoundError');
    v1.layers.dense(tf.add([[1.5]], 1, { name: 'add' }), 2, { name: 'fc' });
    refuses(() => graph.getTensorByName('add'), /Did you mean 'add:0'/);
    refuses(() => graph.getOperationByName('add:0'), /Its op is 'add'/);
    refuses(() => graph.getTensorByName('add:x'), /not a valid name/);
    for (const name of ['fc/kernal:0', 'kernel:0', 'FC/Kernel:0', 'fc/kernel:1']) {
      refuses(() => graph.getTensorByName(name), /Did you mean 'fc\/kernel:0'/, 'NotFoundError');
    }
  }),
);

test(
  'an operation shows its inputs, outputs and attributes',
  inGraph((_, graph) => {
    const x = v1.placeholder(tf.float32, [null, 2], 'x');
    const y = tf.matmul(x, [[1, 2]], { transposeB: true });
    assert.deepEqual(
      graph.getOperations().map((op) => `${op.name} ${op.type}`),
      ['x Placeholder', 'MatMul/b Const', 'MatMul MatMul'],
    );
    assert.deepEqual(
      [y.op.inputs[0], y.op.outputs[0], x.consumers()[0]].map((item, i) => item === [x, y, y.op][i]),
      [true, true, true],
    );
    assert.deepEqual(
      ['T', 'transpose_a', 'transpose_b'].map((name) => y.op.getAttr(name)),
      ['float32', false, true],
    );
    assert.deepEqual(x.op.attributes, { dtype: 'float32', shape: [null, 2] });
    assert.deepEqual(list(y.op.inputs[1].op.getAttr('value')), [[1, 2]]);
    assert.equal(String(y), 'Tensor("MatMul:0", shape=(?, 1), dtype=float32)');
    assert.equal(String(v1.placeholder(tf.bool)), 'Tensor("Placeholder:0", dtype=bool)');
    refuses(() => y.numpy(), /sess\.run/, 'FailedPreconditionError');
  }),
);

test(
  'static shapes follow sizes through ops',
  inGraph(() => {
    const x = v1.placeholder(tf.float32, [null, 3]);
    const sizes = tf.shape(x);
    assert.deepEqual(tf.zeros([sizes.at(1).mul(2), sizes.at(0), 5]).shape, [6, null, 5]);
    assert.deepEqual(x.add(tf.ones([4, 1, 1])).shape, [4, null, 3]);
    assert.deepEqual(tf.zeros(v1.placeholderWithDefault([2], [1])).shape, [null]);
    refuses(() => x.add([1, 2]), /node 'add\w*'.*\(\?, 3\) and \(2,\)/);
    x.setShape([7, null]);
    assert.deepEqual(x.shape, [7, 3]);
    refuses(() => x.setShape([8, 3]), /does not agree/);
  }),
);

test('tensors stay in their own graph and mode', () => {
  const [first, second] = [new tf.Graph(), new tf.Graph()];
  const [a, b] = [first, second].map((graph) => graph.asDefault(() => tf.constant(1)));
  const eager = tf.Variable(1);
  assert.equal(second.asDefault(() => a.add(1)).graph, first);
  refuses(() => first.asDefault(() => a.add(b)), /another graph/);
  refuses(() => first.asDefault(() => a.add(eager)), /eager mode/);
  refuses(() => a.add(1), /Session/);
  refuses(() => v1.placeholder(tf.float32), /disableV2Behavior/, 'FailedPreconditionError');
  first.finalize();
  refuses(() => first.asDefault(() => a.add(1)), /finalized/, 'FailedPreconditionError');
  second.dispose();
  refuses(() => b.shape, /disposed/, 'FailedPreconditionError');
});

test(
  'gradients of a graph, of any order',
  inGraph((sess) => {
    const [x, unused] = [v1.placeholder(tf.float32, [null]), tf.constant(1.5)];
    const square = x.mul(x);
    const cube = square.mul(x);
    const [first, none] = tf.gradients(cube, [x, unused]);
    const [second] = tf.gradients(first, x);
    const [partial] = tf.gradients(cube, [x], { stopGradients: [square] });
    assert.equal(none, null);
    assert.match(first.name, /^gradients\//);
    assert.deepEqual(sess.run([first, second, partial], [[x, [1, 2]]]).map(list), [
      [3, 12],
      [6, 12],
      [1, 4],
    ]);
  }),
);

test(
  'a chain of 100,000 nodes builds, differentiates and runs',
  inGraph((sess) => {
    const x = v1.placeholder(tf.float32, []);
    let y = x;
    for (let i = 0; i < 100_000; i++) y = y.add(x);
    assert.equal(y.name, 'add_99999:0');
    assert.deepEqual(sess.run([y, ...tf.gradients(y, x)], [[x, 2]]).map(list), [200_002, 100_001]);
  }),
);

test("a collection's scope that is no pattern is refused", () => {
  assert.throws(() => new tf.Graph().getCollection('variables', '*'), {
    name: 'InvalidArgumentError',
    message: /getCollection: Invalid regular expression/,
  });
  const graph = new tf.Graph();
  graph.addToCollection('things', { name: 'x' });
  assert.throws(() => graph.getCollection('things', 'x'.repeat(70000)), {
    name: 'InvalidArgumentError',
    message: /^getCollection: .{100,200}too large$/,
  });
});
