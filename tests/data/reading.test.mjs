import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import Papa from 'papaparse';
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

test('for…of in a traced function reads the dataset anew at each call', () => {
  const w = tf.Variable(0.5);
  const dataset = D.range(1, 4).map((x) => tf.cast(x, tf.float32).mul(w));
  const total = tf.function((scale) => {
    let sum = tf.zeros([]);
    for (const x of dataset) sum = sum.add(x.mul(scale));
    return sum;
  });
  const scale = tf.Variable(1, { dtype: tf.float32 });
  assert.equal(total(scale).numpy().item(), 3);
  w.assign(2);
  const tape = new tf.GradientTape();
  const sum = tape.record(() => total(scale));
  assert.equal(tape.gradient(sum, scale).numpy().item(), 12);
  assert.throws(
    tf.function(() => [...dataset.repeat()]),
    /getNextAsOptional/,
  );
});

test('a traced loop reads a dataset of unknown length to its end', () => {
  const odd = D.range(6).filter((x) => tf.math.floormod(x, 2).equal(1));
  const total = () => {
    const iterator = odd.iterator();
    const step = (_, sum) => {
      const next = iterator.getNextAsOptional();
      return [
        next.hasValue(),
        tf.cond(
          next.hasValue(),
          () => sum.add(next.getValue()),
          () => sum,
        ),
      ];
    };
    return tf.whileLoop((goesOn) => goesOn, step, [true, tf.zeros([], tf.int64)])[1];
  };
  const traced = tf.function(total);
  assert.deepEqual(
    [total(), traced(), traced()].map((sum) => sum.numpy().item()),
    [9, 9, 9],
  );
  refuses(() => D.range(0).iterator().getNextAsOptional().getValue(), /does not have a value/);
});

test('a count of elements is int32, and their sum has their dtype', () => {
  const halves = D.fromTensorSlices([0.5, 1.5]);
  assert.equal(String(halves.reduce(0, (n) => n.add(1))), 'tf.Tensor(2, shape=(), dtype=int32)');
  assert.equal(String(halves.reduce(0, (sum, x) => sum.add(x))), 'tf.Tensor(2.0, shape=(), dtype=float32)');
});

test("a large array is copied, and stays out of the engine's memory", () => {
  const data = new Float32Array(2 ** 24 + 1).subarray(1).fill(1);
  const { heapBytes } = tf.memory();
  const rows = D.fromTensorSlices(new tf.NDArray('float32', [2 ** 22, 4], data));
  data.fill(2);
  assert.deepEqual(plain(rows.take(1)), [[1, 1, 1, 1]]);
  assert.equal(tf.memory().heapBytes, heapBytes);
});

test('a row of units is not taken for data', () => {
  tf.io.writeFile('units.csv', 'name;kilos\n;kg\nRex;1,5\nTom;3\n');
  refuses(() => makeCsvDataset('units.csv', 2), /line 2 has .kg. .* row of units/);
  tf.io.writeFile('dashes.csv', 'a,b\n-,-\n1,2\n');
  refuses(() => makeCsvDataset('dashes.csv', 2), /dashes.csv: line 2 has only dashes/);
  tf.io.writeFile('gaps.csv', 'name,kilos\nRex,NA\nTom,3\n');
  assert.equal(makeCsvDataset('gaps.csv', 2).elementSpec.kilos.dtype, 'int32');
});

test('cells are cut as Papa Parse cuts them', () => {
  const line = fc.string({ unit: fc.constantFrom('"', '"', ',', ',', 'a', ' '), minLength: 1 });
  const agrees = (text) => {
    const { data, errors } = Papa.parse(`${text},`, { delimiter: ',', newline: '\n' });
    const decode = () =>
      tf.io.decodeCsv(
        `${text},`,
        data[0].map(() => ''),
      );
    if (errors.length) refuses(decode, /quote/);
    else
      assert.deepEqual(
        decode().map((cell) => cell.numpy().item()),
        data[0],
      );
  };
  fc.assert(fc.property(line, agrees), { seed: 1, numRuns: 2000 });
});
