// `tensorscope` and `tensorscope/core`, side by side in one program.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as full from '../../dist/node.js';
import * as core from '../../dist/node-core.js';
import { publicPaths } from '../support/public-paths.mjs';

test('the full entry has all that the core has', () => {
  const paths = new Set(publicPaths(full));
  assert.deepEqual(
    publicPaths(core).filter((path) => !paths.has(path)),
    [],
  );
  assert.ok(publicPaths(core).includes('keras.optimizers.Adam: Adam'));
});

for (const [name, tf] of Object.entries({ full, core })) {
  test(`${name}: compat.v1 has every name, and the same tf.keras`, () => {
    assert.deepEqual(
      Object.keys(tf).filter((key) => !(key in tf.compat.v1)),
      ['compat'],
    );
    assert.equal(tf.compat.v1.keras, tf.keras);
  });

  test(`${name}: trains`, () => {
    const w = tf.Variable(3.5);
    const tape = new tf.GradientTape();
    const loss = tape.record(() => w.mul(w));
    tf.keras.optimizers.SGD(0.25).applyGradients([[tape.gradient(loss, w), w]]);
    assert.equal(w.numpy().item(), 1.75);
  });
}

test('an op that the core lacks points to the full entry', () => {
  const refusal = { name: 'UnimplementedError', message: /Svd.*import 'tensorscope'/s };
  assert.equal('Svd' in core.rawOps, false);
  assert.throws(() => core.rawOps.Svd({ input: [[1.5]] }), refusal);
  const graph = new core.Graph();
  graph.asDefault(() => core.importGraphDef({ node: [{ name: 'svd', op: 'Svd' }] }, { name: '' }));
  assert.throws(() => new core.compat.v1.Session({ graph }).run('svd'), refusal);
});

for (const [name, tf, other] of [
  ['full', full, core],
  ['core', core, full],
]) {
  test(`${name}: the other entry's objects are refused, and both work afterwards`, () => {
    const [own, x, v] = [tf.constant([1.5]), other.constant([2.5]), other.Variable([0.5])];
    const graph = new tf.Graph();
    const input = graph.asDefault(() => tf.compat.v1.placeholder('float32'));
    const otherGraph = new other.Graph();
    const otherNode = otherGraph.asDefault(() => other.constant(1));
    const session = new tf.compat.v1.Session({ graph });
    const uses = [
      () => tf.add(x, x),
      () => own.add(x),
      () => tf.exp(x),
      () => tf.exp(v),
      () => tf.stack([own, x]),
      () => tf.constant(x.numpy()),
      () => tf.Variable([1.5]).assign(x),
      () => tf.function((a) => tf.exp(a))(x),
      () => tf.rawOps.Const({ value: x, dtype: 'float32' }),
      () => new tf.GradientTape().watch(x),
      () => new tf.GradientTape().gradient(own, v),
      () => tf.keras.optimizers.SGD().applyGradients([[own, v]]),
      () => session.run(input, { feedDict: new Map([[input, x]]) }),
      () => session.run(otherNode),
    ];
    for (const use of uses) assert.throws(use, /another copy of the library/, String(use));
    assert.throws(() => new tf.compat.v1.Session({ graph: otherGraph }), tf.errors.InvalidArgumentError);
    assert.deepEqual(
      [own.add(own), x.add(v)].map((sum) => sum.numpy().item()),
      [3, 3],
    );
  });
}
