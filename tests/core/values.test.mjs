import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inspect } from 'node:util';
import fc from 'fast-check';
import * as tf from 'tensorscope';
import { logged } from '../support/console.mjs';
import { list, refuses } from '../support/expect.mjs';

test('plain numbers take their dtype by the rule', () => {
  const half = tf.constant(1, tf.float16);
  const cases = [
    [tf.constant([1, 2]), 'int32'],
    [tf.constant([1, 2 ** 31]), 'int64'],
    [tf.constant([1, 2.5]), 'float32'],
    [tf.constant(1e30), 'float32'],
    [tf.constant(1n), 'int64'],
    [tf.constant([]), 'float32'],
    [tf.constant(new Uint8ClampedArray(2)), 'uint8'],
    [tf.constant([new Float64Array(2), [1, 2]]), 'float64'],
    [tf.add(1, 2.5), 'float32'],
    [tf.add(2, half), 'float16'],
    [tf.add(new Int16Array(1), 2), 'int16'],
    [tf.exp(1), 'float32'],
    [tf.convertToTensor([half, 2]), 'float16'],
    [tf.convertToTensor(1.5, { dtypeHint: tf.int32 }), 'float32'],
  ];
  assert.deepEqual(
    cases.map(([tensor]) => tensor.dtype),
    cases.map(([, dtype]) => dtype),
  );
});

test('errors that the rule may have caused say so', () => {
  for (const action of [
    () => tf.constant(1).add(1.5),
    () => tf.exp(tf.constant(1)),
    () => tf.add(tf.constant(1), tf.constant(1.5)),
    () => tf.Variable(1).assign(0.5),
  ]) {
    refuses(action, /cannot tell 1\.0 from 1.*dtype: tf\.float32/);
  }
});

test('integers wrap, and 64-bit ones never pass through a double', () => {
  fc.assert(
    fc.property(
      fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n }),
      fc.constantFrom(8, 16, 32, 64),
      (value, bits) => {
        assert.equal(BigInt(tf.constant(value, `int${bits}`).numpy().data[0]), BigInt.asIntN(bits, value));
        assert.equal(
          BigInt(tf.constant([value], `uint${bits}`).numpy().data[0]),
          BigInt.asUintN(bits, value),
        );
      },
    ),
    { seed: 1 },
  );
});

test('any text comes back as it went in', () => {
  fc.assert(
    fc.property(fc.array(fc.string({ unit: 'binary' }), { minLength: 1 }), (texts) => {
      assert.deepEqual(list(tf.constant(['\ufeffa\0b', ...texts])), ['\ufeffa\0b', ...texts]);
    }),
    { seed: 2 },
  );
});

test('one value fills a shape; version 1 repeats the last', () => {
  assert.deepEqual(list(tf.constant('a', { shape: [3] })), ['a', 'a', 'a']);
  assert.deepEqual(list(tf.constant(0.5, tf.float16, [1, 5])), [[0.5, 0.5, 0.5, 0.5, 0.5]]);
  assert.deepEqual(list(tf.constant(1, { shape: [2, 0] })), [[], []]);
  assert.deepEqual(
    list(new tf.Graph().asDefault(() => tf.getStaticValue(tf.compat.v1.constant([1, 2], { shape: [4] })))),
    [1, 2, 2, 2],
  );
  refuses(() => tf.constant([1, 2], { shape: [4] }), /2 values do not fill shape \(4,\)/);
});

test('bad values are refused by name', () => {
  const loop = [];
  loop.push(loop);
  refuses(() => tf.constant([[1, 2], [3]]), /constant: the value at \[1\] is \[3\].*ragged/);
  refuses(() => tf.constant([1, [2]]), /ragged/);
  refuses(() => tf.constant([[1], 2]), /ragged/);
  refuses(() => tf.constant([1, 'a']), /\[1\] is 'a'.*one dtype/);
  refuses(() => tf.constant([1, null]), /cannot make a tensor of null/);
  refuses(() => tf.constant(new Array(3)), /undefined/);
  refuses(() => tf.constant(NaN, tf.int32), /NaN to int32/);
  refuses(() => tf.constant(2n ** 64n), /out of range/);
  refuses(() => tf.constant(loop), /at most 16 axes/);
  refuses(() => tf.constant(1, 'flaot32'), /Did you mean 'float32'/);
  refuses(() => tf.constant(1, { shape: [-1] }), /not a shape/);
  refuses(() => tf.constant(1, { shape: [2 ** 40] }), /cannot have size 1099511627776/);
  refuses(() => tf.constant(1, { shape: [2 ** 20, 2 ** 20] }), /too large/, 'ResourceExhaustedError');
  refuses(() => tf.constant(1, tf.float64, [2 ** 30]), /out of memory/, 'ResourceExhaustedError');
  assert.equal(list(tf.add(1, 2)), 3);
});

test('keywords are checked', () => {
  assert.deepEqual(list(tf.reduceSum({ inputTensor: [[1, 2]], axis: 1, keepdims: true })), [[3]]);
  assert.equal(list(tf.reduceSum([[1, 2]], null, null)), 3);
  refuses(() => tf.reduceSum([1], { keep_dims: true }), /no parameter 'keep_dims'. Did you mean 'keepdims'/);
  refuses(() => tf.reduceSum([1], 0, { axis: 0 }), /'axis' was given twice/);
  refuses(() => tf.add(1), /add: 'y' is missing/);
  refuses(() => tf.identity(1, 'a', 2), /too many/);
});

test("JavaScript's operators refuse tensors", () => {
  const x = tf.constant(1);
  for (const action of [() => x + 1, () => x * x, () => tf.Variable(1) + 'a']) refuses(action, /a\.add\(b\)/);
  assert.equal(`${x}`, inspect(x));
});

test('an NDArray belongs to JavaScript', () => {
  const x = tf.constant([1, 2]);
  x.numpy().data[0] = 9;
  assert.deepEqual(list(x), [1, 2]);
  assert.equal(tf.constant(2, tf.int64).numpy() + 1, 3);
  assert.deepEqual(list(tf.constant([1n, 2n ** 60n])), [1n, 2n ** 60n]);
  assert.deepEqual(list(tf.constant(tf.constant([true, false]).numpy())), [true, false]);
  refuses(() => x.numpy() * 2, /shape \(2,\) is not one number/);
  refuses(() => new tf.NDArray('float32', [3], new Float32Array(2)), /length 3/);
});

test('tf.print mixes text and tensors', () => {
  assert.equal(
    logged(() => tf.print('x:', tf.range(9), [tf.constant(1), 'a'], { summarize: 1 })),
    "x: [0 ... 8] [1, 'a']",
  );
  assert.equal(
    logged(() => tf.print(tf.constant('hi'))),
    'hi',
  );
});

test('tf.print takes an object with only a name for data', () => {
  assert.match(String(logged(() => tf.print(1, { name: 'a' }))), /^1 \{'name': 'a'\}/);
  assert.match(String(logged(() => tf.print(1, 2, { sep: '-', name: 'a' }))), /^1-2/);
});
