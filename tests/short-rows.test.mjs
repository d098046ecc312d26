// The ops that have loops of their own for short rows and single elements, beside plain JavaScript.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import * as tf from 'tensorscope';

const list = (x) => x.numpy().tolist();
const flat = (x) => Array.from(x.numpy().data, Number);
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const check = (...args) => fc.assert(fc.property(...args), { seed: 1, numRuns: 150 });
const numbered = (shape, dtype) => tf.cast(tf.reshape(tf.range(shape.reduce((a, b) => a * b)), shape), dtype);

const dtypes = fc.constantFrom('float32', 'float64', 'int32', 'int64');
const idTypes = fc.constantFrom('int32', 'int64');
const ids = (min, max) => fc.array(fc.integer({ min, max }), { minLength: 1, maxLength: 150, size: 'max' });
const FOLDS = {
  Sum: (a, b) => a + b,
  Prod: (a, b) => a * b,
  Max: (a, b) => Math.max(a, b),
  Min: (a, b) => Math.min(a, b),
};

test('segments fold their rows, however wide and however many', () => {
  const width = fc.constantFrom(1, 3, 8, 9);
  check(
    fc.constantFrom(...Object.keys(FOLDS)),
    dtypes,
    idTypes,
    ids(-1, 3),
    width,
    fc.boolean(),
    (kind, dtype, idType, given, width, isSorted) => {
      const segments = isSorted ? given.map(Math.abs).sort() : given;
      const value = (i, j) =>
        i === 7 && dtype[0] === 'f' ? NaN : i % 11 === j ? 2 + j : (-1) ** ((i * 7 + j) % 3);
      const data = segments.map((_, i) => times(width, (j) => value(i, j)));
      const args = [tf.constant(data, dtype), tf.constant(segments, idType)];
      const result = isSorted
        ? tf.math[`segment${kind}`](...args)
        : tf.math[`unsortedSegment${kind}`](...args, 4);
      for (const id of new Set(segments.filter((id) => id >= 0))) {
        const rows = data.filter((_, i) => segments[i] === id);
        const expected = times(width, (j) => rows.map((row) => row[j]).reduce(FOLDS[kind]));
        assert.deepEqual(flat(result.at(id)), flat(tf.constant(expected, dtype)));
      }
    },
  );
});

test('an index beyond int32 is out of range, and is named as it was given', () => {
  const far = tf.constant([2n ** 32n], 'int64');
  for (const refused of [
    () => tf.gather([1, 2], far),
    () => tf.gatherNd([1, 2], far),
    () => tf.math.unsortedSegmentSum([1], far, 2),
    () => tf.math.segmentSum([1], far),
  ])
    assert.throws(refused, /4294967296/);
  assert.throws(() => tf.math.segmentSum([1, 2, 3], [0, 9, 1]), /never down, but entry 2 is 1/);
  assert.deepEqual(flat(tf.oneHot(far, 2)), [0, 0]);
  assert.deepEqual(flat(tf.math.unsortedSegmentSum([1], far.neg(), 1)), [0]);
});

test('bincount counts, weighs and marks each row', () => {
  check(ids(0, 6), dtypes, (values, dtype) => {
    const rows = [values, values.map((value) => 6 - value)];
    const bins = (weigh) =>
      rows.flatMap((row) =>
        times(5, (bin) => row.reduce((sum, value, i) => sum + (value === bin ? weigh(i) : 0), 0)),
      );
    const count = (options) =>
      flat(tf.math.bincount(rows, { minlength: 5, maxlength: 5, axis: -1, dtype, ...options }));
    assert.deepEqual(
      count({}),
      bins(() => 1),
    );
    assert.deepEqual(count({ binaryOutput: true }), bins(() => 1).map(Math.sign));
    assert.deepEqual(
      count({
        weights: tf.constant(
          rows.map((row) => row.map((_, i) => i)),
          dtype,
        ),
      }),
      bins((i) => i),
    );
  });
});

test('unique keeps first appearances, joins the two zeros, and no two NaNs', () => {
  const ELEMENTS = {
    float32: fc.constantFrom(0, -0, NaN, Infinity, -Infinity, 1.5, 2),
    float64: fc.double(),
    int8: fc.integer({ min: -128, max: 127 }),
    uint64: fc.nat(40).map((n) => 2n ** 64n - 1n - (BigInt(n) << 32n)),
    bool: fc.boolean(),
    string: fc.string({ maxLength: 2 }),
  };
  for (const [dtype, element] of Object.entries(ELEMENTS)) {
    check(fc.array(element, { maxLength: 70, size: 'max' }), (values) => {
      const x = tf.constant(values, dtype);
      const firsts = values.map((value, i) => (Number.isNaN(value) ? i : values.indexOf(value)));
      const distinct = [...new Set(firsts)];
      const { y, idx, count } = tf.uniqueWithCounts(x);
      assert.deepEqual(
        list(y),
        distinct.map((i) => list(x)[i]),
      );
      assert.deepEqual(
        list(idx),
        firsts.map((first) => distinct.indexOf(first)),
      );
      assert.deepEqual(
        list(count),
        distinct.map((i) => firsts.filter((first) => first === i).length),
      );
    });
  }
});

