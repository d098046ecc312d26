// These ops take functions or variables, so they are reached through the calls that build them.
import assert from 'node:assert/strict';
import * as tf from 'tensorscope';
import { real } from '../support/finite-differences.mjs';

const curve = (x, y) => tf.sin(x.mul(y)).add(y);
const stateful = (x, y) => curve(x, y).add(tf.random.uniform([], 0, 0, tf.float64));

const branch = (f) => (x, y) =>
  [tf.less, tf.greater].map((compare) =>
    tf.cond(
      compare(tf.reduceSum(x), 100),
      () => f(x, y),
      () => tf.cos(x),
    ),
  );
const loop = (f) => (x, y) =>
  tf.whileLoop(
    (i) => tf.less(i, 3),
    (i, z) => [i.add(1), f(z, y)],
    [0, x],
  )[1];

/** A case that runs `build` in a traced function, and makes sure that the op is what it built. */
function traced(type, build) {
  const f = tf.function(build);
  const through = (_, { x, y }) => {
    const result = f(x, y);
    const operations =
      x.graph && [x.graph, f.getConcreteFunction(x, y).graph].flatMap((graph) => graph.getOperations());
    assert.ok(operations?.some((op) => op.type === type) ?? true, `no ${type} was built`);
    return result;
  };
  return { [type]: [{ x: real([3], -1, 1), y: real([3], -1, 1), through }] };
}

export default {
  ...traced('PartitionedCall', curve),
  ...traced('StatefulPartitionedCall', stateful),
  ...traced('StatelessIf', branch(curve)),
  ...traced('If', branch(stateful)),
  ...traced('StatelessWhile', loop(curve)),
  ...traced('While', loop(stateful)),
  ...traced('FlowGradient', (x, y) => tf.gradients(loop(curve)(x, y), [x, y])),
  ...traced(
    'CustomGradient',
    tf.customGradient((x, y) => [x.mul(y), (dy) => [dy.mul(y), dy.mul(x)]]),
  ),
  ReadVariableOp: [{ resource: real().variable }],
};
