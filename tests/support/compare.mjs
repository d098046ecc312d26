// Compares results with recorded ones.
import assert from 'node:assert/strict';
import { elementReader, isFloat, partCount, partDType } from './encoding.mjs';

const USUAL_TOLERANCE = { float16: 2e-3, bfloat16: 1.6e-2, float32: 1e-5, float64: 1e-12 };

// An element that came out small by cancellation carries the error of its ordinary neighbours.
function typicalMagnitude(values) {
  const magnitudes = values.filter((value) => value && Number.isFinite(value)).map(Math.abs);
  return magnitudes.sort((a, b) => a - b)[magnitudes.length >> 1] ?? 1;
}

function assertTensor(actual, recorded, { tolerance, slack = 1, floor = 0 }) {
  const { dtype, shape, stride = 1 } = recorded;
  assert.ok(actual, `there is no tensor where TensorFlow has one of shape [${shape}]`);
  const array = actual.numpy?.() ?? actual;
  assert.deepEqual({ dtype: array.dtype, shape: [...array.shape] }, { dtype, shape });
  assert.equal(array.data.length, partCount(recorded));

  const read = elementReader(dtype);
  const expected = recorded.data.map((element) => read(element));
  const allowed = isFloat(recorded) ? (tolerance ?? USUAL_TOLERANCE[partDType(dtype)]) * slack : 0;
  const typical = allowed && typicalMagnitude(expected);
  expected.forEach((wanted, i) => {
    const got = read(array.data[i * stride]);
    if (Object.is(got, wanted)) return;
    const close =
      allowed > 0 &&
      Number.isFinite(wanted) &&
      Math.abs(got - wanted) <= allowed * (Math.abs(wanted) + typical) + floor;
    assert.ok(close, `element ${i * stride} is ${Object.is(got, -0) ? '-0' : got}, not ${wanted}`);
  });
}

/** A named tuple may come as an array, or as an object with its fields in order. */
export const tupleItems = (tuple) => (Array.isArray(tuple) ? [...tuple] : Object.values(tuple));

/** `slack` multiplies the tolerance. `floor` is an error that is always allowed, for results that are all rounding. */
export function assertRecorded(actual, recorded, options = {}) {
  if (recorded === null) {
    assert.equal(actual, null);
  } else if (Array.isArray(recorded)) {
    const items = tupleItems(actual);
    assert.equal(items.length, recorded.length, 'the number of results');
    recorded.forEach((item, i) => assertRecorded(items[i], item, options));
  } else if (recorded.sparse) {
    assertRecorded([actual.indices, actual.values, actual.denseShape], recorded.sparse, options);
  } else if (recorded.ragged) {
    assert.deepEqual(actual.toList(), recorded.ragged);
    if (actual.dtype) assert.equal(actual.dtype, recorded.dtype ?? 'string');
  } else {
    assertTensor(actual, recorded, options);
  }
}

/** A static shape must be true of the value, and say at least what TensorFlow's says. */
export function assertStaticShape(inferred, tensorflows, actual) {
  const message = `static shape ${JSON.stringify(inferred)}; TensorFlow infers ${JSON.stringify(tensorflows)}`;
  if (inferred === null) return assert.equal(tensorflows, null, message);
  const expected = actual.map((size, axis) =>
    inferred[axis] === null && tensorflows?.[axis] == null ? null : size,
  );
  assert.deepEqual([...inferred], expected, message);
}
