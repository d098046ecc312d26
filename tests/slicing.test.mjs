import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import * as tf from 'tensorscope';

const v1 = tf.compat.v1;
const list = (tensor) => tensor.numpy().tolist();
const refusal = (message) => (error) => {
  assert.ok(error instanceof tf.errors.InvalidArgumentError, String(error));
  assert.match(error.message, message);
  return true;
};
const counting = (shape) => tf.reshape(tf.range(shape.reduce((a, b) => a * b, 1)), shape);

/** Python's slice of a list, by walking it. */
function sliceOf(items, start, stop, step) {
  const place = (bound) => (bound < 0 ? bound + items.length : bound);
  const order = items.map((_, i) => (step > 0 ? i : items.length - 1 - i));
  const sign = Math.sign(step);
  return order
    .filter((i) => start === null || (i - place(start)) * sign >= 0)
    .filter((i) => stop === null || (place(stop) - i) * sign > 0)
    .filter((_, position) => position % step === 0)
    .map((i) => items[i]);
}

test('at slices as Python does', () => {
  const bound = fc.option(fc.integer({ min: -8, max: 8 }));
  const slice = fc.tuple(bound, bound, fc.constantFrom(-3, -2, -1, 1, 2, 3));
  const text = (parts) => parts.map((part) => part ?? '').join(':');
  const property = fc.property(fc.nat(6), fc.nat(6), slice, slice, (rows, columns, down, across) => {
    const x = counting([rows, columns]);
    const expected = sliceOf(list(x), ...down).map((row) => sliceOf(row, ...across));
    assert.deepEqual(list(x.at(`${text(down)}, ${text(across)}`)), expected);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('at takes numbers, scalar tensors, null and masks', () => {
  const x = counting([2, 3]);
  assert.deepEqual(list(x.at(1, '1:')), [4, 5]);
  assert.deepEqual(list(x.at(-1, 2n)), 5);
  assert.deepEqual(list(x.at(':', tf.constant(1, tf.int64))), [1, 4]);
  assert.deepEqual(list(x.at(tf.constant(1), tf.argmax([0, 9]))), 4);
  assert.deepEqual(x.at(null, '...', 'tf.newaxis').shape, [1, 2, 3, 1]);
  assert.deepEqual(list(x.at(' 0 , : : -1 ,')), [2, 1, 0]);
  assert.deepEqual(list(x.at('0, None:2')), [0, 1]);
  assert.deepEqual(list(x.at(tf.greater(x, 3))), [4, 5]);
  assert.deepEqual(list(tf.Variable([1, 2]).at(1)), 2);
});

test('at explains what it cannot read', () => {
  const x = counting([2, 3]);
  assert.throws(() => x.at('i, 0'), refusal(/'i'.*x\.at\(i, /));
  assert.throws(() => x.at('0:1:1:1'), refusal(/'0:1:1:1'/));
  assert.throws(() => x.at('0,,1'), refusal(/''/));
  assert.throws(() => x.at(0.5), refusal(/0\.5/));
  assert.throws(() => x.at(undefined), refusal(/undefined/));
  assert.throws(() => x.at([0, 1]), refusal(/tf\.gather/));
  assert.throws(() => x.at(tf.constant([0, 1])), refusal(/tf\.gather/));
  assert.throws(() => x.at('0, 3'), refusal(/index 3 .* axis 1 of shape \(2, 3\)/));
  assert.throws(() => x.at('99999999999999999999999'), refusal(/out of range/));
});

test('joining undoes splitting, for every element size and run length', () => {
  const dtype = fc.constantFrom(tf.uint8, tf.int16, tf.int32, tf.int64);
  const sizes = fc.array(fc.oneof(fc.nat(20), fc.nat(700)), { minLength: 1, maxLength: 4 });
  const property = fc.property(dtype, fc.integer({ min: 1, max: 5 }), sizes, (type, rows, widths) => {
    const x = tf.cast(counting([rows, widths.reduce((a, b) => a + b)]), type);
    const parts = tf.split(x, widths, 1);
    assert.deepEqual(
      list(parts[0]),
      list(x).map((row) => row.slice(0, widths[0])),
    );
    assert.deepEqual(list(tf.concat(parts, 1)), list(x));
  });
  fc.assert(property, { seed: 2, numRuns: 60 });
});

test('a count past 32 bits is refused, not wrapped', () => {
  const count = 2 ** 32 + 2;
  const calls = [
    () => tf.oneHot([1], count),
    () => tf.repeat([1], count),
    () => tf.repeat([1, 2], [count, 1]),
    () => tf.linspace(0.5, 1, count),
    () => tf.tile([1], [count]),
    () => tf.zeros([count]),
  ];
  for (const call of calls) assert.throws(call, tf.errors.InvalidArgumentError, String(call));
});

test('a graph keeps what it knows of sizes', () => {
  new tf.Graph().asDefault(() => {
    const x = v1.placeholder(tf.float32, [null, 4, 6]);
    const shape = tf.shape(x);
    assert.deepEqual(tf.reshape(x, [shape.at(0), 24]).shape, [null, 24]);
    assert.deepEqual(tf.zeros(tf.concat([shape.at('::-1'), [2]], 0)).shape, [6, 4, null, 2]);
    assert.deepEqual(tf.ones(tf.stack(tf.unstack(shape).slice(1))).shape, [4, 6]);
    assert.deepEqual(tf.tile(x, [shape.at(0), 2, 1]).shape, [null, 8, 6]);
    assert.deepEqual(x.at(shape.at(0), 'None, ::3').shape, [1, 2, 6]);
    assert.deepEqual(tf.booleanMask(x, v1.placeholder(tf.bool, [null, 4])).shape, [null, 6]);
    assert.equal(v1.placeholder(tf.float32).at(0).shape, null);
  });
});

test('results have the names that TensorFlow 1.14 gives them', () => {
  const expected = {
    zeros: () => tf.zeros([2]),
    zeros_like: (x) => tf.zerosLike(x),
    ones_like: (x) => tf.onesLike(x),
    Fill: () => tf.fill([2], 1),
    range: () => tf.range(3),
    LinSpace: () => tf.linspace(0.5, 1, 3),
    'eye/MatrixDiag': () => tf.eye(2),
    Shape: (x) => tf.shape(x),
    strided_slice: (x) => x.at(0),
    concat: (x) => tf.concat([x, x], 0),
    stack: (x) => tf.stack([x, x]),
    unstack: (x) => tf.unstack(x)[0],
    split: (x) => tf.split(x, 2)[0],
    PadV2: (x) => tf.pad(x.at(0), [[1, 1]], { constantValues: 1 }),
    GatherV2: (x) => tf.gather(x, [0]),
    'boolean_mask/GatherV2': (x) => tf.booleanMask(x, [true, false]),
    one_hot: () => tf.oneHot([1], 2),
    'meshgrid/mul': () => tf.meshgrid([1], [2])[0],
    'SequenceMask/Less': () => tf.sequenceMask([1], 2),
    'embedding_lookup/Identity': (x) => tf.nn.embeddingLookup(x, [0]),
    MatrixDiag: (x) => tf.linalg.diag(x),
  };
  for (const [name, make] of Object.entries(expected)) {
    new tf.Graph().asDefault(() => {
      const x = v1.placeholder(tf.float32, [2, 2]);
      assert.equal(make(x).name, `${name}:0`);
      assert.equal(make(x).name, `${name.replace(/^[^/]+/, '$&_1')}:0`);
    });
  }
});

test('second derivatives flow through the ops that move data', () => {
  const moves = [
    (x) => x.at('::-1, 1'),
    (x) => tf.slice(x, [0, 1], [2, 2]),
    (x) => tf.concat([x, tf.split(x, [1, 2], 1)[1]], 1),
    (x) => tf.stack(tf.unstack(x, { axis: 1 }).slice(1)),
    (x) => tf.tile(x, [2, 3]),
    (x) => tf.tile(tf.reshape(x, [2, 1, 1, 1, 1, 1, 1, 1, 3]), [2, 1, 1, 1, 1, 1, 1, 2, 1]),
    (x) =>
      tf.pad(
        x,
        [
          [1, 0],
          [2, 1],
        ],
        'REFLECT',
      ),
    (x) => tf.gather(x, [2, 2, 0], { axis: 1 }),
    (x) => tf.gatherNd(x, [1, 2]),
    (x) => tf.tensorScatterNdUpdate(x, [[0]], x.at('1:')),
    (x) =>
      tf.dynamicPartition(
        x,
        [
          [0, 1, 1],
          [1, 0, 0],
        ],
        2,
      )[1],
    (x) => tf.linalg.diagPart(tf.roll(x, 1, 1), { k: [0, 1] }),
    (x) => tf.spaceToBatch(x, [2], [[1, 0]]),
  ];
  // For the sum of cubes, an element that is copied n times has the second derivative 6 n x.
  const x = tf.constant(
    [
      [1, 2, 3],
      [4, 5, 6],
    ],
    tf.float64,
  );
  for (const move of moves) {
    const copies = [...move(x).numpy().data];
    const expected = list(x).map((row) => row.map((v) => 6 * v * copies.filter((c) => c === v).length));
    const graph = new tf.Graph();
    graph.asDefault(() => {
      const input = v1.placeholder(tf.float64, [null, 3]);
      const moved = move(input);
      const [second] = tf.gradients(tf.gradients(moved.mul(moved).mul(moved), [input]), [input]);
      const value = new v1.Session({ graph }).run(second, { feedDict: [[input, list(x)]] });
      assert.deepEqual(value.tolist(), expected, String(move));
    });
  }
});
