// Values made in another realm, such as an iframe or jsdom, are taken like the library's own.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runInNewContext } from 'node:vm';
import * as tf from 'tensorscope';

const foreign = (code, values = {}) => runInNewContext(code, values);
const v1 = tf.compat.v1;

function squaring() {
  const graph = new tf.Graph();
  graph.asDefault(() => tf.add(tf.square(v1.placeholder(tf.float32, [], { name: 'x' })), 0.5, { name: 'y' }));
  return graph;
}

test("a tensor's values and keywords", () => {
  const made = (...args) => tf.constant(...args).numpy();
  assert.deepEqual(made(foreign('[[1, 2], Float32Array.of(3, 4)]')).tolist(), [
    [1, 2],
    [3, 4],
  ]);
  assert.equal(made(foreign('BigInt64Array.of(1n)')).dtype, 'int64');
  assert.equal(made(1, foreign('({ dtype: "uint8" })')).dtype, 'uint8');
  for (const [dtype, code, values] of [
    ['bool', 'Uint8Array.of(1, 0)', [true, false]],
    ['float16', 'Float32Array.of(1.5, 2)', [1.5, 2]],
    ['string', '["a", "b"]', ['a', 'b']],
  ])
    assert.deepEqual(made(new tf.NDArray(dtype, foreign('[2]'), foreign(code))).tolist(), values);
});

test('bytes, buffers and Blobs', async () => {
  const bytes = tf.io.encodeGraph(squaring());
  const blob = new (class {
    [Symbol.toStringTag] = 'Blob';
    size = bytes.length;
    arrayBuffer = async () => bytes.slice().buffer;
  })();
  const copies = foreign(
    'const copy = Uint8Array.from(bytes); [copy, copy.buffer, new DataView(copy.buffer)]',
    { bytes },
  );
  for (const source of [...copies, blob, [blob]])
    assert.equal((await tf.io.loadGraph(source)).getOperationByName('y').name, 'y');
  const npy = foreign('Uint8Array.from(bytes).buffer', { bytes: await tf.io.saveNpy(['é']) });
  assert.deepEqual((await tf.io.loadNpy(npy)).tolist(), ['é']);
});

test('Maps, Sets and the bytes in a GraphDef', () => {
  const graphDef = squaring().asGraphDef();
  const { tensor } = graphDef.node.find(({ op }) => op === 'Const').attr.value;
  tensor.tensorContent = foreign('new Uint8Array(Float32Array.of(0.25).buffer)');
  const graph = new tf.Graph();
  const [y] = graph.asDefault(() => {
    const inputMap = foreign('new Map([["x:0", x]])', { x: v1.placeholder(tf.float32, [], { name: 'z' }) });
    return tf.importGraphDef(graphDef, { inputMap, returnElements: ['y:0'] });
  });
  assert.equal(new v1.Session({ graph }).run(y, { feedDict: foreign('new Map([["z:0", 3]])') }).item(), 9.25);

  const kept = tf.tidy(() => foreign('new Map([[0, new Set([x])]])', { x: tf.constant(2) }));
  assert.equal([...kept.get(0)][0].numpy().item(), 2);
});

test('a promise is known for one', () => {
  assert.throws(() => tf.tidy(() => foreign('Promise.resolve()')), /must not be async/);
});
