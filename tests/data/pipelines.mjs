// The pipelines of tests/recorder/datasets.py.
import * as tf from 'tensorscope';

const D = tf.data.Dataset;
const { CsvDataset, makeCsvDataset } = tf.data.experimental;
const runs = () => D.range(1, 6).map((n) => tf.range(n));
const words = () => tf.strings.split(['a b c', '', 'd e']);

function* generate() {
  for (let n = 0; n < 3; n++) yield [n, Array(n).fill(0.5)];
}

export const TABLE =
  'age,name,kilos,dog\n3,Rex,12.5,1\n,"Tom, Jr",,0\n7,,4,0\n1,Bo,30.25,1\n9,"say ""hi""",8,1\n';

/** Nested arrays of plain values. */
export function plain(value) {
  if (Array.isArray(value) || value instanceof D) return Array.from(value, plain);
  if (value instanceof tf.SparseTensor) return plain([value.indices, value.values, value.denseShape]);
  if (value instanceof tf.RaggedTensor) return value.toList();
  if (value.numpy) return value.numpy().tolist();
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, plain(item)]));
}

// prettier-ignore
export const PIPELINES = {
  slices: () => D.fromTensorSlices([[1, 2], [3, 4]]),
  tuple: () => D.fromTensorSlices([[[1.5, 2], [3, 4], [5, 6]], ['a', 'b', 'c']]).batch(2),
  dict: () => D.fromTensorSlices({ a: [1, 2, 3], b: [true, false, true] }).batch(2, true),
  tensors: () => D.fromTensors([tf.constant([1, 2]), 'x']).repeat(2),
  range: () => D.range(9, 0, -4, { outputType: tf.float32 }),
  zip: () => D.zip([D.range(3), D.range(5, 50).batch(2)]),
  generator: () => D.fromGenerator(generate, { outputSignature: [tf.TensorSpec([], tf.int32), tf.TensorSpec([null])] }),
  map: () => D.range(3).map((x) => [x.mul(x), { half: x.div(2) }], { numParallelCalls: tf.data.AUTOTUNE }),
  'random map': () => D.range(2).map(() => tf.random.uniform([], 0, 99, tf.int32, 3)).repeat(2),
  filter: () => D.range(9).filter((x) => tf.equal(tf.math.floormod(x, 3), 0)).enumerate(5),
  'take while': () => D.range(9).takeWhile((x) => tf.less(x, 3)),
  unique: () => D.fromTensorSlices(['a', 'b', 'a']).unique(),
  shuffle: () => D.range(10).shuffle(4, { seed: 7 }),
  'shuffle by the global seed': () => D.range(10).shuffle(100),
  'shuffle once': () => D.range(10).shuffle(10, 1, false),
  'shuffle, repeat': () => D.range(6).shuffle(4, 2).repeat(2),
  'shuffle once, repeat': () => D.range(6).shuffle(4, 2, false).repeat(2),
  'shuffle, repeat for ever': () => D.range(5).shuffle(3, 2).repeat().take(12),
  'shuffle, repeat, take an epoch': () => D.range(5).shuffle(3, 2).repeat().take(4),
  'shuffle, batch, repeat': () => D.range(6).shuffle(6, 2).batch(4).repeat(2),
  'shuffle, batch, repeat for ever': () => D.range(6).shuffle(6, 2).batch(4).repeat().take(5),
  'repeat, shuffle': () => D.range(4).repeat(2).shuffle(3, 0),
  'long shuffle': () => D.range(3000).shuffle(500, 5).skip(2995),
  cache: () => D.range(5).shuffle(5, 1).cache().prefetch(1),
  'skip, take, shard': () => D.range(20).skip(3).take(11).shard(3, 1),
  concatenate: () => D.range(2).batch(2, true).concatenate(D.range(3).batch(3, true)),
  padded: () => runs().paddedBatch(2),
  'padded to a shape': () => runs().map((x) => [x, x.at('None')]).paddedBatch(3, [[6], [2, null]], [-1, 9]),
  unbatch: () => D.range(6).batch(3, true).unbatch(),
  rebatch: () => D.range(7).batch(2).rebatch(3),
  windows: () => D.range(7).window(3, 2, 2),
  'far windows': () => D.range(9).window(2, 4, { dropRemainder: true }),
  'flat windows': () => D.range(6).window(3, { shift: 1, dropRemainder: true }).flatMap((w) => w.batch(3)),
  'windows of tuples': () => D.range(4).enumerate(5).window(2).flatMap((a, b) => D.zip(a, b).batch(2)),
  'reduced windows': () => D.range(5).window(2).map((w) => w.reduce(0, (a, b) => a.add(b))),
  closure: () => D.range(1, 4).flatMap((n) => D.range(n).map((x) => x.add(n.mul(10)))),
  interleave: () => D.range(1, 6).interleave((n) => D.fromTensors(n).repeat(n), 2, 2),
  scan: () => D.range(5).scan(0, (total, x) => [total.add(x), total]),
  buckets: () => runs().bucketBySequenceLength((x) => tf.shape(x).at(0), [4], [2, 3]),
  groups: () => D.range(7).groupByWindow((x) => tf.math.floormod(x, 2), (key, w) => w.batch(2), 2),
  sample: () => D.sampleFromDatasets([D.range(5), D.range(10, 15)], [0.25, 0.75], { seed: 4 }),
  choose: () => D.chooseFromDatasets([D.range(2), D.range(10, 15)], D.range(2).repeat(4)),
  ragged: () => D.fromTensorSlices(words()),
  'ragged batches': () => D.fromTensorSlices(words()).batch(2),
  'ragged batch': () => runs().raggedBatch(2),
  sparse: () => D.fromTensorSlices(tf.SparseTensor([[0, 1], [2, 0]], [5, 6], [3, 2])).batch(2),
  lines: () => tf.data.TextLineDataset(['pets.csv', 'pets.csv']).skip(4).take(3),
  'decoded lines': () => tf.data.TextLineDataset('pets.csv').skip(1).map((line) => tf.io.decodeCsv(line, [-1, '?', 0.5, 0])),
  csv: () => CsvDataset('pets.csv', [0.5, tf.int32], { header: true, selectCols: [2, 3] }),
  'csv batches': () => makeCsvDataset('pets.csv', 2, { labelName: 'dog', numEpochs: 1, shuffleSeed: 3 })
    .map((x, y) => [x.age, x.name, x.kilos, y]),
};
