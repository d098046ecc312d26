// Moving data, in long runs and in short ones. jax-js is left out: it makes views of most of these.

const row = (name, inputs, tensorscope, tfjs = tensorscope) => ({ name, inputs, tensorscope, tfjs });

/** The indices are made once for each engine, as a model's would be. */
function gather(name, shape, count, axis) {
  const values = Int32Array.from({ length: count }, (_, i) => (i * 7919) % shape[axis]);
  let ours, theirs;
  return row(
    `gather ${name}`,
    [shape],
    (tf, x) => tf.gather(x, (ours ??= tf.keep(tf.constant(values))), { axis }),
    (tf, x) => tf.gather(x, (theirs ??= tf.keep(tf.tensor1d(values, 'int32'))), axis),
  );
}

const concat = (name, shape, axis) =>
  row(`concat ${name}`, [shape, shape], (tf, x, y) => tf.concat([x, y], axis));
const pad = (name, shape, paddings) => row(`pad ${name}`, [shape], (tf, x) => tf.pad(x, paddings));
const tile = (name, shape, multiples) => row(`tile ${name}`, [shape], (tf, x) => tf.tile(x, multiples));
const slice = (name, shape, begin, size) =>
  row(`slice ${name}`, [shape], (tf, x) => tf.slice(x, begin, size));

export default [
  concat('2 × 1000×500, axis 0', [1000, 500], 0),
  concat('2 × 1000×500, axis 1', [1000, 500], 1),
  concat('2 × 100000×3, axis 1', [100000, 3], 1),
  gather('8192 rows of 10000×128', [10000, 128], 8192, 0),
  gather('1000 columns of 1000×1000', [1000, 1000], 1000, 1),
  slice('1000×990 of 1000×1000', [1000, 1000], [0, 5], [1000, 990]),
  slice('100000×3 of 100000×4', [100000, 4], [0, 1], [100000, 3]),
  pad(
    '112×112×64 by 1',
    [1, 112, 112, 64],
    [
      [0, 0],
      [1, 1],
      [1, 1],
      [0, 0],
    ],
  ),
  pad(
    'the channels of 128×128×24 by 4',
    [1, 128, 128, 24],
    [
      [0, 0],
      [0, 0],
      [0, 0],
      [0, 4],
    ],
  ),
  tile('100×1000, 10 times down', [100, 1000], [10, 1]),
  tile('100000×1, 8 times across', [100000, 1], [1, 8]),
];
