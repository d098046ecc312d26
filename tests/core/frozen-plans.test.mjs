// Plans that take a network's variables as constants, so as to fold its batch norms.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import * as tf from 'tensorscope';
import { inGraph } from '../support/expect.mjs';
import { noise } from '../support/random-graphs.mjs';

const v1 = tf.compat.v1;
const CHANNELS = 16;
const LARGE = [1, 256, 256, 2];
const SHAPES = [[1, 1, 2, CHANNELS], [CHANNELS], [CHANNELS], [CHANNELS], [CHANNELS]];

const newWeights = (seed) => SHAPES.map((shape, i) => new tf.Variable(noise(shape, seed + i)));

function network(x, [filter, mean, spread, offset, scale]) {
  const y = tf.nn.conv2d(x, filter, 1, 'SAME');
  const normalised = tf.nn.batchNormalization(y, mean, tf.square(spread).add(1), offset, scale, 1e-3);
  return tf.reduceMax(tf.nn.relu(normalised), [0, 1, 2]);
}

function assertNear(actual, expected) {
  expected.data.forEach((y, i) =>
    assert.ok(Math.abs(actual.data[i] - y) < 1e-5 * (1 + y), `${actual.data[i]} for ${y}`),
  );
}

test('a traced network follows every change to its variables', () => {
  const x = tf.constant(noise(LARGE, 0));
  const change = fc.tuple(
    fc.constantFrom('assign', 'assignAdd', 'scatterAdd', 'none'),
    fc.nat(4),
    fc.nat(99),
  );
  const property = fc.property(fc.array(change, { minLength: 2, maxLength: 4 }), (changes) => {
    const weights = newWeights(1);
    const traced = tf.function(() => network(x, weights));
    for (const [how, which, seed] of changes) {
      tf.tidy(() => {
        assertNear(traced().numpy(), network(x, weights).numpy());
        const value = tf.constant(noise(SHAPES[which], seed));
        if (how === 'scatterAdd') weights[which].scatterNdAdd([[0]], tf.gather(value, [0]));
        else if (how !== 'none') weights[which][how](value);
        assertNear(traced().numpy(), network(x, weights).numpy());
      });
    }
    traced.dispose();
    for (const weight of weights) weight.dispose();
  });
  fc.assert(property, { seed: 1, numRuns: 4 });
});

test('variables that are arguments may differ from call to call', () => {
  const x = tf.constant(noise(LARGE, 0));
  const traced = tf.function(network);
  const [first, second] = [newWeights(1), newWeights(9)];
  for (const weights of [first, second, first])
    assertNear(traced(x, weights).numpy(), network(x, weights).numpy());
});

test(
  'a session folds a large batch norm of variables, unless the run writes one',
  inGraph((session) => {
    const x = v1.placeholder('float32', [1, null, null, 2]);
    const weights = newWeights(1);
    const y = network(x, weights);
    const shift = weights[3].assignAdd(tf.ones([CHANNELS]));
    const large = [[x, noise(LARGE, 0)]];
    const multiplies = (...args) => session.profile(...args).some(({ type }) => type === 'Mul');
    assert.throws(() => session.run(y, [[x, noise([1, 257, 256, 2], 0)]]), {
      name: 'FailedPreconditionError',
    });
    session.run(v1.globalVariablesInitializer());
    assert.ok(!multiplies(y, large));
    assert.ok(multiplies(y, [[x, noise([1, 8, 8, 2], 0)]]));
    assert.ok(multiplies([y, shift], large));
    session.run(shift);
    const before = session.run(y, large);
    session.run(shift);
    assertNear(session.run(y, large), { data: before.data.map((value) => value + 1) });
  }),
);
