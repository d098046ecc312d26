import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import * as tf from 'tensorscope';
import { inGraph, refuses } from '../support/expect.mjs';
import { workInEmptyFolder } from './folder.mjs';
import { plain } from './pipelines.mjs';

const v1 = tf.compat.v1;
const D = tf.data.Dataset;
const { CsvDataset, makeCsvDataset } = tf.data.experimental;
workInEmptyFolder();

const STEPS = [
  [(d, n) => d.take(n), (a, n) => a.slice(0, n)],
  [(d, n) => d.skip(n), (a, n) => a.slice(n)],
  [(d) => d.repeat(2), (a) => [...a, ...a]],
  [(d, n) => d.shard(n, n - 1), (a, n) => a.filter((_, i) => i % n === n - 1)],
  [(d, n) => d.batch(n, true).unbatch(), (a, n) => a.slice(0, a.length - (a.length % n))],
  [(d, n) => d.map((x) => x.add(n)).cache(), (a, n) => a.map((x) => x + n)],
  [(d, n) => d.filter((x) => tf.greater(x, n)), (a, n) => a.filter((x) => x > n)],
  [
    (d, n) => d.window(2, n).flatMap((w) => w),
    (a, n) => a.flatMap((_, i) => (i % n ? [] : a.slice(i, i + 2))),
  ],
];

test('any pipeline gives what arrays give, on every pass, and a known cardinality is right', () => {
  const steps = fc.array(fc.tuple(fc.constantFrom(...STEPS), fc.integer({ min: 1, max: 5 })), {
    maxLength: 5,
  });
  const property = fc.property(fc.nat(12), steps, (size, chosen) => {
    const dataset = chosen.reduce((d, [[step], n]) => step(d, n), D.range(size));
    const wanted = chosen.reduce((a, [[, step], n]) => step(a, n), [...Array(size).keys()]);
    assert.deepEqual([plain(dataset), plain(dataset)], [wanted, wanted]);
    assert.ok([wanted.length, tf.data.UNKNOWN_CARDINALITY].includes(plain(dataset.cardinality())));
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});

test('a pass keeps no tensor, and tidy spares its buffers', () => {
  const iterator = D.range(40)
    .map((x) => x.add(1))
    .shuffle(9)
    .batch(2)
    .iterator();
  const before = tf.memory().numTensors;
  const seen = Array.from({ length: 20 }, () => tf.tidy(() => plain(iterator.getNext()))).flat();
  assert.equal(new Set(seen).size, 40);
  assert.equal(tf.memory().numTensors, before);
  assert.throws(() => iterator.getNext(), tf.errors.OutOfRangeError);
});

test('a traced function reads another element at each call', () => {
  const iterator = D.range(3).iterator();
  const step = tf.function(() => iterator.getNext().mul(2));
  assert.deepEqual(plain([step(), step(), step()]), [0, 2, 4]);
});

test(
  "version 1's iterators take what their initializer is fed, and end in OutOfRangeError",
  inGraph((sess) => {
    const [x, scale] = [v1.placeholder(tf.int32, [null], 'x'), v1.placeholder(tf.int32, [], 'scale')];
    const iterator = D.fromTensorSlices(x)
      .map((row) => row.mul(scale))
      .batch(2)
      .makeInitializableIterator();
    const next = iterator.getNext().add(1);
    assert.throws(() => sess.run(next), /not been initialized/);
    for (const by of [1, 10]) {
      sess.run(iterator.initializer, { 'x:0': [1, 2, 3], 'scale:0': by });
      assert.deepEqual(
        [sess.run(next).tolist(), sess.run(next).tolist()],
        [[by + 1, 2 * by + 1], [3 * by + 1]],
      );
      assert.throws(() => sess.run(next), tf.errors.OutOfRangeError);
    }
    const once = v1.data.makeOneShotIterator(D.fromTensorSlices(tf.constant([4, 5]))).getNext();
    assert.deepEqual([sess.run(once).item(), sess.run(once).item()], [4, 5]);
  }),
);

test('a CSV file is read in pieces, which may end inside a quoted cell or a letter', () => {
  const note = (i) => `é\r\n"${'ü'.repeat(i % 50)}`;
  const rows = Array.from({ length: 12_000 }, (_, i) => `${i};"${note(i).replace('"', '""')}"\r\n`);
  tf.io.writeFile('long.csv', `\ufeffNotes\r\n\r\nid;note\r\n${rows.join('')}`);
  const usual = tf.io.setFileSystem(null);
  let reads = 0;
  tf.io.setFileSystem({ ...usual, read: (...args) => (reads++, usual.read(...args)) });
  const dataset = CsvDataset('long.csv', [tf.int32, ''], { header: true });
  assert.deepEqual([plain(dataset.take(1)), reads], [[[0, note(0)]], 1]);
  tf.io.setFileSystem(usual);
  assert.deepEqual(
    plain(dataset.batch(rows.length))[0][1],
    rows.map((_, i) => note(i)),
  );
});

test('a time series gives windows, each with the target at its start', () => {
  const windows = tf.keras.utils.timeseriesDatasetFromArray([0, 1, 2, 3, 4, 5], [7, 8, 9], 2, 2, 3);
  assert.deepEqual(plain(windows), [
    [
      [
        [0, 3],
        [2, 5],
      ],
      [7, 9],
    ],
  ]);
});

test('bad input is refused with its cause', () => {
  tf.io.writeFile('slip.csv', 'a,b\n1,2\n3,x\n');
  refuses(
    () => plain(CsvDataset('slip.csv', [0, 0], { header: true })),
    /slip.csv: line 3, column 2: .x. is not/,
  );
  refuses(() => makeCsvDataset('slip.csv', 1, { labelName: 'c' }), /no column is named .c./);
  refuses(() => D.fromTensorSlices([tf.ones([2]), tf.ones([3])]), /Dimensions 2 and 3/);
  refuses(() => D.range(3).batch(0), /batchSize must be/);
  refuses(
    () =>
      plain(
        D.range(3)
          .map((n) => tf.range(n))
          .batch(2),
      ),
    /paddedBatch/,
  );
  refuses(() => D.range(3).flatMap((x) => x), /must return a Dataset/);
  assert.throws(() => plain(tf.data.TextLineDataset('nowhere.txt')), tf.errors.NotFoundError);
});
