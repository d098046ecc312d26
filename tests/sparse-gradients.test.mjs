// Sparse gradients in graphs, and what optimizers and clipping do with them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import * as tf from 'tensorscope';

const { v1 } = tf.compat;
const TABLE = [
  [1, 2],
  [3, -4],
  [5, 0.5],
  [-2, 1.5],
];
const list = (x) => (x.numpy?.() ?? x).tolist();

function assertClose(actual, expected) {
  const [a, b] = [actual, expected].map((x) => [x].flat(3));
  assert.ok(
    a.length === b.length && a.every((x, i) => Math.abs(x - b[i]) < 1e-5 * (1 + Math.abs(x))),
    `${a} is not ${b}`,
  );
}

/** `build` makes the graph, and gives what to do with a session. */
const inGraph = (build) =>
  new tf.Graph().asDefault((graph) => {
    const use = build();
    const [sess, initializer] = [new v1.Session(), v1.globalVariablesInitializer()];
    graph.finalize();
    sess.run(initializer);
    return use(sess);
  });

const OPTIMIZERS = [
  () => new v1.train.GradientDescentOptimizer(0.1),
  () => new v1.train.MomentumOptimizer(0.1, 0.9),
  () => new v1.train.MomentumOptimizer(0.1, 0.9, { useNesterov: true }),
  () => new v1.train.RMSPropOptimizer(0.1, 0.8, 0.5),
  () => new v1.train.RMSPropOptimizer(0.1, 0.8, 0.5, { centered: true }),
  () => new v1.train.AdagradOptimizer(0.1),
  () => new v1.train.AdadeltaOptimizer(0.1, 0.9, 0.1),
  () => new v1.train.FtrlOptimizer(0.1, -0.5, 0.1, 0.2, 0.3),
  () => new v1.train.ProximalGradientDescentOptimizer(0.1, 0.2, 0.3),
  () => new v1.train.ProximalAdagradOptimizer(0.1, 0.1, 0.2, 0.3),
];

test("version 1's optimizers train each row as a variable of its own, which rests while it is not used", () => {
  const batches = fc.array(fc.array(fc.nat(3), { minLength: 1, maxLength: 4 }), {
    minLength: 3,
    maxLength: 3,
  });
  for (const make of OPTIMIZERS) {
    const property = fc.property(batches, (steps) => {
      const [rows, table] = [
        TABLE.map((row) => tf.Variable(tf.constant(row, 'float32'))),
        tf.Variable(TABLE),
      ];
      const [dense, sparse] = [make(), make()];
      for (const ids of steps) {
        dense.minimize(() => tf.stack(ids.map((id) => rows[id])).square());
        sparse.minimize(() => tf.gather(table, ids).square());
      }
      assertClose(list(table), rows.map(list));
      inGraph(() => {
        const [table, ids] = [tf.Variable(TABLE), v1.placeholder(tf.int32, [null])];
        const step = make().minimize(tf.nn.embeddingLookup(table, ids).square());
        return (sess) => {
          for (const batch of steps) sess.run(step, [[ids, batch]]);
          assertClose(list(sess.run(table)), rows.map(list));
        };
      });
    });
    fc.assert(property, { seed: 1, numRuns: 4 });
  }
});

test("a graph's sparse gradient is fetched and fed as the dense one", () => {
  inGraph(() => {
    const table = tf.Variable(TABLE);
    // A use that the loss does not depend on leaves the gradient sparse.
    tf.nn.l2Normalize(table);
    const [gradient] = tf.gradients(tf.gather(table, [3, 1, 3]), table);
    const step = new v1.train.MomentumOptimizer(1, 0.5).applyGradients([[gradient, table]]);
    assert.ok(gradient instanceof tf.IndexedSlices);
    return (sess) => {
      assert.deepEqual(list(sess.run(gradient.indices)), [3, 1, 3]);
      for (const dense of [sess.run(gradient), sess.run(gradient.name), gradient.eval({ session: sess })])
        assert.deepEqual(list(dense).flat(), [0, 0, 1, 1, 0, 0, 2, 2]);
      sess.run(step, [[gradient, TABLE]]);
      assert.deepEqual(list(sess.run(table)).flat(), Array(8).fill(0));
    };
  });
});

test("an optimizer gets what is fed under a sparse gradient's name", () => {
  inGraph(() => {
    const table = tf.Variable(TABLE);
    const [gradient] = tf.gradients(tf.gather(table, tf.constant([3], 'int64')), table);
    const step = new v1.train.GradientDescentOptimizer(1).applyGradients([[gradient, table]]);
    return (sess) => {
      assert.throws(() => sess.run(step, { [gradient.name]: TABLE.slice(1) }), /cannot feed/);
      sess.run(step, { [gradient.name]: TABLE });
      assert.deepEqual(list(sess.run(table)).flat(), Array(8).fill(0));
    };
  });
});

