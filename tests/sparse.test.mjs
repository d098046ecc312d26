import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import * as tf from 'tensorscope';

const v1 = tf.compat.v1;
const { sparse } = tf;
const listOf = (tensor) => tensor.numpy().tolist();
const PARTS = [
  [
    [0, 0],
    [1, 2],
  ],
  [1, 2],
  [2, 3],
];

test('a SparseTensor is made with or without new, and prints as in TensorFlow', () => {
  const [indices, values, denseShape] = PARTS;
  for (const made of [tf.SparseTensor(...PARTS), new tf.SparseTensor({ indices, values, denseShape })]) {
    assert.ok(made instanceof tf.SparseTensor);
    assert.deepEqual([made.shape, made.dtype], [[2, 3], 'int32']);
    assert.equal(
      String(made),
      'SparseTensor(indices=tf.Tensor(\n[[0 0]\n [1 2]], shape=(2, 2), dtype=int64), ' +
        'values=tf.Tensor([1 2], shape=(2,), dtype=int32), dense_shape=tf.Tensor([2 3], shape=(2,), dtype=int64))',
    );
  }
});

test('refusals name the fault', () => {
  const dense = (indices) => () => sparse.toDense(tf.SparseTensor(indices, [1, 2], [2, 2]));
  assert.throws(
    dense([[0, 0]]),
    /must have shapes \(n, rank\), \(n,\) and \(rank,\), but have \(1, 2\), \(2,\), \(2,\)/,
  );
  assert.throws(
    dense([
      [0, 0],
      [0, 2],
    ]),
    /indices\[1\] = \[0, 2\], in a dense shape of \[2, 2\], is out of bounds/,
  );
  assert.throws(
    dense([
      [1, 0],
      [0, 1],
    ]),
    /out of order. Sort with tf.sparse.reorder/,
  );
  assert.throws(() => sparse.toDense([[1]]), /is not a SparseTensor/);
  assert.throws(() => sparse.transpose(tf.SparseTensor(...PARTS), [1, 1]), /each axis from 0 to 1 once/);
  assert.throws(
    () => sparse.toDense(tf.SparseTensor([[0, 0]], [1], [2 ** 20, 2 ** 20])),
    tf.errors.ResourceExhaustedError,
  );
});

test('it owns its parts: tidy keeps them, and disposing spares what it was made from', () => {
  const values = tf.constant([1, 2]);
  const before = tf.memory().numTensors;
  const kept = tf.tidy(() => sparse.reorder(tf.SparseTensor(PARTS[0], values, PARTS[2])));
  assert.deepEqual(listOf(kept.denseShape), [2, 3]);
  kept.dispose();
  tf.SparseTensor(PARTS[0], values, PARTS[2]).dispose();
  assert.equal(tf.memory().numTensors, before);
  assert.deepEqual(listOf(values), [1, 2]);
});

test('sessions feed and fetch sparse values', () => {
  for (const shape of [null, [null, 3], [2, 3]]) {
    const graph = new tf.Graph();
    const [input, flipped, dense, sums] = graph.asDefault(() => {
      const x = v1.sparsePlaceholder(tf.int32, shape, 'x');
      return [x, sparse.transpose(x), v1.sparseTensorToDense(x), sparse.reduceSum(x)];
    });
    assert.deepEqual([input.values.name, input.shape, dense.shape], ['x/values:0', shape, shape]);
    const session = new v1.Session({ graph });
    const fetched = input.eval({ session, feedDict: [[input, PARTS]] });
    assert.ok(fetched instanceof v1.SparseTensorValue);
    assert.equal(
      String(fetched),
      'SparseTensorValue(indices=array([[0, 0],\n       [1, 2]]), values=array([1, 2], dtype=int32), dense_shape=array([2, 3]))',
    );
    for (const feed of [fetched, v1.SparseTensorValue(...PARTS), tf.SparseTensor(...PARTS)]) {
      const results = session.run([flipped, dense, sums], { feedDict: new Map([[input, feed]]) });
      assert.deepEqual(
        [...results[0]].map((part) => part.tolist()),
        [
          [
            [0, 0],
            [2, 1],
          ],
          [1, 2],
          [3, 2],
        ],
      );
      assert.deepEqual(results[1].tolist(), [
        [1, 0, 0],
        [0, 0, 2],
      ]);
      assert.equal(results[2].item(), 3);
    }
    assert.throws(
      () => session.run(dense, { feedDict: [[input, 1]] }),
      /feed a SparseTensor a SparseTensorValue/,
    );
    assert.throws(
      () => session.run(dense, { feedDict: [[input, [[[0, 0]], [1, 2], [2, 3]]]] }),
      tf.errors.InvalidArgumentError,
    );
  }
});

