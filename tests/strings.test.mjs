import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import * as tf from 'tensorscope';

const v1 = tf.compat.v1;
const { strings } = tf;
const check = (...property) => fc.assert(fc.property(...property), { seed: 1 });
const listOf = (tensor) => tensor.numpy().tolist();

test('a RaggedTensor prints as in TensorFlow', () => {
  const printed = (input) => String(strings.split(input)).slice('<tf.RaggedTensor '.length, -1);
  assert.equal(printed(['a b', "it's é", '']), String.raw`[[b'a', b'b'], [b"it's", b'\xc3\xa9'], []]`);
  assert.equal(printed(['a b', 'c d']), "[[b'a', b'b'],\n [b'c', b'd']]");
  assert.equal(
    printed([
      ['a b', 'c'],
      ['d', 'e f'],
    ]),
    "[[[b'a', b'b'], [b'c']],\n [[b'd'], [b'e', b'f']]]",
  );
  assert.equal(
    printed(['a '.repeat(1001), 'c d']),
    "[[b'a', b'a', b'a', ..., b'a', b'a', b'a'], [b'c', b'd']]",
  );
  assert.equal(printed([]), '[]');
  assert.equal(
    printed(['a b c d e f g h i j k l m n o p q r s t u v w x y z aa bb', 'b', 'c d']),
    `[[b'a', b'b', b'c', b'd', b'e', b'f', b'g', b'h', b'i', b'j', b'k', b'l',
  b'm', b'n', b'o', b'p', b'q', b'r', b's', b't', b'u', b'v', b'w', b'x',
  b'y', b'z', b'aa', b'bb']                                              ,
 [b'b'], [b'c', b'd']]`,
  );
});

test('a RaggedTensor shows its parts, and can be split again', () => {
  const words = strings.split(['a,b c', '', 'd']);
  assert.deepEqual([words.shape, words.dtype, listOf(words.rowSplits)], [[3, null], 'string', [0, 2, 2, 3]]);
  const letters = strings.split(words, ',');
  words.dispose();
  assert.deepEqual(letters.toList(), [[['a', 'b'], ['c']], [], [['d']]]);
  assert.deepEqual(listOf(letters.flatValues), ['a', 'b', 'c', 'd']);
});

test('a session fetches a split of any number of strings', () => {
  const graph = new tf.Graph();
  const words = graph.asDefault(() => strings.split(v1.placeholder(tf.string, [null], 'lines')));
  const session = new v1.Session({ graph });
  for (const rows of [[['a', 'b'], []], [['c']], [], [['d'], ['e', 'f']]]) {
    const lines = rows.map((row) => row.join(' '));
    assert.deepEqual(session.run(words, { feedDict: { 'lines:0': lines } }).toList(), rows);
  }
});

test("splitting agrees with JavaScript's, and joining undoes it", () => {
  const text = (minLength, maxLength) =>
    fc.string({ unit: fc.constantFrom('a', ',', 'é', '\0'), minLength, maxLength });
  check(text(0, 12), text(1, 2), (whole, separator) => {
    const pieces = strings.split(whole, separator);
    assert.deepEqual(listOf(pieces), whole.split(separator));
    assert.equal(listOf(strings.reduceJoin(pieces, { separator })), whole);
  });
});

test('UTF8_CHAR counts code points', () => {
  check(fc.string({ unit: 'binary' }), fc.nat(), fc.nat(5), (text, anywhere, count) => {
    const points = [...text];
    const start = anywhere % (points.length + 1);
    assert.equal(listOf(strings.length(text, 'UTF8_CHAR')), points.length);
    assert.equal(
      listOf(strings.substr(text, start, count, 'UTF8_CHAR')),
      points.slice(start, start + count).join(''),
    );
  });
});

test('numbers survive the trip through text', () => {
  check(fc.double(), fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n), (float, integer) => {
    const floatText = strings.asString(tf.constant(float, tf.float64), { precision: 17, shortest: true });
    assert.equal(listOf(strings.toNumber(floatText, tf.float64)), float);
    assert.equal(strings.toNumber(strings.asString(integer), tf.int64).numpy().data[0], integer);
  });
});

test('refusals quote the text', () => {
  assert.throws(() => strings.toNumber(['1', '12x']), /StringToNumber: '12x' \(element 1\) is not a number/);
  assert.throws(() => strings.substr('abc', 4, 1), /pos 4 is out of range for 'abc', whose length is 3/);
  assert.throws(() => strings.asString(1, { width: 2 ** 31 }), /at most 10000/);
});