test("a graph's sparse gradient has the members of a graph's tensor", () => {
  new tf.Graph().asDefault(() => {
    const table = tf.Variable(TABLE);
    const [gradient] = tf.gradients(tf.gather(table, [3]), table);
    const negated = gradient.neg();
    assert.deepEqual(
      gradient.consumers().map(({ name }) => name),
      [negated.op.name],
    );
    assert.equal(gradient.name, `${gradient.op.name}:${gradient.valueIndex}`);
    gradient.setShape([4, null]);
    assert.throws(() => gradient.setShape([5, 2]), { name: 'InvalidArgumentError' });
  });
});

test("a sparse gradient adds no input to its graph's file", async () => {
  const graph = new tf.Graph();
  graph.asDefault(() => {
    const [table, ids] = [tf.Variable(TABLE), v1.placeholder(tf.int32, [3], 'ids')];
    tf.clipByNorm(tf.gradients(tf.gather(table, ids), table)[0], 1);
  });
  const model = await tf.io.loadModel(tf.io.encodeGraph(graph));
  assert.deepEqual(
    model.inputs.map(({ tensorName }) => tensorName),
    ['ids:0'],
  );
});

test('tf.gradients in a traced function is sparse, unless the variable is also used whole', () => {
  const table = tf.Variable(TABLE);
  const kinds = [];
  const gradientOf = (loss) =>
    tf.function(() => {
      const [gradient] = tf.gradients(loss(), table);
      kinds.push(gradient instanceof tf.IndexedSlices);
      return gradient.at(':', 0);
    })();
  assert.deepEqual(list(gradientOf(() => tf.gather(table, [2]))), [0, 0, 1, 0]);
  assert.deepEqual(list(gradientOf(() => [tf.gather(table, [2]), table.neg()])), [-1, -1, 0, -1]);
  assert.deepEqual(kinds, [true, false]);
});

test('clipping sees each use of a row apart, as TensorFlow does', () => {
  const gradient = new tf.IndexedSlices(
    tf.constant(
      [
        [1, 1],
        [1, 1],
        [2, 2],
      ],
      'float32',
    ),
    [1, 1, 3],
    [5, 2],
  );
  const clipped = [
    tf.clipByValue(gradient, 0, 0.5),
    tf.clipByNorm(gradient, 1),
    tf.clipByGlobalNorm([gradient], 1)[0][0],
  ];
  const scaled = [0.28867513, 0.28867513, 0.57735026];
  assertClose(
    clipped.map(({ values }) => list(values.at(':', 0))),
    [[0.5, 0.5, 0.5], scaled, scaled],
  );
  assertClose(list(tf.linalg.globalNorm([gradient])), 3.4641016);
});

test('assignment to a slice changes those elements, and no earlier read', () => {
  const bound = fc.oneof(fc.constant(''), fc.integer({ min: -4, max: 4 }));
  const range = fc.tuple(bound, bound, fc.constantFrom(1, 2, -1)).map((parts) => parts.join(':'));
  const subscript = fc.oneof(range, fc.integer({ min: -3, max: 2 }));
  const property = fc.property(subscript, subscript, fc.boolean(), (rows, columns, isText) => {
    const numbers = tf.reshape(tf.range(12), [3, 4]);
    const typed = (x) => (isText ? tf.strings.asString(x) : x);
    const chosen = numbers.at(rows, columns);
    const variable = tf.Variable(typed(numbers));
    const before = variable.readValue();
    variable.at(rows, columns).assign(typed(chosen.add(100)));
    const isChosen = (n) => [list(chosen)].flat(2).includes(n);
    const expected = list(numbers).map((row) => row.map((n) => (isChosen(n) ? n + 100 : n)));
    assert.deepEqual([variable, before].map(list), [tf.constant(expected), numbers].map(typed).map(list));
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
  const variable = tf.Variable([1, 2, 3]);
  variable.at('::-1').assign(variable);
  variable.at(tf.constant([true, true, false])).assign(variable.at(':2').neg());
  assert.deepEqual(list(variable), [-3, -2, 1]);
  inGraph(() => {
    const assigned = tf.Variable([1, 2, 3]).at('1:').assign(7);
    return (sess) => assert.deepEqual(list(sess.run(assigned)), [1, 7, 7]);
  });
});

test("limits for each of the table's rows clip a sparse gradient's dense form", () => {
  const gradient = new tf.IndexedSlices(tf.fill([2, 2], 1.5), [1, 1], [4, 2]);
  assert.deepEqual(list(tf.clipByValue(gradient, -9, TABLE)), [
    [0, 0],
    [3, -4],
    [0, 0],
    [-2, 0],
  ]);
  const byRow = tf.clipByNorm(gradient, [[9], [Math.SQRT2], [9], [9]], [1]);
  assertClose(list(byRow), [0, 0, 1, 1, 0, 0, 0, 0]);
});
