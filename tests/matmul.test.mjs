import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import * as tf from '../dist/node.js';

const v1 = tf.compat.v1;

test('products of any size equal a plain triple loop', () => {
  const size = fc.oneof(fc.integer({ min: 1, max: 20 }), fc.integer({ min: 1, max: 300 }));
  const dtype = fc.constantFrom('float32', 'float32', 'float32', 'float64', 'int32', 'int64');
  const property = fc.property(
    size,
    size,
    size,
    fc.boolean(),
    fc.boolean(),
    dtype,
    (m, k, n, flipA, flipB, type) => {
      const a = (i, p) => ((i * 7 + p * 3) % 11) - 5;
      const b = (p, j) => ((p * 5 + j * 2) % 13) - 6;
      const table = (rows, columns, at) =>
        Array.from({ length: rows }, (_, i) => Array.from({ length: columns }, (_, j) => at(i, j)));
      const matrix = (rows, columns, at, flip) =>
        tf.constant(flip ? table(columns, rows, (j, i) => at(i, j)) : table(rows, columns, at), type);
      const expected = table(m, n, (i, j) => {
        let sum = 0;
        for (let p = 0; p < k; p++) sum += a(i, p) * b(p, j);
        return sum;
      });
      const found = tf.tidy(() =>
        tf.matmul(matrix(m, k, a, flipA), matrix(k, n, b, flipB), flipA, flipB).numpy(),
      );
      assert.deepEqual([...found.shape], [m, n]);
      assert.deepEqual(Array.from(found.data, Number), expected.flat());
    },
  );
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('a graph gets the names and op types of TensorFlow 1.14', () => {
  const graph = new tf.Graph();
  graph.asDefault(() => {
    const [x, batch, unknown] = [[1, 1], [3, 1, 1], null].map((shape) => v1.placeholder(tf.float32, shape));
    tf.matmul(x, x);
    tf.linalg.matmul(x, [[1]]);
    x.matmul(x);
    x.matmul([[1]]);
    tf.matmul(batch, batch, { transposeA: true });
    assert.equal(tf.matmul(unknown, x).shape, null);
    tf.matmul([[1]], [[2]], { name: 'm' });
  });
  const nodes = graph
    .getOperations()
    .slice(3)
    .map(({ name, type }) => `${name}=${type}`);
  assert.equal(
    nodes.join(' '),
    'MatMul=MatMul MatMul_1/b=Const MatMul_1=MatMul matmul_2=MatMul matmul_3/y=Const matmul_3=MatMul ' +
      'MatMul_4=BatchMatMulV2 MatMul_5=BatchMatMulV2 m/a=Const m/b=Const m=MatMul',
  );
});

test('a shape error gives the op, both shapes and the rule', () => {
  assert.throws(() => tf.matmul([[1, 2, 3]], [[1, 2]], { transposeB: true }), {
    name: 'InvalidArgumentError',
    message: /MatMul.*\(1, 3\) and \(1, 2\) transposed.*columns/,
  });
  assert.throws(() => tf.matmul([1, 2], [[1], [2]]), /\(2,?\) and \(2, 1\).*Reshape/);
});

test('gradients are the adjoint of the product, for each transposition and broadcast', () => {
  let state = 1;
  const noise = (shape) => {
    const length = shape.reduce((a, b) => a * b, 1);
    const values = Float64Array.from({ length }, () => ((state = (state * 75) % 65537) % 19) - 9);
    return tf.constant(values, { shape });
  };
  function dot(x, y) {
    const other = y.numpy().data;
    return x.numpy().data.reduce((sum, value, i) => sum + value * other[i], 0);
  }
  const batch = fc.constantFrom([], [1], [3], [2, 1], [2, 3]);
  const property = fc.property(batch, batch, fc.boolean(), fc.boolean(), (aBatch, bBatch, flipA, flipB) => {
    const a = noise([...aBatch, ...(flipA ? [3, 2] : [2, 3])]);
    const b = noise([...bBatch, ...(flipB ? [4, 3] : [3, 4])]);
    const product = (x, y) => tf.matmul(x, y, flipA, flipB);
    const tape = new tf.GradientTape();
    const y = tape.record(() => {
      tape.watch([a, b]);
      return product(a, b);
    });
    const [dy, otherA, otherB] = [y, a, b].map(({ shape }) => noise(shape));
    const [da, db] = tape.gradient(y, [a, b], dy);
    assert.deepEqual([da.shape, db.shape], [a.shape, b.shape]);
    assert.equal(dot(da, otherA), dot(dy, product(otherA, b)));
    assert.equal(dot(db, otherB), dot(dy, product(a, otherB)));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

const wholeNumbers = (shape, dtype) =>
  tf.cast(
    tf.reshape(tf.math.floormod(tf.range(shape.reduce((a, b) => a * b, 1)).mul(7), 11), shape).sub(5),
    dtype,
  );

test('an einsum that reads its operands in place equals transposes and a matmul', () => {
  // Two batch axes, and two each for rows, columns and depth.
  const [batch, rows, columns, depth] = [['a', 'b'], ['ij'], ['mn'], ['xy']];
  const term = (...groups) =>
    fc.shuffledSubarray(groups.flat(), { minLength: 4 }).map((parts) => parts.join(''));
  const property = fc.property(
    fc.tuple(term(batch, rows, depth), term(batch, depth, columns), term(batch, rows, columns)),
    fc.array(fc.integer({ min: 1, max: 5 }), { minLength: 8, maxLength: 8 }),
    fc.constantFrom('float32', 'float32', 'float64', 'int32'),
    ([first, second, result], sizes, dtype) =>
      void tf.tidy(() => {
        const shapeOf = (labels) => [...labels].map((label) => sizes['abijmnxy'.indexOf(label)]);
        const count = (labels) => shapeOf(labels).reduce((p, q) => p * q);
        const reorder = (x, from, to) =>
          tf.transpose(
            x,
            [...to].map((label) => from.indexOf(label)),
          );
        const matrices = (x, from, ...to) => tf.reshape(reorder(x, from, to.join('')), to.map(count));
        const [x, y] = [first, second].map((labels) => wholeNumbers(shapeOf(labels), dtype));
        const product = tf.matmul(
          matrices(x, first, 'ab', 'ij', 'xy'),
          matrices(y, second, 'ab', 'xy', 'mn'),
        );
        const expected = reorder(tf.reshape(product, shapeOf('abijmn')), 'abijmn', result);
        assert.ok(
          tf
            .reduceAll(tf.equal(tf.einsum(`${first},${second}->${result}`, x, y), expected))
            .numpy()
            .tolist(),
        );
      }),
  );
  fc.assert(property, { seed: 2, numRuns: 400 });
});

test("the gradient of a matrix that a batch shares is the sum of the batch's", () => {
  const size = fc.integer({ min: 0, max: 9 });
  const property = fc.property(
    size,
    size,
    size,
    size,
    fc.boolean(),
    fc.boolean(),
    (count, m, k, n, flipA, flipB) => {
      const a = wholeNumbers(flipA ? [count, k, m] : [count, m, k], 'float32');
      const gradient = (b) => {
        const tape = new tf.GradientTape();
        tape.watch(b);
        const c = tape.record(() => tf.matmul(a, b, flipA, flipB));
        return tape.gradient(c, b, wholeNumbers(c.shape, 'float32'));
      };
      const b = wholeNumbers(flipB ? [n, k] : [k, n], 'float32');
      const each = gradient(tf.broadcastTo(b, [count, ...b.shape]));
      assert.deepEqual(gradient(b).numpy().tolist(), tf.reduceSum(each, 0).numpy().tolist());
    },
  );
  fc.assert(property, { seed: 3, numRuns: 100 });
});

test('a batch of small matrices, broadcast along any axes, gives the product of each pair', () => {
  const size = fc.integer({ min: 1, max: 10 });
  const axis = fc.tuple(fc.constantFrom(1, 2, 3, 35), fc.constantFrom('a', 'b', 'ab', 'ab'));
  const batches = fc
    .array(axis, { minLength: 1, maxLength: 3 })
    .filter((axes) => axes.filter(([n]) => n > 3).length < 2);
  const dtypes = fc.constantFrom('float32', 'float32', 'float64', 'int32');
  const property = fc.property(
    batches,
    size,
    size,
    size,
    fc.boolean(),
    fc.boolean(),
    dtypes,
    (axes, m, k, n, flipA, flipB, dtype) =>
      void tf.tidy(() => {
        const batchOf = (name) => axes.map(([count, owners]) => (owners.includes(name) ? count : 1));
        const [a, b] = [
          wholeNumbers([...batchOf('a'), m, k], dtype),
          wholeNumbers([...batchOf('b'), k, n], dtype),
        ];
        const stored = (x, flip) => (flip ? tf.linalg.matrixTranspose(x) : x);
        const found = tf.matmul(stored(a, flipA), stored(b, flipB), flipA, flipB);
        const expected = tf.reduceSum(tf.expandDims(a, -1).mul(tf.expandDims(b, -3)), -2);
        assert.ok(tf.reduceAll(tf.equal(found, expected)).numpy().tolist());
      }),
  );
  fc.assert(property, { seed: 4, numRuns: 200 });
});
