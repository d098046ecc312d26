// Formulas that a plan runs as one op, against the same ops run eagerly in float64.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import * as tf from 'tensorscope';
import { inGraph } from '../support/expect.mjs';
import { noise } from '../support/random-graphs.mjs';

const v1 = tf.compat.v1;
const valuesOf = (tensor) => [...tensor.numpy().data];
const shapes = fc.tuple(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 1, max: 1200 }));

/** The op types that a plan runs for `f` of a matrix. */
function typesRunFor(f) {
  let types;
  inGraph((session) => {
    const x = v1.placeholder('float32', [null, 8]);
    const costs = session.profile(f(x), { feedDict: new Map([[x, noise([3, 8], 0)]]) });
    types = costs.map(({ type }) => type);
  })();
  return types;
}

const pulledBack = (f) => (x, dy) => {
  const tape = new tf.GradientTape();
  tape.watch(x);
  return tape.gradient(
    tape.record(() => f(x)),
    x,
    dy,
  );
};

/** `allowed` gives the error that an element may have, from its input and its exact result. */
function assertPlannedIsNear(f, inputs, allowed) {
  const traced = tf.function(f);
  tf.tidy(() => {
    const planned = valuesOf(traced(...inputs));
    const xs = valuesOf(inputs[0]);
    valuesOf(f(...inputs.map((x) => tf.cast(x, 'float64')))).forEach((exact, i) => {
      const isNear = Math.abs(planned[i] - exact) <= allowed(xs[i], exact) || Object.is(planned[i], exact);
      if (!isNear) assert.fail(`${planned[i]} for ${exact}, at ${xs[i]}`);
    });
  });
  traced.dispose();
}

const GELUS = [
  (x) => tf.nn.gelu(x),
  (x) => x.mul(0.5).mul(tf.math.erfc(x.neg().mul(Math.SQRT1_2))),
  (x) => tf.multiply(0.5, x).mul(tf.add(1, tf.math.erf(x.div(Math.SQRT2)))),
  (x) => tf.math.erf(x.mul(Math.SQRT1_2)).add(1).mul(x.mul(0.5)),
];
const EXTREMES = [0, -0, 1e-30, -13.2, -20, 20, 1e30, -1e30, Infinity, -Infinity, NaN];
const geluError = (x, size) => 2 ** -21 * (1 + Math.min(x * x, 200) / 2) * size + 1e-37;

test('each spelling of gelu is one step, within a few rounding errors', () => {
  for (const gelu of GELUS) assert.equal(typesRunFor(gelu).length, 1);
  const property = fc.property(
    fc.constantFrom(...GELUS),
    shapes,
    fc.constantFrom(0.01, 2, 14),
    (gelu, shape, size) => {
      const cancellation = GELUS.indexOf(gelu) < 2 ? 0 : 1e-15; // of 1 + erf, even in float64
      assertPlannedIsNear(
        gelu,
        [tf.multiply(noise(shape, 1), size)],
        (x, y) => geluError(x, Math.abs(y)) + cancellation,
      );
    },
  );
  fc.assert(property, { seed: 1, numRuns: 40 });
  assertPlannedIsNear(GELUS[0], [tf.constant(EXTREMES)], (x, y) => geluError(x, Math.abs(y)));
});

test('swish is one step, within a few rounding errors', () => {
  const swishes = [(x) => tf.nn.silu(x), (x) => tf.identityN([tf.sigmoid(tf.multiply(1, x)).mul(x), x])[0]];
  for (const swish of swishes) assert.equal(typesRunFor(swish).length, 1);
  const allowed = (x, y) => 2 ** -23 * (4 + Math.min(Math.max(-x, 0), 90)) * Math.abs(y) + 1e-36;
  const property = fc.property(
    fc.constantFrom(...swishes),
    shapes,
    fc.constantFrom(0.01, 2, 14, 100),
    (swish, shape, size) => assertPlannedIsNear(swish, [tf.multiply(noise(shape, 1), size)], allowed),
  );
  fc.assert(property, { seed: 4, numRuns: 40 });
  assertPlannedIsNear(swishes[0], [tf.constant([...EXTREMES, -88.5, -3e38, 3e38])], (x, y) =>
    Number.isFinite(y) ? allowed(x, y) : 0,
  );
});

test("gelu's gradient is one step", () => {
  const gradient = pulledBack(GELUS[0]);
  assert.equal(typesRunFor((x) => gradient(x, x)).length, 1);
  // The slope's two terms cancel near -0.75.
  const allowed = (x, dx) => geluError(x, Math.abs(dx) + Math.exp((-x * x) / 2));
  const property = fc.property(shapes, fc.constantFrom(0.01, 2, 14), (shape, size) =>
    assertPlannedIsNear(
      gradient,
      [tf.multiply(noise(shape, 1), size), tf.constant(noise(shape, 2))],
      allowed,
    ),
  );
  fc.assert(property, { seed: 2, numRuns: 20 });
  assertPlannedIsNear(gradient, [tf.constant(EXTREMES), tf.ones([EXTREMES.length])], allowed);
});

test("softmax's gradient is one step", () => {
  const gradient = pulledBack(tf.nn.softmax);
  assert.equal(typesRunFor((x) => gradient(x, x)).length, 2);
  const property = fc.property(shapes, (shape) =>
    assertPlannedIsNear(
      gradient,
      [1, 2].map((seed) => tf.constant(noise(shape, seed))),
      () => 2e-6 / shape[1],
    ),
  );
  fc.assert(property, { seed: 3, numRuns: 30 });
});

test('near misses keep the values that they have eagerly', () => {
  const gate = (x) => tf.math.erfc(x.mul(-Math.SQRT1_2));
  const misses = [
    (x) => x.mul(0.5001).mul(gate(x)),
    (x, y) => y.mul(0.5).mul(gate(x)),
    (x) => x.mul([[[0.5]]]).mul(gate(x)),
    (x) => tf.stack([x.mul(0.5).mul(gate(x)), gate(x)]),
    (x, y) => y.sub(tf.reduceSum(y.mul(x), 0, true)).mul(x),
    (x, y) => y.sub(tf.reduceSum(y.mul(x), 1)).mul(x),
    (x, y) => tf.reduceSum(y.mul(x), 1, true).sub(y).mul(x),
  ];
  const inputs = [1, 2].map((seed) => tf.constant(noise([9, 9], seed)));
  for (const f of misses)
    assert.deepEqual(valuesOf(tf.function(f)(...inputs)), valuesOf(f(...inputs)), `${f}`);
});

test('a variable that changes inside a formula is read twice', () => {
  const x = new tf.Variable(tf.ones([2]));
  const f = tf.function(() => {
    const half = x.mul(0.5);
    x.assign([0, 0]);
    return half.mul(tf.math.erfc(x.mul(-Math.SQRT1_2)));
  });
  for (const y of valuesOf(f())) assert.ok(Math.abs(y - 0.5) < 1e-6);
});
