// The float32 methods of pooling, beside the float64 one, which visits each tap of each window.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import * as tf from 'tensorscope';

const upTo = (max) => fc.integer({ min: 1, max });
const axis = (spare) => fc.record({ taps: upTo(6), stride: fc.oneof(upTo(2), upTo(5)), spare: upTo(spare) });
const elements = fc.array(fc.integer({ min: -99, max: 99 }), { minLength: 37, maxLength: 37 });
const oddity = fc.constantFrom(1, NaN, Infinity, -Infinity);
const channelCounts = fc.constantFrom(1, 2, 3, 4, 7, 17);
const paddings = fc.constantFrom('SAME', 'VALID');

for (const pool of ['maxPool', 'avgPool']) {
  test(`${pool} of whole numbers, NaN and infinities is the same in float32 as in float64`, () => {
    const agrees = (rows, columns, channels, padding, values, odd) => {
      // With SAME, a window may be larger than the image.
      const size = ({ taps, spare }) => spare + (padding === 'VALID' ? taps - 1 : 0);
      const shape = [2, size(rows), size(columns), channels];
      const length = shape.reduce((a, b) => a * b);
      const data = Array.from({ length }, (_, i) => (i % 101 === 5 ? odd : values[i % values.length]));
      const [narrow, wide] = ['float32', 'float64'].map((dtype) => {
        const x = tf.reshape(tf.constant(data, dtype), shape);
        const y = tf.nn[pool](x, [rows.taps, columns.taps], [rows.stride, columns.stride], padding);
        // A maximum of nothing is each dtype's own lowest number.
        const lowest = pool === 'maxPool' ? -100 : -Infinity;
        return Array.from(y.numpy().data, (value) => Math.fround(Math.max(value, lowest)));
      });
      assert.deepEqual(narrow, wide);
    };
    fc.assert(fc.property(axis(6), axis(40), channelCounts, paddings, elements, oddity, agrees), {
      seed: 1,
      numRuns: 300,
    });
  });
}
