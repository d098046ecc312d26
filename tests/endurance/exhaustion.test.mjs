// Really runs out of memory: of all 4 GB in a soak, and else of the 256 MB that V8 is told to allow.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setFlagsFromString } from 'node:v8';

if (!process.env.SOAK) setFlagsFromString('--wasm-max-mem-pages=4096');
const tf = await import('tensorscope');
const { list, refuses } = await import('../support/expect.mjs');
const { isSoak, MB, occupy } = await import('./support.mjs');

const exhausts = (action) => refuses(action, /out of memory/, 'ResourceExhaustedError');
const large = [16 * MB];

/** Runs `body` with at least `room` bytes of the engine's memory free, and less than a megabyte more. */
function whenFull(room, body) {
  const spared = room && occupy(room);
  const sessions = [];
  for (const bytes of [256 * MB, 16 * MB, MB / 2])
    exhausts(() => {
      for (;;) sessions.push(occupy(bytes));
    });
  assert.ok(tf.memory().heapBytes > (isSoak ? 4000 : 200) * MB);
  if (spared) spared.close();
  try {
    body();
  } finally {
    for (const session of sessions) session.close();
  }
}

// These two come first, while the memory is still in one piece.
test('small objects that are made after large tensors do not split the memory', () => {
  const dead = [0, 1, 2].map(() => tf.zeros([12 * MB]));
  const graph = new tf.Graph();
  graph.asDefault(() => {
    for (let i = 0; i < 1000; i++) tf.constant(i);
  });
  tf.dispose(dead);
  const { heapBytes } = tf.memory();
  tf.zeros([35 * MB]).dispose();
  assert.equal(tf.memory().heapBytes, heapBytes);
  graph.dispose();
});

test('a plan runs when its values fit only in separate blocks', () => {
  const size = 8 * MB;
  const f = tf.function((s) => {
    const a = tf.fill([size], s);
    const b = tf.reverse(a, [0]);
    return tf.reduceMax(tf.maximum(a, tf.reverse(b.add(a), [0])));
  });
  const blocks = [];
  exhausts(() => {
    for (;;) blocks.push(occupy(4 * size + MB));
  });
  for (const block of blocks.filter((_, i) => i % 2 === 0)) block.close();
  assert.equal(list(f(tf.constant(0.75))), 1.5);
  for (const block of blocks) block.close();
});

test('dead tensors make way for a traced call, a session and a gradient, whose effects happen once', () => {
  const count = tf.Variable(0);
  const sum = (value) => tf.reduceMax(tf.reverse(tf.fill([3 * MB], value), [0]));
  const traced = tf.function(
    (value) => (count.assignAdd(1), tf.reduceMax(tf.fill(count.mul(0).add([6 * MB]), value))),
  );
  const graph = new tf.Graph();
  const fetch = graph.asDefault(() => sum(tf.compat.v1.placeholder(tf.float32, [], { name: 'x' })));
  const session = new tf.compat.v1.Session({ graph });
  const v = tf.Variable(1.5);
  const tape = new tf.GradientTape();
  const y = tape.record(() => tf.tidy(() => tf.broadcastTo(v, [6 * MB]).at(0)));
  whenFull(40 * MB, () => {
    const calls = [
      () => traced(tf.constant(1.5)),
      () => session.run(fetch, { 'x:0': 1.5 }),
      () => tape.gradient(y, v).mul(1.5),
    ];
    for (const call of calls) {
      tf.zeros([8 * MB]);
      assert.equal(list(call()), 1.5);
    }
  });
  assert.equal(list(count), 1);
});

test('when memory runs out, eager tensors are parked and the op is tried again', () => {
  whenFull(40 * MB, () => {
    const column = tf.ones([2048, 1]);
    const row = tf.ones([2048]);
    const elements = new Float32Array(4 * MB).fill(2);
    const makers = [() => tf.add(column, row), () => tf.fill([4 * MB], 2), () => tf.constant(elements)];
    // Each has 16 MB, so the third would not fit, while the budget alone would keep four.
    const results = makers.flatMap((make) => [make(), make(), make()]);
    for (const result of results) assert.equal(list(tf.reduceMin(result)), 2);
    tf.dispose(results);
  });
});

test('running out is an error, after which all that was made is whole', () => {
  const x = tf.constant([1.5, 2]);
  const text = tf.constant(['é', 'b']);
  const v = tf.Variable([3.5, 4]);
  const tape = new tf.GradientTape({ persistent: true });
  const y = tape.record(() => v.mul(x));
  const spread = tf.function((size) =>
    tf.reduceSum(tf.exp(tf.fill(size, 0.5)).mul(v.at(0)), null, true).at(0),
  );
  const graph = new tf.Graph();
  const [counter, size, filled] = graph.asDefault(() => {
    const sizes = tf.compat.v1.placeholder(tf.int32, [1]);
    return [tf.Variable(7), sizes, tf.fill(sizes, 1)];
  });
  const session = new tf.compat.v1.Session({ graph });
  session.run(counter.initializer);

  const checkAll = () => {
    assert.deepEqual([x, text, v, tape.gradient(y, v)].map(list), [
      [1.5, 2],
      ['é', 'b'],
      [3.5, 4],
      [1.5, 2],
    ]);
    assert.deepEqual(session.run([counter, filled], [[size, [2]]]).map(list), [7, [1, 1]]);
    assert.ok(Math.abs(list(spread(tf.constant([2]))) - 7 * Math.exp(0.5)) < 1e-4);
  };
  whenFull(4 * MB, () => {
    exhausts(() => tf.zeros(large));
    exhausts(() => tf.constant(new Float32Array(large[0])));
    exhausts(() => tf.strings.join(Array(64).fill(tf.constant('x'.repeat(MB)))));
    exhausts(() => tape.record(() => tf.tile(v, large)));
    exhausts(() => spread(tf.constant(large)));
    exhausts(() => session.run(filled, [[size, large]]));
    exhausts(() => graph.asDefault(() => tf.constant(new Float32Array(large[0]))));
    checkAll();
  });
  checkAll();
  assert.equal(list(tf.reduceSum(tf.ones(large, tf.int32))), large[0]);
});
