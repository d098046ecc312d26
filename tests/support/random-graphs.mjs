// Random programs over images, made of the ops that plans fold, fuse and chain.
import fc from 'fast-check';
import * as tf from 'tensorscope';

const v1 = tf.compat.v1;

export function noise(shape, seed) {
  const count = shape.reduce((a, b) => a * b, 1);
  const values = Float32Array.from({ length: count }, (_, i) => Math.sin(i * 12.9898 + seed * 78.233));
  return new tf.NDArray('float32', shape, values);
}

const halo = [
  [0, 0],
  [1, 1],
  [2, 0],
  [0, 0],
];

/** Each keeps the shape of `x`. `weights` gives a constant or a variable; `other` is any earlier tensor. */
const MOVES = {
  conv: ({ x, weights, depth }) => tf.nn.conv2d(x, weights([3, 3, depth, depth], 0.1), 1, 'SAME'),
  paddedConv: ({ x, weights, depth }) =>
    tf.nn.conv2d(tf.pad(x, halo), weights([3, 3, depth, depth], 0.1), 1, 'VALID'),
  depthwise: ({ x, weights, depth }) =>
    tf.nn.depthwiseConv2d(x, weights([3, 3, depth, 1], 0.3), [1, 1, 1, 1], 'SAME'),
  dense: ({ x, weights, depth }) => {
    const product = tf.matmul(tf.reshape(x, [-1, depth]), weights([depth, depth], 0.3));
    return tf.reshape(tf.nn.relu(product.add(weights([depth]))), tf.shape(x));
  },
  bias: ({ x, weights, depth }) => tf.nn.biasAdd(x, weights([depth])),
  scale: ({ x, weights, depth }) => x.mul(weights([depth])),
  norm: ({ x, weights, depth }) =>
    tf.nn.batchNormalization(x, weights([depth]), tf.exp(weights([depth])), weights([1]), null, 1e-3),
  flip: ({ x, weights }) => tf.subtract(weights([]), x),
  column: ({ x, weights, side }) => x.add(weights([side, 1, 1])),
  row: ({ x, weights, side, depth }) => x.add(weights([side, depth])),
  residual: ({ x, other }) => tf.add(other, x),
  gate: ({ x, other }) => x.mul(tf.sigmoid(other.neg())), // never swish, which a plan rounds differently
  twins: ({ x }) => tf.addN([tf.tanh(x.add(1)), tf.tanh(x.add(1)).mul(tf.tanh(x.add(2)))]),
  relu6: ({ x }) => tf.nn.relu6(x),
  leaky: ({ x }) => tf.nn.leakyRelu(x, 0.3),
  identity: ({ x }) => tf.identity(x),
  centre: ({ x }) => x.sub(tf.reduceMean(x, [1, 2], true)),
  halve: ({ x }) => tf.concat(tf.split(x, 2, 2).reverse(), 2),
  assign: ({ x, variables }) => {
    for (const variable of variables)
      tf.compat.v1.addToCollection('updates', variable.assign(variable.mul(0.5)));
    return x;
  },
};

export const programs = fc.record({
  side: fc.constantFrom(2, 6, 24),
  depth: fc.constantFrom(1, 3, 8, 20),
  moves: fc.array(
    fc.record({
      name: fc.constantFrom('conv', ...Object.keys(MOVES)),
      other: fc.nat(),
      isVariable: fc.integer({ min: 0, max: 3 }).map((n) => n === 3),
      role: fc.constantFrom(...Array(8).fill('inner'), 'fetched', 'fed'),
    }),
    { minLength: 2, maxLength: 14, size: 'max' },
  ),
});

/** The program as a function of its input. All its weights are variables, scaled by each of `sizes` in turn. */
export function withVariables({ side, depth, moves }, sizes) {
  const variables = [];
  return (input) => {
    let used = 0;
    const weights = (shape, size = 1) => {
      const at = used++;
      const make = () => tf.Variable(tf.constant(noise(shape, at)).mul(size * sizes[at % sizes.length]));
      return (variables[at] ??= tf.initScope(make));
    };
    const tensors = [input];
    for (const { name, other } of moves) {
      const x = tensors.at(-1);
      tensors.push(
        MOVES[name]({ x, other: tensors[other % tensors.length], weights, variables: [], side, depth }),
      );
    }
    return tensors.at(-1);
  };
}

/** What three runs of the program fetch, with two batch sizes. */
export function runProgram({ side, depth, moves }) {
  return new tf.Graph().asDefault((graph) => {
    const tensors = [v1.placeholder(tf.float32, [null, side, side, depth])];
    const [fed, fetched, variables] = [[tensors[0]], [], []];
    let seed = 0;
    for (const { name, other, isVariable, role } of moves) {
      const weights = (shape, size = 1) => {
        const value = tf.constant(noise(shape, ++seed)).mul(size);
        return isVariable ? variables[variables.push(v1.Variable(value)) - 1] : value;
      };
      const y = MOVES[name]({
        x: tensors.at(-1),
        other: tensors[other % tensors.length],
        weights,
        variables,
        side,
        depth,
      });
      tensors.push(y);
      if (role === 'fetched') fetched.push(y);
      if (role === 'fed' && !fed.includes(y)) fed.push(y);
    }
    fetched.push(tensors.at(-1), ...v1.getCollection('updates'));
    const sess = new v1.Session();
    sess.run(v1.globalVariablesInitializer());
    const results = [1, 2, 1].flatMap((batch, run) =>
      sess.run(
        fetched,
        fed.map((tensor, i) => [tensor, noise([batch, side, side, depth], run + i)]),
      ),
    );
    sess.close();
    graph.dispose();
    return results;
  });
}