test('short rows are reversed, sliced and tiled as gathering them would', () => {
  const size = (max) => fc.integer({ min: 1, max });
  check(size(300), size(14), fc.constantFrom('float32', 'float64', 'uint8'), (height, width, dtype) => {
    const x = numbered([height, width], dtype);
    const columns = (...args) => list(tf.gather(x, times(...args), { axis: 1 }));
    assert.deepEqual(
      list(tf.reverse(x, [1])),
      columns(width, (i) => width - 1 - i),
    );
    assert.deepEqual(list(x.at('::-1, ::2')), columns(Math.ceil(width / 2), (i) => 2 * i).reverse());
    assert.deepEqual(
      list(tf.tile(x, [1, 3])),
      columns(3 * width, (i) => i % width),
    );
    assert.deepEqual(flat(tf.reverse(x, [0, 1])), flat(x).reverse());
  });
});

test("a mirror's gradient goes to the elements that it copied", () => {
  const axis = fc.tuple(fc.integer({ min: 1, max: 5 }), fc.nat(), fc.nat());
  check(
    fc.array(axis, { minLength: 1, maxLength: 4 }),
    fc.constantFrom('REFLECT', 'SYMMETRIC'),
    (axes, mode) => {
      const shape = axes.map(([size]) => size);
      const paddings = axes.map(([size, ...sides]) =>
        sides.map((side) => side % (size + (mode === 'SYMMETRIC'))),
      );
      const x = tf.Variable(numbered(shape, 'float64'));
      const tape = new tf.GradientTape();
      const y = tape.record(() => tf.pad(x, paddings, mode));
      const dy = numbered(y.shape, 'float64');
      const expected = tf.math.unsortedSegmentSum(dy, tf.cast(y, 'int32'), tf.size(x));
      assert.deepEqual(flat(tape.gradient(y, x, dy)), flat(expected));
    },
  );
  assert.throws(
    () => tf.rawOps.MirrorPadGrad([1.5, 2, 3], [[2, 0]], 'REFLECT'),
    /cannot have mirrored borders/,
  );
});

test('sparse entries are sorted by index, with repeats in their order', () => {
  check(fc.array(fc.tuple(fc.nat(5), fc.nat(5)), { minLength: 1, maxLength: 80, size: 'max' }), (indices) => {
    const order = times(indices.length, (i) => i);
    const { values } = tf.sparse.reorder(tf.SparseTensor(indices, order, [6, 6]));
    assert.deepEqual(
      list(values),
      order.toSorted((a, b) => indices[a][0] - indices[b][0] || indices[a][1] - indices[b][1]),
    );
  });
});

test('decimal numbers and base64 agree with the host', () => {
  const digits = fc.stringMatching(/^\d{0,10}$/);
  check(digits, digits, (whole, fraction) => {
    const texts = [`${whole}.${fraction}`, whole + fraction].filter((text) => /\d/.test(text));
    assert.deepEqual(list(tf.strings.toNumber(tf.constant(texts, 'string'), tf.float64)), texts.map(Number));
  });
  for (const text of ['.', '', '1.2.3', '1..'])
    assert.throws(() => tf.strings.toNumber(text), /is not a number/);
  check(fc.string({ unit: 'binary' }), fc.boolean(), (text, pad) => {
    const encoded = tf.io.encodeBase64(text, pad);
    const bare = Buffer.from(text).toString('base64url');
    assert.equal(list(encoded), pad ? bare.padEnd(Math.ceil(bare.length / 4) * 4, '=') : bare);
    assert.equal(list(tf.io.decodeBase64(encoded)), text);
  });
  for (const text of ['Q', 'QQ=', 'Q===', 'Q+==', '=QQQ', '===='])
    assert.throws(() => tf.io.decodeBase64(text), /not web-safe base64/);
});

test('ListDiff keeps what the second list lacks, also of lists whose pairs would not fit in memory', () => {
  check(fc.array(fc.nat(9)), fc.array(fc.nat(9)), (x, y) => {
    const [out, idx] = tf.rawOps.ListDiff(tf.constant(x, 'int32'), tf.constant(y, 'int32'));
    assert.deepEqual(
      list(out),
      x.filter((value) => !y.includes(value)),
    );
    assert.deepEqual(
      list(idx),
      [...x.keys()].filter((i) => !y.includes(x[i])),
    );
  });
  assert.deepEqual(list(tf.rawOps.ListDiff(tf.range(1e5), tf.range(1, 1e5))[0]), [0]);
});
