import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after } from 'node:test';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import * as tf from 'tensorscope';

export const fixture = (name) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));

/** A new folder that is removed after the tests. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'tensorscope-'));
  after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Asserts that the promise fails with this class of tf.errors, and a message that matches. */
export const rejects = (promise, pattern, kind = 'InvalidArgumentError') =>
  assert.rejects(promise, { name: kind, message: pattern });

const ELEMENTS = {
  float32: fc.float32Array,
  float64: fc.float64Array,
  int8: fc.int8Array,
  int16: fc.int16Array,
  int32: fc.int32Array,
  int64: fc.bigInt64Array,
  uint8: fc.uint8Array,
  uint16: fc.uint16Array,
  uint32: fc.uint32Array,
  uint64: fc.bigUint64Array,
  float16: fc.float32Array,
  bool: (length) => fc.uint8Array({ ...length, max: 1 }),
  string: (length) => fc.array(fc.string({ unit: 'grapheme' }), length),
};

/** Arrays of any dtype that NumPy has. */
export const anyArray = (shapes = fc.array(fc.nat(3), { maxLength: 3 })) =>
  fc.tuple(fc.constantFrom(...Object.keys(ELEMENTS)), shapes).chain(([dtype, shape]) => {
    const count = shape.reduce((a, b) => a * b, 1);
    return ELEMENTS[dtype]({ minLength: count, maxLength: count }).map((data) =>
      tf.constant(new tf.NDArray(dtype, shape, data)).numpy(),
    );
  });

export const contents = ({ dtype, shape, data }) => ({ dtype, shape: [...shape], data: [...data] });

export const forAll = (...args) => fc.assert(fc.asyncProperty(...args), { seed: 1, numRuns: 200 });

/** Changes bytes and cuts the file at random: it must load, or fail with one of the library's errors. */
export const survivesDamage = (bytes, load) =>
  forAll(fc.nat(bytes.length - 1), fc.nat(255), fc.boolean(), async (at, byte, cuts) => {
    const damaged = cuts ? bytes.slice(0, at) : bytes.with(at, byte);
    const error = await load(damaged).then(
      () => null,
      (thrown) => thrown,
    );
    assert.ok(error ? error instanceof tf.errors.OpError : !cuts, error?.stack ?? 'a cut file loaded');
  });
