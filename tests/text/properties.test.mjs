// Random ragged tensors and strings, against the same work on JavaScript's arrays.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import * as tf from 'tensorscope';

const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 13, numRuns: 60 });
const rows = fc.array(fc.array(fc.integer({ min: -9, max: 9 }), { maxLength: 5 }), {
  minLength: 1,
  maxLength: 5,
});
const bound = fc.integer({ min: -6, max: 6 });
const texts = fc.array(fc.string({ unit: 'binary' }), { maxLength: 4 });
const ragged = (lists) => tf.ragged.constant(lists, 'int32');
const list = (tensor) => tensor.numpy().tolist();

test('a ragged tensor survives each of its other forms', () => {
  holds(rows, (lists) => {
    const x = ragged(lists);
    for (const copy of [
      tf.RaggedTensor.fromTensor(x.toTensor(99), { padding: 99 }),
      tf.RaggedTensor.fromTensor(x.toTensor(), x.rowLengths()),
      tf.RaggedTensor.fromSparse(x.toSparse()),
      tf.RaggedTensor.fromValueRowids(x.values, x.valueRowids(), x.nrows()),
      tf.ragged.stack([...x]),
    ])
      assert.deepEqual(copy.toList(), lists);
  });
});

test('slices, sums, broadcasts and joins act on each row, eagerly and in a function', () => {
  holds(rows, bound, bound, (lists, start, end) => {
    const sum = (row) => row.reduce((a, b) => a + b, 0);
    const compute = (x) => tf.concat([x.at(`:, ${start}:${end}`), x.add(tf.reduceSum(x, 1, true))], 1);
    const expected = lists.map((row) => [...row.slice(start, end), ...row.map((value) => value + sum(row))]);
    for (const run of [compute, tf.function(compute)])
      assert.deepEqual(run(ragged(lists)).toList(), expected);
  });
});

test('gradients flow to the values of a ragged tensor', () => {
  const values = tf.constant([1, 2, 3], 'float32');
  const tape = new tf.GradientTape();
  const loss = tape.record(() => {
    tape.watch(values);
    const x = tf.ragged.mapFlatValues(tf.square, tf.RaggedTensor.fromRowLengths(values, [2, 1]));
    return tf.reduceSum(x.toTensor({ shape: [2, 1] })).add(tf.reduceSum(tf.reduceMean(x, 1)));
  });
  assert.deepEqual(list(tape.gradient(loss, values)), [3, 2, 12]);
});

test('ragged functions free what they make, and nothing of their inputs', () => {
  const x = tf.ragged.constant([[[1], [2, 3]], []]);
  const before = tf.memory().numTensors;
  for (const result of [
    x.at(':'),
    x.add(1),
    x.mergeDims(0, 1),
    x.toTensor(),
    tf.expandDims(x, 1),
    tf.tile(x, [1, 2, 1]),
    x.nrows(),
  ])
    result.dispose();
  assert.equal(tf.memory().numTensors, before);
  assert.deepEqual(x.toList(), [[[1], [2, 3]], []]);
});

test('code points and base64 give the text back', () => {
  holds(texts, (given) => {
    const strings = tf.constant(given, 'string');
    const codes = tf.strings.unicodeDecode(strings, 'UTF-8');
    assert.deepEqual(
      codes.toList(),
      given.map((text) => Array.from(text, (char) => char.codePointAt(0))),
    );
    assert.deepEqual(list(tf.strings.unicodeEncode(codes, 'UTF-8')), given);
    assert.deepEqual(list(tf.io.decodeBase64(tf.io.encodeBase64(strings))), given);
  });
});

test('malformed UTF-8 is replaced as the platform replaces it', () => {
  const bytes = fc.array(fc.constantFrom(0x41, 0x80, 0xa0, 0xbf, 0xc0, 0xc2, 0xe0, 0xed, 0xf0, 0xf4, 0xff));
  holds(bytes, (given) => {
    const buffer = Buffer.from(given);
    const codes = tf.strings.unicodeDecode(tf.io.decodeBase64(buffer.toString('base64url')), 'UTF-8');
    assert.equal(String.fromCodePoint(...list(codes)), new TextDecoder().decode(buffer));
  });
});

test('a ragged tensor prints bytes that are not UTF-8 as they are', () => {
  assert.equal(String(tf.strings.bytesSplit(['é', 'a'])), "<tf.RaggedTensor [[b'\\xc3', b'\\xa9'], [b'a']]>");
});

test('what cannot be done to a ragged tensor is refused with the cause', () => {
  const x = ragged([[1, 2], [3]]);
  assert.throws(() => tf.matmul(x, x), /matmul: it takes no ragged tensor.*toTensor/);
  assert.throws(() => x.add([1, 2]), /rows of the same lengths/);
});

test('a trace made for rows of one length also serves uneven rows', () => {
  const addIndex = tf.function((x) => x.add([[1], [2]]).at(':, :1'));
  assert.deepEqual(addIndex(tf.RaggedTensor.fromUniformRowLength([10, 20], 1)).toList(), [[11], [22]]);
  assert.deepEqual(addIndex(ragged([[10, 20], []])).toList(), [[11], []]);
});
