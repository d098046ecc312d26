// Derivatives of products at zeros, where TensorFlow's are partly wrong, against the product rule.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import * as tf from 'tensorscope';

const v1 = tf.compat.v1;
const SHAPE = [2, 4];
const POSITIONS = [0, 1, 2, 3, 4, 5, 6, 7];
const place = (position) => [position >> 2, position & 3];
const where = (holds) => POSITIONS.filter((position) => holds(place(position)));

// Each case has `factors`: for each element of its result, the positions that it is the product of.
const cases = [];
for (const axis of [0, 1]) {
  for (const exclusive of [false, true]) {
    for (const reverse of [false, true]) {
      const comesBefore = (a, b) => (a === b ? !exclusive : a < b !== reverse);
      cases.push({
        name: `cumprod ${JSON.stringify({ axis, exclusive, reverse })}`,
        call: (x) => tf.math.cumprod(x, { axis, exclusive, reverse }),
        factors: POSITIONS.map(place).map((end) =>
          where((at) => at[1 - axis] === end[1 - axis] && comesBefore(at[axis], end[axis])),
        ),
      });
    }
  }
}
const rows = [0, 1].map((row) => where((at) => at[0] === row));
const fedLater = (value) => (tf.executingEagerly() ? value : v1.placeholderWithDefault(value, [null]));
cases.push(
  { name: 'reduceProd of rows', call: (x) => tf.reduceProd(x, -1), factors: rows },
  { name: 'reduceProd of both axes', call: (x) => tf.reduceProd(x, [1, 0], true), factors: [POSITIONS] },
  {
    name: 'reduceProd of axes known at run time',
    call: (x) => tf.reduceProd(x, fedLater([1])),
    factors: rows,
  },
  {
    name: 'segmentProd',
    call: (x) => tf.math.segmentProd(tf.reshape(x, [-1]), [0, 0, 0, 0, 0, 2, 2, 2]),
    factors: [[0, 1, 2, 3, 4], [], [5, 6, 7]],
  },
  {
    name: 'unsortedSegmentProd',
    call: (x) => tf.math.unsortedSegmentProd(x, tf.reshape([1, 0, -1, 1, 1, 0, 1, 0], SHAPE), 2),
    factors: [
      [1, 5, 7],
      [0, 3, 4, 6],
    ],
  },
);

/** Result i counts i + 1 times, so that no two can be confused. */
const weighted = ({ call, factors }, x) =>
  tf.reduceSum(tf.reshape(call(x), [-1]).mul(tf.range(1, factors.length + 1, 1, tf.float64)));

function byProductRule({ factors }, values, wrt) {
  if (new Set(wrt).size < wrt.length) return 0;
  const term = (positions) =>
    wrt.every((position) => positions.includes(position))
      ? positions.reduce((product, position) => product * (wrt.includes(position) ? 1 : values[position]), 1)
      : 0;
  return factors.reduce((sum, positions, i) => sum + (i + 1) * term(positions), 0);
}

const elementAt = (tensor, position) => tf.gather(tf.reshape(tensor, [-1]), position);

/** The gradient of the derivative with respect to the positions `wrt`. */
function onTapes(testCase, x, wrt) {
  const tape = new tf.GradientTape();
  const target = tape.record(() => {
    tape.watch(x);
    return wrt.length ? elementAt(onTapes(testCase, x, wrt.slice(1)), wrt[0]) : weighted(testCase, x);
  });
  return tape.gradient(target, x);
}

function assertGradient(actual, testCase, values, wrt) {
  const expected = POSITIONS.map((position) => byProductRule(testCase, values, [...wrt, position]));
  const isClose = expected.every((value, i) => Math.abs(actual.data[i] - value) < 1e-9);
  assert.ok(isClose, `after d/d[${wrt}]: got ${actual.data}, expected ${expected}`);
}

const valueLists = fc.array(fc.constantFrom(0, 0, -0, 3, -2, 0.5, 1), { minLength: 8, maxLength: 8 });
const positions = fc.constantFrom(...POSITIONS);
const tensorOf = (values) => tf.constant(values, tf.float64, SHAPE);

for (const testCase of cases) {
  test(`${testCase.name} has the first and second derivatives of calculus at zeros`, () => {
    const graph = new tf.Graph();
    const [x, position, fetches] = graph.asDefault(() => {
      const [x, position] = [v1.placeholder(tf.float64, [null, null]), v1.placeholder(tf.int32, [])];
      const [first] = tf.gradients(weighted(testCase, x), [x]);
      return [x, position, [first, ...tf.gradients(elementAt(first, position), [x])]];
    });
    const session = new v1.Session({ graph });
    const holds = (values, at) => {
      const feedDict = new Map().set(x, tensorOf(values).numpy()).set(position, at);
      const inGraph = session.run(fetches, { feedDict });
      for (const wrt of [[], [at]]) {
        assertGradient(inGraph[wrt.length], testCase, values, wrt);
        assertGradient(onTapes(testCase, tensorOf(values), wrt).numpy(), testCase, values, wrt);
      }
    };
    fc.assert(fc.property(valueLists, positions, holds), { seed: 1, numRuns: 60 });
    session.close();
  });

  test(`${testCase.name} has the third derivatives of calculus with two zeros`, () => {
    const holds = (zeros, wrt) => {
      const values = POSITIONS.map((position) => (zeros.includes(position) ? 0 : 2 - position / 8));
      assertGradient(onTapes(testCase, tensorOf(values), wrt).numpy(), testCase, values, wrt);
    };
    const pairs = fc.tuple(positions, positions);
    fc.assert(fc.property(pairs, pairs, holds), { seed: 1, numRuns: 20 });
  });
}
