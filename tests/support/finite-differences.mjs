// Checks an op's first and second derivatives against central differences.
import assert from 'node:assert/strict';
import * as tf from 'tensorscope';

const v1 = tf.compat.v1;
const GOLDEN = (Math.sqrt(5) - 1) / 2;
const sizeOf = (shape) => shape.reduce((a, b) => a * b, 1);

/** An input to differentiate for. */
class Source {
  constructor(shape, values, dtype = 'float64', hold = (tensor) => tensor) {
    Object.assign(this, { shape, values, dtype, hold });
  }

  get variable() {
    return new Source(this.shape, this.values, this.dtype, (tensor) =>
      tf.Variable(tensor, { validateShape: false }),
    );
  }

  /** For an op that computes in float32 whatever it is given. */
  get float32() {
    return new Source(this.shape, this.values, 'float32');
  }
}

let drawn = 0;

/** Evenly spread and all different, so that no two tie and none sits on a kink. */
export function real(shape = [2, 3], low = -2, high = 2) {
  const values = Array.from({ length: sizeOf(shape) }, () => low + ((++drawn * GOLDEN) % 1) * (high - low));
  return new Source(shape, values);
}

export const positive = (shape) => real(shape, 0.5, 2.5);

/** Square matrices with a heavy diagonal, which are far from singular. */
export function invertible(shape) {
  const [{ values }, n] = [real(shape, -0.5, 0.5), shape.at(-1)];
  return new Source(
    shape,
    values.map((value, i) => value + (i % n === Math.floor(i / n) % n ? 2 : 0)),
  );
}

export const int64 = (values) => tf.constant(values, tf.int64).numpy();

const sourcesIn = (parameters) =>
  Object.values(parameters)
    .flat()
    .filter((value) => value instanceof Source);

function withTensors(parameters, tensors) {
  const left = [...tensors];
  const fill = (value) =>
    value instanceof Source ? left.shift() : Array.isArray(value) ? value.map(fill) : value;
  return Object.fromEntries(Object.entries(parameters).map(([key, value]) => [key, fill(value)]));
}

/** A scalar that weighs each element differently. It is curved, so second derivatives pass through every gradient op. */
function score(results) {
  const floats = [results].flat().filter((y) => y?.dtype.startsWith('float'));
  const terms = floats.map((y, k) => {
    const flat = tf.cast(tf.reshape(y, [-1]), tf.float64);
    const weights = tf.sin(
      tf
        .cast(tf.range(tf.size(flat)), tf.float64)
        .mul(1.3)
        .add(k + 0.7),
    );
    return tf.reduceSum(flat.mul(flat.mul(0.25).add(1)).mul(weights));
  });
  return tf.addN(terms);
}

const ZERO = { unconnectedGradients: 'zero' };

const onTape = (f) => (xs) => {
  const tape = new tf.GradientTape();
  tape.watch(xs);
  return tape.gradient(
    tape.record(() => f(xs)),
    xs,
    ZERO,
  );
};
const inGraph = (f) => (xs) => tf.gradients(f(xs), xs, ZERO);

const tensorsOf = (sources) =>
  sources.map(({ values, dtype, shape, hold }) => hold(tf.constant(values, dtype, shape)));
const flatten = (arrays) => arrays.flatMap((array) => [...array.data]);

function differences(f, sources, step) {
  const at = (source, i, offset) => {
    const moved = { ...source, values: source.values.with(i, source.values[i] + offset) };
    return tf.tidy(() =>
      f(tensorsOf(sources.map((other) => (other === source ? moved : other))))
        .numpy()
        .item(),
    );
  };
  return sources.flatMap((source) =>
    source.values.map((_, i) => (at(source, i, step) - at(source, i, -step)) / (2 * step)),
  );
}

function runWithUnknownSizes(build, sources) {
  const values = tensorsOf(sources).map((tensor) => tensor.numpy());
  return new tf.Graph().asDefault(() => {
    const fed = sources.map(({ dtype, shape }) =>
      v1.placeholder(
        dtype,
        shape.map(() => null),
      ),
    );
    const results = build(fed.map((x, i) => sources[i].hold(x)));
    const [sess, feedDict] = [new v1.Session(), fed.map((x, i) => [x, values[i]])];
    sess.run(v1.globalVariablesInitializer(), { feedDict });
    return sess.run(results, { feedDict });
  });
}

/**
 * `parameters` are those of `tf.rawOps[type]`, except for two. `through(op, parameters)` calls the op itself, to
 * tie its inputs together or to pick outputs. `flat` says that the right gradient is zero.
 */
export function checkDerivatives(type, { through = (op, given) => op(given), flat = false, ...parameters }) {
  const sources = sourcesIn(parameters);
  const isCoarse = sources.some(({ dtype }) => dtype === 'float32');
  const [step, tolerance] = isCoarse ? [1 / 64, 2e-3] : [1e-6, 1e-6];
  const value = (xs) => score(through(tf.rawOps[type], withTensors(parameters, xs)));
  const slope = (differentiate) => (xs) => score(differentiate(value)(xs));
  for (const [order, f] of [
    ['first', () => value],
    ['second', slope],
  ]) {
    const wanted = differences(f(onTape), sources, step);
    const scale = Math.max(...wanted.map(Math.abs));
    assert.ok(flat ? scale === 0 : scale > 1e-3, `the case's ${order} derivatives reach ${scale}`);
    const found = {
      eagerly: onTape(f(onTape))(tensorsOf(sources)).map((tensor) => tensor.numpy()),
      'in a graph': runWithUnknownSizes(inGraph(f(inGraph)), sources),
    };
    for (const [mode, arrays] of Object.entries(found)) {
      assert.deepEqual(
        arrays.map(({ shape }) => shape),
        sources.map(({ shape }) => shape),
      );
      flatten(arrays).forEach((got, i) => {
        const message = `${order} derivative ${i} is ${got} ${mode}, but differences give ${wanted[i]}`;
        assert.ok(Math.abs(got - wanted[i]) <= tolerance * Math.max(1, scale), message);
      });
    }
  }
}

/** The same cases for each of several ops, whose names are separated by spaces. */
export const each = (types, ...cases) => Object.fromEntries(types.split(' ').map((type) => [type, cases]));
