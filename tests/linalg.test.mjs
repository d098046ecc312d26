import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import * as tf from '../dist/node.js';
import { numbersOf, offsetOf, positions, scrambled } from './support/positions.mjs';

const { linalg } = tf;

function assertClose(actual, wanted, tolerance = 1e-9) {
  assert.deepEqual(actual.shape, wanted.shape);
  const others = numbersOf(wanted);
  numbersOf(actual).forEach((value, i) => {
    assert.ok(
      Math.abs(value - others[i]) <= tolerance * (1 + Math.abs(others[i])),
      `element ${i} is ${value}, not ${others[i]}`,
    );
  });
}

test('einsum and its gradients equal plain loops, for any equation', () => {
  const letters = [...'abcde'];
  const terms = fc.array(fc.array(fc.constantFrom(...letters), { maxLength: 4 }), {
    minLength: 1,
    maxLength: 4,
  });
  const equations = terms.chain((inputs) =>
    fc.tuple(fc.constant(inputs), fc.shuffledSubarray([...new Set(inputs.flat())])),
  );
  const sizes = fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 5, maxLength: 5 });
  const property = fc.property(equations, sizes, ([inputs, output], size) => {
    const used = [...new Set(inputs.flat())];
    const shapeOf = (term) => term.map((label) => size[letters.indexOf(label)]);
    const tensors = inputs.map((term, i) => scrambled(shapeOf(term), 'float64', i));
    const weights = scrambled(shapeOf(output), 'float64', 9);
    // The result is the gradient of the weighted sum for the weights, so one loop gives them all.
    const values = [...tensors, weights].map(numbersOf);
    const wanted = values.map((each) => each.map(() => 0));
    for (const position of positions(shapeOf(used))) {
      const at = [...inputs, output].map((term) =>
        offsetOf(
          term.map((label) => position[used.indexOf(label)]),
          shapeOf(term),
        ),
      );
      wanted.forEach((sums, i) => {
        sums[at[i]] += values.reduce((product, each, j) => (j === i ? product : product * each[at[j]]), 1);
      });
    }
    const tape = new tf.GradientTape();
    tape.watch(tensors);
    const y = tape.record(() =>
      tf.einsum(`${inputs.map((term) => term.join(''))}->${output.join('')}`, ...tensors),
    );
    const found = [...tape.gradient(y, tensors, weights), y];
    assert.deepEqual(
      found.map((t) => numbersOf(t).map((value) => value + 0)),
      wanted,
    );
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('inverses, solutions and factors satisfy their equations', () => {
  const property = fc.property(fc.integer({ min: 1, max: 24 }), fc.nat(100), (n, seed) => {
    const identity = tf.eye(n, { batchShape: [2], dtype: 'float64' });
    const a = scrambled([2, n, n], 'float64', seed).add(tf.reverse(identity, [1]).mul(10 * n));
    const b = scrambled([2, n, 3], 'float64');
    const gram = tf.matmul(a, a, { transposeB: true });
    const factor = linalg.cholesky(gram);
    assertClose(a.matmul(linalg.inv(a)), identity);
    assertClose(a.matmul(linalg.solve(a, b)), b);
    assertClose(tf.matmul(factor, factor, { transposeB: true }), gram);
    assertClose(gram.matmul(linalg.choleskySolve(factor, b)), b);
    assertClose(linalg.slogdet(a).logAbsDeterminant.mul(2), linalg.logdet(gram));
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test('a determinant survives factors that overflow together', () => {
  const a = linalg.diag(tf.constant([1e200, 1e200, 1e-200, -1e-200], 'float64'));
  assertClose(linalg.det(a), tf.constant(-1, 'float64'));
});

const FUNCTIONS = {
  reduceMean: (x) => tf.reduceMean(x, 1),
  reduceSum: (x) => tf.reduceSum(x),
  reduceProd: (x) => tf.reduceProd(x, [0, -1]),
  reduceMax: (x) => tf.reduceMax(x, -2),
  reduceLogsumexp: (x) => tf.reduceLogsumexp(x, 0),
  reduceStd: (x) => tf.math.reduceStd(x, -1),
  moments: (x) => tf.nn.moments(x, [1])[1],
  cumprod: (x) => tf.math.cumprod(x, 1, true, true),
  sort: (x) => tf.sort(x, 1),
  transpose: (x) => linalg.matrixTranspose(tf.transpose(x)),
  segmentMean: (x) => tf.math.segmentMean(x, [1, 1]),
  unsortedSegmentProd: (x) =>
    tf.math.unsortedSegmentProd(
      x,
      [
        [0, 1, -1],
        [1, 1, 0],
      ],
      3,
    ),
  unsortedSegmentMin: (x) => tf.math.unsortedSegmentMin(x, [0, 0], 2),
  einsum: (x) => tf.einsum('i...j,k...j->...ik', x, x),
  det: linalg.det,
  inv: (x) => linalg.inv(x, true),
  solve: (x) => linalg.solve(x, tf.square(x)),
  triangularSolve: (x) => linalg.triangularSolve(x, tf.reduceSum(x, 0), false),
  cholesky: (x) => linalg.cholesky(tf.matmul(x, x, { transposeA: true })),
  clipByNorm: (x) => tf.clipByNorm(x, 1, 1),
  l2Loss: tf.nn.l2Loss,
};

for (const [name, apply] of Object.entries(FUNCTIONS)) {
  test(`${name} has first and second derivatives in a graph that does not know the rank`, () => {
    const { v1 } = tf.compat;
    const wave = (frequency) =>
      tf.reshape(tf.sin(tf.range(1, 19, { dtype: 'float64' }).mul(frequency)), [2, 3, 3]);
    const [point, direction] = [wave(1).add(tf.eye(3, { dtype: 'float64' }).mul(3)), wave(2.3)];
    const graph = new tf.Graph();
    const [x, ...orders] = graph.asDefault(() => {
      const input = v1.placeholder('float64');
      const derive = (y) => tf.reduceSum(tf.gradients(y, [input])[0].mul(direction.numpy()));
      const loss = tf.reduceSum(tf.sin(apply(input)));
      const slope = derive(loss);
      return [input, loss, slope, derive(slope)];
    });
    const session = new v1.Session({ graph });
    const step = 1e-6;
    const [below, here, above] = [-step, 0, step].map((t) =>
      session.run(orders, { feedDict: [[x, point.add(direction.mul(t))]] }).map(Number),
    );
    session.close();
    for (const order of [1, 2]) {
      const difference = (above[order - 1] - below[order - 1]) / (2 * step);
      assertClose(tf.constant(here[order], 'float64'), tf.constant(difference, 'float64'), 1e-5);
    }
  });
}