test('each run checks the dense shape that it is fed', () => {
  const graph = new tf.Graph();
  const [input, ...results] = graph.asDefault(() => {
    const x = v1.sparsePlaceholder(tf.int32, [2, 3]);
    return [x, sparse.add(x, tf.ones([2, 3], tf.int32)), sparse.sparseDenseMatmul(x, [[1], [2], [3]])];
  });
  const session = new v1.Session({ graph });
  for (const result of results) {
    const run = (parts) => session.run(result, { feedDict: [[input, parts]] }).tolist();
    const expected = run(PARTS);
    assert.throws(
      () =>
        run([
          [
            [0, 0],
            [900, 900],
          ],
          [1, 2],
          [999, 999],
        ]),
      tf.errors.InvalidArgumentError,
    );
    assert.deepEqual(run(PARTS), expected);
  }
});

// Each sparse computation beside its dense twin.
const TWINS = {
  toDense: [(a) => sparse.toDense(a), (a) => a],
  transpose: [(a) => sparse.toDense(sparse.transpose(a)), (a) => tf.transpose(a)],
  add: [(a, b) => sparse.toDense(sparse.add(a, b)), (a, b) => a.add(b)],
  'add to a dense tensor': [(a, b) => sparse.add(sparse.toDense(a), b), (a, b) => a.add(b)],
  reduceSum: [(a) => sparse.reduceSum(a, -1), (a) => tf.reduceSum(a, -1)],
  'reduceSum to a sparse tensor': [
    (a) => sparse.toDense(sparse.reduceSum(a, 0, false, true)),
    (a) => tf.reduceSum(a, 0),
  ],
  'matmul with a transposed': [
    (a, b) => sparse.sparseDenseMatmul(a, sparse.toDense(b), true),
    (a, b) => tf.matmul(a, b, true),
  ],
  'matmul with b transposed': [
    (a, b) => sparse.sparseDenseMatmul(a, sparse.toDense(b), false, true),
    (a, b) => tf.matmul(a, b, false, true),
  ],
};

/** The result, and two orders of gradients of a cubic of it. Small whole numbers keep them all exact. */
function derivatives(compute, inputs) {
  const sumOfCubes = (x) => tf.reduceSum(x.mul(x).mul(x));
  const [outer, inner] = [new tf.GradientTape(), new tf.GradientTape()];
  const zeros = { unconnectedGradients: 'zero' };
  let result, first;
  const target = outer.record(() => {
    outer.watch(inputs);
    const loss = inner.record(() => {
      inner.watch(inputs);
      return sumOfCubes((result = compute(...inputs)));
    });
    first = inner.gradient(loss, inputs, zeros);
    return sumOfCubes(first[0]).add(sumOfCubes(first[1]));
  });
  return [result, ...first, ...outer.gradient(target, inputs, zeros)].map((x) => listOf(x.add(0)));
}

const matrixPairs = fc
  .tuple(fc.integer({ min: 1, max: 4 }), fc.integer({ min: 1, max: 5 }))
  .chain(([rows, columns]) => {
    const exactly = (item, length) => fc.array(item, { minLength: length, maxLength: length });
    return exactly(exactly(exactly(fc.constantFrom(0, 0, -1, 1, 2), columns), rows), 2);
  });

for (const [name, [onSparse, onDense]] of Object.entries(TWINS)) {
  test(`${name} agrees with its dense twin, in value and in two orders of gradients`, () => {
    const property = fc.property(matrixPairs, (matrices) => {
      const inputs = matrices.map((matrix) => tf.constant(matrix, tf.float64));
      // No gradient reaches an element that is not listed.
      const masked = (x) => x.mul(tf.cast(tf.notEqual(x, 0), tf.float64));
      assert.deepEqual(
        derivatives((a, b) => onSparse(sparse.fromDense(a), sparse.fromDense(b)), inputs),
        derivatives((a, b) => onDense(masked(a), masked(b)), inputs),
      );
    });
    fc.assert(property, { seed: 1, numRuns: 30 });
  });
}
