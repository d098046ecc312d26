// Chains of elementwise ops, which plans turn into loops of their own.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import * as tf from 'tensorscope';
import { startThreads, withThreads } from '../support/threads.mjs';

const WRITTEN = {
  add: (x, y) => tf.add(x, y),
  subtract: (x, y) => tf.subtract(x, y),
  multiply: (x, y) => tf.multiply(x, y),
  divide: (x, y) => tf.divide(x, y),
  squaredDifference: (x, y) => tf.math.squaredDifference(x, y),
  maximum: (x, y) => tf.maximum(x, y),
  minimum: (x, y) => tf.minimum(x, y),
  clip: (x) => tf.rawOps.ClipByValue({ t: x, clipValueMin: -1, clipValueMax: 2.5 }),
  negative: (x) => tf.negative(x),
  square: (x) => tf.square(x),
  abs: (x) => tf.abs(x),
  reciprocal: (x) => tf.math.reciprocal(x),
  sqrt: (x) => tf.sqrt(x),
  rsqrt: (x) => tf.math.rsqrt(x),
  floor: (x) => tf.floor(x),
  ceil: (x) => tf.math.ceil(x),
  round: (x) => tf.round(x),
  relu: (x) => tf.nn.relu(x),
  relu6: (x) => tf.nn.relu6(x),
  reluGrad: (x, y) => tf.rawOps.ReluGrad({ gradients: x, features: tf.broadcastTo(y, x.shape) }),
  sigmoidGrad: (x, y) => tf.rawOps.SigmoidGrad({ y: x, dy: tf.broadcastTo(y, x.shape) }),
  tanhGrad: (x, y) => tf.rawOps.TanhGrad({ y: x, dy: tf.broadcastTo(y, x.shape) }),
};
const OPS = { ...WRITTEN, tanh: (x) => tf.tanh(x), sigmoid: (x) => tf.sigmoid(x) };
const EDGES = [NaN, Infinity, -Infinity, 0, -0, 1e-42, -1e-42, 0.5, -0.5, 1.5, 2.5, 6, 7.25, -3.3, 3e38];

/** Positions with different `stride`s meet every pair of edges. */
function edges(shape, stride) {
  const length = shape.reduce((a, b) => a * b, 1);
  const data = Float32Array.from({ length }, (_, i) => EDGES[Math.floor(i / stride) % EDGES.length]);
  return tf.constant(data, { shape });
}

function assertPlanAgrees(work, ...inputs) {
  const planned = tf.function(work)(...inputs);
  work(...inputs).forEach((tensor, i) => {
    const [expected, actual] = [tensor.numpy().data, planned[i].numpy().data];
    const wrong = expected.findIndex((value, at) => !Object.is(value, actual[at]));
    assert.equal(wrong, -1, `result ${i} has ${actual[wrong]} for ${expected[wrong]}`);
  });
}

/** Gives how many modules were instantiated. */
function watchingInstances(action, construct = Reflect.construct) {
  const { Instance } = WebAssembly;
  let count = 0;
  WebAssembly.Instance = new Proxy(Instance, {
    construct(target, args) {
      const instance = construct(target, args);
      count++;
      return instance;
    },
  });
  try {
    action();
  } finally {
    WebAssembly.Instance = Instance;
  }
  return count;
}

for (const [name, op] of Object.entries(WRITTEN)) {
  test(`${name} in a JIT loop gives eager mode's bits, and the loop is compiled once`, () => {
    const inputs = [edges([5000], 1), edges([5000], EDGES.length)];
    const check = () => assertPlanAgrees((x, y) => [op(x, y).mul(-2)], ...inputs);
    assert.deepEqual([watchingInstances(check), watchingInstances(check)], [1, 0]);
  });
}

test('a chain still runs when the host refuses to compile its loop', () => {
  let refusals = 0;
  const refuse = () => {
    refusals++;
    throw new RangeError('out of memory');
  };
  watchingInstances(() => assertPlanAgrees((x) => [x.mul(x).sub(x).add(x).div(3)], edges([9000], 1)), refuse);
  assert.equal(refusals, 1);
});

test("random chains give eager mode's bits, on one thread and on two", async () => {
  assert.equal(await startThreads(tf, 2), 2);
  const step = fc.record({
    name: fc.constantFrom(...Object.keys(OPS)),
    first: fc.nat(),
    second: fc.nat(),
    isFetched: fc.constantFrom(false, false, false, true),
  });
  const steps = fc.array(step, { minLength: 2, maxLength: 40, size: 'max' });
  const shapes = fc.constantFrom([4099, 1], [1400, 3], [900, 10], [333, 257], [3, 4095], [64, 1024]);
  const check = (chain, shape, threads) =>
    void tf.tidy(() => {
      function work(x, y, row) {
        const [whole, fetched] = [[x, y], []];
        for (const { name, first, second, isFetched } of chain) {
          const others = [row, tf.constant(0.75), ...whole];
          whole.push(OPS[name](whole.at(-1 - (first % 2)), others[second % others.length]));
          if (isFetched) fetched.push(whole.at(-1));
        }
        return [...fetched, whole.at(-1)];
      }
      const noise = (dims) => tf.random.normal(dims, 0, 3);
      withThreads(tf, threads, () =>
        assertPlanAgrees(work, noise(shape), edges(shape, 7), noise([shape[1]])),
      );
    });
  tf.random.setSeed(3);
  fc.assert(fc.property(steps, shapes, fc.constantFrom(1, 2), check), { seed: 11, numRuns: 150 });
});
