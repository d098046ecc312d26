// What recorded answers cannot show: properties of large decompositions, and complex values in and out of JavaScript.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as tf from 'tensorscope';

const { linalg, signal } = tf;
const v1 = tf.compat.v1;

function assertClose(actual, expected, tolerance = 1e-10) {
  assert.deepEqual(actual.shape, expected.shape);
  const error = tf
    .reduceMax(tf.abs(actual.sub(expected)))
    .numpy()
    .item();
  assert.ok(error <= tolerance, `they differ by ${error}`);
}

const random = (...shape) => tf.random.normal(shape, { dtype: tf.float64 });
const assertOrthonormal = (q) => assertClose(tf.matmul(q, q, true), tf.eye(q.shape[1], { dtype: q.dtype }));

function* matrices(rows, columns) {
  tf.random.setSeed(rows * 100 + columns);
  const dense = random(rows, columns);
  yield dense;
  yield random(rows, 2).matmul(random(2, columns));
  yield tf.round(dense.mul(0.3));
  yield tf.onesLike(dense);
  yield tf.zerosLike(dense);
  yield tf.roll(tf.eye(rows, columns, { dtype: tf.float64 }), 1, 0);
  yield linalg.bandPart(dense, 0, 1).sub(linalg.bandPart(dense, 0, 0));
}

test('svd and qr give orthonormal factors that multiply back, whatever the shape and rank', () => {
  for (const [rows, columns] of [
    [1, 5],
    [6, 6],
    [15, 40],
    [16, 16],
    [40, 17],
    [23, 50],
    [45, 45],
  ]) {
    for (const a of matrices(rows, columns)) {
      for (const full of [false, true]) {
        const [s, u, v] = linalg.svd(a, full);
        const { q, r } = linalg.qr(a, full);
        [u, v, q].forEach(assertOrthonormal);
        const kept = `:, :${s.shape[0]}`;
        assertClose(tf.matmul(u.at(kept).mul(s), v.at(kept), false, true), a);
        assertClose(tf.sort(tf.abs(s), { direction: 'DESCENDING' }), s, 0);
        assertClose(q.matmul(r), a);
      }
    }
  }
});

test('eigenvectors are only scaled by their matrix', () => {
  for (const size of [1, 2, 5, 24]) {
    for (const a of matrices(size, size)) {
      const symmetric = a.add(tf.transpose(a));
      const [values, vectors] = linalg.eigh(symmetric);
      assertOrthonormal(vectors);
      assertClose(symmetric.matmul(vectors), vectors.mul(values));
      const [roots, directions] = linalg.eig(a);
      assertClose(tf.cast(a, tf.complex128).matmul(directions), directions.mul(roots), 1e-8);
      assertClose(tf.norm(directions, { axis: 0 }), tf.onesLike(roots));
    }
  }
});

test('a matrix that is not finite gives NaN or an error, and never hangs', () => {
  const broken = [
    [1, NaN],
    [Infinity, 4],
  ];
  for (const factor of [...linalg.svd(broken), linalg.qr(broken).r.at(0), linalg.expm(broken)])
    assert.ok(factor.numpy().data.every(Number.isNaN));
  for (const decompose of [linalg.eigh, linalg.eig])
    assert.throws(() => decompose(broken), /NaN or infinity/);
});

test('an FFT of every length is the sum that defines it', () => {
  tf.random.setSeed(1);
  for (let length = 1; length <= 40; length++) {
    const z = tf.complex(random(1, length), random(1, length));
    const k = tf.range(length, { dtype: tf.float64 });
    const angles = tf.tensordot(k, k, 0).mul((-2 * Math.PI) / length);
    assertClose(signal.fft(z), z.matmul(tf.exp(tf.complex(0, angles))));
    assertClose(signal.ifft(signal.fft(z)), z);
    assertClose(signal.irfft(signal.rfft(tf.math.real(z)), [length]), tf.math.real(z));
  }
});

test('an FFT spreads an infinite first sample without making NaN', () => {
  for (const length of [2, 4, 8]) {
    const samples = Array.from({ length }, (_, i) => (i ? 0 : Infinity));
    const spectrum = signal.fft(tf.cast(samples, tf.complex64)).numpy().tolist();
    assert.deepEqual(spectrum, Array(length).fill({ real: Infinity, imag: 0 }));
  }
});

test('inverseStft gives back the signal between its ends', () => {
  const x = random(2, 64);
  const back = signal.inverseStft(signal.stft(x, 12, 4), 12, 4, { windowFn: signal.inverseStftWindowFn(4) });
  assertClose(back.at(':, 12:-12'), x.at(':, 12:-12'));
});

test('complex values go in and out as pairs of parts', async () => {
  const array = new tf.NDArray(tf.complex64, [2], Float32Array.of(1, 2, 3, -4));
  assert.equal(array.size, 2);
  assert.deepEqual(array.tolist(), [
    { real: 1, imag: 2 },
    { real: 3, imag: -4 },
  ]);
  assert.deepEqual(tf.reduceSum(array).numpy().item(), { real: 4, imag: -2 });
  assert.equal(String(tf.constant([array], tf.complex128).numpy()), '[[1.+2.j 3.-4.j]]');
  assert.equal(String(tf.constant(tf.complex(0, 1).numpy(), { shape: [2] }).numpy()), '[0.+1.j 0.+1.j]');
  assert.deepEqual((await tf.io.loadNpy(await tf.io.saveNpy(array))).tolist(), array.tolist());
  assert.throws(() => new tf.NDArray(tf.complex64, [2], Float32Array.of(1, 2)), /length 4/);
  assert.throws(() => tf.constant(array, tf.float32), /complex64 to float32/);
  assert.throws(() => tf.constant([tf.complex(0, 1).numpy(), 2]), /cannot be mixed/);
  await assert.rejects(tf.io.saveCsv(array), /CSV has no complex64/);
  assert.throws(() => tf.less(array, array), /Less.*complex/);
  assert.throws(() => tf.nn.relu(array), /complex64/);
});

test('a complex variable descends its gradient, in a compiled function too', () => {
  const z = tf.Variable(tf.complex([0, 0], [0, 0]));
  const target = tf.complex([1, -2], [3, 0.5]);
  const step = tf.function(() => {
    const tape = new tf.GradientTape();
    const loss = tape.record(() => tf.reduceSum(tf.square(tf.abs(z.sub(target)))));
    z.assignSub(tape.gradient(loss, z).mul(0.25));
  });
  for (let i = 0; i < 30; i++) step();
  assertClose(z, target, 1e-5);
});

test('a graph with complex nodes survives export and import', () => {
  const graph = new tf.Graph();
  const spectrum = (x) => tf.abs(signal.rfft(x).mul(tf.complex(1, 2)), 'y');
  graph.asDefault(() => spectrum(v1.placeholder(tf.float32, [6], 'x')));
  const copy = new tf.Graph();
  copy.asDefault(() => tf.importGraphDef(graph.asGraphDef(), { name: '' }));
  const x = tf.constant([1, 2, 0, -1, 5, 3], tf.float32);
  const y = new v1.Session({ graph: copy }).run('y:0', { feedDict: { 'x:0': x.numpy() } });
  assertClose(tf.constant(y), spectrum(x), 1e-5);
});
