import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import fc from 'fast-check';
import * as tf from 'tensorscope';
import { serve } from '../../scripts/static-server.mjs';
import { anyArray, contents, fixture, forAll, rejects, survivesDamage } from './support.mjs';

const { loadNpy, loadNpz, saveNpy, saveNpz } = tf.io;
const matrix = new Uint8Array(readFileSync(fixture('numpy-matrix.npy')));
const edited = (bytes, from, to) =>
  Buffer.from(Buffer.from(bytes).toString('latin1').replace(from, to), 'latin1');
const withHeader = (descr, shape) =>
  edited(
    matrix.slice(0, 128),
    /\{.*/,
    `{'descr': '${descr}', 'fortran_order': False, 'shape': (${shape})}`.padEnd(117),
  );

test("NumPy's arrays are read in every dtype, byte order and layout", async () => {
  const { bool, scalar, empty, extremes, bytes, ...rest } = await loadNpz(fixture('numpy-compressed.npz'));
  assert.deepEqual(bool.tolist(), [true, false]);
  assert.deepEqual(contents(scalar), { dtype: 'float32', shape: [], data: [1.5] });
  assert.deepEqual(contents(empty), { dtype: 'int32', shape: [0, 3], data: [] });
  assert.deepEqual(extremes.tolist(), [-(2n ** 63n), 2n ** 63n - 1n]);
  assert.deepEqual(bytes.tolist(), ['ab', 'c']);
  assert.equal(Object.keys(rest).length, 24);
  const grid = tf.reshape(tf.range(24), [2, 3, 4]).numpy().tolist();
  for (const [name, array] of Object.entries(rest)) {
    const expected = name.startsWith('text')
      ? [
          'string',
          [
            ['a', 'é😀'],
            ['', 'four'],
          ],
        ]
      : [name.split(' ')[0], grid];
    assert.deepEqual([array.dtype, array.tolist()], expected, name);
  }
});

test('every version of the format is read, and archives without compression', async () => {
  assert.equal(
    JSON.stringify(await loadNpz(fixture('numpy-versions.npz'))),
    '{"1":[1,2],"2":[1,2],"3":[1,2]}',
  );
  const { arr_0: unnamed, w } = await loadNpz(fixture('numpy-plain.npz'));
  assert.deepEqual([unnamed.tolist(), w.tolist()], [[1, 2], [[0.5]]]);
  assert.deepEqual((await loadNpy(edited(matrix, '(2, 3), }  ', '(2L, 3L), }'))).shape, [2, 3]);
});

test('what is written is what NumPy writes, byte for byte', async () => {
  assert.deepEqual(
    await saveNpy(
      tf.constant(
        [
          [1, 2, 3],
          [4, 5, 6],
        ],
        tf.float32,
      ),
    ),
    matrix,
  );
});

test('any array comes back from .npy and .npz', () =>
  forAll(
    anyArray(),
    fc.constantFrom('x', 'a/b:0', '__proto__', 'é'),
    fc.boolean(),
    async (array, name, compressed) => {
      assert.deepEqual(contents(await loadNpy(await saveNpy(array))), contents(array));
      const archive = await loadNpz(await saveNpz({ [name]: array }, { compressed }));
      assert.deepEqual(Object.keys(archive), [name]);
      assert.deepEqual(contents(archive[name]), contents(array));
    },
  ));

test('bfloat16 is written as float32, and a string that would change is refused', async () => {
  const array = await loadNpy(await saveNpy(tf.constant([1.5], tf.bfloat16)));
  assert.deepEqual(contents(array), { dtype: 'float32', shape: [1], data: [1.5] });
  await rejects(saveNpy(['a\0']), /string 0 ends in a zero byte/);
});

test('a source is a path, a URL, bytes or a Blob', async (t) => {
  const server = await serve(fixture(''));
  t.after(server.close);
  const path = fixture('numpy-matrix.npy');
  const offset = Uint8Array.of(0, ...matrix).subarray(1);
  for (const source of [
    path,
    pathToFileURL(path),
    `${server.url}numpy-matrix.npy`,
    offset,
    matrix.buffer,
    new Blob([matrix]),
  ])
    assert.deepEqual([...(await loadNpy(source)).data], [1, 2, 3, 4, 5, 6]);
  await rejects(loadNpy(`${server.url}absent.npy`), /absent.npy': there is no such file/, 'NotFoundError');
  await rejects(loadNpy(fixture('absent.npy')), /absent.npy': there is no such file/, 'NotFoundError');
  await rejects(loadNpy(saveNpy(1)), /await missing/);
  await rejects(saveNpy('x.npy', tf.constant(1)), /value comes first/);
});

test('complex numbers load', async () => {
  assert.deepEqual((await loadNpy(fixture('numpy-complex.npy'))).tolist(), [{ real: 0, imag: 1 }]);
});

test('a file that cannot be read says why', async () => {
  await rejects(loadNpy(fixture('numpy-objects.npy')), /Python objects/, 'UnimplementedError');
  await rejects(loadNpy(fixture('numpy-records.npy')), /records/, 'UnimplementedError');
  await rejects(loadNpy(fixture('numpy-plain.npz')), /zip archive.*loadNpz/);
  await rejects(loadNpy(Uint8Array.of(0x1f, 0x8b, 8)), /gzip/);
  await rejects(loadNpz(matrix), /is a .npy file/);
  await rejects(loadNpy(new Blob(['<!DOCTYPE html>'])), /HTML page/);
  await rejects(loadNpy(new Blob(['version https://git-lfs.github.com/spec/v1'])), /Git LFS/);
  await rejects(loadNpy(matrix.slice(0, -1)), /takes 24 bytes, but the file has 23: it is cut short/);
  await rejects(loadNpy(new Blob([matrix, matrix])), /several arrays/);
});

test('absurd sizes are refused before anything is allocated', async () => {
  await rejects(loadNpy(withHeader('<f4', '99999, 99999')), /over the limit/, 'ResourceExhaustedError');
  await rejects(loadNpy(withHeader('<f4', '0, 9999999999')), /over the limit/, 'ResourceExhaustedError');
  await rejects(loadNpy(withHeader('<U0', '999999999,')), /over the limit/, 'ResourceExhaustedError');
  await rejects(loadNpy(withHeader('<f8', '999999999,')), /cut short/);
  const archive = Buffer.from(await saveNpz({ x: 1 }, { compressed: true }));
  archive.writeUInt32LE(2e9, archive.indexOf('PK\x01\x02') + 24);
  await rejects(loadNpz(archive), /damaged/);
});

test('a damaged file never gives another kind of error, and an archive is checked', async () => {
  await survivesDamage(matrix, loadNpy);
  await survivesDamage(await saveNpz({ x: [1, 2], y: 'text' }, { compressed: true }), loadNpz);
  await rejects(
    loadNpz(edited(await saveNpz({ x: [65] }), 'A\0\0\0', 'B\0\0\0')),
    /'x.npy' fails its checksum/,
  );
});
