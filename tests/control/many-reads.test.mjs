// Gradients through many slices, gathers and list items of one tensor, which are not summed one by one.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import * as tf from 'tensorscope';

const { v1 } = tf.compat;
const list = (x) => (x.numpy?.() ?? x).tolist();
const whole = (shape) => tf.cast(tf.random.statelessUniform(shape, [1, 2], -4, 5, tf.int32), tf.float64);

function gradient(f, x) {
  const tape = new tf.GradientTape();
  return tape.gradient(
    tape.record(() => (tape.watch(x), f(x))),
    x,
  );
}

const PICKS = [
  (x, i) => x.at(i),
  (x, i) => x.at('::-2', i),
  (x, i) => tf.slice(x, [0, i], [-1, 1]),
  (x, i) => tf.gather(x, [[i, i]]),
  (x, i) => tf.gather(x, [i], { axis: 1 }),
  (x, i) => tf.gatherNd(x, [[i, 0]]),
  (x, i) => tf.reshape(x, [-1, 4]).at(i),
  (x, i) => tf.identity(x).at(`${i}:${i}`),
  (x, i) => tf.stopGradient(x).at(i).add(x.at(0)),
  (x, i) => x.at(`${i}:`),
  (x) => x,
];

test('many picks from one tensor have the sum of the gradients that each has alone', () => {
  const picks = fc.array(fc.tuple(fc.constantFrom(...PICKS), fc.nat(15)), {
    minLength: 6,
    maxLength: 60,
    size: 'max',
  });
  const property = fc.property(picks, (chosen) => {
    const value = whole([16, 16]);
    const losses = chosen.map(
      ([pick, i]) =>
        (x) =>
          pick(x, i)
            .square()
            .mul(i + 1)
            .sum(),
    );
    const first = (x) => gradient(() => tf.addN(losses.map((loss) => loss(x))), x);
    const expected = list(tf.addN(losses.map((loss) => gradient(loss, value))));
    assert.deepEqual(list(first(value)), expected);
    assert.deepEqual(list(first(tf.Variable(value))), expected);
    assert.deepEqual(
      list(gradient(first, value)),
      list(tf.addN(losses.map((loss) => gradient((x) => gradient(loss, x), value)))),
    );
    new tf.Graph().asDefault(() => {
      const x = v1.placeholder(tf.float64, [null, 16]);
      const [dx] = tf.gradients(
        losses.map((loss) => loss(x)),
        x,
      );
      assert.deepEqual(list(new v1.Session().run(dx, [[x, value]])), expected);
    });
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});

test('a tensor between the picks and their source has its own gradient, and can stop it', () => {
  new tf.Graph().asDefault(() => {
    const x = tf.ones([9]);
    const between = tf.identity(x);
    const picks = Array.from({ length: 9 }, (_, i) => between.at(i));
    const ones = Array(9).fill(1);
    assert.deepEqual(new v1.Session().run(tf.gradients(picks, [x, between])).map(list), [ones, ones]);
    assert.deepEqual(tf.gradients(picks, x, { stopGradients: between }), [null]);
  });
});

test('a gradient of many rows makes a tensor of the full size a few times only', () => {
  const graph = new tf.Graph();
  graph.asDefault(() => {
    const x = v1.placeholder(tf.float32, [200, 3]);
    tf.gradients(
      Array.from({ length: 200 }, (_, i) => x.at(i)),
      x,
    );
  });
  const large = graph.getOperations().filter(({ outputs }) => String(outputs[0]?.shape) === '200,3');
  assert.ok(large.length < 20, `${large.length} ops`);
});

test('each version of a list keeps its own items, and passes their gradients on', () => {
  const index = fc.oneof(fc.nat(17), fc.constantFrom(255, 256, 4096, 70000));
  const moves = fc.array(fc.tuple(fc.nat(), index, fc.nat(), index), { minLength: 1, maxLength: 25 });
  const property = fc.property(moves, (steps) => {
    const x = whole([steps.length]);
    // For each version, the element of x that each of its places holds.
    const models = [new Map()];
    const sources = [];
    const read = tf.function((x) => {
      const versions = [new tf.TensorArray(tf.float64, 70001, { elementShape: [] })];
      const items = steps.flatMap(([from, place, version, other], i) => {
        versions.push(versions[from % (i + 1)].write(place, x.at(i)));
        models.push(new Map(models[from % (i + 1)]).set(place, i));
        return [place, other].map((at) => {
          sources.push(models[version % (i + 2)].get(at));
          return versions[version % (i + 2)].read(at);
        });
      });
      return tf.stack(items);
    });
    assert.deepEqual(
      list(read(x)),
      sources.map((i) => list(x)[i] ?? 0),
    );
    assert.deepEqual(
      list(gradient(read, x)),
      steps.map((_, i) => sources.filter((source) => source === i).length),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
});

test('a list that shrinks and grows again has forgotten its last items', () => {
  const { rawOps } = tf;
  const resized = (inputHandle, size) => rawOps.TensorListResize({ inputHandle, size });
  const stacked = (inputHandle) =>
    rawOps.TensorListStack({ inputHandle, elementShape: -1, elementDtype: tf.int32 });
  const both = tf.function(() => {
    const full = rawOps.TensorListFromTensor({ tensor: [1, 2, 3], elementShape: -1 });
    return tf.concat([resized(resized(full, 1), 3), full].map(stacked), 0);
  });
  assert.deepEqual(list(both()), [1, 0, 0, 1, 2, 3]);
});
