import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import * as tf from 'tensorscope';

const v1 = tf.compat.v1;
const list = (tensor) => tensor.numpy().tolist();

test('a variable is updated in order, and earlier reads of it keep their values', () => {
  const methods = {
    scatterNdUpdate: (_, b) => b,
    scatterNdAdd: (a, b) => a + b,
    scatterNdSub: (a, b) => a - b,
    scatterNdMin: Math.min,
    scatterNdMax: Math.max,
  };
  const method = fc.constantFrom(...Object.keys(methods));
  const dtype = fc.constantFrom(tf.int8, tf.int32, tf.float16, tf.float32, tf.float64);
  const writes = fc.array(fc.tuple(fc.nat(3), fc.integer({ min: 1, max: 9 })), {
    minLength: 1,
    maxLength: 8,
  });
  const property = fc.property(method, dtype, writes, (name, type, pairs) => {
    const expected = [3, 4, 5, 6];
    const variable = tf.Variable(expected, { dtype: type });
    const before = tf.identity(variable);
    for (const [index, value] of pairs) expected[index] = methods[name](expected[index], value);
    variable[name](
      pairs.map(([index]) => [index]),
      pairs.map(([, value]) => value),
    );
    assert.deepEqual(list(variable), expected);
    assert.deepEqual(list(before), [3, 4, 5, 6]);
  });
  fc.assert(property, { seed: 3, numRuns: 150 });
});

test('a refused index leaves the variable as it was', () => {
  for (const values of [
    [1, 2, 3],
    ['a', 'b', 'c'],
  ]) {
    const variable = tf.Variable(values);
    const before = list(variable);
    const write = (index) => variable.scatterNdUpdate([[0], [index]], [values[2], values[0]]);
    assert.throws(() => write(3), /indices\[1\] = \[3\] does not index into shape \(3,\)/);
    assert.throws(() => write(2 ** 32), tf.errors.InvalidArgumentError);
    assert.deepEqual(list(variable), before);
    assert.deepEqual(list(write(2)), [...before].reverse());
  }
});

test("version 1's scatter functions change the variable when a session runs them", () => {
  const graph = new tf.Graph();
  graph.asDefault(() => {
    const variable = v1.Variable([
      [1, 2],
      [3, 4],
    ]);
    const steps = [
      v1.scatterNdAdd(variable, [[0, 1]], [10]),
      v1.scatterUpdate(variable, 1, [7, 8]),
      v1.scatterSub(variable, [0, 0], 1),
    ];
    assert.deepEqual(
      steps.map((step) => step.name),
      ['ScatterNdAdd:0', 'ScatterUpdate:0', 'ScatterSub:0'],
    );
    const session = new v1.Session({ graph });
    session.run(v1.globalVariablesInitializer());
    for (const step of steps) session.run(step);
    assert.deepEqual(session.run(variable).tolist(), [
      [-1, 10],
      [7, 8],
    ]);
  });
});

test('a bad index is named with its position', () => {
  assert.throws(
    () =>
      tf.gather(
        [1, 2, 3],
        [
          [0, 1],
          [5, 0],
        ],
      ),
    /indices\[1, 0\] = 5 is not in \[0, 3\)/,
  );
  assert.throws(() => tf.scatterNd([1, 2], [5, 6], [3]), /list of positions/);
});
