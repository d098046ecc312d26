import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import * as tf from '../dist/node.js';
import { numbersOf, offsetOf, positions, scrambled } from './support/positions.mjs';

const shapes = fc
  .array(fc.oneof(fc.integer({ min: 1, max: 5 }), fc.integer({ min: 1, max: 150 })), { maxLength: 5 })
  .filter((shape) => shape.reduce((a, b) => a * b, 1) < 6000);
const dtypes = fc.constantFrom('float32', 'float32', 'float64', 'int32', 'int64');
const options = { seed: 1, numRuns: 150 };

test('reductions over any axes equal a plain loop', () => {
  const cases = shapes.chain((shape) => fc.tuple(fc.constant(shape), fc.shuffledSubarray([...shape.keys()])));
  const folds = fc.constantFrom(
    ['reduceSum', (a, b) => a + b],
    ['reduceMax', Math.max],
    ['reduceMin', Math.min],
  );
  const property = fc.property(cases, dtypes, folds, ([shape, axes], dtype, [name, fold]) => {
    const x = scrambled(shape, dtype);
    const kept = shape.map((size, axis) => (axes.includes(axis) ? 1 : size));
    const values = numbersOf(x);
    const wanted = [];
    positions(shape).forEach((position, i) => {
      const at = offsetOf(
        position.map((index, axis) => index % kept[axis]),
        kept,
      );
      wanted[at] = at in wanted ? fold(wanted[at], values[i]) : values[i];
    });
    const y = tf[name](x, axes, true);
    assert.deepEqual([y.shape, numbersOf(y)], [kept, wanted]);
  });
  fc.assert(property, options);
});

test('a float32 mean of 2^25 terms is accurate along either axis', () => {
  const x = tf.fill([2 ** 26], 0.1);
  for (const [shape, axis] of [
    [[2, -1], 1],
    [[-1, 2], 0],
    [[-1, 100 + 28], 0],
    [
      [-1, 4, 2],
      [0, 2],
    ],
  ]) {
    for (const mean of numbersOf(tf.reduceMean(tf.reshape(x, shape), axis))) {
      assert.ok(Math.abs(mean / 0.1 - 1) < 2e-6, `shape ${shape} gives ${mean}`);
    }
  }
  x.dispose();
});

test('NaN spreads to a maximum from any position', () => {
  for (let i = 0; i < 300; i++) {
    const x = new Float32Array(300).fill(NaN, i, i + 1);
    assert.deepEqual([tf.reduceMax(x), tf.reduceMin(x)].flatMap(numbersOf), [NaN, NaN]);
  }
});

test('transpose moves each element to its permuted position', () => {
  const cases = shapes.chain((shape) =>
    fc.tuple(fc.constant(shape), fc.shuffledSubarray([...shape.keys()], { minLength: shape.length })),
  );
  const property = fc.property(
    cases,
    fc.oneof(dtypes, fc.constantFrom('int8', 'int16')),
    ([shape, perm], dtype) => {
      const x = scrambled(shape, dtype);
      const values = numbersOf(x);
      const wanted = positions(perm.map((axis) => shape[axis])).map(
        (position) =>
          values[
            offsetOf(
              shape.map((_, axis) => position[perm.indexOf(axis)]),
              shape,
            )
          ],
      );
      assert.deepEqual(numbersOf(tf.transpose(x, perm)), wanted);
    },
  );
  fc.assert(property, options);
});

test('transpose is right across the tiles of a large matrix', () => {
  const [rows, columns] = [259, 1027];
  const y = tf.transpose(tf.reshape(tf.range(rows * columns), [rows, columns]));
  assert.ok(numbersOf(y).every((value, i) => value === (i % rows) * columns + Math.floor(i / rows)));
});

test('argsort and topK order any floats, keeping equals in order', () => {
  const floats = fc.array(fc.oneof(fc.float({ noNaN: true }), fc.constantFrom(0, -0, 1)), {
    minLength: 1,
    maxLength: 200,
    size: 'max',
  });
  const property = fc.property(
    floats,
    fc.constantFrom('float32', 'float64'),
    fc.nat(),
    (values, dtype, pick) => {
      const order = (sign) =>
        [...values.keys()].sort((i, j) => sign * ((values[i] > values[j]) - (values[i] < values[j])));
      const x = tf.constant(values, dtype);
      const k = pick % values.length;
      assert.deepEqual(numbersOf(tf.argsort(x)), order(1));
      assert.deepEqual(numbersOf(tf.math.topK(x, k).indices), order(-1).slice(0, k));
    },
  );
  fc.assert(property, options);
});

test('NaN sorts last in either direction', () => {
  assert.deepEqual(numbersOf(tf.sort([2, NaN, -Infinity, 1])), [-Infinity, 1, 2, NaN]);
  assert.deepEqual(numbersOf(tf.sort([2, NaN, -Infinity, 1], -1, 'DESCENDING')), [2, 1, -Infinity, NaN]);
});

test('a result with fields is also an array', () => {
  const result = tf.uniqueWithCounts([7, 2, 7]);
  assert.deepEqual(result.map(numbersOf), [
    [7, 2],
    [0, 1, 0],
    [2, 1],
  ]);
  assert.deepEqual([result.y, result.idx, result.count].map(numbersOf), result.map(numbersOf));
});

test('refusals name the offending value', () => {
  for (const [action, message] of [
    [() => tf.reduceSum([[1]], 2), /Sum: axis 2 is out of range for rank 2/],
    [() => tf.reduceSum([[1]], [1, -1]), /axis 1 is listed twice/],
    [() => tf.transpose([[1]], [1, 1]), /entry 1 is 1 again/],
    [() => tf.argmax(tf.zeros([300]), 0, 'int8'), /int8 cannot hold the positions of 300 elements/],
    [() => tf.math.topK([1, 2], 3), /k is 3.*\(2,\)/],
    [() => tf.math.unsortedSegmentSum([1], [2n ** 40n], 2), /1099511627776 is out of range/],
    [() => tf.math.bincount([2n ** 40n]), /cannot have size 1099511627777/],
    [() => tf.compat.v1.reduceSum([1], { axis: 0, reductionIndices: 0 }), /'reductionIndices'.*'axis'/],
  ]) {
    assert.throws(
      action,
      (error) => error instanceof tf.errors.InvalidArgumentError && message.test(error.message),
    );
  }
});
